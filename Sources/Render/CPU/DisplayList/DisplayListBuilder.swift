import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A picture as draws.
package struct DisplayList {
  package let canvas: PixelRect
  /// The first of `draws`, or none if the background is clear.
  let background: [Draw]
  package let draws: [Draw]
}

/// Turns a render tree into draws. What it decides depends on the picture alone.
struct DisplayListBuilder {
  /// Pixels that draws are planned in: the canvas's, or those of a layer that is drawn at another scale.
  struct Space {
    /// The index of its first draw.
    var start: Int
    var extent: PixelRect
    var toOuter: Homography
  }

  /// All that is painted so far. A group's draws stay here until it ends, which is how a backdrop finds them.
  var draws: [Draw] = []
  var spaces: [Space]
  /// Counts the gradients planned, so that a blur can tell whether it holds one.
  var gradientCount: Int = 0
  /// An estimate of the memory that the layers planned so far will hold.
  var layerBytes: Int = 0
  var dashCount: Double = 0
  let polygons: Polygons = Polygons()
  let cache: ContentCache
  let scratch: ThreadScratch
  /// Whether to work out ahead the pixels that spare the processor work: coverage, and the lines of gradients.
  let storesPixels: Bool

  static func plan(_ picture: Picture, cache: ContentCache, scratch: ThreadScratch, storesPixels: Bool = true)
    throws(Diagnostic) -> DisplayList
  {
    let canvas = PixelRect(minX: 0, minY: 0, maxX: picture.width, maxY: picture.height)
    let space = Space(start: 0, extent: canvas, toOuter: Homography(.identity))
    var planner = DisplayListBuilder(spaces: [space], cache: cache, scratch: scratch, storesPixels: storesPixels)
    if picture.background.alpha > 0 {
      planner.add(Draw(Fill(shape: Shape(blocksOf: canvas), ink: .color(picture.background))))
    }
    let background = planner.draws
    try planner.add(picture.root, in: Viewport(.identity, visible: canvas))
    try planner.checkLayerBytes()
    return DisplayList(canvas: canvas, background: background, draws: planner.draws)
  }

  mutating func add(_ node: RenderNode, in view: Viewport) throws(Diagnostic) {
    switch node {
    case .group(let children): for child in children { try add(child, in: view) }
    case .fill(let path, let paint): try fill(shape(of: path, in: view), with: paint, in: view)
    case .stroke(let path, let style, let paint):
      if !style.dash.isEmpty { try countDashes(of: path, style, in: view) }
      try fill(shape(stroking: path, style, in: view), with: paint, in: view)
    case .glyphs(let glyphs, let paint): try addGlyphs(glyphs, paint, in: view)
    case .image(let bitmap, let rect): addImage(bitmap, rect, in: view)
    case .transform(let map, let content):
      if let inner = map == .identity ? view : view.entering(Homography(map)) { try add(content, in: inner) }
    case .perspective(let map, let content): if let inner = view.entering(map) { try add(content, in: inner) }
    case .clip(let path, let content): try addClipped(content, to: path, in: view)
    case .mask(let mask, let content): try addMasked(content, by: mask, in: view)
    case .opacity(let opacity, let content): try addFaded(content, opacity: opacity, in: view)
    case .blend(.normal, let content): try add(content, in: view)
    case .blend(let mode, let content): wrap(try collect(content, in: view)) { .blended(mode, $0) }
    case .isolated(let content): addIsolated(try collect(content, in: view))
    case .colorMatrix(.identity, let content): try add(content, in: view)
    case .colorMatrix(let matrix, let content): addFiltered(try collect(content, in: view), matrix)
    case .blur(let sigma, let content): try addBlurred(content, sigma: sigma, in: view)
    case .shadow(let shadow, let content): try addShadowed(content, shadow, in: view)
    case .effect(let call, let reach, let content): try addEffect(call, reach: reach, on: content, in: view)
    case .transition(let call, let progress, let old, let new):
      try addTransition(call, progress: progress, from: old, to: new, in: view)
    case .particles(let field, let content): try addParticles(field, of: content, in: view)
    case .sprites(let list, let pictures): try addSprites(list, of: pictures, in: view)
    case .pipeline(let call, let views): try addPipeline(call, views: views, in: view)
    case .marked(let mark, let content): try addMarked(content, as: ViewClock.View(mark), in: view)
    }
  }

  mutating func add(_ draw: consuming Draw) {
    draw.isStill = cache.sees(draw.digest)
    draws.append(draw)
  }

  /// The node's draws, taken out of the list.
  mutating func collect(_ node: RenderNode, in view: Viewport) throws(Diagnostic) -> [Draw] {
    let start = draws.count
    try add(node, in: view)
    return takeDraws(from: start)
  }

  mutating func takeDraws(from start: Int) -> [Draw] {
    defer { draws.removeSubrange(start...) }
    return Array(draws[start...])
  }

  mutating func wrap(
    _ content: [Draw], within limit: PixelRect? = nil, opaque: PixelRect = .empty,
    as operation: ([Draw]) -> Draw.Operation
  ) {
    let bounds = content.bounds.intersection(limit ?? content.bounds)
    if !bounds.isEmpty { add(Draw(bounds: bounds, opaque: opaque, operation: operation(content))) }
  }

  /// Adds what `effect` makes of the content. If that is one blended draw, the mode moves outside the effect, so that
  /// a view does not stop blending with what is behind the moment the effect sets in.
  mutating func keepingBlend(of content: [Draw], effect: (inout DisplayListBuilder, [Draw]) -> Void) {
    guard content.count == 1, case .blended(let mode, let inner) = content[0].operation else {
      return effect(&self, content)
    }
    let start = draws.count
    effect(&self, inner.map { $0.within(content[0].view) })
    wrap(takeDraws(from: start)) { .blended(mode, $0) }
  }

  mutating func addClipped(_ content: [Draw], to clip: Shape) {
    if clip.interior.contains(content.bounds) {
      draws += content
      return
    }
    let opaque = content.lazy.map { $0.opaque.intersection(clip.interior) }.max { $0.area < $1.area }
    wrap(content, within: clip.bounds, opaque: opaque ?? .empty) { .clipped(clip, $0) }
  }

  private mutating func countDashes(of path: Path, _ style: StrokeStyle, in view: Viewport) throws(Diagnostic) {
    guard style.width > 0, view.narrowed(to: path, reach: style.width) != nil else { return }
    dashCount += path.dashCount(style.dash)
    try Path.admit(dashes: dashCount)
  }

  private mutating func addMarked(_ content: RenderNode, as marked: ViewClock.View, in view: Viewport)
    throws(Diagnostic)
  {
    let start = draws.count
    let clock = scratch.clock
    let outer = clock.charge(marked)
    defer { clock.charge(outer) }
    do {
      try add(content, in: view)
      try checkLayerBytes()
    } catch {
      throw error.located(at: marked.mark.written.span)
    }
    for index in start..<draws.count where draws[index].view == nil { draws[index].view = marked }
  }

  private mutating func addClipped(_ content: RenderNode, to path: Path, in view: Viewport) throws(Diagnostic) {
    guard let clip = shape(of: path, in: view) else { return }
    var inner = view
    inner.visible = view.visible.intersection(clip.bounds)
    if !inner.visible.isEmpty { addClipped(try collect(content, in: inner), to: clip) }
  }

  private mutating func addMasked(_ content: RenderNode, by mask: RenderNode, in view: Viewport) throws(Diagnostic) {
    let stencil = try collect(mask, in: view)
    var inner = view
    inner.visible = view.visible.intersection(stencil.bounds)
    guard !inner.visible.isEmpty else { return }
    wrap(try collect(content, in: inner), within: stencil.bounds) { .masked(by: stencil, $0) }
  }

  private mutating func addFaded(_ content: RenderNode, opacity: Double, in view: Viewport) throws(Diagnostic) {
    guard opacity > 0 else { return }
    guard opacity < 1 else { return try add(content, in: view) }
    let inner = try collect(content, in: view)
    guard inner.count == 1, case .fill(let fill) = inner[0].operation else {
      return wrap(inner) { .faded(opacity, $0) }
    }
    add(Draw(Fill(shape: fill.shape, ink: fill.ink, opacity: fill.opacity * opacity)))
    draws[draws.count - 1].view = inner[0].view
  }

  private mutating func addIsolated(_ content: [Draw]) {
    if content.contains(where: \.blends) { wrap(content) { .blended(.normal, $0) } } else { draws += content }
  }

  private mutating func addFiltered(_ content: [Draw], _ matrix: ColorMatrix) {
    keepingBlend(of: content) { planner, inner in planner.wrap(inner) { .filtered(matrix, $0) } }
  }
}
