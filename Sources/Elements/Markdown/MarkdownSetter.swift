import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookNotation
import FlipbookPlatform
import FlipbookScene

/// Makes the views of a document. All lengths follow from the inherited font's size.
struct MarkdownSetter {
  private static let headingScales: [Double] = [1.9, 1.45, 1.2, 1.05, 1, 1]
  private static let code: Registry.Entry = Registry.Entry(Code())
  private static let math: Registry.Entry = Registry.Entry(Math())
  private static let table: Registry.Entry = Registry.Entry(TableView())
  private static let image: Registry.Entry = Registry.Entry(Image())

  private let text: String
  private let path: String?
  private let tint: Color
  private let theme: CodeTheme
  private let context: BuildContext
  private let settings: TextSettings
  private let em: Double

  init(text: String, path: String?, tint: Color, theme: CodeTheme, context: BuildContext) {
    var settings = context.inherited.textSettings(emsAcross: 27)
    em = settings.font.resolved.font.size
    settings.font.resize(to: em)
    settings.lineSpacing += 0.18 * em
    self.text = text
    self.path = path
    self.tint = tint
    self.theme = theme
    self.context = context
    self.settings = settings
  }

  func rows(of all: [MarkdownBlock]) throws -> [GeneratedView] {
    let blocks = all.filter { block in
      guard case .image(let name) = block.content, name.contains("://") else { return true }
      context.sceneContext.warn(
        Diagnostic(
          .warning, rule: "remote-picture", "the picture `\(name.prefix(80))` is left out, since nothing is fetched",
          hint: "save it beside the document, and name that file", at: context.template?.span))
      return false
    }
    let widestNumber = blocks.lazy.flatMap(\.containers).reduce(1) {
      if case .item(.number(let own), _) = $1 { max($0, String(own).count) } else { $0 }
    }
    return try zip(blocks.indices, blocks.map(Self.key).numbered).map { place, key in
      let block = blocks[place]
      var row = MarkdownRow.Content(
        place: place, fontSize: em, gap: place == 0 ? 0 : em * gap(after: blocks[place - 1], before: block), tint: tint)
      for (depth, container) in block.containers.enumerated() {
        guard case .item(let marker, let isOrdered) = container else {
          row.bars.append((row.indent, depth < block.sharedContainers))
          row.indent += 0.9 * em
          continue
        }
        row.indent += em * (isOrdered ? 0.85 + 0.62 * Double(widestNumber) : 1.3)
        if let marker { row.markers.append((try view(of: marker, depth: depth), row.indent - 0.45 * em)) }
      }
      try addBody(block.content, to: &row)
      return GeneratedView(MarkdownRow.entry, content: row, key: key)
    }
  }

  /// Text that changes is another block. Code, formulas and tables stay themselves, so their parts move.
  private static func key(of block: MarkdownBlock) -> Digest {
    switch block.content {
    case .paragraph(let spans), .heading(_, let spans): spans.reduce(Digest().adding(0)) { $0.adding($1.text) }
    case .code: Digest().adding(1)
    case .math: Digest().adding(2)
    case .table: Digest().adding(3)
    case .image(let path): Digest().adding(path)
    case .rule: Digest()
    }
  }

  /// Nearer to the text's colour, since the system's are too faint for small letters.
  private var tintForText: Style { .color(tint.mixed(with: theme[.text], by: 0.25)) }

  /// In ems.
  private func gap(after before: MarkdownBlock, before block: MarkdownBlock) -> Double {
    if case .heading = before.content { return 0.55 }
    if case .heading = block.content { return 1.15 }
    let isInList = block.containers.prefix(block.sharedContainers).contains { $0 != .quote }
    if case .paragraph = before.content, case .paragraph = block.content, isInList { return 0.4 }
    return 0.8
  }

  private func view(of marker: MarkdownBlock.Marker, depth: Int) throws -> GeneratedView {
    var font = settings.font
    font.hasMonospacedDigits = true
    let words =
      switch marker {
      case .bullet: depth % 2 == 0 ? "•" : "–"
      case .number(let number): "\(number)."
      case .task(let isDone): isDone ? "✓" : "○"
      }
    let isNumber = if case .number = marker { true } else { false }
    let span = TextSpan(
      words, font: font, style: isNumber ? nil : tintForText, attribute: nil, fonts: context.sceneContext.assets.fonts)
    let paragraph = try Paragraph([span], source: .string(words), settings: TextSettings(), span: nil, in: context)
    return GeneratedView(Text.entry, content: paragraph, key: Digest().adding(depth))
  }

  private func addBody(_ content: MarkdownBlock.Content, to row: inout MarkdownRow.Content) throws {
    func view(_ entry: Registry.Entry, _ content: any Sendable) -> GeneratedView {
      GeneratedView(
        entry, content: content, key: Digest(),
        arguments: ["progress": .number(1), "scale": .number(1), "resizable": .bool(entry === Self.image)])
    }
    row.alignment = row.indent == 0 ? settings.alignment ?? 0 : 0
    switch content {
    case .paragraph(let spans): row.body = view(Text.entry, try paragraph(spans, settings))
    case .heading(let level, let spans):
      var own = settings
      own.font.resize(to: em * Self.headingScales[level - 1])
      own.font.emphasise(italic: false, bold: true)
      own.lineSpacing = 0
      row.body = view(Text.entry, try paragraph(spans, own))
    case .code(let text, let name):
      var font = settings.font.resolved.font.monospaced
      font.size *= 0.88
      // As on the web, a fence may name anything.
      let listing = try Listing.of(text, language: SourceLanguage(known: name) ?? .plain, tabWidth: 4)
      var source = try CodeSource(listing, font: font, theme: theme, in: context)
      source.frame = .panel
      source.fills.width = true
      row.body = view(Self.code, source)
    case .math(let latex):
      row.body = view(
        Self.math,
        Math.Source(set: try formula(latex, isDisplay: true), fontSize: em * SetFormula.scaleInText, grid: context.grid)
      )
      row.alignment = 0.5
    case .table(let rows, let alignments): row.body = view(Self.table, try table(rows, alignments: alignments))
    case .image(let name):
      let picture = try locating(name) {
        let loaded = try Image.Loaded(self.picture(named: name), context.sceneContext.assets)
        try loaded.drawing?.check(path: name, ignoring: [], in: context)
        return loaded
      }
      let scale = min(1, 0.6 * context.sceneContext.canvas.size.height / picture.size.height)
      row.body = view(Self.image, picture)
      row.pictureSize = Size(width: picture.size.width * scale, height: picture.size.height * scale)
    case .rule: break
    }
  }

  private func picture(named name: String) throws -> LoadedImage {
    let assets = context.sceneContext.assets
    let document = path ?? context.template?.span.authored.file.path ?? ""
    return try assets.images.picture(at: assets.root.resolve(name.replacing("%20", with: " "), besideFile: document))
  }

  private func table(_ rows: [[[MarkdownBlock.Span]]], alignments: [Double?]) throws -> TableContent {
    let texts = rows.map { $0.map { $0.map(\.text).joined() } }
    let columns = alignments.enumerated().map { column, given in
      let filled = texts.dropFirst().map { $0[column] }.filter { !$0.isEmpty }
      let isNumeric = 2 * filled.count(where: TableContent.isNumber) > filled.count
      return TableContent.Column(
        key: Digest().adding(column), alignment: given ?? (isNumeric ? 1 : 0), isNumeric: isNumeric)
    }
    let set = try zip(rows.indices, texts.map { Digest().adding($0.first ?? "") }.numbered).map { place, key in
      let cells = try zip(columns, rows[place]).map { column, spans in
        var own = settings
        own.alignment = column.alignment
        own.font.hasMonospacedDigits = column.isNumeric
        own.font.emphasise(italic: false, bold: place == 0)
        return try paragraph(spans, own)
      }
      return TableContent.Row(key: key, cells: cells, isHeader: place == 0)
    }
    return TableContent(columns: columns, rows: set, fontSize: em)
  }

  private func paragraph(_ written: [MarkdownBlock.Span], _ settings: TextSettings) throws -> Paragraph {
    let spans = try written.flatMap { span in
      var font = settings.font
      font.emphasise(italic: span.marks.contains(.emphasis), bold: span.marks.contains(.strong))
      var style: Style?
      if span.marks.contains(.code) {
        font.makeMonospaced()
        font.resize(to: 0.92 * font.resolved.font.size)
        style = .color(theme[.keyword])
      }
      if span.marks.contains(.link) { style = tintForText }
      var made = TextSpan(span.text, font: font, style: style, attribute: nil, fonts: context.sceneContext.assets.fonts)
      made.isUnderlined = span.marks.contains(.link)
      made.isStruck = span.marks.contains(.struck)
      return span.marks.contains(.math)
        ? try formula(span.text, isDisplay: false).spans(like: made, font: font) : [made]
    }
    let source = Value.list(written.map { .string($0.text) })
    return try Paragraph(spans, source: source, settings: settings, span: context.template?.span, in: context)
  }

  private func formula(_ latex: String, isDisplay: Bool) throws -> SetFormula {
    try locating(latex) { try SetFormula.of(latex, isDisplay: isDisplay, in: context) }
  }

  /// Adds to an error the line of the document that holds `piece`, or the word of it that is at fault.
  private func locating<Result>(_ piece: String, _ body: () throws -> Result) throws -> Result {
    do { return try body() } catch var error as Diagnostic {
      // The reader makes the line breaks in a formula spaces.
      let flat = text.unicodeScalars.map { $0 == "\n" ? " " : $0 }
      let faulty = error.range.map { Array(piece.unicodeScalars.dropFirst($0.lowerBound).prefix($0.count)) } ?? []
      let found =
        flat.firstRange(of: piece.unicodeScalars).map { $0.lowerBound + (error.range?.lowerBound ?? 0) }
        ?? flat.firstRange(of: faulty)?.lowerBound
      let line = text.unicodeScalars.prefix(found ?? 0).count { $0 == "\n" } + 1
      error.message = (path.map { "\($0):\(line): " } ?? "on line \(line) of the Markdown, ") + error.message
      throw error
    }
  }
}
