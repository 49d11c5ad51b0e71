import FlipbookCore

/// Many copies of a few small pictures, each with a place of its own.
package final class SpriteList: Sendable {
  package struct Copy: Sendable {
    package var picture: Int32
    package var opacity: Float
    /// Where the picture's origin goes.
    package var position: SIMD2<Float>
    /// Where its x axis goes, and then its y axis.
    package var axes: SIMD4<Float>

    package init(picture: Int32, opacity: Float, position: SIMD2<Float>, axes: SIMD4<Float>) {
      self.picture = picture
      self.opacity = opacity
      self.position = position
      self.axes = axes
    }
  }

  /// In paint order.
  package let copies: [Copy]
  /// No copy enlarges its picture by more. The pictures are drawn at this scale.
  package let largestScale: Double
  /// Stands for all that the copies were worked out from.
  package let digest: Digest

  package init(_ copies: [Copy], largestScale: Double, digest: Digest) {
    self.copies = copies
    self.largestScale = largestScale
    self.digest = digest
  }

  /// Holds every copy of pictures that reach no further from their origins.
  package func bounds(reach: Double) -> Rect {
    var low = SIMD2<Float>(repeating: .infinity)
    var high = -low
    for copy in copies {
      low.replace(with: copy.position, where: copy.position .< low)
      high.replace(with: copy.position, where: copy.position .> high)
    }
    guard low.x <= high.x else { return .zero }
    let margin = reach * largestScale
    return Rect(
      minX: Double(low.x) - margin, minY: Double(low.y) - margin, maxX: Double(high.x) + margin,
      maxY: Double(high.y) + margin)
  }
}
