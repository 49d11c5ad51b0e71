import FlipbookCore
import FlipbookShaderIR

/// Writes IR by hand.
final class ProgramBuilder {
  private(set) var variables: [ShaderVariable] = []
  private var statements: [Statement] = []
  private var names: Int = 0

  static func span(line: Int) -> SourceSpan {
    SourceSpan(file: SourceFile(path: "Test.metal", text: ""), line: line, column: 1)
  }

  static func program(_ kind: ShaderKind = .color, _ outputs: (ProgramBuilder) -> [Register]) -> ShaderProgram {
    let builder = ProgramBuilder()
    var outputs = outputs(builder)
    while outputs.count < 4 && kind != .distortion { outputs.append(builder.float(0)) }
    return ShaderProgram(
      name: "test", kind: kind, variables: builder.variables, body: builder.statements, outputs: outputs)
  }

  func define(_ operation: FlipbookShaderIR.Operation) -> Register {
    let register = Register(name())
    statements.append(.define(register, operation))
    return register
  }

  func float(_ value: Float) -> Register { define(.constant(.float, bits: value.bitPattern)) }
  func int(_ value: Int) -> Register { define(.constant(.int, bits: UInt32(truncatingIfNeeded: value))) }
  func callAsFunction(_ input: Input) -> Register { define(.input(input)) }
  func callAsFunction(_ unary: Unary, _ a: Register) -> Register { define(.unary(unary, a)) }
  func callAsFunction(_ binary: Binary, _ a: Register, _ b: Register) -> Register { define(.binary(binary, a, b)) }
  var column: Register { self(.floatToInt, self(.x)) }

  func variable(_ type: ScalarType, count: Int = 1, initial: [UInt32] = []) -> Int {
    variables.append(ShaderVariable(type, count: count, initial: initial))
    return variables.count - 1
  }

  func load(_ variable: Int, at index: Register? = nil) -> Register { define(.load(variable: variable, index: index)) }

  func store(_ value: Register, in variable: Int, at index: Register? = nil) {
    statements.append(.store(variable: variable, index: index, value))
  }

  func sample(_ texture: Texture, _ sampler: Sampler, x: Register, y: Register) -> [Register] {
    let channels = (0..<4).map { _ in Register(name()) }
    statements.append(.sample(channels, texture, sampler, x: x, y: y))
    return channels
  }

  func exit(_ label: Int) { statements.append(.exit(label: label)) }

  func branch(_ condition: Register, then: () -> Void, else otherwise: () -> Void = {}) {
    let branch = Statement.branch(condition, then: collect(then), else: collect(otherwise))
    statements.append(branch)
  }

  func block(_ body: (_ label: Int) -> Void) {
    let label = name()
    let block = Statement.block(label: label, collect { body(label) })
    statements.append(block)
  }

  /// Counts from 0 while the counter is less than `count`.
  func loop(_ count: Register, line: Int = 1, _ body: (_ counter: Register, _ label: Int) -> Void = { _, _ in }) {
    let (label, counter) = (name(), variable(.int))
    store(int(0), in: counter)
    let turn = collect {
      let current = load(counter)
      branch(self(.not, self(.intLess, current, count))) { exit(label) }
      store(self(.intAdd, current, int(1)), in: counter)
      body(current, label)
    }
    statements.append(.loop(label: label, turn, Self.span(line: line)))
  }

  private func name() -> Int {
    names += 1
    return names - 1
  }

  private func collect(_ body: () -> Void) -> [Statement] {
    let outer = statements
    statements = []
    body()
    defer { statements = outer }
    return statements
  }
}
