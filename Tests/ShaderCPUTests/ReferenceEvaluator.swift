import FlipbookCore
import FlipbookShaderIR

/// Runs a program as written, for one pixel, with the C library's maths. Slow and plain: the measure for faster ways.
struct ReferenceEvaluator {
  /// Inputs that are left out are 0.
  var inputs: [Input: Float] = [:]
  var arguments: ShaderArguments
  /// Premultiplied RGBA at the coordinates that the program passes.
  var sample: (Texture, Sampler, _ x: Float, _ y: Float) -> SIMD4<Float> = { _, _, _, _ in .zero }
  /// Width and height in pixels.
  var textureSize: (Texture) -> SIMD2<Int> = { _ in .zero }

  private let program: ShaderProgram
  private var registers: [UInt32] = []
  private var variables: [[UInt32]] = []
  private var fuel: Int = 0

  init(_ program: ShaderProgram, arguments: ShaderArguments = ShaderArguments()) {
    (self.program, self.arguments) = (program.withoutDerivatives, arguments)
  }

  /// The program's outputs. Throws when its loops run out of fuel.
  func run() throws(Diagnostic) -> [Float] {
    var pixel = self
    pixel.fuel = ShaderProgram.fuel
    pixel.variables = program.variables.map { (0..<max($0.count, 1)).map($0.initialBits) }
    _ = try pixel.run(program.body)
    return program.outputs.map { Float(bitPattern: pixel[$0]) }
  }

  private subscript(register: Register) -> UInt32 {
    get { registers[register.index] }
    set {
      while registers.count <= register.index { registers.append(0) }
      registers[register.index] = newValue
    }
  }

  /// Returns the label of the exit that cut the statements short.
  private mutating func run(_ statements: [Statement]) throws(Diagnostic) -> Int? {
    for statement in statements {
      switch statement {
      case .define(let register, let operation):
        self[register] = value(of: operation)
      case .store(let variable, let index, let value):
        variables[variable][place(index, in: variable)] = self[value]
      case .sample(let results, let texture, let sampler, let x, let y):
        let color = sample(texture, sampler, Float(bitPattern: self[x]), Float(bitPattern: self[y]))
        for (channel, result) in results.enumerated() { self[result] = color[channel].bitPattern }
      case .branch(let condition, let then, let otherwise):
        if let exit = try run(self[condition] != 0 ? then : otherwise) { return exit }
      case .block(let label, let body):
        if let exit = try run(body), exit != label { return exit }
      case .loop(let label, let body, let span):
        var exit: Int?
        while exit == nil {
          guard fuel > 0 else { throw .outOfFuel(in: program, loop: span) }
          fuel -= 1
          exit = try run(body)
        }
        if exit != label { return exit }
      case .exit(let label):
        return label
      }
    }
    return nil
  }

  private func place(_ index: Register?, in variable: Int) -> Int {
    element(at: index.map { self[$0] } ?? 0, of: variables[variable].count)
  }

  private func value(of operation: Operation) -> UInt32 {
    switch operation {
    case .constant(_, let bits): return bits
    case .input(let input): return inputs[input, default: 0].bitPattern
    case .uniform(let type, let index): return type.normalized(arguments.uniform(index))
    case .bufferWord(let type, let buffer, let index):
      let words = arguments.buffer(buffer)
      return words.isEmpty ? 0 : type.normalized(words[element(at: self[index], of: words.count)])
    case .textureSize(let texture, let isHeight): return UInt32(clamping: textureSize(texture)[isHeight ? 1 : 0])
    case .load(let variable, let index): return variables[variable][place(index, in: variable)]
    case .unary(let unary, let a): return unary.apply(to: self[a])
    case .binary(let binary, let a, let b): return binary.apply(to: self[a], self[b])
    case .select(let condition, let then, let otherwise): return self[self[condition] != 0 ? then : otherwise]
    }
  }
}

extension ScalarType {
  /// Any word but 0 is true.
  fileprivate func normalized(_ bits: UInt32) -> UInt32 { self == .bool ? min(bits, 1) : bits }
}
