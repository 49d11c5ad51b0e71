import FlipbookCore
import FlipbookShaderIR

/// Compiles a `vertex`, `fragment` or `kernel` function: feeds its parameters by their attributes, then inlines it.
final class StageCompiler {
  let lowerer: Lowerer
  let kind: ShaderKind
  var parameters: [StageParameter] = []
  var varyings: [StageFunction.Varying] = []
  /// By image, its place among the parameters.
  var textures: [Int] = []
  private let function: ShaderFunction

  init(_ function: ShaderFunction, as kind: ShaderKind, linkedWith units: [TranslationUnit]) {
    self.function = function
    self.kind = kind
    lowerer = Lowerer(in: function.scope.unit, linkedWith: units, at: function.syntax.name.span)
    lowerer.scope = function.scope
  }

  var ir: Emitter { lowerer.ir }

  /// `nil` if the lowerer found errors.
  func compile() -> StageFunction? {
    lowerer.checking {
      let syntax = function.syntax
      let effects = StageEffects(kind, in: ir)
      lowerer.stage = effects
      _ = try syntax.body?.get()
      let types = try lowerer.parameterTypes(of: syntax, in: function.scope)
      if kind == .kernel, !types.contains(where: { if case .texture = $0 { true } else { false } }) {
        throw writesNoTexture
      }
      let arguments = try zip(syntax.parameters, types).enumerated().map { index, pair in
        try lowerer.at(pair.0.name.span) { try argument(pair.0, pair.1, at: index) }
      }
      func call() throws -> Operand {
        try lowerer.inline(Signature(function: function, scope: function.scope, parameters: types), arguments, on: nil)
      }
      var output: (image: Int, isRead: Bool)?
      let outputs: [Register]
      if kind == .vertex {
        outputs = try vertexOutputs(of: call())
      } else {
        let (body, _) = try ir.capture {
          let result = try call()
          if kind == .fragment { effects.keep(try color(of: result)) }
        }
        if kind == .kernel { output = try prepareOutput(of: body, effects) }
        ir.emit(.block(label: effects.label, body))
        outputs = effects.outputs
      }
      return StageFunction(
        span: syntax.name.span, parameters: parameters, mayDiscard: effects.mayDiscard, writes: effects.writes,
        program: ShaderProgram(
          name: syntax.name.text, kind: kind, variables: ir.variables, body: ir.head + ir.prologue + ir.statements,
          outputs: outputs), varyings: varyings, samplerUses: effects.samplerUses, pointSamples: effects.pointSamples,
        output: output)
    }
  }

  private var writesNoTexture: Diagnostic {
    .unsupported(
      "a kernel that writes no texture", hint: "write one pixel of a `texture2d<half, access::write>`",
      at: function.syntax.name.span)
  }

  /// A texture that is read as well starts as the scene's argument for it.
  private func prepareOutput(of body: [Statement], _ effects: StageEffects) throws -> (image: Int, isRead: Bool) {
    guard case .image(let image)? = effects.written else { throw lowerer.errors.last ?? writesNoTexture }
    var isRead = false
    body.walk { if case .sample(_, .image(image), _, _, _) = $0 { isRead = true } }
    if isRead {
      let sampler = Sampler(coordinates: .pixels, address: .clampToZero, isLinear: false)
      effects.keep(ir.sample(.image(image), sampler, x: ir.fixed(.input(.x)), y: ir.fixed(.input(.y))))
    } else {
      parameters.remove(at: textures[image])
    }
    return (image, isRead)
  }

  private func vertexOutputs(of result: Operand) throws -> [Register] {
    if result.type == .of(.float, 4) { return ir.scalars(of: result) }
    let fields = result.type.record?.allFields ?? []
    guard let position = fields.first(where: { $0.attributes.contains("position") && $0.type == .of(.float, 4) }) else {
      throw lowerer.errors.last ?? signatureError("position", "a `float4`, or a struct with a `float4 [[position]]`")
    }
    func scalars(of field: ShaderStruct.Field) -> [Register] {
      ir.field(named: field.name, of: result).map(ir.scalars) ?? []
    }
    var outputs = scalars(of: position)
    for field in fields where field.name != position.name {
      try refuse(["clip_distance", "render_target_array_index", "viewport_array_index"], on: field)
      let varying = try varying(field, first: outputs.count)
      varyings.append(varying)
      outputs += zip(scalars(of: field), varying.types).map { $1 == .bool ? ir.convert($0, from: .bool, to: .int) : $0 }
    }
    return outputs
  }

  private func color(of result: Operand) throws -> [Register] {
    var color = result
    if let fields = result.type.record?.allFields, let first = fields.first {
      for field in fields { try refuse(["depth", "stencil", "sample_mask"], on: field) }
      guard fields.count == 1 else {
        throw Diagnostic.unsupported("several colour attachments", hint: "use a pass for each", at: fields[1].span)
      }
      color = ir.field(named: first.name, of: result) ?? result
    }
    guard let type = color.type.numeric, type.scalar.isReal, type.isVector, type.rows == 4 else {
      throw lowerer.errors.last ?? signatureError("colour", "a `half4` or a `float4`")
    }
    return ir.scalars(of: color)
  }

  func varying(_ field: ShaderStruct.Field, first: Int) throws -> StageFunction.Varying {
    guard let type = field.type.numeric else {
      throw Diagnostic.unsupported(
        "\(lowerer.quoted(field.type)) between stages", hint: "use scalars, vectors and matrices", at: field.span)
    }
    return StageFunction.Varying(
      name: field.name, alias: field.attributes.drop { $0 != "user" }.dropFirst().first,
      typeName: type.name(in: .metal), span: field.span, types: Array(repeating: type.scalar.stored, count: type.count),
      first: first)
  }

  func refuse(_ attributes: [String], on field: ShaderStruct.Field) throws {
    guard let found = field.attributes.first, attributes.contains(found) else { return }
    throw Diagnostic.unsupported("`[[\(found)]]`", hint: "remove it", at: field.span)
  }

  private func signatureError(_ what: String, _ spelling: String) -> Diagnostic {
    Diagnostic(
      rule: "shader-kind", "`\(function.syntax.name.text)` returns no \(what)", hint: "return \(spelling)",
      at: function.syntax.name.span)
  }
}
