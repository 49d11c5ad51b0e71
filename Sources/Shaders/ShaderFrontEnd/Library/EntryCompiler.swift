import FlipbookCore
import FlipbookShaderIR

/// Compiles one entry point: feeds its parameters from the pixel and the scene's arguments, then inlines it.
final class EntryCompiler {
  let lowerer: Lowerer
  var parameters: [ShaderParameter] = []
  private let function: ShaderFunction
  private var uniformCount: Int = 0
  private var bufferCount: Int = 0
  private var imageCount: Int = 0

  private static let colorInputs: [Input] = [.red, .green, .blue, .alpha]

  init(_ function: ShaderFunction, linkedWith units: [TranslationUnit]) {
    self.function = function
    lowerer = Lowerer(in: function.scope.unit, linkedWith: units, at: function.syntax.name.span)
    lowerer.scope = function.scope
  }

  var ir: Emitter { lowerer.ir }

  /// `nil` if the lowerer found errors.
  func compile() -> EntryPoint? {
    lowerer.checking {
      let syntax = function.syntax
      function.isChecked = true
      let types = try lowerer.parameterTypes(of: syntax, in: function.scope)
      let kind = try kind(taking: types, giving: lowerer.resolve(syntax.head.type))
      if kind == .transition { try bindUniforms(of: function.scope.unit) }
      var arguments = [
        Operand(Numeric(types[0].numeric?.scalar ?? .float, 2), [Input.x, .y].map { ir.fixed(.input($0)) })
      ]
      if kind == .color {
        arguments.append(Operand(types[1].numeric ?? Numeric(.half, 4), Self.colorInputs.map { ir.fixed(.input($0)) }))
      }
      if kind == .layer { arguments.append(Operand(.layer, .texture(.layer))) }
      while arguments.count < types.count {
        let parameter = syntax.parameters[arguments.count]
        let rest = types[arguments.count...]
        arguments += try lowerer.at(parameter.name.span) { try supply(parameter, rest) }
      }
      let result = try lowerer.inline(
        Signature(function: function, scope: function.scope, parameters: types), arguments, on: nil)
      let outputs = ir.scalars(of: result)
      func form(_ kind: ShaderKind, _ parameters: [ShaderParameter], head: [Statement]) -> EntryPoint.Form {
        let program = ShaderProgram(
          name: syntax.name.text, kind: kind, variables: ir.variables, body: head + ir.prologue + ir.statements,
          outputs: outputs)
        return EntryPoint.Form(parameters: parameters, program: program)
      }
      var style: EntryPoint.Form?
      if kind == .color {
        let color = ShaderParameter(
          name: name(of: syntax.parameters[1]), typeName: types[1].name(in: .metal), layout: .numbers(.float, count: 4),
          defaultValue: nil
        )
        style = form(.style, [color] + parameters, head: ir.head.map(Self.takingColorAsArgument))
      }
      return EntryPoint(form(kind, parameters, head: ir.head), alternative: style, at: syntax.name.span)
    }
  }

  private static func takingColorAsArgument(_ statement: Statement) -> Statement {
    guard case .define(let register, let operation) = statement else { return statement }
    if case .uniform(let type, let index) = operation { return .define(register, .uniform(type, index: index + 4)) }
    guard case .input(let input) = operation, let channel = colorInputs.firstIndex(of: input) else { return statement }
    return .define(register, .uniform(.float, index: channel))
  }

  private func kind(taking types: [ShaderType], giving result: ShaderType) throws -> ShaderKind {
    func isReal(_ type: ShaderType?, _ rows: Int) -> Bool { type == .of(.float, rows) || type == .of(.half, rows) }
    let kinds: [ShaderKind] = lowerer.dialect == .glsl ? [.transition] : [.color, .layer, .distortion]
    if isReal(types.first, 2), lowerer.dialect == .metal {
      let second = types.dropFirst().first
      if isReal(result, 2) { return .distortion }
      if isReal(result, 4) {
        return second == .layer ? .layer : second == .of(.half, 4) || second == result ? .color : .style
      }
    } else if isReal(types.first, 2), isReal(result, 4), types.count == 1 {
      return .transition
    }
    throw Diagnostic(
      rule: "shader-kind", "`\(function.syntax.name.text)` does not have the signature of an effect",
      hint: "declare it as " + kinds.map { "`\($0.signature)`" }.joined(separator: " or "), at: lowerer.span)
  }

  private func name(of parameter: VariableSyntax) -> String {
    if !parameter.name.text.isEmpty { return parameter.name.text }
    return "argument\(function.syntax.parameters.firstIndex { $0.name.span == parameter.name.span } ?? 0)"
  }

  private func uniforms(_ type: Numeric) -> Operand {
    defer { uniformCount += type.count }
    return Operand(type, (0..<type.count).map { ir.fixed(.uniform(type.scalar.stored, index: uniformCount + $0)) })
  }

  /// Adds one parameter for the scene, and gives its argument: two, for a pointer and the count after it.
  func supply(_ parameter: VariableSyntax, _ types: ArraySlice<ShaderType>) throws -> [Operand] {
    func add(_ typeName: String, _ layout: ShaderParameter.Layout, _ defaultValue: [Double]? = nil) {
      parameters.append(
        ShaderParameter(name: name(of: parameter), typeName: typeName, layout: layout, defaultValue: defaultValue))
    }
    let type = types[types.startIndex]
    if let numeric = type.numeric {
      let layout = ShaderParameter.Layout.numbers(numeric.scalar.stored, count: numeric.count)
      add(numeric.name(in: .metal), layout, try parameter.initial.flatMap { try numbers(of: $0, as: numeric) })
      return [uniforms(numeric).with(.constant)]
    }
    if case .texture = type {
      add("texture", .texture)
      imageCount += 1
      return [Operand(type, .texture(.image(imageCount - 1)))]
    }
    guard let item = type.target ?? (parameter.qualifiers.contains(.reference) ? type.record.map { .record($0) } : nil)
    else {
      throw Diagnostic.unsupported(
        "\(lowerer.quoted(type)) as an argument from the scene",
        hint: "use numbers, vectors, a texture, or a pointer and a count",
        at: lowerer.span)
    }
    let plain = item.numeric.flatMap { $0.scalar.isReal || $0.scalar.bytes == 4 ? $0 : nil }
    add(
      plain.map { $0.name(in: .metal) + "[]" } ?? "data",
      .array(
        plain?.scalar.stored ?? (item.numeric == nil ? .float : .int), stride: plain?.count ?? 1,
        countsBytes: plain == nil))
    let first = Operand(item, in: .buffer(bufferCount, isRaw: plain == nil), index: .zero, access: .constant)
    let argument = type.target == nil ? first : Operand(pointingAt: first)
    let count = uniforms(Numeric(.int))
    bufferCount += 1
    let next = types.dropFirst().first?.numeric
    return next?.isScalar == true && next?.scalar.stored == .int ? [argument, count] : [argument]
  }

  /// `nil` if the expression is not constant.
  private func numbers(of expression: ShaderExpression, as type: Numeric) throws -> [Double]? {
    let (_, known) = try ir.capture {
      try lowerer.at(expression.span) {
        ir.allBits(ir.scalars(of: try lowerer.construct(.numeric(type), from: [lowerer.value(of: expression)])))
      }
    }
    return known?.map { bits in
      guard type.scalar.isReal else { return type.scalar == .uint ? Double(bits) : Double(Int32(bitPattern: bits)) }
      // By way of its shortest spelling, so that 0.1 stays 0.1.
      return Double(Float(bitPattern: bits).description) ?? 0
    }
  }
}
