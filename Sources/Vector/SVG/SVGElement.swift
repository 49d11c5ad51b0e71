import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// An element with its style, and the viewport that its percentages are of.
struct SVGElement {
  static let shapeNames: Set<String> = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"]
  private static let across: Set<String> = ["x", "cx", "fx", "x1", "x2", "rx", "dx", "width", "refX", "markerWidth"]
  private static let down: Set<String> = ["y", "cy", "fy", "y1", "y2", "ry", "dy", "height", "refY", "markerHeight"]

  let index: Int
  let source: MarkupDocument.Element
  var attributes: [String: String]
  let style: ComputedStyle
  var viewport: Size

  init(_ index: Int, _ source: MarkupDocument.Element, style: ComputedStyle, viewport: Size) {
    (self.index, self.source, attributes, self.style, self.viewport) = (
      index, source, source.attributes, style, viewport
    )
  }

  var name: String { source.name }
  var children: [Int] { source.children }
  var isShown: Bool { style["display"] != "none" && source.meetsConditions }

  /// Geometry may be given in CSS too.
  subscript(name: String) -> String? { style[name] ?? attributes[name] }

  func length(_ quantity: Quantity, whole: Double) -> Double? {
    style.length(quantity, whole: whole, viewport: viewport)
  }

  func lengths(_ name: String) -> [Double] {
    guard let quantities = self[name]?.quantities else { return [] }
    let whole =
      Self.across.contains(name)
      ? viewport.width
      : Self.down.contains(name) ? viewport.height : hypot(viewport.width, viewport.height) / 2.squareRoot()
    return quantities.compactMap { length($0, whole: whole) }
  }

  func length(_ name: String) -> Double? { lengths(name).first }
  func point(_ x: String, _ y: String) -> Point { Point(x: length(x) ?? 0, y: length(y) ?? 0) }
  func number(_ name: String) -> Double? { attributes[name]?.numbers?.first }

  /// Whether its lengths are shares of the bounds of what it is used on.
  func isRelative(_ units: String, byDefault: Bool) -> Bool {
    attributes[units] == "objectBoundingBox" || (byDefault && attributes[units] != "userSpaceOnUse")
  }

  /// Its `x`, `y`, `width` and `height`, where those that it lacks reach `margin` beyond the whole.
  func region(over bounds: Rect?, isRelative: Bool, margin: Double) -> Rect? {
    var own = self
    if isRelative { own.viewport = Size(width: 1, height: 1) }
    let whole = own.viewport
    let rect = Rect(
      x: own.length("x") ?? -margin * whole.width, y: own.length("y") ?? -margin * whole.height,
      width: own.length("width") ?? (1 + 2 * margin) * whole.width,
      height: own.length("height") ?? (1 + 2 * margin) * whole.height)
    guard !rect.isEmpty else { return nil }
    return isRelative ? bounds.flatMap { $0.isEmpty ? nil : Affine(unitTo: $0).bounds(of: rect) } : rect
  }

  var viewBox: Rect? {
    guard let numbers = attributes["viewBox"]?.numbers, numbers.count == 4, numbers[2] > 0, numbers[3] > 0 else {
      return nil
    }
    return Rect(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }

  /// By its `preserveAspectRatio`.
  func fitting(_ box: Rect, into rect: Rect) -> Affine {
    let rule = attributes["preserveAspectRatio"] ?? ""
    let scales = [rect.width / box.width, rect.height / box.height]
    let scale = rule.contains("slice") ? max(scales[0], scales[1]) : min(scales[0], scales[1])
    func share(_ axis: String) -> Double { rule.contains(axis + "Min") ? 0 : rule.contains(axis + "Max") ? 1 : 0.5 }
    let target =
      rule.contains("none")
      ? rect
      : rect.aligning(
        Size(width: box.width * scale, height: box.height * scale), at: Point(x: share("x"), y: share("Y")))
    return Affine.translation(-box.origin).then(.scale(x: target.width / box.width, y: target.height / box.height))
      .then(.translation(target.origin))
  }

  /// In the syntax of attributes or of CSS, about its `transform-origin`. `nil` if it cannot be read.
  func transform(_ text: String?, bounds: Rect? = nil) -> Affine? {
    guard let text, text != "none" else { return .identity }
    let isOwnBox = style["transform-box"].map { $0 != "view-box" } ?? false
    let box = isOwnBox ? bounds ?? .zero : Rect(origin: .zero, size: viewport)
    guard let calls = text.calls else { return nil }
    var whole = Affine.identity
    for (name, arguments) in calls {
      guard let values = arguments.quantities, let step = step(name, values, in: box.size) else { return nil }
      whole = step.then(whole)
    }
    return whole.about(box.origin + origin(in: box.size))
  }

  private func step(_ name: String, _ values: [Quantity], in size: Size) -> Affine? {
    func number(_ index: Int) -> Double { values[index].share() ?? 0 }
    func angle(_ index: Int) -> Double { index < values.count ? values[index].degrees ?? 0 : 0 }
    func offset(_ index: Int, _ whole: Double) -> Double {
      index < values.count ? length(values[index], whole: whole) ?? 0 : 0
    }
    return switch (name, values.count) {
    case ("matrix", 6): Affine(a: number(0), b: number(1), c: number(2), d: number(3), tx: number(4), ty: number(5))
    case ("translate", 1...2), ("translatex", 1), ("translate3d", 3):
      .translation(Point(x: offset(0, size.width), y: offset(1, size.height)))
    case ("translatey", 1): .translation(Point(x: 0, y: offset(0, size.height)))
    case ("translatez", 1): .identity
    case ("scale", 1...2), ("scale3d", 3): .scale(x: number(0), y: number(min(1, values.count - 1)))
    case ("scalex", 1): .scale(x: number(0), y: 1)
    case ("scaley", 1): .scale(x: 1, y: number(0))
    case ("rotate", 1), ("rotate", 3), ("rotatez", 1):
      Affine.rotation(degrees: angle(0)).about(Point(x: offset(1, 0), y: offset(2, 0)))
    case ("skewx", 1), ("skew", 1...2): .skew(xDegrees: angle(0), yDegrees: angle(1))
    case ("skewy", 1): .skew(xDegrees: 0, yDegrees: angle(0))
    default: nil
    }
  }

  private func origin(in size: Size) -> Point {
    guard var words = style["transform-origin"]?.words else { return .zero }
    words = Array((words + ["center", "center"]).prefix(2))
    if ["top", "bottom"].contains(words[0]) || ["left", "right"].contains(words[1]) { words.reverse() }
    let named = ["left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"]
    let places = zip(words, [size.width, size.height]).map { word, whole in
      (named[word] ?? word).quantity.flatMap { length($0, whole: whole) } ?? 0
    }
    return Point(x: places[0], y: places[1])
  }

  /// Of a shape.
  var outline: (path: Path, commandEnds: [Int])? {
    func whole(_ path: Path) -> (Path, [Int]) { (path, Array(path.segments.indices)) }
    var radii = [length("rx"), length("ry")].map { $0.flatMap { $0 >= 0 ? $0 : nil } }
    if name == "circle" { radii = [length("r"), nil] }
    let corner = Size(width: radii[0] ?? radii[1] ?? 0, height: radii[1] ?? radii[0] ?? 0)
    switch name {
    case "rect":
      let rect = Rect(origin: point("x", "y"), size: Size(width: length("width") ?? 0, height: length("height") ?? 0))
      guard !rect.isEmpty else { return nil }
      return whole(
        corner.width > 0 && corner.height > 0 ? Contour(rect, cornerRadii: corner).starting(at: 6).path : Path(rect))
    case "circle", "ellipse":
      let rect = Rect(center: point("cx", "cy"), size: Size(width: 2 * corner.width, height: 2 * corner.height))
      return rect.isEmpty ? nil : whole(Contour(ellipseIn: rect).starting(at: 1).path)
    case "line": return whole(Path([.move(point("x1", "y1")), .line(point("x2", "y2"))]))
    case "polyline", "polygon":
      let numbers = (attributes["points"] ?? "").leadingQuantities.found.map(\.value)
      let points = (0..<numbers.count / 2).map { Point(x: numbers[2 * $0], y: numbers[2 * $0 + 1]) }
      guard points.count > 1 else { return nil }
      return whole(
        Path([.move(points[0])] + points.dropFirst().map(Path.Segment.line) + (name == "polygon" ? [.close] : [])))
    case "path": return Path.upToError(svgData: style["d"]?.calls?.first?.arguments.unquoted ?? attributes["d"] ?? "")
    default: return nil
    }
  }

  /// `nil` for a stroke without width.
  func strokeStyle(along path: Path) -> StrokeStyle? {
    var line = StrokeStyle(width: length("stroke-width").flatMap { $0 < 0 ? nil : $0 } ?? 1)
    line.cap = style["stroke-linecap"].flatMap(StrokeStyle.Cap.init) ?? .butt
    line.join = style["stroke-linejoin"].flatMap(StrokeStyle.Join.init) ?? .miter
    line.miterLimit = style["stroke-miterlimit"]?.numbers?.first.flatMap { $0 < 1 ? nil : $0 } ?? 4
    if case let dash = lengths("stroke-dasharray"), dash.allSatisfy({ $0 >= 0 }), dash.contains(where: { $0 > 0 }) {
      let scale = number("pathLength").flatMap { $0 > 0 ? path.length / $0 : nil } ?? 1
      (line.dash, line.dashPhase) = (dash.map { $0 * scale }, (length("stroke-dashoffset") ?? 0) * scale)
    }
    return line.width > 0 ? line : nil
  }
}

extension MarkupDocument.Element {
  var href: String? { attributes["href"] ?? attributes["xlink:href"] }

  /// For a reader of English, with no extension but HTML.
  var meetsConditions: Bool {
    attributes["requiredExtensions"].map { $0 == "http://www.w3.org/1999/xhtml" } != false
      && attributes["systemLanguage"]?.words.contains { $0 == "en" || $0.hasPrefix("en-") } != false
  }
}
