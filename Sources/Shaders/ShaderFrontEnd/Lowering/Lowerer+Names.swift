import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  private static let libraryNamespaces: Set<String> = ["metal", "fast", "precise", "simd", "std", "SwiftUI"]

  /// The qualifiers that remain after those of the library, whose names are always in sight.
  func ownQualifiers(of name: NameSyntax) -> [NameSyntax.Part] {
    Array(name.qualifiers.drop { Self.libraryNamespaces.contains($0.text) })
  }

  /// What the source itself declares under a name.
  func entities(_ name: NameSyntax, where wanted: (Entity) -> Bool) throws -> [Entity] {
    var inner = name.isRooted ? scope.unit.scope : nil
    for part in name.qualifiers {
      let isScope = { (entity: Entity) in entity.isType || entity.namespace != nil }
      let found = inner?.members(part.text, where: isScope) ?? scope.lookUp(part.text, where: isScope)
      if let error = found.lazy.compactMap(\.error).first { throw error }
      inner =
        try found.lazy.compactMap(\.namespace).first ?? found.first.flatMap { try type(of: $0, part).record?.scope }
      if inner == nil { return [] }
    }
    let found = inner?.members(name.text, where: wanted) ?? scope.lookUp(name.text, where: wanted)
    if let error = found.lazy.compactMap(\.error).first { throw error }
    return found
  }

  func value(named name: NameSyntax) throws -> Operand {
    let found = try entities(name, where: \.isValue)
    if found.count > 1, case .global(let first) = found[0], first.syntax.initial != nil {
      for case .global(let other) in found
      where other.scope === first.scope && other.syntax.initial != nil
        && other.syntax.name.span != first.syntax.name.span
      {
        throw Diagnostic.redefinition(other.syntax.name, of: first.syntax.name)
      }
    }
    if let first = found.first { return try value(of: first) }
    if let constant = try libraryConstant(name) { return constant }
    let functions = try entities(name, where: { $0.function != nil }).compactMap(\.function)
    if dialect == .metal, functions.count == 1, functions[0].owner == nil {
      return Operand(.lambda, .lambda(Closure(function: functions[0])))
    }
    if !functions.isEmpty || Intrinsic.all(in: dialect)[name.text] != nil {
      throw typeError("`\(name.text)` is a function, not a value", hint: "call it, as in `\(name.text)(…)`")
    }
    throw unknown("", name, among: scope.visibleNames(where: \.isValue) + LibraryConstants.names(in: dialect))
  }

  func value(of entity: Entity) throws -> Operand {
    switch entity {
    case .value(let operand): operand
    case .number(let number, let type): Operand(type, ir.convert(ir.integer(number), from: .int, to: type))
    case .global(let global): try value(of: global)
    default: .void
    }
  }

  func unknown(_ noun: String, _ name: NameSyntax, among known: [String]) -> Diagnostic {
    if let feature = MissingFeatures.feature(named: name) {
      return .unsupported(feature, hint: "write the shader without `\(name.spelled)`", at: name.span)
    }
    let hint =
      MissingFeatures.counterpart(of: name.text, in: dialect)
      ?? nearestSpelling(to: name.text, in: known.filter { $0 != name.text }).map { "did you mean `\($0)`?" }
    return .name(
      "\(noun)`\(name.spelled)` is not declared", hint: hint ?? "declare it first, or include the file that does",
      at: name.span)
  }

  /// The definitions of a full name that a unit can link with, its own first.
  func definitions(of name: String, from unit: TranslationUnit) -> [Entity] {
    let foreign = units.filter { $0 !== unit }.flatMap { $0.definitions[name] ?? [] }.filter {
      if case .global(let global) = $0 { return !global.syntax.qualifiers.contains(.static) }
      return $0.function?.syntax.head.qualifiers.contains(.static) == false
    }
    return (unit.definitions[name] ?? []) + foreign
  }

  func notLinked(_ name: NameSyntax) -> Diagnostic {
    Diagnostic(
      rule: "shader-link", "`\(name.text)` is declared, but never defined",
      hint: "add the file that defines it to the scene's shaders, and check that the two agree", at: span)
  }

  /// A global is set up before the entry point starts, if anything uses it.
  func value(of global: Global) throws -> Operand {
    let key = ObjectIdentifier(global)
    let syntax = global.syntax
    if let known = globals[key] {
      if let known { return try known.get() }
      throw typeError("`\(syntax.name.text)` is defined by way of itself", hint: "give it a value of its own")
    }
    globals[key] = .some(nil)
    global.isChecked = true
    let outerFrame = frame
    let wasInLoop = ir.isInLoop
    frame = Frame()
    ir.isInLoop = false
    defer {
      frame = outerFrame
      ir.isInLoop = wasInLoop
    }
    let (setup, result) = ir.capture {
      Result { try within(global.scope) { try define(global) } }.mapError(Diagnostic.init(caught:))
    }
    ir.prologue += setup
    globals[key] = result
    return try result.get()
  }

  private func define(_ global: Global) throws -> Operand {
    let syntax = global.syntax
    guard syntax.initial == nil, syntax.qualifiers.contains(.external) || scope.record != nil else {
      return try at(syntax.name.span) { try makeVariable(syntax) }
    }
    for case .global(let other) in definitions(of: scope.prefix + syntax.name.spelled, from: scope.unit)
    where other.syntax.initial != nil {
      return try value(of: other)
    }
    throw notLinked(syntax.name)
  }
}
