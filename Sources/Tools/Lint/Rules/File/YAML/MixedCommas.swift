import FlipbookCore
import FlipbookSyntax

struct MixedCommas: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "mixed-commas", .warning,
      reason: """
        A comma between digits parts two items of a list. Where the other commas have a space after them, it was most \
        likely meant as a decimal comma or to mark thousands.
        """,
      hint: "write `1.5` or `1200`, or put a space after every comma",
      triggering: ["body: {barChart: {values: [1,5, 2,5]}}", "body: {barChart: {values: [900, 1,200]}}"],
      passing: ["body: {barChart: {values: [1.5, 2.5]}}", "body: {barChart: {values: [1,5,2,5]}}"])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    (subject.root?.descendants ?? []).compactMap { list in
      let items = list.items ?? []
      let pairs = zip(items, items.dropFirst())
      func touch(_ a: Node, _ b: Node) -> Bool { b.span.place == (a.span.line, a.span.column + a.span.length + 1) }
      guard pairs.contains(where: { !touch($0, $1) }),
        let (left, right) = pairs.first(where: { touch($0, $1) && Self.isDigits($0) && Self.isDigits($1) })
      else { return nil }
      let typed = [left, right].compactMap(\.scalar?.text).joined(separator: ",")
      return finding("`\(typed)` is two numbers", at: left.span)
    }
  }

  private static func isDigits(_ node: Node) -> Bool {
    node.scalar.map { !$0.isQuoted && !$0.text.isEmpty && $0.text.drop { $0 == "-" }.allSatisfy(\.isNumber) } == true
  }
}
