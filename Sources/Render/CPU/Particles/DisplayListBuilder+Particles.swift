import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  mutating func addParticles(_ field: ParticleField, of content: RenderNode, in view: Viewport) throws(Diagnostic) {
    guard field.progress > 0 else { return try add(content, in: view) }
    guard let grid = ParticleGrid(field, over: content.drawnBounds) else { return }
    guard let map = view.affine else {
      return try addFlattened(grid.flightBounds, in: view) { planner, flat throws(Diagnostic) in
        try planner.addParticles(field, of: content, in: flat)
      }
    }
    let toPixels = Affine.translation(grid.bounds.origin).then(map)
    let bounds = PixelRect(touching: map.bounds(of: grid.flightBounds)).outset(by: 2).intersection(view.visible)
    guard !bounds.isEmpty, let toCells = toPixels.inverse else { return }
    let inner = try layerView(of: grid.bounds, under: map, in: view)
    guard !inner.visible.isEmpty else { return }
    try reserve(bounds, bytes: grid.columns * grid.rows * MemoryLayout<Sprite>.stride)
    keepingBlend(of: try collect(content, in: inner)) { planner, drawn in
      guard !drawn.isEmpty else { return }
      // The sampler carries the edge pixels on, so those must be clear even where a huge picture is cut off.
      let cut = Shape(blocksOf: inner.visible)
      let clipped = Draw(bounds: cut.bounds, operation: .clipped(cut, drawn))
      let cloud = ParticleCloud(
        .cells(ParticleCloud.Cells(grid: grid, toPixels: toPixels, toCells: toCells)),
        picture: Projection(content: [clipped], bounds: cut.bounds.outset(by: 1)), bounds: bounds.blockAligned)
      planner.add(Draw(Fill(shape: Shape(blocksOf: bounds), ink: .particles(cloud))))
    }
  }
}
