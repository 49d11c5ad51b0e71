import FlipbookCore

/// Builds nodes from libyaml's events, and checks what libyaml lets pass.
package struct YAMLReader {
  private let source: SourceText
  private let events: EventStream
  private var diagnostics: [Diagnostic] = []
  private var anchors: [String: (node: Node, count: Int, bytes: Int, height: Int)] = [:]
  /// With aliases expanded.
  private var nodeCount: Int = 0
  private var aliasedBytes: Int = 0
  private var deepest: Int = 0
  /// The end of a call that a comma split; its later pieces are dropped.
  private var splitEnd: Int = 0
  /// The end of the last scalar, alias or bracket.
  private var lastEnd: Int = 0

  /// The root is `nil` when the file cannot be read any further. An empty file gives a blank scalar.
  package static func read(_ file: SourceFile) -> (root: Node?, diagnostics: [Diagnostic]) {
    let text = file.text.withTidyLineEnds
    let source = SourceText(file, as: text)
    var reader = YAMLReader(source: source, events: EventStream(text))
    do {
      let root = try reader.document()
      return (root, reader.diagnostics)
    } catch {
      let colors = error.rule == "yaml-syntax" ? source.unquotedColorsInFlow : []
      return (nil, reader.diagnostics + (colors.isEmpty ? [error] : colors))
    }
  }

  private mutating func document() throws(Diagnostic) -> Node {
    guard try next().kind == .documentStart else { return Node(text: "", at: source.span(at: 0)) }
    let root = try node(from: next(), depth: 0, inFlow: false)
    while case let start = try next(), start.kind == .documentStart {
      if try node(from: next(), depth: 0, inFlow: false).isBlank { continue }
      diagnostics.append(.secondDocument(after: "---", at: span(of: start)))
    }
    return root
  }

  private mutating func next() throws(Diagnostic) -> EventStream.Event {
    let event: EventStream.Event
    do { event = try events.next() } catch { throw error.diagnostic(in: source) }
    // An indented collection ends where the next thing begins, and has no character of its own there.
    if event.kind != .collectionEnd || !event.range.isEmpty { lastEnd = event.range.upperBound }
    return event
  }

  private mutating func node(from event: EventStream.Event, depth: Int, inFlow: Bool) throws(Diagnostic) -> Node {
    let countBefore = nodeCount
    let bytesBefore = aliasedBytes
    let deepestBefore = deepest
    deepest = depth
    try account(nodes: 1, depth: depth, event)
    var content: Node.Content = .faulty
    switch event.kind {
    case .scalar(let text, let isPlain): content = scalar(text, isPlain: isPlain, inFlow: inFlow, event)
    case .listStart(let isFlow): content = .list(try items(depth: depth + 1, inFlow: isFlow))
    case .mappingStart(let isFlow): content = .mapping(try entries(depth: depth + 1, inFlow: isFlow))
    case .alias(let name):
      if let target = anchors[name] {
        aliasedBytes += target.bytes
        try account(nodes: target.count, depth: depth + target.height, event)
        deepest = max(deepest, deepestBefore)
        return target.node
      }
      let hint = spellingHint(
        for: name, in: anchors.keys.sorted(), otherwise: "define `&\(name)` first, or quote the text")
      report("unknown-alias", "no anchor `&\(name)` is complete before this alias", hint: hint, event)
    case .documentStart, .streamEnd, .collectionEnd: break
    }
    if let tag = event.tag {
      // libyaml has spelt out the prefix that `!!` stands for.
      let standard = "tag:yaml.org,2002:"
      let tag = tag.hasPrefix(standard) ? "!!" + tag.dropFirst(standard.count) : tag
      let hint =
        tag.hasPrefix("!") && !tag.hasPrefix("!!")
        ? "to negate a condition write `not \(tag.count > 1 ? tag.dropFirst() : "x")`; put quotes around text"
        : "remove the tag: each key's own type decides how its value is read"
      report("yaml-tag", "YAML reads `\(tag)` as a tag, which scenes do not use", hint: hint, event)
      content = .faulty
    }
    let node = Node(content, at: span(of: event), isInFlow: inFlow, end: source.span(at: lastEnd))
    if let anchor = event.anchor {
      let bytes = max(0, lastEnd - event.range.lowerBound) + aliasedBytes - bytesBefore
      anchors[anchor] = (node, nodeCount - countBefore, bytes, deepest - depth)
    }
    deepest = max(deepest, deepestBefore)
    return node
  }

  private mutating func scalar(_ text: String, isPlain: Bool, inFlow: Bool, _ event: EventStream.Event) -> Node.Content
  {
    let start = event.range.lowerBound
    let end = event.range.upperBound
    if isPlain, inFlow, start >= splitEnd, let call = source.callSplitAtComma(in: event.range) {
      splitEnd = start + call.unicodeScalars.count
      diagnostics.append(
        Diagnostic(
          rule: "split-at-comma", "inside `{}` or `[]`, YAML splits `\(call)` at its comma",
          hint: "quote it: \(call.quotedForYAML)", at: span(of: event)
        ).fixed(byReplacing: call, with: call.quotedForYAML, if: source.isWholeValue(endingAt: splitEnd)))
      return .faulty
    }
    var scalar = Node.Scalar(text: text, isQuoted: !isPlain)
    if event.anchor == nil { scalar.stretches = source.stretches(of: text, in: event.range, isPlain: isPlain) }
    if isPlain { scalar.swallowedComment = source.commentLikeText(at: end) }
    return .scalar(scalar)
  }

  private mutating func items(depth: Int, inFlow: Bool) throws(Diagnostic) -> [Node] {
    var items: [Node] = []
    while case let event = try next(), event.kind != .collectionEnd {
      let isPiece = event.range.lowerBound < splitEnd
      let item = try node(from: event, depth: depth, inFlow: inFlow)
      if isPiece { continue }
      // In `[opacity: 0,5]`, the item before is a mapping.
      if inFlow, let last = items.last, last.entries != nil, reportsDecimalComma(before: event) {
        items[items.count - 1] = Node(.faulty, at: last.span)
      } else {
        items.append(item)
      }
    }
    return items
  }

  private mutating func entries(depth: Int, inFlow: Bool) throws(Diagnostic) -> [Node.Entry] {
    var entries = [Node.Entry]()
    var merged = [Node.Entry]()
    var lines: [String: Int] = [:]
    while case let event = try next(), event.kind != .collectionEnd {
      let isPiece = event.range.lowerBound < splitEnd
      let key = try node(from: event, depth: depth, inFlow: inFlow)
      let value = try node(from: next(), depth: depth, inFlow: inFlow)
      if isPiece || key.isFaulty { continue }
      guard let name = key.scalar else {
        report(
          "bad-key", "a key must be a name, not \(key.summary)", hint: "a hole in text is written `${name}`", event)
        continue
      }
      if !name.isQuoted, let error = source.oddSpace(inKeyAt: event.range) { throw error }
      if inFlow, value.isBlank, let last = entries.last, reportsDecimalComma(before: event) {
        entries[entries.count - 1] = Node.Entry(
          key: last.key, keySpan: last.keySpan, value: Node(.faulty, at: last.value.span))
      } else if name.text == "<<", !name.isQuoted {
        merged += mergedEntries(of: value, event)
      } else if let line = lines[name.text] {
        let hint = "it is also on line \(line): keep one, or start a new list item with `- `"
        report("duplicate-key", "the key `\(name.text)` is repeated", hint: hint, event)
      } else {
        lines[name.text] = key.span.line
        entries.append(Node.Entry(key: name.text, keySpan: key.span, value: value))
      }
    }
    return merged.filter { lines.updateValue(0, forKey: $0.key) == nil } + entries
  }

  private mutating func reportsDecimalComma(before event: EventStream.Event) -> Bool {
    let comma = event.range.lowerBound - 1
    guard case .scalar = event.kind, let number = source.scalars.number(aroundCommaAt: comma) else { return false }
    diagnostics.append(
      Diagnostic(
        rule: "split-at-comma", "inside `{}` or `[]`, YAML splits `\(number)` at its comma",
        hint: number.decimalCommaHint + "; put quotes around text", at: source.span(at: comma)))
    return true
  }

  private mutating func mergedEntries(of value: Node, _ event: EventStream.Event) -> [Node.Entry] {
    let sources = value.items ?? [value]
    if sources.contains(where: { $0.entries == nil && !$0.isFaulty }) {
      report("bad-merge", "`<<` merges only mappings", hint: "write `<<: *name`, where `&name` marks a mapping", event)
    }
    return sources.flatMap { $0.entries ?? [] }
  }

  private mutating func account(nodes: Int, depth: Int, _ event: EventStream.Event) throws(Diagnostic) {
    nodeCount += nodes
    deepest = max(deepest, depth)
    if diagnostics.count >= Limit.errors.most { throw .tooManyErrors(at: span(of: event)) }
    let passed: Limit? =
      if depth > Limit.nesting.most {
        .nesting
      } else if nodeCount > Limit.nodes.most {
        .nodes
      } else if aliasedBytes > Limit.sourceBytes.most {
        .sourceBytes
      } else {
        nil
      }
    guard let passed else { return }
    throw passed.passed(
      by: "with aliases expanded, the file", hint: "move repeated parts into `components` or `forEach`",
      at: span(of: event))
  }

  private func span(of event: EventStream.Event) -> SourceSpan {
    source.span(at: event.range.lowerBound, to: event.range.upperBound)
  }

  private mutating func report(_ rule: String, _ message: String, hint: String, _ event: EventStream.Event) {
    diagnostics.append(Diagnostic(rule: rule, message, hint: hint, at: span(of: event)))
  }
}
