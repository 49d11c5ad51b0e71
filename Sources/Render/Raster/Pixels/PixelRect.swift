import FlipbookCore

/// The whole pixels from `minX` and `minY` up to, but without, `maxX` and `maxY`.
@usableFromInline package struct PixelRect: Equatable, Sendable {
  @usableFromInline package var minX: Int
  @usableFromInline package var minY: Int
  @usableFromInline package var maxX: Int
  @usableFromInline package var maxY: Int

  @inlinable package init(minX: Int, minY: Int, maxX: Int, maxY: Int) {
    self.minX = minX
    self.minY = minY
    self.maxX = maxX
    self.maxY = maxY
  }

  @inlinable package init(columns: Range<Int>, rows: Range<Int>) {
    self.init(minX: columns.lowerBound, minY: rows.lowerBound, maxX: columns.upperBound, maxY: rows.upperBound)
  }

  /// The pixels that the rectangle touches.
  package init(touching rect: Rect) {
    self.init(
      minX: Int(saturating: rect.minX.rounded(.down)), minY: Int(saturating: rect.minY.rounded(.down)),
      maxX: Int(saturating: rect.maxX.rounded(.up)), maxY: Int(saturating: rect.maxY.rounded(.up)))
  }

  @inlinable package static var empty: PixelRect { PixelRect(minX: 0, minY: 0, maxX: 0, maxY: 0) }
  @inlinable package var width: Int { maxX &- minX }
  @inlinable package var height: Int { maxY &- minY }
  @inlinable package var area: Int { isEmpty ? 0 : width &* height }
  @inlinable package var columns: Range<Int> { minX..<max(minX, maxX) }
  @inlinable package var rows: Range<Int> { minY..<max(minY, maxY) }
  @inlinable package var isEmpty: Bool { minX >= maxX || minY >= maxY }

  package var rect: Rect { Rect(minX: Double(minX), minY: Double(minY), maxX: Double(maxX), maxY: Double(maxY)) }

  /// Widened to whole blocks of sixteen pixels.
  @inlinable package var blockAligned: PixelRect {
    isEmpty ? .empty : PixelRect(minX: minX & ~15, minY: minY, maxX: (maxX + 15) & ~15, maxY: maxY)
  }

  @inlinable package func outset(by amount: Int) -> PixelRect {
    PixelRect(minX: minX - amount, minY: minY - amount, maxX: maxX + amount, maxY: maxY + amount)
  }

  @inlinable package func overlaps(_ other: PixelRect) -> Bool {
    minY < other.maxY && other.minY < maxY && minX < other.maxX && other.minX < maxX
  }

  @inlinable package func contains(_ other: PixelRect) -> Bool {
    minX <= other.minX && minY <= other.minY && maxX >= other.maxX && maxY >= other.maxY
  }

  @inlinable package func intersection(_ other: PixelRect) -> PixelRect {
    let shared = PixelRect(
      minX: max(minX, other.minX), minY: max(minY, other.minY), maxX: min(maxX, other.maxX), maxY: min(maxY, other.maxY)
    )
    return shared.isEmpty ? .empty : shared
  }

  @inlinable package func union(_ other: PixelRect) -> PixelRect {
    if isEmpty || other.isEmpty { return isEmpty ? other : self }
    return PixelRect(
      minX: min(minX, other.minX), minY: min(minY, other.minY), maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY)
    )
  }

  /// The pixels of `other` that lie nearest to these: the intersection, or else a stretch of its edge.
  @inlinable package func clamped(to other: PixelRect) -> PixelRect {
    PixelRect(
      minX: min(max(minX, other.minX), other.maxX - 1), minY: min(max(minY, other.minY), other.maxY - 1),
      maxX: max(min(maxX, other.maxX), other.minX + 1), maxY: max(min(maxY, other.maxY), other.minY + 1))
  }
}
