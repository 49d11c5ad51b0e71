import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  func inline(_ signature: Signature, _ given: [Operand], on object: Operand?) throws -> Operand {
    let declared = signature.function.syntax
    let defaults = try within(signature.scope) {
      try declared.parameters.dropFirst(given.count).compactMap(\.initial).map(value(of:))
    }
    let (function, home) = try definition(of: signature)
    function.isChecked = true
    let syntax = function.syntax
    let body = try syntax.body?.get() ?? []
    let fields = try signature.function.owner.map { try scope(of: object, $0, for: syntax, in: home) }
    let locals = ShaderScope(in: fields ?? home)
    locals.isPrivate = true
    var isOneReturn = false
    if body.count == 1, case .return(let result?) = body[0].kind { isOneReturn = !result.mayWrite }
    var copiesBack: [(from: Operand, to: Operand)] = []
    for (argument, (parameter, type)) in zip(given + defaults, zip(syntax.parameters, signature.parameters)) {
      // Parameters that stay in registers let a `constexpr` function give a constant.
      let isFixed = isOneReturn && type.numeric != nil && parameter.qualifiers.isDisjoint(with: [.reference, .output])
      let held = try hold(argument, as: type, isFixed ? .constant : parameter.qualifiers)
      if parameter.qualifiers.contains(.output) { copiesBack.append((held, argument)) }
      locals.add(.value(held), as: parameter.name.text)
    }
    let result = try entering(syntax, signature) {
      try within(locals) {
        if let object, syntax.name.text == FunctionSyntax.constructorName {
          try initializeFields(of: object, by: syntax)
        }
        return try run(body, of: syntax)
      }
    }
    for (value, place) in copiesBack { try store(value, into: place) }
    return result
  }

  /// Links a prototype with its body, and gives the scope that the body is read in.
  private func definition(of signature: Signature) throws -> (ShaderFunction, ShaderScope) {
    let prototype = signature.function
    guard prototype.syntax.body == nil else { return (prototype, signature.scope) }
    let arguments = prototype.syntax.template.compactMap { signature.scope.entities[$0.name]?.first }
    let isFriend = prototype.syntax.head.qualifiers.contains(.friend)
    let prefix = (isFriend ? prototype.scope.parent ?? prototype.scope : prototype.scope).prefix
    let name = prototype.syntax.name
    for case .function(let function) in definitions(of: prefix + name.text, from: prototype.scope.unit) {
      let home = try self.home(of: function, orElse: prototype.scope)
      let template = function.syntax.name.qualifiers.last?.arguments == nil ? function.syntax.template : []
      guard function.syntax.parameters.count == signature.parameters.count,
        let bindings = try bind(template, to: arguments, in: home),
        try parameterTypes(of: function.syntax, in: bindings) == signature.parameters
      else { continue }
      return (function, bindings)
    }
    throw notLinked(name)
  }

  /// A body that is written outside its struct or namespace still sees their names.
  private func home(of function: ShaderFunction, orElse declared: ShaderScope) throws -> ShaderScope {
    var name = function.syntax.name
    guard let owner = name.qualifiers.popLast() else { return function.scope }
    guard owner.arguments == nil else { return declared }
    name.last = owner
    return try within(function.scope) {
      try entities(name) { $0.namespace != nil }.first?.namespace ?? type(named: name)?.record?.scope ?? declared
    }
  }

  /// The scope in which a method sees its object's fields.
  private func scope(of object: Operand?, _ owner: ShaderStruct, for method: FunctionSyntax, in home: ShaderScope)
    throws -> ShaderScope
  {
    guard var this = object.map({ ir.base(owner, of: $0) }), this.type == .record(owner) else {
      throw typeError("`\(method.name.text)` needs an object", hint: "call it on one, or declare it `static`")
    }
    if method.head.qualifiers.contains(.constant) {
      this.access = .constant
    } else if this.access == .temporary {
      this = ir.copy(this)
    }
    let fields = ShaderScope(in: home)
    fields.add(.value(Operand(pointingAt: this)), as: "this")
    for name in owner.fieldNames { fields.entities[name] = ir.field(named: name, of: this).map { [.value($0)] } }
    return fields
  }

  private func initializeFields(of object: Operand, by constructor: FunctionSyntax) throws {
    guard let record = object.type.record else { return }
    var initializers = constructor.initializers
    func take(_ name: String, _ type: ShaderType) throws -> Operand? {
      guard let place = initializers.firstIndex(where: { $0.field.text == name }) else { return nil }
      let (field, arguments) = initializers.remove(at: place)
      return try at(field.span) { try construct(type, from: arguments.map(value(of:))) }
    }
    if let delegated = try take(String(record.name.prefix { $0 != "<" }), object.type) {
      try store(delegated, into: object)
      return
    }
    for field in record.fields {
      let name =
        field.name == ShaderStruct.baseName ? String(field.type.name(in: dialect).prefix { $0 != "<" }) : field.name
      try store(take(name, field.type) ?? defaultValue(of: field), into: ir.field(field, of: object))
    }
    guard let stray = initializers.first?.field else { return }
    try at(stray.span) { throw noMember(stray.text, of: object.type, among: record.fieldNames) }
  }

  private func entering(_ syntax: FunctionSyntax, _ signature: Signature, _ body: () throws -> Operand) throws
    -> Operand
  {
    let arguments = signature.function.syntax.template.compactMap { signature.scope.entities[$0.name]?.first }
    let instance = (signature.function.scope.record?.name ?? "") + spelled(arguments)
    guard !callStack.contains(where: { $0.function === syntax && $0.instance == instance }) else {
      throw Diagnostic(
        rule: "shader-recursion", "`\(syntax.name.text)` calls itself, which a shader cannot do",
        hint: "use a loop; if you meant the library's function, write `metal::\(syntax.name.text)`", at: span)
    }
    guard callStack.count < Limit.shaderDepth.most else {
      throw Diagnostic.limit("calls pass the limit of \(Limit.shaderDepth)", hint: "use a loop", at: span)
    }
    let outer = frame
    callStack.append((syntax, instance))
    frame = Frame(returnExit: Exit(ir.newLabel()))
    defer { (frame, _) = (outer, callStack.removeLast()) }
    return try body()
  }

  private func run(_ body: [StatementSyntax], of syntax: FunctionSyntax) throws -> Operand {
    if syntax.head.type.word != "auto" { frame.resultType = try at(syntax.name.span) { try resolve(syntax.head.type) } }
    guard let exit = frame.returnExit else { return .void }
    let (statements, direct) = try ir.capture { () -> Operand? in
      guard let last = body.last, case .return(let expression) = last.kind else {
        try run(body)
        return nil
      }
      try run(body.dropLast())
      var result: Operand?
      try recovering {
        try at(last.span) {
          guard !exit.isUsed else { return try keep(returned(expression)) }
          result = try returned(expression, asPlace: syntax.head.qualifiers.contains(.reference))
        }
      }
      // A faulty `return` still counts as one.
      if result == nil { exit.isUsed = true }
      return result
    }
    emit(statements, leftThrough: exit)
    if let result = direct ?? frame.result.map(ir.load) { return result }
    if frame.resultType == nil, exit.isUsed, let error = errors.last { throw error }
    guard let type = frame.resultType, type != .void else { return .void }
    if exit.isUsed { return ir.zeros(type) }
    throw Diagnostic.type(
      "`\(syntax.name.text)` never returns its \(quoted(type))", hint: "end it with `return`", at: syntax.name.span)
  }

  func leave(with expression: ShaderExpression?) throws {
    try leave(through: frame.returnExit, "`return` is outside any function") { try keep(returned(expression)) }
  }

  private func returned(_ expression: ShaderExpression?, asPlace: Bool = false) throws -> Operand {
    let result = try expression.map(value(of:)) ?? .void
    let type = frame.resultType ?? result.type
    frame.resultType = type
    if asPlace, result.type == type { return result }
    guard result.type == .void || type == .void, result.type != type else {
      return try at(expression?.span ?? span) { try convert(result, to: type) }
    }
    throw typeError("this function returns \(quoted(type))", hint: type == .void ? "drop the value" : "give it a value")
  }

  private func keep(_ result: Operand) throws {
    let place = frame.result ?? ir.allocate(result.type)
    frame.result = place
    try store(result, into: place)
  }
}
