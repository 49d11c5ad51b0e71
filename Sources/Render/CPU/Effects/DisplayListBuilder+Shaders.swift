import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  mutating func addStyle(_ call: ShaderCall, in shape: Shape, view: Viewport) throws(Diagnostic) {
    gradientCount += 1
    if let map = view.affine {
      return add(ShadedArea(call, in: shape, reading: .nothing, under: map), over: shape.bounds)
    }
    var inner = view
    inner.visible = shape.bounds
    let start = draws.count
    try addFlattened(.boundless, in: inner) { planner, flat throws(Diagnostic) in
      try planner.addStyle(call, in: Shape(blocksOf: flat.visible), view: flat)
    }
    addClipped(takeDraws(from: start), to: shape)
  }

  mutating func addEffect(_ call: ShaderCall, reach: Size, on content: RenderNode, in view: Viewport)
    throws(Diagnostic)
  {
    let area = call.shadedArea(around: content, reach: reach)
    guard let map = view.affine else {
      return try addFlattened(area, in: view) { planner, flat throws(Diagnostic) in
        try planner.addEffect(call, reach: reach, on: content, in: flat)
      }
    }
    guard !area.isEmpty, let shape = shape(of: Path(area), in: view) else { return }
    let shown = PixelRect(touching: map.bounds(of: area)).outset(by: 1).intersection(view.visible)
    guard call.program.kind == .layer || call.program.kind == .distortion else {
      return keepingBlend(of: try collect(content, in: view)) {
        $0.add(ShadedArea(call, in: shape, reading: .color($1), under: map), over: shown)
      }
    }
    let inner = try layerView(of: content.drawnBounds, under: map, in: view)
    // Four pixels are more than the rim's own width and the spill of the content's edge.
    let keepsClear = min(reach.width, reach.height) * abs(map.determinant) / map.stretch > 4
    let rim = keepsClear ? nil : self.shape(of: Path(area), in: inner)
    keepingBlend(of: inner.visible.isEmpty ? [] : try collect(content, in: inner)) {
      let layer = ShadedArea.Layer($1, within: inner.visible)
      $0.add(ShadedArea(call, in: shape, reading: .layer(layer, rim: rim), under: map), over: shown)
    }
  }

  mutating func addTransition(
    _ call: ShaderCall, progress: Double, from old: RenderNode, to new: RenderNode, in view: Viewport
  ) throws(Diagnostic) {
    guard let map = view.affine else {
      return try addFlattened(call.bounds, in: view) { planner, flat throws(Diagnostic) in
        try planner.addTransition(call, progress: progress, from: old, to: new, in: flat)
      }
    }
    let shown = PixelRect(touching: map.bounds(of: call.bounds)).intersection(view.visible)
    guard !call.bounds.isEmpty, !shown.isEmpty else { return }
    let inner = try layerView(of: call.bounds, under: map, in: view)
    guard let shape = shape(of: Path(call.bounds), in: inner) else { return }
    let source = ShadedArea.Source.transition(
      from: ShadedArea.Layer(try collect(old, in: inner), within: inner.visible),
      to: ShadedArea.Layer(try collect(new, in: inner), within: inner.visible),
      progress: progress > 0 ? min(progress, 1) : 0)
    add(ShadedArea(call, in: shape, reading: source, under: map), over: shown)
  }

  private mutating func add(_ area: ShadedArea?, over pixels: PixelRect) {
    if let area { add(Draw(bounds: pixels.blockAligned, operation: .shaded(area))) }
  }
}
