import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookNotation
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookScene

struct Code: InPlaceBehavior, TaggingElement {
  private static let source: TextSource = TextSource("code")
  private static let language: Parameter<String?> = Parameter(
    "language", .optional(.string), stage: .structure, "A name or an extension. Unless given, the file's name tells."
  ) { name, _ in _ = try SourceLanguage(named: name.text) }
  private static let lines: Parameter<Value?> = Parameter(
    "lines", .optional(.anyValue), stage: .structure,
    "`[first, last]`: shows only those, less the indentation that they share.")
  private static let focus: Parameter<Value?> = Parameter(
    "focus", .optional(.anyValue), stage: .structure,
    "A list of lines and of ranges `[first, last]`. The others are dimmed, and long code scrolls to these.")
  private static let tags: Parameter<Value?> = Parameter(
    "tags", .optional(.record), stage: .structure,
    "Tags for parts of it. Each is text to find, `{text, occurrence, line}`, a line, or `[first, last]`.")
  private static let progress: Parameter<Double> = Parameter(
    "progress", .number(in: 0...1), default: "1", "Take it from 0 to 1 to type it in.")
  private static let lineNumbers: Parameter<Bool> = Parameter(
    "lineNumbers", .bool, default: "false", stage: .layout, "Whether lines have their numbers.")
  private static let window: Parameter<Bool> = Parameter(
    "window", .bool, default: "false", stage: .layout, "Whether it has a window around it.")
  private static let title: Parameter<String?> = Parameter(
    "title", .optional(.string), stage: .structure, "Of the window; the file's name unless given.")
  private static let theme: Parameter<CodeTheme.Name> = Parameter(
    "theme", .choice, default: "default", stage: .structure, "Each has a light and a dark form.")
  private static let scheme: Parameter<ColorScheme?> = Parameter(
    "colorScheme", .optional(.choice), stage: .structure, "Which form; the canvas's unless given.")
  private static let colors: Parameter<Value?> = Parameter(
    "colors", .optional(.record), stage: .structure,
    "Your own, for any of `text`, `background`, `keyword`, `string`, `comment`, `number`, `function`, `type`, `property`, `punctuation`, `inserted` and `deleted`."
  ) { colors, _ in
    var theme = CodeTheme(.default, in: .light)
    if let record = colors.record { try theme.override(with: record, in: .light) }
  }
  private static let family: Parameter<String?> = Parameter(
    "family", .optional(.string), stage: .layout, "A monospaced font family.")
  private static let tabWidth: Parameter<Int> = Parameter(
    "tabWidth", .count(in: 1...32), default: "4", stage: .layout, "In columns.")
  private static let fit: Parameter<Bool> = Parameter(
    "fit", .bool, default: "true", stage: .layout,
    "Whether it shrinks from the font's size until it fits what it is offered.")
  private static let resizable: Parameter<Bool> = Parameter(
    "resizable", .bool, default: "false", stage: .layout,
    "Whether it takes all it is offered, so that its window keeps still.")

  var declaration: Declaration {
    Declaration(
      .view, "code", "Source code in colour. When it changes, the tokens that stay glide to their new places.",
      example:
        #"code: {text: "def area(r):\n    return 3.14 * r * r", language: python, window: true, title: area.py}"#,
      parameters: [
        Self.source.text, Self.source.file, Self.language, Self.lines, Self.focus, Self.tags, Self.progress,
        Self.lineNumbers,
        Self.window, Self.title, Self.theme, Self.scheme, Self.colors, Self.family, Self.tabWidth, Self.fit,
        Self.resizable,
      ], traits: [.showsText])
  }

  var tagParameter: any AnyParameter { Self.tags }
  var tagsParts: Bool { true }

  func validate(_ arguments: Arguments) throws { try Self.source.validate(arguments) }
  func role(_ arguments: Arguments) -> Role { arguments[Self.focus] == nil ? .plain : .viewport }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let text = try Self.source.read(arguments, in: context)
    let path = arguments[Self.source.file]
    let language = try context.blaming(Self.language) {
      try arguments[Self.language].map(SourceLanguage.init(named:)) ?? path.map(SourceLanguage.init(ofFile:)) ?? .plain
    }
    let listing = try Listing.of(text, language: language, tabWidth: arguments[Self.tabWidth])
    let scheme = arguments[Self.scheme] ?? context.sceneContext.canvas.colorScheme
    var theme = CodeTheme(arguments[Self.theme], in: scheme)
    if let colors = arguments[Self.colors]?.record {
      try context.blaming(Self.colors) { try theme.override(with: colors, in: scheme) }
    }
    var settings = context.inherited.textSettings(emsAcross: 24)
    var font = settings.font.resolved.font.monospaced
    font.family = arguments[Self.family]
    let shown = try arguments[Self.lines].flatMap {
      try ranges([$0], of: Self.lines, within: listing.lines.indices, context).first
    }
    var source = try CodeSource(listing, lines: shown, font: font, theme: theme, in: context)
    source.focus = try arguments[Self.focus].map {
      Set(try ranges($0.list ?? [$0], of: Self.focus, within: source.lines, context).joined())
    }
    source.hasNumbers = arguments[Self.lineNumbers]
    source.fits = arguments[Self.fit]
    source.fills = (arguments[Self.resizable], arguments[Self.resizable])
    if arguments[Self.window] {
      source.frame = .window
      settings = TextSettings()
      settings.font.resize(to: 0.7 * font.size)
      source.title = try (arguments[Self.title] ?? path.map(fileName)).map {
        try Paragraph($0, settings: settings, in: context)
      }
    }
    try context.blaming(Self.tags) {
      guard let tags = arguments[Self.tags]?.record else { return }
      for (name, value) in zip(tags.names, tags.values) {
        source.parts[name] = try listing.cells(tagged: name, value, among: source.lines)
        if source.parts[name] == nil, context.isFixed(Self.source.text, Self.source.file, Self.lines, Self.tags) {
          throw PartTag.notFound(name, value, in: "code")
        }
      }
    }
    return source
  }

  /// Lines that code which changes does not have just now are left out.
  private func ranges(
    _ values: [Value], of parameter: Parameter<Value?>, within lines: Range<Int>, _ context: BuildContext
  ) throws -> [Range<Int>] {
    try context.blaming(parameter) {
      try values.map { value in
        let range = Range(try ClosedRange(lines: value))
        guard !range.overlaps(lines), context.isFixed(Self.source.text, Self.source.file, Self.lines, parameter) else {
          return range.clamped(to: lines)
        }
        throw Diagnostic(
          rule: "out-of-range", "line \(range.lowerBound + 1) is not there",
          hint: "the code has lines \(lines.lowerBound + 1) to \(lines.upperBound)")
      }
    }
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    (box.node.content as? CodeSource)?.size(in: proposal) ?? .zero
  }

  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    (box.node.content as? CodeSource).map { CodeBlock($0, in: proposal) }
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    guard let source = box.node.content as? CodeSource else { return nil }
    let metrics = source.metrics(in: proposal)
    let first = metrics.barHeight + metrics.padding.y + metrics.baseline
    return Baselines(
      first: first, last: first + Double(source.rowCount(metrics, in: proposal) - 1) * metrics.lineHeight)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    try blend([WeightedContent(view, weight: 1, pull: 1)]) ?? .empty
  }

  func blend(_ contents: [WeightedContent]) throws -> RenderNode? {
    try CodePainter(contents)?.draw(progress: contents[contents.count - 1].view[Self.progress])
  }
}

extension Font {
  /// Upright, in the default monospaced family.
  var monospaced: Font {
    var font = Font(size: size)
    font.design = .monospaced
    font.weight = weight
    return font
  }
}
