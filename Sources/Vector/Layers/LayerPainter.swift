import FlipbookCore
import FlipbookRenderTree

/// Lowers layers to a render tree. The drawing's space is that of the outermost layer.
package struct LayerPainter {
  /// A paint in the drawing's space, and the rectangle that it is laid over.
  package typealias Ink = (paint: Paint, area: Rect)

  /// What a scene changes in a part.
  package struct Change {
    package var fill: Ink?
    package var stroke: Ink?
    package var trim: (from: Double, to: Double)?
    package var foreground: Ink?

    package init() {}
  }

  /// Draws the part that has these names and bounds by calling `content`, or returns `nil` to leave it as it is.
  package typealias Decorator = (
    _ names: [String], _ bounds: Rect, _ content: @escaping (Change) throws -> RenderNode
  ) throws -> RenderNode?

  package var change: Change = Change()
  package var decorator: Decorator?
  /// From the drawing's space to the view's.
  private let toPoints: Affine
  /// From the drawing's space to the pixels of the whole picture, for what must be drawn into pixels first.
  private var toPixels: Affine
  private var pixelSize: Size
  private var toDrawing: Affine = .identity
  private var sequence: DrawingIn?

  package init(toPoints: Affine, toPixels: Affine, pixelSize: Size) {
    (self.toPoints, self.toPixels, self.pixelSize) = (toPoints, toPixels, pixelSize)
  }

  /// Below a `progress` of 1 its shapes are still being drawn, one after another.
  package func paint(_ layer: VectorLayer, progress: Double = 1) throws -> RenderNode {
    var painter = self
    if progress < 1 { painter.sequence = DrawingIn(count: layer.shapeCount, progress: progress) }
    return try painter.node(of: layer)
  }

  private func node(of layer: VectorLayer) throws -> RenderNode {
    switch layer {
    case .group(let layers): return RenderNode(grouping: try layers.map(node))
    case .fill(let path, let paint): return try fill(path, paint)
    case .stroke(let path, let style, let paint, let scales):
      let line = trimmed(path).trimmed(from: 0, to: sequence?.next() ?? 1)
      guard !scales else { return try inked(paint, change.stroke) { .stroke(line, style, $0) } }
      let map = toDrawing.then(toPoints)
      guard let back = map.inverse else { return .empty }
      return try entering(back).inked(paint.transformed(by: map), change.stroke) {
        .stroke(line.transformed(by: map), style, $0)
      }.transformed(by: back)
    case .picture(let bitmap, let rect): return RenderNode.image(bitmap, rect).faded(to: sequence?.next() ?? 1)
    case .transform(let map, let content): return try entering(map).node(of: content).transformed(by: map)
    case .clip(let path, let content): return .clip(path, try node(of: content))
    case .mask(let mask, let isInverse, let content):
      // A clip needs no second picture.
      if !isInverse, let outline = mask.loneOutline { return .clip(outline, .isolated(try node(of: content))) }
      let (stencil, inner) = (try unchanged.node(of: mask), try node(of: content))
      return isInverse ? .isolated(.group([inner, .blend(.destinationOut, stencil)])) : .mask(stencil, content: inner)
    case .effect(let effect, let content): return try apply(effect, to: node(of: content))
    case .part(let names, let bounds, let content):
      guard let decorator, let back = toDrawing.inverse else { return try node(of: content) }
      let changed = try decorator(names, toDrawing.bounds(of: bounds)) { own in
        var inner = self
        (inner.change.fill, inner.change.stroke) = (own.fill ?? change.fill, own.stroke ?? change.stroke)
        (inner.change.trim, inner.change.foreground) = (own.trim ?? change.trim, own.foreground ?? change.foreground)
        return try inner.node(of: content).transformed(by: toDrawing)
      }
      return try changed?.transformed(by: back) ?? node(of: content)
    }
  }

  private func entering(_ map: Affine) -> LayerPainter {
    var inner = self
    inner.toDrawing = map.then(toDrawing)
    return inner
  }

  /// For masks and tiles, which are no shapes of their own.
  private var unchanged: LayerPainter {
    var inner = self
    (inner.sequence, inner.change) = (nil, Change())
    inner.change.foreground = change.foreground
    return inner
  }

  private func trimmed(_ path: Path) -> Path { change.trim.map { path.trimmed(from: $0, to: $1) } ?? path }

  private func fill(_ whole: Path, _ paint: VectorPaint) throws -> RenderNode {
    let path = trimmed(whole)
    let filled = try inked(paint, change.fill) { .fill(path, $0) }
    guard let share = sequence?.next(), share < 1 else { return filled }
    if case .plain(.backdrop) = paint { return filled.faded(to: share) }
    // A thin line goes round the shape, which then fills in.
    var pen = StrokeStyle(width: 1.5 / max(toDrawing.then(toPoints).axisScales.width, 1e-9))
    (pen.cap, pen.join) = (.round, .round)
    let line = try inked(paint, change.fill) { .stroke(path.trimmed(from: 0, to: share / 0.7), pen, $0) }
    return RenderNode(grouping: [filled.faded(to: (2 * share - 1).eased), line.faded(to: (5 - 5 * share).eased)])
  }

  private func inked(_ paint: VectorPaint, _ replacement: Ink?, shape: (Paint) -> RenderNode) throws -> RenderNode {
    func laid(_ ink: Ink) -> RenderNode {
      if case .color = ink.paint { return shape(ink.paint) }
      let cover = RenderNode.fill(Path(ink.area.inset(by: -max(ink.area.width, ink.area.height))), ink.paint)
      return toDrawing.inverse.map { .mask(shape(.color(.white)), content: cover.transformed(by: $0)) } ?? .empty
    }
    if let replacement { return laid(replacement) }
    switch paint {
    case .plain(let paint): return shape(paint)
    case .foreground(let opacity): return laid(change.foreground ?? (.color(.black), .zero)).faded(to: opacity)
    case .gradient(var gradient, let stops):
      guard case .color(let color) = change.foreground?.paint else { return shape(.gradient(gradient)) }
      for index in stops { gradient.stops[index].color = color.opacity(gradient.stops[index].color.alpha) }
      return shape(.gradient(gradient))
    case .pattern(let layer, let tile, let transform):
      let rect = Rect(origin: .zero, size: tile)
      // Design tools fill a shape with a photo by a pattern of one tile, which needs no pixels of its own.
      if case .fill(let path, _) = shape(.color(.white)), let back = transform.inverse,
        rect.inset(by: -1e-4 * min(tile.width, tile.height)).encloses(path.transformed(by: back).exactBounds)
      {
        return .clip(path, try unchanged.node(of: layer.transformed(by: transform)))
      }
      guard let toUnit = Affine(unitTo: rect).then(transform).inverse else { return .empty }
      let scales = Affine(unitTo: rect).then(transform).then(toDrawing).then(toPixels).axisScales
      let grid = PixelWindow(rect, width: scales.width.rounded(), height: scales.height.rounded())
      var inner = unchanged
      (inner.toDrawing, inner.toPixels, inner.pixelSize, inner.decorator) = (.identity, grid.toPixels, grid.size, nil)
      return shape(try LayerShaders.paint(repeating: grid.bitmap(of: inner.node(of: layer)), toUnit: toUnit))
    }
  }

  private func apply(_ effect: VectorEffect, to content: RenderNode) throws -> RenderNode {
    switch effect {
    case .opacity(let opacity): return (content.readsBackdrop ? .isolated(content) : content).faded(to: opacity)
    case .blend(let mode): return .blend(mode, content)
    case .isolation: return .isolated(content)
    case .blur(let sigma): return sigma > 0 ? .blur(sigma: sigma, content) : content
    case .shadow(let shadow): return .shadow(shadow, content)
    case .channels(let matrix, let region): return try LayerShaders.apply(matrix, to: content, over: region)
    case .filter(let filter):
      guard let window = PixelWindow(around: filter.region, under: toDrawing.then(toPixels), near: pixelSize) else {
        return .empty
      }
      return try filter.apply(to: content, in: window, painting: unchanged.node)
    }
  }
}

/// Gives each shape in turn its share of the time. They overlap, so that many shapes make one wave.
private final class DrawingIn {
  private let count: Double
  private let progress: Double
  private var index: Double = 0

  init(count: Int, progress: Double) { (self.count, self.progress) = (Double(count), progress) }

  /// How much of the next shape is drawn.
  func next() -> Double {
    defer { index += 1 }
    let length = max(0.25, min(1, 1.5 / count))
    return ((progress - (1 - length) * index / max(1, count - 1)) / length).eased
  }
}
