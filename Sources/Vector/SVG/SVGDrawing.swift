import FlipbookCore

/// An SVG file as layers.
package struct SVGDrawing: Sendable {
  /// In the units of its `viewBox`.
  package let layer: VectorLayer
  package let size: Size
  /// From those units to its natural size.
  package let toNatural: Affine
  package let digest: Digest
  package let omissions: [Omission]
  /// The ids and classes of what it draws.
  package let partNames: Set<String>
  /// The first element that CSS or SMIL would move.
  package let animated: String?
}
