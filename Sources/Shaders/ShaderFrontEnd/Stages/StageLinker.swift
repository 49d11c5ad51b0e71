import FlipbookCore
import FlipbookShaderIR

/// A stage's program with all that its pass decides.
package struct LinkedStage: Sendable {
  /// What the scene gives for the function's samplers and textures, in order.
  package struct Bindings: Hashable, Sendable {
    package var samplers: [Sampler] = []
    /// Whether each texture may be made into a pyramid.
    package var allowsPyramid: [Bool] = []

    package init() {}
  }

  package let program: ShaderProgram
  /// The textures that it reads from pyramids.
  package let pyramids: Set<Int>

  package init(kernel: StageFunction, _ bindings: Bindings) { self = StageLinker(kernel, bindings).link() }

  fileprivate init(program: ShaderProgram, pyramids: Set<Int>) {
    self.program = program
    self.pyramids = pyramids
  }

  /// Fields are matched by name. The vertex program keeps only those that the fragment function takes.
  package static func pair(vertex: (StageFunction, Bindings), fragment: (StageFunction, Bindings)) throws(Diagnostic)
    -> (vertex: LinkedStage, fragment: LinkedStage)
  {
    let linker = StageLinker(fragment.0, fragment.1)
    let interpolator = Interpolator(in: linker.ir, vertices: fragment.0.parameters.count(where: \.holdsData))
    linker.inputs = interpolator.position + [interpolator.isFront]
    var outputs = Array(0..<4)
    for wanted in fragment.0.varyings {
      let given = try vertex.0.varying(for: wanted, of: fragment.0)
      linker.inputs += interpolator.values(of: wanted, at: outputs.count)
      outputs += given.first..<given.first + given.types.count
    }
    return (StageLinker(vertex.0, vertex.1).link(keeping: outputs), linker.link())
  }
}

extension StageFunction {
  fileprivate func varying(for wanted: Varying, of fragment: StageFunction) throws(Diagnostic) -> Varying {
    guard let given = varyings.first(where: { $0.alias ?? $0.name == wanted.alias ?? wanted.name }) else {
      throw Diagnostic(
        rule: "shader-link", "`\(fragment.name)` takes `\(wanted.name)`, which `\(name)` does not give",
        hint: spellingHint(
          for: wanted.alias ?? wanted.name, in: varyings.map { $0.alias ?? $0.name },
          otherwise: "add it to the struct that `\(name)` returns"), at: wanted.span)
    }
    guard given.types == wanted.types else {
      throw Diagnostic(
        rule: "shader-link",
        "`\(fragment.name)` takes `\(wanted.name)` as `\(wanted.typeName)`, but `\(name)` gives `\(given.typeName)`",
        hint: "use one type in both", at: wanted.span)
    }
    return given
  }
}

/// Writes a stage's program again, with its inputs, samplers and pyramids in place.
private final class StageLinker {
  let ir: Emitter = Emitter()
  /// What takes the place of each uniform.
  var inputs: [Register] = []
  private let function: StageFunction
  private let bindings: LinkedStage.Bindings
  private var pyramids: Set<Int> = []
  private var registers: [Register: Register] = [:]
  private var labels: [Int: Int] = [:]

  init(_ function: StageFunction, _ bindings: LinkedStage.Bindings) {
    self.function = function
    self.bindings = bindings
    ir.variables = function.program.variables
    guard function.kind == .fragment else { return }
    function.program.body.walk {
      guard case .sample(let results, .image(let image), let sampler, _, _) = $0 else { return }
      if bindings.allowsPyramid[image], averages(self.sampler(sampler, of: results), for: results) {
        pyramids.insert(image)
      }
    }
  }

  func link(keeping places: [Int]? = nil) -> LinkedStage {
    let old = function.program
    copy(old.body)
    let outputs = (places ?? Array(old.outputs.indices)).map { self[old.outputs[$0]] }
    let program = ShaderProgram(
      name: old.name, kind: old.kind, variables: ir.variables, body: ir.head + ir.statements, outputs: outputs)
    return LinkedStage(program: program, pyramids: pyramids)
  }

  private subscript(register: Register) -> Register { registers[register] ?? .zero }

  private func label(_ old: Int) -> Int {
    labels[old] = labels[old] ?? ir.newLabel()
    return labels[old] ?? 0
  }

  private func sampler(_ written: Sampler, of results: [Register]) -> Sampler {
    function.samplerUses[results[0]].map { bindings.samplers[$0] } ?? written
  }

  /// A kernel's output takes no image, unless it is read.
  private func image(_ old: Int) -> Int {
    guard let output = function.output, !output.isRead, old > output.image else { return old }
    return old - 1
  }

  private func copy(_ statements: [Statement]) {
    func copied(_ statements: [Statement]) -> [Statement] { ir.capture { copy(statements) }.statements }
    for statement in statements {
      switch statement {
      case .define(let register, let operation): registers[register] = value(of: operation)
      case .store(let variable, let index, let value):
        ir.emit(.store(variable: variable, index: index.map { self[$0] }, self[value]))
      case .sample(let results, let texture, let written, let x, let y):
        let color = sample(texture, sampler(written, of: results), at: [self[x], self[y]], for: results)
        for (result, channel) in zip(results, color) { registers[result] = channel }
      case .branch(let condition, let then, let otherwise):
        ir.emit(.branch(self[condition], then: copied(then), else: copied(otherwise)))
      case .block(let old, let body): ir.emit(.block(label: label(old), copied(body)))
      case .loop(let old, let body, let span): ir.emit(.loop(label: label(old), copied(body), span))
      case .exit(let old): ir.emit(.exit(label: label(old)))
      }
    }
  }

  private func value(of operation: Operation) -> Register {
    switch operation {
    case .constant, .input: ir.fixed(operation)
    case .uniform(_, let index): inputs[index]
    case .textureSize(.image(let old), let isHeight) where old != function.output?.image:
      pyramids.contains(old)
        ? PyramidReader(in: ir, image: old).size(axis: isHeight ? 1 : 0)
        : ir.fixed(.textureSize(.image(image(old)), isHeight: isHeight))
    case .textureSize(_, let isHeight): ir.fixed(.uniform(.int, index: isHeight ? 1 : 0))
    default: ir.define(operation.renamed { self[$0] })
    }
  }

  private func sample(_ texture: Texture, _ sampler: Sampler, at point: [Register], for results: [Register])
    -> [Register]
  {
    // A texture variable that was never given a value.
    guard case .image(let old) = texture else { return Array(repeating: ir.real(0), count: 4) }
    guard pyramids.contains(old) else { return ir.sample(.image(image(old)), sampler, x: point[0], y: point[1]) }
    let reader = PyramidReader(in: ir, image: old)
    let point = point.map { Real($0, in: ir) }
    return averages(sampler, for: results)
      ? reader.filtered(sampler, at: point, blaming: function.span) : reader.plain(sampler, at: point)
  }

  /// Whether that sample is the mean over its pixel's footprint.
  private func averages(_ sampler: Sampler, for results: [Register]) -> Bool {
    sampler.isLinear && sampler.coordinates == .normalized && !function.pointSamples.contains(results[0])
  }
}
