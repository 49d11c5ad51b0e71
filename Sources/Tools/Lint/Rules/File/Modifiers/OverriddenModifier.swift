import FlipbookCore
import FlipbookScene

struct OverriddenModifier: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "overridden-modifier", .warning,
      reason: """
        Of two modifiers that set the same thing for the views inside, the first is nearer to them and wins. Unlike \
        a later rule in CSS, the second does nothing.
        """,
      hint: "remove one of them",
      triggering: [
        "body: {text: Hi, modifiers: [{foregroundStyle: gray}, padding, {foregroundStyle: black}]}",
        "body: {text: Hi, modifiers: [{font: {size: 20, weight: bold}}, {font: {size: 30}}]}",
      ],
      passing: [
        "body: {text: Hi, modifiers: [padding, {foregroundStyle: black}]}",
        "body: {text: Hi, modifiers: [{font: {size: 20}}, {font: {weight: bold}}]}",
        "body: {text: Hi, modifiers: [{font: title}, {font: {weight: bold}}]}",
        """
        body: {text: Hi, modifiers: [{foregroundStyle: white}, {background: {content: capsule}}, {foregroundStyle: black}]}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.modifierChains.flatMap { _, modifiers in
      var earlier: [WrittenModifier] = []
      return modifiers.compactMap { modifier -> Diagnostic? in
        // Any other may bring views of its own, which only later modifiers reach.
        if !Self.addsNoViews(modifier) { earlier = [] }
        guard modifier.isInherited else { return nil }
        defer { earlier.append(modifier) }
        let winner = earlier.first {
          $0.name == modifier.name && Self.parts(of: modifier).isSubset(of: Self.parts(of: $0))
        }
        return winner.map {
          finding("this `\(modifier.name)` does nothing: the one on line \($0.span.line) wins", at: modifier.span)
        }
      }
    }
  }

  private static func addsNoViews(_ modifier: WrittenModifier) -> Bool {
    modifier.declaration?.parameters.allSatisfy {
      switch $0.type {
      case .views, .viewsOrStyle: false
      default: true
      }
    } == true
  }

  /// A font inherits the parts that it leaves out.
  private static func parts(of modifier: WrittenModifier) -> Set<String> {
    modifier.name == "font" ? Set(modifier.value?.entries?.map(\.key) ?? ["style"]) : []
  }
}
