import FlipbookCore

/// What a name stands for.
enum Entity {
  /// A local variable, or a field seen from a method.
  case value(Operand)
  /// A template's argument. Structs outlast the program that first names them, so it cannot be a register.
  case number(Int, Scalar = .int)
  case global(Global)
  case function(ShaderFunction)
  case type(ShaderType)
  case alias(TypeSyntax, template: [TemplateParameterSyntax], ShaderScope)
  case record(RecordDefinition)
  case namespace(ShaderScope)
  /// Using the name fails with the error of its declaration.
  case faulty(Diagnostic)

  var isValue: Bool {
    switch self {
    case .value, .number, .global: true
    default: false
    }
  }

  var isType: Bool {
    switch self {
    case .type, .alias, .record: true
    default: false
    }
  }

  var innermostRecord: ShaderStruct? { if case .type(let type) = self { type.innermost.record } else { nil } }
  var integer: Int? { if case .number(let value, _) = self { value } else { nil } }
  var function: ShaderFunction? { if case .function(let function) = self { function } else { nil } }
  var namespace: ShaderScope? { if case .namespace(let scope) = self { scope } else { nil } }
  var error: Diagnostic? { if case .faulty(let error) = self { error } else { nil } }
}

/// A variable outside any function, or a static member.
final class Global {
  let syntax: VariableSyntax
  let scope: ShaderScope
  var isChecked: Bool = false

  init(_ syntax: VariableSyntax, in scope: ShaderScope) {
    self.syntax = syntax
    self.scope = scope
  }
}

final class ShaderFunction {
  let syntax: FunctionSyntax
  let scope: ShaderScope
  /// Set once its body has been lowered, for any caller.
  var isChecked: Bool = false

  init(_ syntax: FunctionSyntax, in scope: ShaderScope) {
    self.syntax = syntax
    self.scope = scope
  }

  /// The struct whose object it is called on.
  var owner: ShaderStruct? { syntax.head.qualifiers.isDisjoint(with: [.static, .friend]) ? scope.record : nil }
}

final class RecordDefinition {
  /// The name with any template arguments, and the structs among them, since two may share a name.
  struct Key: Hashable {
    let title: String
    let records: [ObjectIdentifier]
  }

  let syntax: RecordSyntax
  let scope: ShaderScope
  var instances: [Key: Result<ShaderStruct, Diagnostic>] = [:]

  init(_ syntax: RecordSyntax, in scope: ShaderScope) {
    self.syntax = syntax
    self.scope = scope
  }
}

final class ShaderScope {
  let parent: ShaderScope?
  unowned let unit: TranslationUnit
  /// Such as `noise::`: with a name after it, what links a prototype to its definition.
  let prefix: String
  var entities: [String: [Entity]] = [:]
  /// Namespaces brought in by `using`, and a struct's base.
  var imports: [ShaderScope] = []
  /// The struct whose members it holds.
  var record: ShaderStruct?
  /// Inside a function or an instance of a template, whose declarations cannot be linked or checked on their own.
  var isPrivate: Bool = false

  init(of unit: TranslationUnit) {
    parent = nil
    self.unit = unit
    prefix = ""
  }

  init(in parent: ShaderScope, named name: String? = nil) {
    self.parent = parent
    unit = parent.unit
    prefix = parent.prefix + (name.map { $0 + "::" } ?? "")
    isPrivate = parent.isPrivate
  }

  func add(_ entity: Entity, as name: String) { entities[name, default: []].append(entity) }

  /// The entities of the innermost scope that has any that are `wanted`, or faulty.
  func lookUp(_ name: String, where wanted: (Entity) -> Bool) -> [Entity] {
    for scope in sequence(first: self, next: \.parent) {
      let found = scope.members(name, where: wanted)
      if !found.isEmpty { return found }
    }
    return []
  }

  func members(_ name: String, where wanted: (Entity) -> Bool) -> [Entity] {
    let own = entities[name]?.filter { wanted($0) || $0.error != nil } ?? []
    guard !imports.isEmpty, record == nil || own.isEmpty else { return own }
    return reachable.flatMap { $0.entities[name] ?? [] }.filter { wanted($0) || $0.error != nil }
  }

  /// One scope with the local names as they are now, and their values passed through `capture`.
  func snapshot(_ capture: (String, Operand) -> Operand?) -> ShaderScope {
    let locals = Array(sequence(first: self, next: \.parent).prefix { $0.prefix == $0.parent?.prefix })
    let copy = ShaderScope(in: locals.last?.parent ?? self)
    copy.isPrivate = true
    for scope in locals {
      copy.imports += scope.imports
      for (name, entities) in scope.entities.sorted(by: { $0.key < $1.key }) where copy.entities[name] == nil {
        copy.entities[name] = entities.compactMap {
          if case .value(let operand) = $0 { capture(name, operand).map(Entity.value) } else { $0 }
        }
      }
    }
    return copy
  }

  /// Every name in sight, to suggest in place of a misspelt one.
  func visibleNames(where wanted: (Entity) -> Bool) -> [String] {
    sequence(first: self, next: \.parent).flatMap(\.reachable).flatMap {
      $0.entities.filter { $0.value.contains(where: wanted) }.keys
    }
  }

  private var reachable: [ShaderScope] {
    var scopes = [self]
    var seen = Set([ObjectIdentifier(self)])
    var next = 0
    while next < scopes.count {
      scopes += scopes[next].imports.filter { seen.insert(ObjectIdentifier($0)).inserted }
      next += 1
    }
    return scopes
  }
}
