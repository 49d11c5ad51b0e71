import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

// Fills, strokes and markers.
extension SVGLowering {
  func shape(_ own: SVGElement, _ context: Context) throws -> Drawn? {
    guard let (path, ends) = own.outline, !path.segments.isEmpty else { return nil }
    try spend(path.segments.count / 16)
    let bounds = path.exactBounds
    let hasMarkers = !context.isClip && ["path", "line", "polyline", "polygon"].contains(own.name)
    let markers = hasMarkers ? try markers(of: own, on: path, commandEnds: ends, bounds: bounds, context) : []
    return Drawn(layer: try painted(path, as: own, bounds: bounds, markers: markers, context), bounds: bounds)
  }

  func painted(_ outline: Path, as own: SVGElement, bounds: Rect, markers: [VectorLayer] = [], _ context: Context)
    throws
    -> VectorLayer
  {
    guard own.style.isVisible else { return .empty }
    var path = outline
    let rule = own.style[context.isClip ? "clip-rule" : "fill-rule"]
    path.fillRule = rule == "evenodd" && SVGElement.shapeNames.contains(own.name) ? .evenOdd : .nonZero
    guard !context.isClip else { return .fill(path, .color(.white)) }
    let order = ((own.style["paint-order"]?.words ?? []) + ["fill", "stroke", "markers"]).withoutRepeats
    return VectorLayer(
      grouping: try order.flatMap { step -> [VectorLayer] in
        switch step {
        case "fill":
          return try own.name == "line"
            ? [] : paint(step, of: own, over: bounds, context).map { [.fill(path, $0)] } ?? []
        case "stroke":
          guard let ink = try paint(step, of: own, over: bounds, context), let line = own.strokeStyle(along: path)
          else { return [] }
          return [.stroke(path, line, ink, scales: own.style["vector-effect"] != "non-scaling-stroke")]
        default: return step == "markers" ? markers : []
        }
      })
  }

  private func markers(of own: SVGElement, on path: Path, commandEnds: [Int], bounds: Rect, _ context: Context) throws
    -> [VectorLayer]
  {
    let targets = ["start", "mid", "end"].map {
      target(of: own.style["marker-" + $0]?.url, from: own.index, named: "marker")
    }
    guard targets.contains(where: { $0 != nil }) else { return [] }
    let vertices = path.vertices(at: commandEnds)
    var inner = Context(viewport: context.viewport)
    inner.paints = (
      try paint("fill", of: own, over: bounds, context, isForContext: true),
      try paint("stroke", of: own, over: bounds, context, isForContext: true), .identity
    )
    return try vertices.enumerated().flatMap { place, vertex in
      let kinds = (place == 0 ? [0] : []) + (place == vertices.count - 1 ? [2] : place > 0 ? [1] : [])
      return try kinds.compactMap { kind in
        try targets[kind].flatMap { index in
          try whileDrawing(index) { try marker(index, of: own, at: vertex, isStart: kind == 0, inner) }
        }
      }
    }
  }

  private func marker(
    _ index: Int, of shape: SVGElement, at vertex: (point: Point, degrees: Double), isStart: Bool, _ context: Context
  )
    throws -> VectorLayer?
  {
    let own = try element(at: index, viewport: context.viewport)
    let rect = Rect(x: 0, y: 0, width: own.length("markerWidth") ?? 3, height: own.length("markerHeight") ?? 3)
    guard !rect.isEmpty else { return nil }
    let orientation = own.attributes["orient"] ?? ""
    let turn = orientation == "auto-start-reverse" && isStart ? 180.0 : 0
    let degrees = orientation.hasPrefix("auto") ? vertex.degrees + turn : orientation.quantity?.degrees ?? 0
    let scale = own.attributes["markerUnits"] == "userSpaceOnUse" ? 1 : shape.length("stroke-width") ?? 1
    let fit = own.viewBox.map { own.fitting($0, into: rect) } ?? .identity
    let map = Affine.translation(-fit.apply(to: own.point("refX", "refY"))).then(.scale(x: scale, y: scale))
      .then(.rotation(degrees: degrees)).then(.translation(vertex.point))
    var inner = context.entering(fit.then(map))
    inner.viewport = own.viewBox?.size ?? context.viewport
    let content = try children(of: own, inner).layer.transformed(by: fit)
    return (own.style.showsOverflow ? content : .clip(Path(rect), content)).faded(to: own.style.opacity("opacity"))
      .transformed(by: map)
  }
}

extension Path {
  /// The ends of those segments, each with the direction halfway between the ways in and out.
  fileprivate func vertices(at ends: [Int]) -> [(point: Point, degrees: Double)] {
    var all: [(point: Point, arriving: Double?, leaving: Double?)] = []
    var start = 0
    for (index, segment) in segments.enumerated() {
      let points: [Point] =
        switch segment {
        case .move(let end), .line(let end): [end]
        case .quadratic(let control, let end): [control, end]
        case .cubic(let first, let second, let end): [first, second, end]
        case .close: [all[start].point]
        }
      let end = points[points.count - 1]
      guard segment != .move(end), let from = all.last?.point else {
        start = index
        all.append((end, nil, nil))
        continue
      }
      all[index - 1].leaving = points.first { $0 != from }.map { ($0 - from).degrees }
      all.append((end, ([from] + points).last { $0 != end }.map { (end - $0).degrees } ?? all[index - 1].arriving, nil))
      if segment == .close { (all[index].leaving, all[start].arriving) = (all[start].leaving, all[index].arriving) }
    }
    return ends.map { all[$0] }.map { point, arriving, leaving in
      guard let arriving, let leaving else { return (point, arriving ?? leaving ?? 0) }
      return (point, arriving + (leaving - arriving).remainder(dividingBy: 360) / 2)
    }
  }
}
