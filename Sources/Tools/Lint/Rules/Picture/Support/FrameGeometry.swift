import FlipbookCore
import FlipbookRenderTree
import FlipbookScene
import FlipbookShaderIR

/// A marked render tree, read with its transforms, clips and opacities.
struct FrameGeometry {
  /// A node that runs a shader or scatters particles.
  struct Effect {
    let node: RenderNode
    let map: Homography
    let window: Rect
    let mark: ViewMark?
    /// The nearest place that the author wrote.
    let span: SourceSpan?
  }

  private struct Context {
    var map: Homography = Homography(.identity)
    var window: Rect = .everywhere
    /// The same, of the clips around the leaf and of those within it.
    var outerWindow: Rect = .everywhere
    var ownWindow: Rect = .everywhere
    /// What the canvas and masks let through.
    var stencil: Rect
    var opacity: Double = 1
    var blur: Double = 0
    var spill: Double = 0
    var isInMask: Bool = false
    var isPlain: Bool = true
    var leaf: Digest?
    var mark: ViewMark?
    var span: SourceSpan?
  }

  let tree: RenderNode
  private(set) var placements: [Digest: LeafPlacement] = [:]
  private(set) var effects: [Effect] = []
  /// How many nodes need a layer of their own.
  private(set) var layerCount: Int = 0
  /// The widest blur of a material.
  private(set) var backdropBlur: Double = 0
  private let leaves: Set<Digest>
  private var runs: [Digest: [(glyphs: GlyphRun, map: Homography, color: Color?, opacity: Double)]] = [:]
  /// For each node, parents first: where it may change pixels, and the index of the first node that is not inside it.
  private var extents: [(reach: Rect, end: Int)] = []
  private var uncovered: [(id: Digest, reach: Rect)] = []

  init(_ frame: AnnotatedFrame, canvas: Size) {
    tree = frame.tree
    leaves = Set(frame.leaves.map(\.view.node.id))
    add(tree, Context(stencil: Rect(origin: .zero, size: canvas)))
  }

  /// The tree with a fade in place of each cloud of particles, which at a thumbnail's size looks the same.
  var steadyTree: RenderNode { effects.isEmpty ? tree : tree.withParticlesFaded }

  func glyphBoxes(of leaf: Digest) -> [Rect] {
    undimmedRuns(of: leaf).flatMap { run in run.glyphs.map { run.map.bounds(of: $0.box) } }
  }

  /// What a leaf fades beside its other glyphs, as code does the lines out of focus, is not there to be read.
  private func undimmedRuns(of leaf: Digest) -> [(glyphs: GlyphRun, map: Homography, color: Color?, opacity: Double)] {
    (runs[leaf] ?? []).filter { $0.opacity >= 0.7 * (placements[leaf]?.opacity ?? 0) }
  }

  /// The boxes of the letters of each word, which also ends where its colour does.
  /// Dots, dashes and bars are left out, and so is a clear span, which only holds a place.
  func words(of leaf: Digest) -> [(color: Color?, boxes: [Rect])] {
    var words: [(color: Color?, boxes: [Rect])] = []
    var previous: (glyph: PlacedGlyph, color: Color?)?
    for run in undimmedRuns(of: leaf) where run.color?.alpha != 0 {
      for glyph in run.glyphs where !glyph.box.isEmpty {
        let box = glyph.box
        let size = glyph.size
        let goesOn = previous.map {
          $0.color == run.color && abs($0.glyph.origin.y - glyph.origin.y) < size / 2
            && max(box.minX - $0.glyph.box.maxX, $0.glyph.box.minX - box.maxX) < size / 4
        }
        if goesOn != true { words.append((run.color, [])) }
        if box.height > 0.4 * size, box.width > 0.2 * size {
          words[words.count - 1].boxes.append(run.map.bounds(of: box))
        }
        previous = (glyph, run.color)
      }
    }
    return words
  }

  /// Returns the tree without what cannot show in `area`, so that drawing there costs no more than what is there.
  func tree(near area: Rect) -> RenderNode {
    // A shader may draw where its content does not.
    guard effects.isEmpty else { return tree }
    let wanted = area.inset(by: -4 - 4 * backdropBlur)
    var index = 0
    return tree.replacing { _ in
      let isNear = !extents[index].reach.intersection(wanted).isEmpty
      index = isNear ? index + 1 : extents[index].end
      return isNear ? nil : .empty
    }
  }

  /// Returns where the node may change pixels.
  @discardableResult private mutating func add(_ node: RenderNode, _ outer: Context) -> Rect {
    let index = extents.count
    extents.append((.zero, 0))
    let reach = addContent(of: node, outer)
    // A shadow or a blur around a clip spills beyond it.
    var extent = reach.isEmpty ? reach : reach.inset(by: -outer.spill)
    var child = index + 1
    while child < extents.count {
      extent = extent.union(extents[child].reach)
      child = extents[child].end
    }
    extents[index] = (outer.spill > 0 && extent.isEmpty ? .everywhere : extent, extents.count)
    return reach
  }

  private mutating func addContent(of node: RenderNode, _ outer: Context) -> Rect {
    var inner = outer
    switch node {
    case .group, .isolated, .colorMatrix: break
    case .fill, .stroke, .glyphs, .image: return addInk(node, outer)
    case .transform(let map, _): inner.map = Homography(map).then(outer.map)
    case .perspective(let map, _):
      inner.map = map.then(outer.map)
      layerCount = layerCount + 1
    case .clip(let path, _):
      let rect = outer.map.bounds(of: path.controlBounds)
      inner.window = outer.window.intersection(rect)
      if outer.leaf == nil {
        inner.outerWindow = inner.window
      } else {
        inner.ownWindow = outer.ownWindow.intersection(rect)
      }
    case .mask(let mask, let content):
      inner.isInMask = true
      inner.isPlain = false
      inner.stencil = add(mask, inner)
      inner.isInMask = outer.isInMask
      return add(content, inner)
    case .opacity(let opacity, _): inner.opacity *= opacity
    case .blend: inner.isPlain = false
    case .blur(let sigma, _):
      inner.blur = hypot(outer.blur, sigma * outer.map.scale())
      inner.spill = outer.spill + 3 * sigma * outer.map.scale()
      inner.isPlain = false
      layerCount = layerCount + 1
    case .shadow(let shadow, _):
      inner.spill += (3 * shadow.sigma + shadow.offset.length) * outer.map.scale()
      layerCount += 1
    case .effect(let call, _, _):
      addEffect(node, &inner)
      if call.program.kind != .color { inner.spill = Rect.everywhere.width }
    case .pipeline, .sprites:
      addEffect(node, &inner)
      return addInk(node, inner)
    case .transition: addEffect(node, &inner)
    case .particles(let field, _):
      addEffect(node, &inner)
      inner.opacity *= (1 - field.progress).clamped(to: 0...1)
      if field.progress > 0 { inner.spill = Rect.everywhere.width }
    case .marked(let mark, _):
      inner.mark = mark
      if !mark.span.isBuiltIn { inner.span = mark.span }
      if leaves.contains(mark.id) { inner.leaf = mark.id }
    }
    return node.children.reduce(.zero) { $0.union(add($1, inner)) }
  }

  private mutating func addEffect(_ node: RenderNode, _ context: inout Context) {
    let span = context.mark?.span.isBuiltIn == true ? node.firstWrittenSpan ?? context.span : context.span
    let window = context.window.intersection(context.stencil)
    effects.append(Effect(node: node, map: context.map, window: window, mark: context.mark, span: span))
    context.isPlain = false
    layerCount = layerCount + 1
  }

  private mutating func addInk(_ node: RenderNode, _ outer: Context) -> Rect {
    var context = outer
    if case .shader? = node.paint { addEffect(node, &context) }
    if case .backdrop(let backdrop)? = node.paint {
      backdropBlur = max(backdropBlur, backdrop.sigma * context.map.scale())
      layerCount = layerCount + 1
    }
    let own = node.inkBounds
    var bounds = context.map.bounds(of: own)
    if case .glyphs(let glyphs, _) = node, !context.map.isUpright {
      bounds = glyphs.reduce(.zero) { $0.union(context.map.bounds(of: $1.box)) }
    }
    let grown = bounds.isEmpty ? bounds : bounds.inset(by: -context.spill)
    let reach = grown.intersection(context.window).intersection(context.stencil)
    if context.isPlain, context.opacity >= 1, node.mayBeOpaque { cover(bounds.intersection(context.window)) }
    guard let leaf = context.leaf else { return reach }

    var placement =
      placements[leaf]
      ?? LeafPlacement(window: context.outerWindow, isInMask: context.isInMask, isPlain: context.isPlain)
    let scale = context.map.scale(at: own.center)
    (placement.bounds, placement.reach) = (
      placement.bounds.union(bounds.intersection(context.ownWindow)), placement.reach.union(reach)
    )
    (placement.opacity, placement.blur) = (max(placement.opacity, context.opacity), max(placement.blur, context.blur))
    placement.density = max(placement.density, context.opacity * (node.paint?.greatestAlpha ?? 1))
    if case .glyphs(let glyphs, let paint) = node {
      placement.fontSize = glyphs.reduce(placement.fontSize) { max($0, $1.size * scale) }
      if context.opacity >= 0.98 * placement.opacity { placement.glyphCount += glyphs.count }
      if let color = paint.plainColor, !placement.colors.suffix(8).contains(color) { placement.colors.append(color) }
      runs[leaf, default: []].append((glyphs, context.map, paint.plainColor, context.opacity))
    } else if case .image(let bitmap, let rect) = node, min(bitmap.width, bitmap.height) > 4 {
      // A strip of a few pixels is made to be stretched.
      placement.pixelSize = scale * max(rect.width / Double(bitmap.width), rect.height / Double(bitmap.height))
    }
    placement.mayBeCovered = false
    placements[leaf] = placement
    if uncovered.last?.id == leaf { uncovered.removeLast() }
    if !context.isInMask, !placement.reach.isEmpty { uncovered.append((leaf, placement.reach)) }
    return reach
  }

  /// Gives up after a run of misses, since trying each cover on each leaf would cost their number squared.
  private mutating func cover(_ rect: Rect) {
    let left = rect.minX - 0.01
    let top = rect.minY - 0.01
    let right = rect.maxX + 0.01
    let bottom = rect.maxY + 0.01
    var index = uncovered.count
    var misses = 0
    while index > 0, misses < 64 {
      index -= 1
      let (id, reach) = uncovered[index]
      if reach.minX >= left, reach.minY >= top, reach.maxX <= right, reach.maxY <= bottom {
        placements[id]?.mayBeCovered = true
        uncovered.remove(at: index)
      } else {
        misses += 1
      }
    }
  }
}
