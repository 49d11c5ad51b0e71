import FlipbookLayout
import FlipbookScene

struct LintIgnore: InPlaceBehavior, RuleSilencer {
  private static let rules: Parameter<[String]> = Parameter(
    "rules", .either(Form<String>.string.map { [$0] }, or: .list(.string)) { $0.string != nil }, stage: .constant,
    "The names that follow warnings in brackets.")

  var declaration: Declaration {
    Declaration(
      .modifier, Exemption.key, "Silences warnings about this view and the views written inside it.",
      example: "lintIgnore: [if-on-time]", parameters: [Self.rules])
  }

  func rules(_ arguments: Arguments) -> [String] { arguments[Self.rules] }
}
