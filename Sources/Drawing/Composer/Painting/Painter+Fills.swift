import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// The colours of a paint, a block at a time.
protocol Shading<L> {
  associatedtype L: Lanes
  /// Called before the blocks of each span.
  mutating func start(_ span: Span)
  mutating func block(at x: Int) -> Block<L>
}

/// Lays a paint onto a surface through spans of coverage.
struct Brush<L: Lanes> {
  let pool: BufferPool
  let target: Surface
  let opacity: Int16
  let isOpaque: Bool

  @inline(never) func fill(_ spans: UnsafeBufferPointer<Span>, with paint: some Shading<L>) {
    var shading = paint
    let (surface, fade, isFaded, hides) = (target, Words(repeating: opacity), opacity < 16384, isOpaque)
    for span in spans {
      shading.start(span)
      let row = surface[span.y]
      @inline(__always) func lay(_ rule: (Block<L>, _ x: Int) -> Block<L>) {
        var x = span.minX
        repeat {
          row.store(rule(shading.block(at: x), x), at: x)
          x &+= 16
        } while x < span.maxX
      }
      if let coverage = span.coverage {
        lay { $0.scaled(by: L.scale(Words(at: coverage + $1), by: fade)).over(row.load($1)) }
      } else if hides && !isFaded {
        lay { block, _ in block }
      } else {
        lay { isFaded ? $0.scaled(by: fade).over(row.load($1)) : $0.isOpaque ? $0 : $0.over(row.load($1)) }
      }
    }
  }
}

extension Painter {
  func paint(_ fill: Fill, onto target: Surface, in region: PixelRect) {
    let coverage = rasterizer.coverage(of: fill.shape, in: region, lanes: L.self)
    defer { pool.giveBack(coverage.buffer) }
    let spans = coverage.spans
    guard !spans.isEmpty else { return }
    let brush = Brush<L>(
      pool: pool, target: target, opacity: Int16(fill.opacity * 16384 + 0.5), isOpaque: fill.ink.isOpaque)
    switch fill.ink {
    case .color(let color): brush.fill(spans, with: FlatShading<L>(color: Block(repeating: color.pixel)))
    case .gradient(let gradient): brush.fill(spans, with: gradient, dither: Dither(isOnOpaque: isOnOpaque))
    case .mesh(let mesh):
      withScratch(region) { scratch in
        clear(scratch, in: region)
        MeshShading<L>.draw(mesh, onto: scratch)
        brush.fill(spans, with: MeshShading<L>(drawn: scratch, dither: Dither(isOnOpaque: isOnOpaque)))
      }
    case .image(let bitmap, let map):
      brush.fill(coverage, with: cache.value(for: bitmap.digest) { Texture(bitmap) }, through: map)
    case .projection(let projection, let map): brush.fill(coverage, with: texture(of: projection), through: map)
    case .blur(let layer):
      let rows = EnlargedRows(blurred(layer), axis: layer.blur.y)
      brush.fill(
        spans, with: BlurShading<L>(rows: rows, dither: layer.isDithered ? Dither(isOnOpaque: isOnOpaque) : nil))
    case .shadow(let layer, let color):
      let rows = EnlargedRows(blurred(layer), axis: layer.blur.y)
      brush.fill(spans, with: ShadowShading<L>(rows: rows, color: Block(repeating: color.pixel)))
    case .particles(let cloud): if let dust = dust(of: cloud) { brush.fill(spans, with: DustShading(dust: dust)) }
    }
  }

  func texture(of projection: Projection) -> Texture {
    if let texture = projections[ObjectIdentifier(projection)] { return texture }
    let bounds = projection.bounds
    var pixels = [UInt8](repeating: 0, count: bounds.width * bounds.height * 4)
    pixels.withUnsafeMutableBytes { bytes in
      paintBands(projection.content, over: bounds) {
        ByteConversion<L>.write($0, of: bounds, to: bytes, straight: false)
      }
    }
    let texture = Texture(Texture.Level(width: bounds.width, height: bounds.height, pixels: pixels))
    projections[ObjectIdentifier(projection)] = texture
    return texture
  }
}

private struct FlatShading<L: Lanes>: Shading {
  let color: Block<L>

  @inline(__always) func start(_ span: Span) {}
  @inline(__always) func block(at x: Int) -> Block<L> { color }
}
