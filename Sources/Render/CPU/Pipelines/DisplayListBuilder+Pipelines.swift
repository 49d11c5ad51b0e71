import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree
import FlipbookShaderIR

extension DisplayListBuilder {
  mutating func addPipeline(_ call: PipelineCall, views: [RenderNode], in view: Viewport) throws(Diagnostic) {
    guard !call.bounds.isEmpty, let shape = shape(of: Path(call.bounds), in: view) else { return }
    // A picture that is turned is resampled, which would soften one that had no pixels to spare.
    var density = SIMD2(repeating: 1.6 * view.footing(of: call.bounds).stretch)
    if let map = view.affine, map.b == 0, map.c == 0 { density = SIMD2(abs(map.a), abs(map.d)) }
    let bounds = Self.pixels(of: call.bounds.size, at: density)
    density = SIMD2(Double(bounds.width) / call.bounds.width, Double(bounds.height) / call.bounds.height)
    let placement = Affine.scale(x: 1 / density.x, y: 1 / density.y).then(.translation(call.bounds.origin))
    guard let toTarget = Homography(placement).then(view.toPixels).inverse else { return }

    let geometry = call.targets.flatMap(\.passes).reduce(0) { $0 + PassGeometry.byteCount(of: $1) }
    try reserve(bounds, bytes: 8 * bounds.area * call.targets.count + geometry)
    var textures: [PipelinePlan.ViewUse: PipelinePlan.View] = [:]
    for use in call.targets.viewUses {
      textures[use] = try texture(
        of: views[use.index], size: call.viewSizes[use.index], density, isPyramid: use.isPyramid)
    }
    add(Draw(Fill(shape: shape, ink: .pipeline(PipelinePlan(call.targets, bounds: bounds, views: textures), toTarget))))
  }

  private mutating func texture(of content: RenderNode, size: Size, _ density: SIMD2<Double>, isPyramid: Bool)
    throws(Diagnostic) -> PipelinePlan.View
  {
    let own = Self.pixels(of: size, at: density)
    let baseLevel = isPyramid && max(own.width, own.height) <= PipelinePlan.longestSide / 4 ? 1 : 0
    let bounds = PixelRect(minX: 0, minY: 0, maxX: own.width << baseLevel, maxY: own.height << baseLevel)
    try reserve(bounds, bytes: 16 * bounds.area)
    // A material in a texture has nothing behind it but the texture's own views.
    let outer = spaces
    defer { spaces = outer }
    spaces = [Space(start: draws.count, extent: bounds, toOuter: Homography(.identity))]
    let toPixels = Affine.scale(x: Double(bounds.width) / size.width, y: Double(bounds.height) / size.height)
    let drawn = toPixels.inverse == nil ? [] : try collect(content, in: Viewport(toPixels, visible: bounds))
    return PipelinePlan.View(picture: Projection(content: drawn, bounds: bounds), baseLevel: baseLevel)
  }

  /// At least one each way. What would be too large keeps its proportions.
  private static func pixels(of size: Size, at density: SIMD2<Double>) -> PixelRect {
    let wanted = SIMD2(size.width, size.height) * density
    let fitted = wanted * min(1, Double(PipelinePlan.longestSide) / wanted.max())
    func whole(_ length: Double) -> Int { Int(saturating: length.rounded()).clamped(to: 1...PipelinePlan.longestSide) }
    return PixelRect(minX: 0, minY: 0, maxX: whole(fitted.x), maxY: whole(fitted.y))
  }
}
