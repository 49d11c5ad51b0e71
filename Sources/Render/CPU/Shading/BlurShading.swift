import FlipbookCore
import FlipbookRaster

/// The last step of a blur: rows at full height, each made of three rows of the layer by a quadratic B-spline.
struct EnlargedRows {
  private let layer: Surface
  private let doublings: Int
  private var row: Surface.Row
  private var upward: Words = .zero
  private var downward: Words = .zero

  init(_ layer: Surface, axis: BlurAxis) {
    self.layer = layer
    doublings = axis.doublings
    row = layer[layer.bounds.minY]
  }

  @inline(__always) mutating func start(row y: Int) {
    row = layer[y >> doublings]
    let phase = (Float(y & ((1 << doublings) - 1)) + 0.5) / Float(1 << doublings)
    upward = Words(repeating: Int16((1 - phase) * (1 - phase) * 16384 + 0.5))
    downward = Words(repeating: Int16(phase * phase * 16384 + 0.5))
  }

  @inline(__always) func channel<L: Lanes>(at x: Int, plane: Int, lanes: L.Type) -> Words {
    let at = row.address(x, plane: plane)
    let middle = Words(at: at)
    if doublings == 0 { return middle }
    return middle &+ L.product(Words(at: at - layer.rowStride) &- middle, upward)
      &+ L.product(Words(at: at + layer.rowStride) &- middle, downward)
  }
}

struct BlurShading<L: Lanes>: Shading {
  var rows: EnlargedRows
  var dither: Dither<L>?

  @inline(__always) mutating func start(_ span: Span) {
    rows.start(row: span.y)
    dither?.start(row: span.y)
  }

  @inline(__always) func block(at x: Int) -> Block<L> {
    @inline(__always) func channel(_ plane: Int) -> Words { rows.channel(at: x, plane: plane, lanes: L.self) }
    let block = Block<L>(channel(0), channel(1), channel(2), L.clamp(channel(3), .zero, .unit))
    return dither?.apply(to: block) ?? block
  }
}

struct ShadowShading<L: Lanes>: Shading {
  var rows: EnlargedRows
  let color: Block<L>

  @inline(__always) mutating func start(_ span: Span) { rows.start(row: span.y) }

  @inline(__always) func block(at x: Int) -> Block<L> {
    color.scaled(by: L.max(rows.channel(at: x, plane: 0, lanes: L.self), .zero))
  }
}
