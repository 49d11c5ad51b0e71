import CNotation
import FlipbookAssets
import FlipbookCore
import FlipbookPlatform

/// Reads GitHub's Markdown, with `$maths$`, through md4c.
package final class MarkdownReader {
  private typealias Span = MarkdownBlock.Span

  private var blocks: [MarkdownBlock] = []
  private var containers: [MarkdownBlock.Container] = []
  private var sharedContainers: Int = 0
  /// The next number of each open list; `nil` for bullets.
  private var lists: [Int?] = []
  private var spans: [Span] = []
  private var marks: [Span.Mark] = []
  private var rows: [[[Span]]] = []
  private var alignments: [Double?] = []
  /// Set inside a heading or a cell, which nothing may split.
  private var isUnbroken: Bool = false
  private var imageDepth: Int = 0
  /// A tag comes in one piece for each of its lines.
  private var markup: String = ""
  private var failure: (any Error)?

  package static func blocks(in text: String) throws -> [MarkdownBlock] {
    let parse: MarkdownParse = try LoadedLibrary(.markdown).function("md_parse")
    var parser = MD_PARSER()
    let flags = UInt32(MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS)
    parser.flags = flags | UInt32(MD_FLAG_LATEXMATHSPANS)
    parser.enter_block = { kind, detail, reader in deliver(to: reader) { try $0.enter(kind, detail) } }
    parser.leave_block = { kind, detail, reader in deliver(to: reader) { try $0.leave(kind, detail) } }
    parser.enter_span = { kind, detail, reader in deliver(to: reader) { try $0.enter(kind, detail) } }
    parser.leave_span = { kind, _, reader in deliver(to: reader) { $0.leave(kind) } }
    parser.text = { kind, start, count, reader in deliver(to: reader) { try $0.add(string(start, count), as: kind) } }
    let reader = MarkdownReader()
    let body = String(
      decoding: MarkdownDollars.escaping(Array(withoutFrontMatter(text).utf8), flags: flags, parse: parse),
      as: UTF8.self)
    _ = parse(body, UInt32(body.utf8.count), &parser, Unmanaged.passUnretained(reader).toOpaque())
    if let failure = reader.failure { throw failure }
    return reader.blocks
  }

  /// Site generators and note apps put `key: value` lines between two `---` at the top.
  private static func withoutFrontMatter(_ text: String) -> String {
    guard text.hasPrefix("---\n"), let end = text.firstRange(of: "\n---\n"),
      text.dropFirst(4).prefix(while: { $0 != " " && $0 != "\n" }).hasSuffix(":")
    else { return text }
    return String(text[end.upperBound...])
  }

  fileprivate func attempt(_ step: (MarkdownReader) throws -> Void) -> Int32 {
    do { try step(self) } catch { failure = error }
    return failure == nil ? 0 : 1
  }

  private func enter(_ kind: MD_BLOCKTYPE, _ detail: UnsafeMutableRawPointer?) throws {
    try finishParagraph()
    switch kind {
    case MD_BLOCK_QUOTE: containers.append(.quote)
    case MD_BLOCK_UL: lists.append(nil)
    case MD_BLOCK_OL: lists.append(Int(detail?.load(as: MD_BLOCK_OL_DETAIL.self).start ?? 1))
    case MD_BLOCK_LI:
      let item = detail?.load(as: MD_BLOCK_LI_DETAIL.self) ?? MD_BLOCK_LI_DETAIL()
      let number = lists.removeLast()
      lists.append(number.map { $0 + 1 })
      let marker: MarkdownBlock.Marker =
        item.is_task != 0 ? .task(isDone: item.task_mark != 32) : number.map { .number($0) } ?? .bullet
      containers.append(.item(marker, isOrdered: number != nil))
    case MD_BLOCK_TR: rows.append([])
    case MD_BLOCK_H, MD_BLOCK_TD: isUnbroken = true
    case MD_BLOCK_TH:
      isUnbroken = true
      let side = detail?.load(as: MD_BLOCK_TD_DETAIL.self).align
      alignments.append(side == MD_ALIGN_LEFT ? 0 : side == MD_ALIGN_CENTER ? 0.5 : side == MD_ALIGN_RIGHT ? 1 : nil)
    default: break
    }
    guard containers.count <= Limit.nesting.most else {
      throw Limit.nesting.passed(by: "the Markdown", hint: "nest fewer lists and quotes")
    }
  }

  private func leave(_ kind: MD_BLOCKTYPE, _ detail: UnsafeMutableRawPointer?) throws {
    try finishMarkup()
    isUnbroken = false
    switch kind {
    case MD_BLOCK_H:
      add(.heading(level: Int(detail?.load(as: MD_BLOCK_H_DETAIL.self).level ?? 1), exchange(&spans, with: [])))
    case MD_BLOCK_CODE:
      let language = detail?.load(as: MD_BLOCK_CODE_DETAIL.self).lang
      let (text, name) = (exchange(&spans, with: []).map(\.text).joined(), string(language?.text, language?.size ?? 0))
      add(name == "math" ? .math(text) : .code(text, language: name))
    case MD_BLOCK_TH, MD_BLOCK_TD: rows[rows.count - 1].append(exchange(&spans, with: []))
    case MD_BLOCK_TABLE: add(.table(rows: exchange(&rows, with: []), alignments: exchange(&alignments, with: [])))
    case MD_BLOCK_HR: add(.rule)
    default: try finishParagraph()
    }
    if kind == MD_BLOCK_LI, case .item(.some, _) = containers.last { add(.paragraph([])) }
    if kind == MD_BLOCK_LI || kind == MD_BLOCK_QUOTE { containers.removeLast() }
    if kind == MD_BLOCK_UL || kind == MD_BLOCK_OL { lists.removeLast() }
    if kind == MD_BLOCK_UL || kind == MD_BLOCK_OL || kind == MD_BLOCK_QUOTE {
      sharedContainers = min(sharedContainers, containers.count)
    }
  }

  private func enter(_ kind: MD_SPANTYPE, _ detail: UnsafeMutableRawPointer?) throws {
    try finishMarkup()
    switch kind {
    case MD_SPAN_IMG where !isUnbroken:
      imageDepth += 1
      try finishParagraph()
      let source = detail?.load(as: MD_SPAN_IMG_DETAIL.self).src
      if imageDepth == 1 { add(.image(path: string(source?.text, source?.size ?? 0))) }
    case MD_SPAN_LATEXMATH, MD_SPAN_LATEXMATH_DISPLAY:
      marks.append(kind == MD_SPAN_LATEXMATH || isUnbroken ? .math : .displayMath)
      spans.append(Span(text: "", marks: Set(marks)))
    case MD_SPAN_STRONG: marks.append(.strong)
    case MD_SPAN_DEL: marks.append(.struck)
    case MD_SPAN_A: marks.append(.link)
    case MD_SPAN_CODE: marks.append(.code)
    default: marks.append(.emphasis)
    }
  }

  private func leave(_ kind: MD_SPANTYPE) {
    if kind == MD_SPAN_IMG, !isUnbroken { imageDepth -= 1 } else { marks.removeLast() }
  }

  private func add(_ text: String, as kind: MD_TEXTTYPE) throws {
    guard kind != MD_TEXT_HTML else {
      markup += text
      return
    }
    try finishMarkup()
    switch kind {
    case MD_TEXT_SOFTBR: append(" ")
    case MD_TEXT_ENTITY: append(try Entities.text(of: String(text.dropFirst().dropLast())) ?? text)
    default: append(text)
    }
  }

  private func append(_ text: String) {
    guard imageDepth == 0, !text.isEmpty else { return }
    if spans.last?.marks == Set(marks) {
      spans[spans.count - 1].text += text
    } else {
      spans.append(Span(text: text, marks: Set(marks)))
    }
  }

  /// Comments go and `<br>` breaks the line. Other HTML stays as it was typed, so `List<T>` loses nothing.
  private func finishMarkup() throws {
    guard !markup.isEmpty else { return }
    var text = exchange(&markup, with: "")
    while let start = text.firstRange(of: "<!--") {
      text.removeSubrange(
        start.lowerBound..<(text[start.upperBound...].firstRange(of: "-->")?.upperBound ?? text.endIndex))
    }
    append(["<br>", "<br/>", "<br />"].reduce(text.trimmed) { $0.replacing($1, with: "\n") })
  }

  /// A displayed formula is a block of its own.
  private func finishParagraph() throws {
    try finishMarkup()
    var run: [Span] = []
    func finishRun() {
      defer { run = [] }
      guard run.contains(where: { !$0.text.allSatisfy(\.isWhitespace) }) else { return }
      run[0].text = String(run[0].text.drop { $0 == " " })
      add(.paragraph(run))
    }
    for span in exchange(&spans, with: []) {
      guard span.marks.contains(.displayMath) else {
        run.append(span)
        continue
      }
      finishRun()
      add(.math(span.text))
    }
    finishRun()
  }

  private func add(_ content: MarkdownBlock.Content) {
    blocks.append(
      MarkdownBlock(content: content, containers: containers, sharedContainers: min(sharedContainers, containers.count))
    )
    containers = containers.map {
      if case .item(_, let isOrdered) = $0 { .item(nil, isOrdered: isOrdered) } else { $0 }
    }
    sharedContainers = containers.count
  }
}

private func deliver(to reader: UnsafeMutableRawPointer?, _ step: (MarkdownReader) throws -> Void) -> Int32 {
  reader.map { Unmanaged<MarkdownReader>.fromOpaque($0).takeUnretainedValue().attempt(step) } ?? 1
}

private func string(_ start: UnsafePointer<MD_CHAR>?, _ count: MD_SIZE) -> String {
  String(decoding: UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : Int(count)), as: UTF8.self)
}
