import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookNotation
import FlipbookRenderTree
import FlipbookScene

struct Text: InPlaceBehavior {
  /// For views that generate text. Its content is a `Paragraph`.
  static let entry: Registry.Entry = Registry.Entry(Text())

  private static let spanText: Parameter<String?> = Parameter(
    "text", .optional(.string), stage: .structure, "The words.")
  private static let spanMath: Parameter<String?> = Parameter(
    "math", .optional(.string), stage: .structure, "In place of `text`: a formula, as for the view `math`.",
    reading: .latex
  ) { latex, _ in try Formula.check(latex.text, isDisplay: false) }
  private static let spanFont: Parameter<Arguments?> = Parameter(
    "font", .optional(.record(FontChoice.parameters)), stage: .structure, "As the `font` modifier.")
  private static let spanStyle: Parameter<Style?> = Parameter(
    "foregroundStyle", .optional(.style), stage: .structure, "Its own style.")
  private static let spanAttribute: Parameter<String?> = Parameter(
    "attribute", .optional(.string), stage: .structure, "A name by which a `textRenderer` can single it out.")
  private static let spanUnderline: Parameter<Bool?> = Parameter(
    "underline", .optional(.bool), stage: .structure, "Whether it has a line under it.")
  private static let spanStrikethrough: Parameter<Bool?> = Parameter(
    "strikethrough", .optional(.bool), stage: .structure, "Whether it has a line through it.")

  private static let content: Parameter<[Arguments]> = Parameter(
    "content",
    .either(
      Form<String>.string.map { [Arguments([spanText.descriptor], values: [.string($0)])] },
      or: .list(
        .record([
          spanText, spanMath, spanFont, spanStyle, spanAttribute, spanUnderline, spanStrikethrough,
          ParameterDescriptor.repetition,
        ]))
    ) { $0.string != nil }, stage: .structure, "A string with `${}` holes, or a list of spans.")

  var declaration: Declaration {
    Declaration(
      .view, "text",
      "Text in any script, wrapped to the width offered. A change of it cross-fades, or plays its `contentTransition`.",
      example: "text: [{text: 'Plain and '}, {text: bold, font: {weight: bold}, foregroundStyle: pink}]",
      parameters: [Self.content], traits: [.showsText])
  }

  func validate(_ arguments: Arguments) throws { try arguments[Self.content].forEach(Self.requireOneContent) }

  private static func requireOneContent(of span: Arguments) throws {
    guard (span[spanText] == nil) == (span[spanMath] == nil) else { return }
    throw Diagnostic(
      rule: span[spanText] == nil ? "missing-key" : "conflicting-keys", "a span needs either `text` or `math`",
      hint: "give each span one of them")
  }

  func textLength(_ arguments: Arguments) -> Int {
    arguments.values[0].string?.utf8.count
      ?? arguments[Self.content].reduce(0) { $0 + ($1[Self.spanText] ?? $1[Self.spanMath] ?? "").utf8.count }
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    var settings = context.inherited[TextSettings.key]
    settings.transition = context.inherited[ContentTransition.key]
    let spans = try arguments[Self.content].flatMap { span in
      var font = settings.font
      if let own = span[Self.spanFont] { font.apply(own) }
      var made = TextSpan(
        span[Self.spanText] ?? "", font: font, style: span[Self.spanStyle], attribute: span[Self.spanAttribute],
        fonts: context.sceneContext.assets.fonts)
      made.isUnderlined = span[Self.spanUnderline] ?? settings.isUnderlined
      made.isStruck = span[Self.spanStrikethrough] ?? settings.isStruck
      try Self.requireOneContent(of: span)
      guard let latex = span[Self.spanMath] else { return [made] }
      return try context.blaming(Self.content) {
        try SetFormula.of(latex, isDisplay: false, in: context).spans(like: made, font: font)
      }
    }
    return try context.blaming(Self.content) {
      try Paragraph(
        spans, source: arguments.values[0], settings: settings,
        span: context.template?.argument(for: Self.content)?.span, in: context)
    }
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    paragraph(box, in: proposal)?.size(in: proposal) ?? .zero
  }
  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    paragraph(box, in: proposal)?.block(in: proposal)
  }

  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing {
    edge.axis == .vertical ? paragraph(box)?.spacing ?? .ordinary : .ordinary
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    guard let lines = paragraph(box)?.baselines(in: proposal), let first = lines.first, let last = lines.last
    else { return nil }
    return Baselines(first: first, last: last)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    try (view.placed.appearance as? TextBlock).map { try TextPainter($0, view: view).draw() } ?? .empty
  }

  func morph(_ contents: [WeightedContent]) throws -> [RenderNode]? { try TextMorph(contents)?.draw() }

  /// Text that is offered no room at all takes none, and shows nothing.
  private func paragraph(_ box: LayoutBox, in proposal: Proposal) -> Paragraph? {
    proposal == Proposal(.zero) ? nil : paragraph(box)
  }

  private func paragraph(_ box: LayoutBox) -> Paragraph? { box.node.content as? Paragraph }
}
