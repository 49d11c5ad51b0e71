import FlipbookCore

/// Says which view or modifier of a scene drew a node. Marks never change a pixel.
package struct ViewMark: Hashable, Sendable {
  package let name: String
  package let span: SourceSpan

  package init(name: String, span: SourceSpan) { (self.name, self.span) = (name, span) }
}
