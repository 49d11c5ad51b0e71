import FlipbookCore
import FlipbookShaderIR

/// Such as `x`, `metal::sin` or `Stack<float, 4>::size`.
struct NameSyntax {
  struct Part {
    var text: String
    var arguments: [TemplateArgumentSyntax]?
  }

  var qualifiers: [Part] = []
  var last: Part
  var isRooted: Bool = false
  var span: SourceSpan
  /// The place in the unit's tokens, which decides the overloads that it can see.
  var position: Int = .max

  init(_ text: String, at span: SourceSpan) {
    last = Part(text: text)
    self.span = span
  }

  var text: String { last.text }
  var isPlain: Bool { qualifiers.isEmpty && last.arguments == nil && !isRooted }
  var spelled: String { (qualifiers + [last]).map(\.text).joined(separator: "::") }
}

enum TemplateArgumentSyntax {
  case type(TypeSyntax)
  case value(ShaderExpression)
}

struct TemplateParameterSyntax {
  var name: String
  /// `nil` if it stands for a type.
  var type: TypeSyntax?
  var fallback: TemplateArgumentSyntax?
}

indirect enum TypeSyntax {
  case named(NameSyntax)
  case pointer(TypeSyntax)
  case array(TypeSyntax, count: ShaderExpression?)
  case typeOf(ShaderExpression)

  /// The name, if the type is no more than that.
  var word: String? {
    if case .named(let name) = self, name.isPlain { name.text } else { nil }
  }
}

struct ShaderExpression {
  indirect enum Kind {
    case integer(UInt64, isUnsigned: Bool)
    case real(Float, isHalf: Bool)
    case boolean(Bool)
    case name(NameSyntax)
    case prefix(String, ShaderExpression)
    case postfix(String, ShaderExpression)
    case binary(String, ShaderExpression, ShaderExpression)
    /// The operator is that of a compound assignment, without its `=`.
    case assignment(String?, ShaderExpression, ShaderExpression)
    case conditional(ShaderExpression, ShaderExpression, ShaderExpression)
    case call(ShaderExpression, [ShaderExpression])
    case member(ShaderExpression, NameSyntax)
    case element(ShaderExpression, ShaderExpression)
    /// A cast, or a construction from brackets or braces.
    case construction(TypeSyntax, [ShaderExpression])
    case reinterpretation(TypeSyntax, ShaderExpression)
    case size(TypeSyntax)
    case list([(label: String?, value: ShaderExpression)])
    case lambda(FunctionSyntax, copies: Captures)
  }

  /// The variables that a lambda copies when it is made. It sees the others as they are when it is called.
  enum Captures {
    case only(Set<String>)
    case allBut(Set<String>)
  }

  var kind: Kind
  var span: SourceSpan

  init(_ kind: Kind, at span: SourceSpan) {
    self.kind = kind
    self.span = span
  }

  /// Errs towards yes: only arithmetic on names and numbers is sure to change no variable.
  var mayWrite: Bool {
    switch kind {
    case .integer, .real, .boolean, .name, .size: false
    case .member(let object, _): object.mayWrite
    case .prefix(let symbol, let operand): ["++", "--", "&"].contains(symbol) || operand.mayWrite
    case .binary(_, let left, let right): left.mayWrite || right.mayWrite
    case .conditional(let test, let yes, let no): test.mayWrite || yes.mayWrite || no.mayWrite
    default: true
    }
  }
}

struct Qualifiers: OptionSet {
  let rawValue: Int

  static let constant: Qualifiers = Qualifiers(rawValue: 1)
  static let `static`: Qualifiers = Qualifiers(rawValue: 2)
  static let external: Qualifiers = Qualifiers(rawValue: 4)
  static let uniform: Qualifiers = Qualifiers(rawValue: 8)
  static let reference: Qualifiers = Qualifiers(rawValue: 16)
  /// GLSL's `out` and `inout`, which copy back when the call ends.
  static let output: Qualifiers = Qualifiers(rawValue: 32)
  static let alias: Qualifiers = Qualifiers(rawValue: 64)
  static let stage: Qualifiers = Qualifiers(rawValue: 128)
  static let friend: Qualifiers = Qualifiers(rawValue: 256)
  static let explicit: Qualifiers = Qualifiers(rawValue: 512)
  static let defaulted: Qualifiers = Qualifiers(rawValue: 1024)
}

/// A variable, a parameter or a field.
struct VariableSyntax {
  var name: NameSyntax
  var type: TypeSyntax
  var qualifiers: Qualifiers
  var initial: ShaderExpression?
  /// The words of its `[[attributes]]`, with those in their brackets.
  var attributes: [String] = []
}

final class FunctionSyntax {
  enum Role: Equatable {
    case helper, stitchable
    /// A `vertex`, `fragment` or `kernel` function, which nothing can call.
    case stage(ShaderKind)

    /// From the words and attributes that come before the name.
    init(heading words: [String]) {
      let kind = words.lazy.compactMap(ShaderKind.init).first(where: \.isStage)
      self = kind.map(Role.stage) ?? (words.contains("stitchable") ? .stitchable : .helper)
    }

    var stage: ShaderKind? { if case .stage(let kind) = self { kind } else { nil } }
  }

  static let constructorName: String = "(constructor)"
  static let conversionName: String = "(conversion)"

  /// Its name, result and qualifiers. A method is constant if it leaves its object alone.
  var head: VariableSyntax
  var role: Role = .helper
  var template: [TemplateParameterSyntax] = []
  var parameters: [VariableSyntax] = []
  /// What a constructor gives its fields.
  var initializers: [(field: NameSyntax, arguments: [ShaderExpression])] = []
  /// `nil` for a prototype.
  var body: Result<[StatementSyntax], Diagnostic>?

  init(_ head: VariableSyntax) { self.head = head }

  var name: NameSyntax { head.name }
}

struct RecordSyntax {
  var name: NameSyntax
  var template: [TemplateParameterSyntax]
  var base: TypeSyntax?
  var members: [DeclarationSyntax]
}

enum DeclarationSyntax {
  case variable(VariableSyntax)
  case function(FunctionSyntax)
  case record(RecordSyntax)
  case alias(String, TypeSyntax, template: [TemplateParameterSyntax])
  case namespace(String, [DeclarationSyntax])
  case usingNamespace(NameSyntax)
  case usingName(NameSyntax)
  case assertion(ShaderExpression)
  /// What could not be parsed, with the name that it seems to declare.
  case faulty(name: String?, FunctionSyntax.Role, Diagnostic)
}

struct StatementSyntax {
  indirect enum Kind {
    case expression(ShaderExpression)
    case declarations([DeclarationSyntax])
    case block([StatementSyntax])
    case branch(ShaderExpression, StatementSyntax, else: StatementSyntax?, isConstant: Bool)
    case loop(while: ShaderExpression?, step: ShaderExpression?, StatementSyntax, testsFirst: Bool)
    case each(VariableSyntax, in: ShaderExpression, StatementSyntax)
    case selection(ShaderExpression, [Case])
    case `return`(ShaderExpression?)
    case `break`, `continue`
  }

  struct Case {
    /// `nil` for `default`.
    var label: ShaderExpression?
    var body: [StatementSyntax] = []
  }

  var kind: Kind
  var span: SourceSpan
}
