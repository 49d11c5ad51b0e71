import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

// What happens to any element once it is drawn: filters, clips, masks, opacity, blending and its transform.
extension SVGLowering {
  func finish(_ own: SVGElement, _ context: Context, content: (Context) throws -> Drawn?) throws -> Drawn? {
    let shift = own.name == "use" ? Affine.translation(own.point("x", "y")) : .identity
    let (text, before) = (own.name == "symbol" ? nil : own.style["transform"], layerCount)
    let inner = context.paints == nil ? context : context.entering(shift.then(own.transform(text) ?? .identity))
    guard var drawn = try content(inner) else { return nil }
    if !context.isClip, !SVGElement.shapeNames.contains(own.name),
      ["filter", "clip-path", "mask"].contains(where: { own.style.own[$0] != nil })
    {
      drawn.layer = drawn.layer.isolated
    }
    if !context.isClip, let list = own.style["filter"] {
      drawn.layer = try filtered(drawn, by: list, of: own, layerCount: layerCount - before)
    }
    drawn.layer = try clipped(drawn.layer, bounds: drawn.bounds, by: own)
    if !context.isClip {
      drawn.layer = try masked(drawn.layer, bounds: drawn.bounds, by: own).faded(to: own.style.opacity("opacity"))
      if own.style["isolation"] == "isolate" { drawn.layer = drawn.layer.isolated }
      if let mode = own.style["mix-blend-mode"].flatMap(BlendMode.init(css:)) {
        drawn.layer = drawn.layer.blended(mode)
      }
      drawn.layer = named(drawn.layer, after: own, bounds: drawn.bounds)
    }
    let map = own.transform(text, bounds: drawn.bounds)
    if map == nil, let text,
      ["calc(", "3d(", "perspective(", "rotatex(", "rotatey("].contains(where: text.lowercased().contains)
    {
      omit(unread: "transform", text, at: own.index)
    }
    for name in ["rotate", "scale", "translate", "mask-image", "offset-path", "backdrop-filter"] {
      if let value = own.style.own[name], value != "none" { omit(unread: name, value, at: own.index) }
    }
    return drawn.transformed(by: shift.then(map ?? .identity))
  }

  func named(_ layer: VectorLayer, after own: SVGElement, bounds: Rect?) -> VectorLayer {
    guard case let names = own.source.partNames, !names.isEmpty else { return layer }
    partNames.formUnion(names)
    return .part(names: names, bounds: bounds ?? .zero, layer)
  }

  func clipped(_ layer: VectorLayer, bounds: Rect?, by own: SVGElement) throws -> VectorLayer {
    guard let value = own.style["clip-path"], value != "none" else { return layer }
    guard let address = value.url else {
      if let path = own.basicShape(value, bounds: bounds ?? .zero) { return .clip(path, layer) }
      omit(unread: "clip-path", value, at: own.index)
      return layer
    }
    guard let index = target(of: address, from: own.index, named: "clipPath") else { return layer }
    return try whileDrawing(index) {
      let clip = try element(at: index, viewport: own.viewport)
      var map = clip.transform(clip.style["transform"]) ?? .identity
      if clip.isRelative("clipPathUnits", byDefault: false) { map = Affine(unitTo: bounds ?? .zero).then(map) }
      let stencil = try children(of: clip, Context(viewport: own.viewport, isClip: true)).layer.transformed(by: map)
      return try clipped(
        layer.masked(by: stencil), bounds: bounds, by: clip)
    } ?? layer
  }

  private func masked(_ layer: VectorLayer, bounds: Rect?, by own: SVGElement) throws -> VectorLayer {
    guard let index = target(of: own.style["mask"]?.url, from: own.index, named: "mask") else { return layer }
    return try whileDrawing(index) {
      let (mask, before) = (try element(at: index, viewport: own.viewport), layerCount)
      guard
        let region = mask.region(over: bounds, isRelative: mask.isRelative("maskUnits", byDefault: true), margin: 0.1)
      else { return .empty }
      let map = mask.isRelative("maskContentUnits", byDefault: false) ? Affine(unitTo: bounds ?? .zero) : .identity
      let content = try children(of: mask, Context(viewport: own.viewport)).layer.transformed(by: map)
      try spend(layerCount - before)
      let stencil = mask.style["mask-type"] == "alpha" ? content : content.luminance
      return .clip(Path(region), layer.masked(by: stencil))
    } ?? layer
  }
}

extension BlendMode {
  init?(css name: String) {
    guard let mode = Self.allCases.first(where: { $0.rawValue.lowercased() == name.filter { $0 != "-" } }) else {
      return nil
    }
    self = mode
  }
}

extension SVGElement {
  /// Of CSS's `circle()`, `ellipse()`, `inset()`, `polygon()` and `path()`.
  fileprivate func basicShape(_ value: String, bounds: Rect) -> Path? {
    let words = value.pieces(separatedBy: " ")
    guard let (name, arguments) = words.first?.calls?.first else { return nil }
    let stroke =
      style["stroke"].map { $0 != "none" } == true && words.last != "fill-box" ? length("stroke-width") ?? 1 : 0
    let box = words.last == "view-box" ? Rect(origin: .zero, size: viewport) : bounds.inset(by: -stroke / 2)
    func lengths(_ text: some StringProtocol, _ wholes: [Double]) -> [Double]? {
      text.quantities?.enumerated().map { length($1, whole: wholes[$0 % wholes.count]) ?? 0 }
    }
    let sides = [box.width, box.height]
    switch name {
    case "circle", "ellipse":
      let parts = (" " + arguments).split(separator: " at ", omittingEmptySubsequences: false)
      guard let place = lengths(parts.count > 1 ? parts[1] : "50% 50%", sides), place.count == 2,
        let given = lengths(parts[0], name == "circle" ? [hypot(box.width, box.height) / 2.squareRoot()] : sides)
      else { return nil }
      let nearest = zip(place, sides).map { min($0, $1 - $0) }
      let radii = !given.isEmpty ? given : name == "circle" ? [min(nearest[0], nearest[1])] : nearest
      let size = Size(width: 2 * radii[0], height: 2 * radii[radii.count - 1])
      return Contour(ellipseIn: Rect(center: box.origin + Point(x: place[0], y: place[1]), size: size)).path
    case "inset":
      guard case let given = arguments.words, (1...4).contains(given.count),
        case let all = given
          + [[given[0], given[0], given[0]], given, [given[min(1, given.count - 1)]], []][given.count - 1],
        let insets = lengths(all.joined(separator: " "), sides.reversed()), insets.count == 4
      else { return nil }
      return Path(
        Rect(
          minX: box.minX + insets[3], minY: box.minY + insets[0], maxX: box.maxX - insets[1], maxY: box.maxY - insets[2]
        ))
    case "polygon":
      guard let numbers = lengths(arguments, sides) else { return nil }
      let points = (0..<numbers.count / 2).map { box.origin + Point(x: numbers[2 * $0], y: numbers[2 * $0 + 1]) }
      return Contour(vertices: points.map { Contour.Vertex(point: $0) }, isClosed: true).path
    case "path": return Path.upToError(svgData: arguments.unquoted).path.transformed(by: .translation(box.origin))
    default: return nil
    }
  }
}
