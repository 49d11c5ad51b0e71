import FlipbookCore
import FlipbookScene

struct TextlessModifier: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "textless-modifier", .warning,
      reason: "A modifier that acts only on text or symbols is put on a view that holds none.",
      hint: "move it to the text, or put it after the `overlay` that brings the text",
      triggering: [
        #"body: {circle: teal, modifiers: [{font: title}, {overlay: {text: "1"}}]}"#,
        "body: {hstack: [circle, spacer], modifiers: [{lineLimit: 1}]}",
      ],
      passing: [
        #"body: {circle: teal, modifiers: [{overlay: {text: "1"}}, {font: title}]}"#,
        "body: {symbol: star, modifiers: [{font: title}]}",
        """
        components: {card: {params: {content: {type: view}}, body: {slot: content, modifiers: [{font: title}]}}}
        body: [{card: {content: circle}}, {card: {content: {text: Hi}}}]
        """,
      ])
  }

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    var idle: [ElementTemplate] = []
    var useful: Set<SourceSpan> = []
    for view in try subject.analysis(Templates.self).uses.map(\.view) {
      for (index, modifier) in view.modifiers.enumerated() where modifier.has(.actsOnText) {
        if Self.mayHoldText(view, within: view.modifiers[..<index]) {
          useful.insert(modifier.span)
        } else {
          idle.append(modifier)
        }
      }
    }
    // One in a component or an effect may serve at another use.
    return idle.filter { !useful.contains($0.span) && $0.span.file === subject.file }.map {
      finding("`\($0.name)` does nothing here, since there is no text inside it", at: $0.span)
    }
  }

  private static func mayHoldText(_ view: ViewTemplate, within modifiers: ArraySlice<ElementTemplate>) -> Bool {
    if case .element(let leaf) = view.content, leaf.has(.showsText) { return true }
    return (view.children + modifiers.flatMap(\.views)).contains { child in
      sequence(first: child, next: \.presence.alternative).contains { mayHoldText($0, within: $0.modifiers[...]) }
    }
  }
}
