import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

// Colours, gradients and patterns.
extension SVGLowering {
  /// `name` is `fill` or `stroke`. What is passed on as a context's paint has no opacity, and is made only if it is read.
  func paint(_ name: String, of own: SVGElement, over bounds: Rect?, _ context: Context, isForContext: Bool = false)
    throws
    -> VectorPaint?
  {
    guard !isForContext || document.mentionsContextPaint, var value = own.style[name] ?? (name == "fill" ? "#000" : nil)
    else { return nil }
    let opacity = isForContext ? 1 : own.style.opacity(name + "-opacity")
    if value.lowercased().hasPrefix("url("), case let words = value.pieces(separatedBy: " ") {
      let index = target(of: words[0].url, from: own.index, named: "linearGradient", "radialGradient", "pattern")
      if let index, let server = try server(index, over: bounds, viewport: context.viewport) {
        return server.faded(to: opacity)
      }
      value = words.count > 1 ? words[1] : "none"
    }
    switch value.lowercased() {
    case "none": return nil
    case "context-fill": return context.paints.flatMap { $0.fill?.transformed(by: $0.toElement) }?.faded(to: opacity)
    case "context-stroke":
      return context.paints.flatMap { $0.stroke?.transformed(by: $0.toElement) }?.faded(to: opacity)
    default: return own.style.color(value).map { .color($0.opacity(opacity)) } ?? .foreground(opacity: opacity)
    }
  }

  /// `nil` if it cannot be used on these bounds.
  private func server(_ index: Int, over bounds: Rect?, viewport: Size) throws -> VectorPaint? {
    try whileDrawing(index) {
      let (own, content) = try template(at: index, viewport: viewport)
      return try own.name == "pattern"
        ? pattern(own, content: content, over: bounds) : gradient(own, content: content, over: bounds)
    }
  }

  private func gradient(_ written: SVGElement, content: SVGElement, over bounds: Rect?) throws -> VectorPaint? {
    var (own, stops, current) = (written, [Gradient.Stop](), Set<Int>())
    for index in content.children where document[index].name == "stop" {
      let stop = try element(at: index, viewport: own.viewport)
      let color = stop.style.color(stop.style["stop-color"] ?? "#000")
      let location = (stop.attributes["offset"]?.quantity?.share() ?? 0).clamped(to: (stops.last?.location ?? 0)...1)
      if color == nil { current.insert(stops.count) }
      stops.append(
        Gradient.Stop(color: (color ?? .black).opacity(stop.style.opacity("stop-opacity")), location: location))
    }
    try spend(stops.count / 16)
    guard let last = stops.last else { return .color(.clear) }
    var map = own.transform(own.style.own["transform"] ?? own.attributes["gradientTransform"]) ?? .identity
    if own.isRelative("gradientUnits", byDefault: true) {
      guard let bounds, !bounds.isEmpty else { return nil }
      (map, own.viewport) = (map.then(Affine(unitTo: bounds)), Size(width: 1, height: 1))
    }
    own.attributes.merge(["x2": "100%", "cx": "50%", "cy": "50%", "r": "50%"]) { given, _ in given }
    var geometry = Gradient.Geometry.linear(start: own.point("x1", "y1"), end: own.point("x2", "y2"))
    if own.name == "radialGradient" {
      guard let radius = own.length("r"), radius > 0 else { return .color(last.color) }
      let center = own.point("cx", "cy")
      let focus = Point(x: own.length("fx") ?? center.x, y: own.length("fy") ?? center.y)
      geometry = .focal(focus: focus, startRadius: max(0, own.length("fr") ?? 0), center: center, endRadius: radius)
    }
    guard map.inverse != nil else { return .color(.clear) }
    var gradient = Gradient(geometry: geometry, stops: stops)
    gradient.spread = own.attributes["spreadMethod"].flatMap(Gradient.Spread.init) ?? .pad
    (gradient.transform, gradient.blendsChannels) = (map, true)
    return current.isEmpty ? .plain(.gradient(gradient)) : .gradient(gradient, foregroundStops: current)
  }

  private func pattern(_ own: SVGElement, content: SVGElement, over bounds: Rect?) throws -> VectorPaint? {
    guard own.length("width") != nil, own.length("height") != nil,
      let tile = own.region(over: bounds, isRelative: own.isRelative("patternUnits", byDefault: true), margin: 0)
    else { return nil }
    let (rect, box) = (Rect(origin: .zero, size: tile.size), bounds ?? .zero)
    let scaling: Affine =
      own.isRelative("patternContentUnits", byDefault: false) ? .scale(x: box.width, y: box.height) : .identity
    let fit = own.viewBox.map { own.fitting($0, into: rect) } ?? scaling
    let layer = try children(of: content, Context(viewport: own.viewport)).layer.transformed(by: fit)
    let map = own.transform(own.style.own["transform"] ?? own.attributes["patternTransform"]) ?? .identity
    return .pattern(layer, tile: tile.size, transform: Affine.translation(tile.origin).then(map))
  }
}

extension VectorPaint {
  fileprivate func faded(to opacity: Double) -> VectorPaint {
    guard opacity < 1 else { return self }
    func faded(_ gradient: Gradient) -> Gradient {
      var own = gradient
      own.stops = own.stops.map { Gradient.Stop(color: $0.color.opacity(opacity), location: $0.location) }
      return own
    }
    return switch self {
    case .plain(.color(let color)): .color(color.opacity(opacity))
    case .plain(.gradient(let gradient)): .plain(.gradient(faded(gradient)))
    case .gradient(let gradient, let current): .gradient(faded(gradient), foregroundStops: current)
    case .plain: self
    case .foreground(let own): .foreground(opacity: own * opacity)
    case .pattern(let layer, let tile, let map): .pattern(layer.faded(to: opacity), tile: tile, transform: map)
    }
  }
}
