import FlipbookCore
import FlipbookShaderIR

/// Prints a lane program for one lane. Its skips become real branches, and its masks hold wherever they are met.
final class FunctionPrinter {
  let program: LaneProgram
  let host: any GLSLHost
  var layout: WordLayout
  private(set) var reads: [(texture: Texture, sampler: Sampler)] = []
  private(set) var loops: [SourceSpan] = []

  private let steps: [LaneProgram.Step]
  private let scopes: Scopes
  private var blockCount: Int = 0
  private var declared: Set<Register> = []
  /// Fetches the words that are the same for all pixels.
  private var opening: String = ""
  private var text: String = ""

  init(_ program: LaneProgram, host: any GLSLHost) {
    var layout = WordLayout(arrays: program.arrays)
    steps = program.setup.filter { !layout.adopt($0) } + program.columns + program.pixels
    self.program = program
    self.host = host
    self.layout = layout
    scopes = Scopes(steps, outputs: program.outputs)
  }

  func function(named name: String) -> String {
    for array in program.mutableArrays.sorted() { declare(array: array) }
    block(steps, isInLoop: false)
    for (index, output) in program.outputs.enumerated() { line("ir_results[\(index)] = \(value(output, as: .float));") }
    return """
      uint \(name)(out float ir_results[\(program.outputs.count)]) {
      \(program.outputs.indices.map { "ir_results[\($0)] = 0.0;" }.joined(separator: " "))
      uint ir_two = \(host.word(at: "\(WordLayout.two)")), ir_loop = 0u;
      float ir_limit = ir_refiningLimit(ir_two);
      int ir_fuel = \(ShaderProgram.fuel);
      \(opening)\(text)return 0u;
      }

      """
  }

  /// Integers are `uint`.
  func value(_ register: Register, as type: ScalarType) -> String {
    // A driver that sees a zero, an infinity or a NaN takes short cuts, such as 0 for 0 / x, so those come as words.
    if let bits = layout.constant(register), type != .float || Float(bitPattern: bits).isNormal {
      return type.cast("0x\(String(bits, radix: 16))u", from: .int)
    }
    let own = program.types[register.index]
    if !declared.contains(register), let place = layout.place(of: register) {
      opening += "\(target(register)) = \(own.cast(host.word(at: "\(place)"), from: .int));\n"
    }
    return type.cast("ir_\(register.index)", from: own)
  }

  /// The left side of an assignment. `precise` keeps the driver from fusing or reordering what leads to it.
  private func target(_ register: Register) -> String {
    let type = program.types[register.index]
    return (declared.insert(register).inserted ? "precise \(type.spelling) " : "") + "ir_\(register.index)"
  }

  private func line(_ line: String) { text += line + "\n" }

  private func set(_ register: Register, to expression: String) { line("\(target(register)) = \(expression);") }

  private func declare(array: Int) {
    let variable = program.arrays[array]
    let isZero = variable.initial.allSatisfy { $0 == 0 }
    let bits = isZero ? "0u" : host.word(at: "(\(layout.place(ofArray: array)) + ir_i)")
    line("\(variable.type.spelling) ir_array\(array)[\(variable.count)];")
    line("for (int ir_i = 0; ir_i < \(variable.count); ir_i++)")
    line("ir_array\(array)[ir_i] = \(variable.type.cast(bits, from: .int));")
  }

  private func block(_ steps: [LaneProgram.Step], isInLoop: Bool) {
    for register in scopes.declaredEarly[blockCount] where !layout.knows(register) {
      set(register, to: program.types[register.index].cast("0u", from: .int))
    }
    blockCount += 1
    for step in steps { print(step, isInLoop: isInLoop) }
  }

  private func print(_ step: LaneProgram.Step, isInLoop: Bool) {
    switch step {
    case .define(let register, let operation):
      set(register, to: expression(operation, of: program.types[register.index]))
    case .copy(let register, let source):
      set(register, to: value(source, as: program.types[register.index]))
    case .sample(let channels, let texture, let sampler, let x, let y):
      if !reads.contains(where: { $0 == (texture, sampler) }) { reads.append((texture, sampler)) }
      guard let first = step.writes.first else { return }
      let color = "ir_color\(first.index)"
      let point = "vec2(\(value(x, as: .float)), \(value(y, as: .float)))"
      line("vec4 \(color) = \(host.sample(texture, sampler, at: point));")
      for case (let channel, let register?) in channels.enumerated() { set(register, to: "\(color)[\(channel)]") }
    case .store(let array, let index, let stored, _):
      line("ir_array\(array)[\(place(index, in: array))] = \(value(stored, as: program.arrays[array].type));")
    case .when(let condition, let body):
      line("if (\(value(condition, as: .bool))) {")
      block(body, isInLoop: isInLoop)
      line("}")
    case .loop(let body, let condition):
      line("for (;;) {")
      block(body, isInLoop: true)
      line("if (!\(value(condition, as: .bool))) break;\n}")
      if !isInLoop { line("if (ir_areLoopsCut(ir_two)) return ir_loop;") }
    case .spendFuel(_, let span):
      loops.append(span)
      line("ir_loop = \(loops.count)u;\nif (--ir_fuel < 0) return ir_loop;")
    }
  }
}
