import FlipbookRaster

/// A triangle as every back end rasterises it. Its corners are snapped to 1/256 of a pixel, and each pixel has sixteen
/// samples. A sample on an edge belongs to the triangle whose top or left edge that is.
package struct ScreenTriangle: BitwiseCopyable {
  /// In sixteenths of a pixel from its top left: the standard pattern of Metal and Direct3D, one in each row and column.
  package static var sampleColumns: SIMD16<Int32> { SIMD16(9, 7, 5, 12, 3, 10, 13, 11, 6, 8, 4, 2, 0, 15, 14, 1) }
  package static var sampleRows: SIMD16<Int32> { SIMD16(9, 5, 10, 7, 6, 13, 11, 3, 14, 1, 2, 12, 8, 4, 15, 0) }

  /// The pixels that it may touch: left, top, right and bottom.
  package let box: SIMD4<Int32>
  /// A sample at (x, y), in sixteenths of a pixel from the box's corner, is inside if no `across x + down y + start` is
  /// negative. The fourth lane is 0.
  package let across: SIMD4<Int32>
  package let down: SIMD4<Int32>
  package let start: SIMD4<Int64>
  /// At the box's corner, and its slopes from pixel to pixel.
  package let depth: SIMD3<Float>

  package var bounds: PixelRect { PixelRect(minX: Int(box.x), minY: Int(box.y), maxX: Int(box.z), maxY: Int(box.w)) }

  /// The squares of `1 << shift` pixels that its box meets.
  @inline(__always) func tiles(shift: Int) -> PixelRect {
    let box = bounds
    return PixelRect(
      minX: box.minX &>> shift, minY: box.minY &>> shift, maxX: (box.maxX - 1) &>> shift + 1,
      maxY: (box.maxY - 1) &>> shift + 1)
  }

  /// What a kernel covers.
  init(covering bounds: PixelRect) {
    box = SIMD4(0, 0, Int32(bounds.maxX), Int32(bounds.maxY))
    across = .zero
    down = .zero
    start = .zero
    depth = .zero
  }

  /// The corners go clockwise. `depth` is a plane in pixels: its slopes, and its value at the target's corner.
  @inline(__always) init(_ a: SIMD2<Int64>, _ b: SIMD2<Int64>, _ c: SIMD2<Int64>, depth plane: SIMD3<Double>) {
    let low = SIMD2(min(a.x, b.x, c.x), min(a.y, b.y, c.y)) &>> 8
    let high = (SIMD2(max(a.x, b.x, c.x), max(a.y, b.y, c.y)) &+ 255) &>> 8
    @inline(__always) func edge(_ from: SIMD2<Int64>, _ to: SIMD2<Int64>) -> SIMD3<Int64> {
      let across = from.y &- to.y
      let down = to.x &- from.x
      let offset = low &<< 8 &- from
      let isTopOrLeft = across > 0 || (across == 0 && down > 0)
      return SIMD3(across, down, (across &* offset.x &+ down &* offset.y &- (isTopOrLeft ? 0 : 1)) &>> 4)
    }
    let edges = (edge(a, b), edge(b, c), edge(c, a))
    box = SIMD4(truncatingIfNeeded: SIMD4(lowHalf: low, highHalf: high))
    across = SIMD4(truncatingIfNeeded: SIMD4(edges.0.x, edges.1.x, edges.2.x, 0))
    down = SIMD4(truncatingIfNeeded: SIMD4(edges.0.y, edges.1.y, edges.2.y, 0))
    start = SIMD4(edges.0.z, edges.1.z, edges.2.z, 0)
    depth = SIMD3(Float(plane.x * Double(low.x) + plane.y * Double(low.y) + plane.z), Float(plane.x), Float(plane.y))
  }
}
