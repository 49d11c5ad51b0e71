import FlipbookCore

/// A YAML node. Scalars stay as they were typed: the type that is expected of them decides what they mean.
package final class Node: Sendable {
  package enum Content: Sendable {
    case scalar(Scalar)
    case list([Node])
    case mapping([Entry])
    /// The reader has already reported what is wrong here.
    case faulty
  }

  package struct Scalar: Sendable {
    package var text: String
    package var isQuoted: Bool
    /// Where each stretch of `text` that stands letter for letter in the source begins.
    var stretches: [Stretch] = []
    /// A comment that follows it and looks like part of it, such as `#1` or `#fff`.
    package var swallowedComment: String?
  }

  struct Stretch: Sendable {
    /// In code points of the text.
    let offset: Int
    let line: Int
    let column: Int
  }

  package struct Entry: Sendable {
    package let key: String
    package let keySpan: SourceSpan
    package let value: Node

    package init(key: String, keySpan: SourceSpan, value: Node) {
      self.key = key
      self.keySpan = keySpan
      self.value = value
    }
  }

  package let content: Content
  package let span: SourceSpan
  /// Whether it stands inside `{}` or `[]`, where a comma ends a scalar.
  package let isInFlow: Bool
  /// Just after its last character, which may be lines below `span`.
  package let end: SourceSpan

  package init(_ content: Content, at span: SourceSpan, isInFlow: Bool = false, end: SourceSpan? = nil) {
    self.content = content
    self.span = span
    self.isInFlow = isInFlow
    self.end = end ?? span
  }

  /// A scalar that stands in no file, such as a default or a command-line value, blamed on `span`.
  package convenience init(text: String, isQuoted: Bool = false, at span: SourceSpan) {
    self.init(.scalar(Scalar(text: text, isQuoted: isQuoted)), at: span)
  }

  package var scalar: Scalar? { if case .scalar(let scalar) = content { scalar } else { nil } }
  package var items: [Node]? { if case .list(let items) = content { items } else { nil } }
  package var entries: [Entry]? { if case .mapping(let entries) = content { entries } else { nil } }
  package var isFaulty: Bool { if case .faulty = content { true } else { false } }

  /// Nothing was written, as after `key:`.
  package var isBlank: Bool { scalar.map { $0.text.isEmpty && !$0.isQuoted } ?? false }

  /// The nodes directly inside it.
  package var children: [Node] { items ?? entries?.map(\.value) ?? [] }

  /// Itself and all inside it, outermost first, and each once however many aliases lead to it.
  package var descendants: [Node] {
    var seen: Set<ObjectIdentifier> = []
    var found: [Node] = []
    var pending: [Node] = [self]
    while let node = pending.popLast() {
      guard seen.insert(ObjectIdentifier(node)).inserted else { continue }
      found.append(node)
      pending += node.children.reversed()
    }
    return found
  }

  package subscript(key: String) -> Node? { entries?.first { $0.key == key }?.value }

  /// Where a range of a scalar's code points stands; the whole scalar if that is not known.
  package func span(of range: Range<Int>) -> SourceSpan {
    let stretches = scalar?.stretches ?? []
    guard let stretch = stretches[..<stretches.partitionIndex { $0.offset > range.lowerBound }].last else {
      return span
    }
    return SourceSpan(
      file: span.file, line: stretch.line, column: stretch.column + range.lowerBound - stretch.offset,
      length: max(1, range.count))
  }

  /// What it is, to follow "found" in a message.
  package var summary: String {
    switch content {
    case .scalar(let scalar): isBlank ? "nothing" : "`\(scalar.text.prefix(40))`"
    case .list: "a list"
    case .mapping: "a mapping"
    case .faulty: "a faulty value"
    }
  }
}
