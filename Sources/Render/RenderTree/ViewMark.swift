import FlipbookCore

/// Says which view or modifier of a scene drew a node. Marks never change a pixel.
package struct ViewMark: Hashable, Sendable {
  /// The same in every frame for as long as it is the same view.
  package let id: Digest
  package let name: String
  package let span: SourceSpan
  /// What the author wrote, which differs for a part of a built-in effect or transition.
  package let written: (name: String, span: SourceSpan)
  /// Its layout box, in the space of the marked node.
  package let frame: Rect

  package init(
    id: Digest = Digest(), name: String, span: SourceSpan, written: (name: String, span: SourceSpan)? = nil,
    frame: Rect = .zero
  ) {
    self.written = written ?? (name, span)
    self.id = id
    self.name = name
    self.span = span
    self.frame = frame
  }

  /// A view's marks are equal wherever it has moved.
  package static func == (a: ViewMark, b: ViewMark) -> Bool {
    a.name == b.name && a.span == b.span && a.written == b.written
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(span) }
}
