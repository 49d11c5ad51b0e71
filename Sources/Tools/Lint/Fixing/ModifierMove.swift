import FlipbookCore
import FlipbookScene
import FlipbookSyntax

/// Moves a modifier that stands beside a view to the head of that view's `modifiers`.
struct ModifierMove {
  private let source: SourceText
  private let view: Node
  private let stray: Node.Entry
  /// From its key to the end of its value.
  private let range: Range<Int>

  /// `nil` unless the modifier at `span` is written out there, and it makes no difference where in the list it goes.
  init?(at span: SourceSpan, in subject: LintContext) {
    let views = subject.root?.descendants.filter { $0.entries?.contains { $0.keySpan == span } == true } ?? []
    // Through `<<` a key may be in several views.
    guard views.count == 1, let stray = views[0].entries?.first(where: { $0.keySpan == span }),
      let start = subject.source.offset(of: span), let end = subject.source.offset(of: stray.value.end), start < end,
      Self.isOrderClear(in: views[0], for: stray.key)
    else { return nil }
    source = subject.source
    view = views[0]
    self.stray = stray
    range = start..<(source.scalars[..<end].lastIndex { $0 != "\n" && $0 != " " } ?? end - 1) + 1
  }

  /// Empty where the layout or a comment would suffer.
  var edits: [Diagnostic.Edit] {
    let written = text(range)
    let isInFlow = stray.value.isInFlow
    guard let list = view["modifiers"] else {
      // Keys are quoted in JSON, and it should stay JSON.
      let key = written.hasPrefix("\"") ? "\"modifiers\"" : "modifiers"
      let item =
        isInFlow ? " [{\(written)}]" : "\n" + spaces(stray.keySpan.column + 1) + "- " + indented(written, by: 4)
      return [edit(range, key + ":" + item)]
    }
    guard let start = source.offset(of: list.span), let items = list.items, list.isWritten(in: view),
      let removal = isInFlow ? rangeWithComma : ownLines
    else { return [] }
    if source.scalars[start] == "[" {
      let hasComment = !isInFlow && text(range.upperBound..<removal.upperBound).contains("#")
      guard !written.contains("\n"), !hasComment, isInFlow || fitsInFlow else { return [] }
      return [edit(removal, ""), edit(start..<start + 1, "[{\(written)}" + (items.isEmpty ? "" : ", "))]
    }
    guard source.scalars[start] == "-" else { return [] }
    let moved = indented(text(range.lowerBound..<removal.upperBound), by: list.span.column + 2 - stray.keySpan.column)
    let item = "- " + (moved.hasSuffix("\n") ? moved : moved + "\n") + spaces(list.span.column - 1)
    return [edit(removal, ""), edit(start..<start + 1, item + "-")]
  }

  /// Modifiers that the views inside inherit may stand anywhere; of the others there must be only one.
  private static func isOrderClear(in view: Node, for stray: String) -> Bool {
    let listed = WrittenModifier.all(of: view).map(\.name)
    guard !listed.contains(stray) else { return false }
    let keys = (view.entries ?? []).map(\.key).filter { !Grammar.viewKeyNames.contains($0) }
    // All keys but the view's own name are modifiers, however they are spelt.
    let ordered = (listed + keys).count { !WrittenModifier.isInherited($0) } - 1
    return WrittenModifier.isInherited(stray) || ordered <= 1
  }

  /// Whether the value means the same between brackets.
  private var fitsInFlow: Bool {
    stray.value.scalar.map { $0.isQuoted || !$0.text.contains(where: ",[]{}".contains) } ?? true
  }

  /// Its whole lines, if it shares none with another key or a dash.
  private var ownLines: Range<Int>? {
    let start = source.line(at: range.lowerBound).lowerBound
    guard source.scalars[start..<range.lowerBound].allSatisfy({ $0 == " " }) else { return nil }
    return start..<min(source.line(at: range.upperBound).upperBound + 1, source.scalars.count)
  }

  /// With the comma and the space that part it from a neighbour.
  private var rangeWithComma: Range<Int>? {
    func isContent(_ scalar: Unicode.Scalar) -> Bool { scalar != " " && scalar != "\n" }
    if let comma = source.scalars[range.upperBound...].firstIndex(where: isContent), source.scalars[comma] == ",",
      let next = source.scalars[(comma + 1)...].firstIndex(where: isContent)
    {
      return range.lowerBound..<next
    }
    guard let comma = source.scalars[..<range.lowerBound].lastIndex(where: isContent), source.scalars[comma] == ",",
      !source.scalars[source.line(at: comma).lowerBound..<comma].contains("#")
        || !text(comma..<range.lowerBound).contains("\n")
    else { return nil }
    return comma..<range.upperBound
  }

  private func text(_ range: Range<Int>) -> String { String(scalars: source.scalars[range]) }
  private func spaces(_ count: Int) -> String { String(repeating: " ", count: max(0, count)) }

  /// Shifts all lines but the first.
  private func indented(_ text: String, by count: Int) -> String {
    text.split(separator: "\n", omittingEmptySubsequences: false).enumerated()
      .map { $0 == 0 || $1.isEmpty ? String($1) : spaces(count) + $1 }.joined(separator: "\n")
  }

  private func edit(_ range: Range<Int>, _ new: String) -> Diagnostic.Edit {
    Diagnostic.Edit(at: source.span(at: range.lowerBound), replacing: text(range), with: new)
  }
}

extension Node {
  /// False for what an alias brings in from elsewhere.
  fileprivate func isWritten(in parent: Node) -> Bool {
    span.place >= parent.span.place
  }
}
