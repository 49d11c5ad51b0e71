import FlipbookLayout
import FlipbookScene

struct ContentTransition: InPlaceBehavior {
  enum Kind: String, CaseIterable, Sendable {
    case opacity, numericText, tokens, interpolate, replace
  }

  static let key: Inherited.Key<Kind> = Inherited.Key(default: .opacity)
  private static let kind: Parameter<Kind> = Parameter(
    "kind", .choice, stage: .structure,
    "`numericText` rolls the digits that change. `tokens` moves the words that two texts share. `interpolate` morphs shapes, paths, and a font's size and weight. `replace` shrinks one symbol and grows the next."
  )

  var declaration: Declaration {
    Declaration(
      .modifier, "contentTransition", "How the text, shapes and symbols inside change, in place of a cross-fade.",
      example: """
        state: {score: 189}
        timeline: [{at: 0.2s, set: {score: 214}, animation: {easeInOut: 0.6s}}]
        body: {text: "${score}", modifiers: [{font: {size: 56, weight: bold}}, {contentTransition: numericText}]}
        """, parameters: [Self.kind], traits: [.isInherited])
  }

  func inherit(_ arguments: Arguments, into inherited: inout Inherited) { inherited[Self.key] = arguments[Self.kind] }
}
