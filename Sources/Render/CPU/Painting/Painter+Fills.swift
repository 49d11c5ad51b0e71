import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Painter {
  func paint(_ fill: Fill, onto target: Surface, in region: PixelRect) {
    let coverage = rasterizer.coverage(of: fill.shape, in: region, lanes: L.self)
    defer { pool.giveBack(coverage.buffer) }
    let spans = coverage.spans
    guard !spans.isEmpty else { return }
    let brush = Brush<L>(
      pool: pool, target: target, opacity: Int16(fill.opacity * 16384 + 0.5), hides: fill.hides)
    switch fill.ink {
    case .color(let color): brush.fill(spans, with: color.pixel)
    case .gradient(let gradient): brush.fill(spans, with: gradient, dither: Dither(isOnOpaque: isOnOpaque))
    case .mesh(let mesh):
      withScratch(PixelRect(columns: region.minX - 16..<region.maxX, rows: region.rows)) { scratch in
        clear(scratch, in: region)
        MeshShading<L>.draw(mesh, onto: scratch, in: region)
        brush.fill(spans, with: MeshShading<L>(drawn: scratch, dither: Dither(isOnOpaque: isOnOpaque)))
      }
    case .image(let image, let map): brush.fill(coverage, with: image.texture, through: map)
    case .projection(let projection, let map):
      if let texture = texture(of: projection) { brush.fill(coverage, with: texture, through: map) }
    case .pipeline(let plan, let map):
      if let texture = texture(of: plan) { brush.fill(coverage, with: texture, through: map) }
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
}
