import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookNotation
import FlipbookScene

struct Markdown: InPlaceBehavior {
  /// How many blocks show.
  static let revealed: Inherited.Key<Double> = Inherited.Key(default: .infinity)

  private static let documents: LRUCache<Digest, [MarkdownBlock]> = LRUCache(budget: 4 << 20)
  private static let source: TextSource = TextSource("Markdown")
  private static let reveal: Parameter<Double?> = Parameter(
    "reveal", .optional(.number(in: 0...Double.infinity)),
    "How many blocks show; all unless given. Each item of a list is a block, and the rest keep their room.")
  private static let tint: Parameter<Color> = Parameter(
    "tint", .color, default: "blue", stage: .structure, "Of links, bullets and the bars of quotes.")
  private static let theme: Parameter<CodeTheme.Name> = Parameter(
    "theme", .choice, default: "default", stage: .structure, "As for `code`.")

  var declaration: Declaration {
    Declaration(
      .view, "markdown", "Headings, emphasis, lists, quotes, code, tables, pictures and `$maths$`, sized by `font`.",
      example: #"markdown: "**Today**\n- *Pythagoras*\n- $a^2 + b^2 = c^2$""#,
      parameters: [Self.source.text, Self.source.file, Self.reveal, Self.tint, Self.theme], traits: [.showsText])
  }

  var childrenPushEachOther: Bool { true }

  func validate(_ arguments: Arguments) throws { try Self.source.validate(arguments) }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let text = try Self.source.read(arguments, in: context)
    let blocks = try Self.documents.value(for: Digest().adding(text), costing: 100 + text.utf8.count) {
      try MarkdownReader.blocks(in: text)
    }
    let setter = MarkdownSetter(
      text: text, path: arguments[Self.source.file], tint: arguments[Self.tint],
      theme: CodeTheme(arguments[Self.theme], in: context.sceneContext.canvas.colorScheme), context: context)
    return try context.blaming(arguments[Self.source.file] == nil ? Self.source.text : Self.source.file) {
      try setter.rows(of: blocks)
    }
  }

  func generatedViews(from content: (any Sendable)?) -> [GeneratedView] { content as? [GeneratedView] ?? [] }
  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let width = min(proposal.width ?? .infinity, box.children.reduce(0) { max($0, $1.size(in: Proposal()).width) })
    return Size(width: width, height: box.children.reduce(0) { $0 + $1.size(in: Proposal(width: width)).height })
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    let offer = Proposal(width: size.width)
    var y = 0.0
    return box.children.map { row in
      defer { y += row.size(in: offer).height }
      return Placement(origin: Point(x: 0, y: y), proposal: offer)
    }
  }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    if let count = arguments[Self.reveal] { inherited[Self.revealed] = count }
  }
}
