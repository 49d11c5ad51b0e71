import FlipbookCore
import FlipbookLayout

/// A figure at one size: its scales, and all that stands still around its marks. Points count from the view's top left.
final class Plot: Sendable {
  enum LegendPlace: String, CaseIterable, Sendable {
    case automatic, ends, top, none
  }

  let figure: Figure
  let labels: LabelMaker
  let size: Size
  let em: Double
  /// The view, less its margin.
  let bounds: Rect
  /// Where the marks go.
  let area: Rect
  let x: Scale
  let y: Scale
  let decorations: [Decoration]
  /// For each layer, without the points that would not show.
  let curves: [[Figure.Layer.Curve]]
  /// For each layer, whether its numbers are written beside it.
  let showsValues: [Bool]
  let namesEnds: Bool
  let hasLegend: Bool

  subscript(axis: Axis) -> Scale { axis == .horizontal ? x : y }

  /// A chart that fills the canvas keeps clear of its edges.
  static func bounds(in size: Size, em: Double, labels: LabelMaker) -> Rect {
    let margin = Point(
      x: size.width >= labels.canvasSize.width - 0.5 ? 1.5 * em : 0,
      y: size.height >= labels.canvasSize.height - 0.5 ? 1.5 * em : 0)
    return Rect(
      origin: margin, size: Size(width: max(0, size.width - 2 * margin.x), height: max(0, size.height - 2 * margin.y)))
  }

  init(_ figure: Figure, size: Size, legend: LegendPlace, labels: LabelMaker) throws {
    (self.figure, self.size, self.labels) = (figure, size, labels)
    em = labels.em(in: size)
    hasLegend = legend != .none
    bounds = Self.bounds(in: size, em: em, labels: labels)
    var layout = PlotLayout(figure: figure, labels: labels, em: em, room: bounds)
    try layout.addHeader(legend)
    (x, y) = try layout.addAxes()
    (area, decorations, showsValues, namesEnds) = (
      layout.room, layout.decorations, layout.showsValues, layout.namesEnds
    )
    curves = figure.layers.map { [x, y] layer in
      layer.curves.map {
        layer.mark[Mark.sorted] == false
          ? $0 : $0.thinned(along: layer.valueAxis, on: layer.valueAxis == .vertical ? x : y, sliver: labels.pixel / 2)
      }
    }
  }

  /// How much smaller dots are where there are so many.
  static func crowding(of count: Int) -> Double { min(1, pow(60 / Double(max(1, count)), 0.22)) }

  /// The largest of a layer's dots.
  static func radius(of layer: Figure.Layer, em: Double) -> Double {
    let crowding = crowding(of: layer.items.count)
    guard let size = layer.mark[Mark.size] else {
      return layer.mark.kind == .point ? 0.3 * em * crowding : layer.mark.kind.isCurve ? 0.25 * em : 0
    }
    return size.isPerRow ? 1.7 * em * crowding : size[0].isNaN ? 0 : min(size[0], 1e4) / 2
  }
}

/// Takes room from the edges of a chart for its legend, titles and axes, which leaves the area of its marks.
private struct PlotLayout {
  let figure: Figure
  let labels: LabelMaker
  let em: Double
  var room: Rect
  var decorations: [Decoration] = []
  var showsValues: [Bool] = []
  var namesEnds: Bool = false

  private var curves: [(layer: Figure.Layer, curve: Figure.Layer.Curve)] {
    figure.layers.flatMap { layer in layer.curves.map { (layer, $0) } }
  }

  mutating func addHeader(_ place: Plot.LegendPlace) throws {
    if let title = figure.race?.title, place != .none {
      let text = try labels.text(title, size: 2 * em, isBold: true, isNumber: true)
      decorations.append(
        labels.decoration("date", text, at: room.point(at: Point(x: 1, y: 0)), anchor: Point(x: 1, y: 0.1)))
      cut(top: 2.4 * em)
    }
    let ends = curves.filter { $0.layer.valueAxis == .vertical && !$0.curve.name.isEmpty }.map(\.curve.name)
    if place == .ends || place == .automatic, !ends.isEmpty, Double(ends.count) * 1.15 * em <= room.height - 3 * em {
      namesEnds = try place == .ends || widest(ends, isBold: true) <= 0.22 * room.width
    }
    let named = Set(namesEnds ? ends : [])
    if place != .none {
      add(try Legend(figure.legend.filter { !named.contains($0.name) }, in: room, em: em, labels: labels))
    }
    if place != .none, let ramp = figure.ramp {
      add(try Legend(ramp.colors, spelling: ramp.spelling, in: room, em: em, labels: labels))
    }
    for axis in Axis.allCases where figure[axis].isShown {
      guard let title = figure[axis].options[AxisOptions.title], !title.isEmpty else { continue }
      let text = try labels.text(title, size: 0.85 * em, width: room.width)
      let corner = axis == .vertical ? Point.zero : Point(x: 1, y: 1)
      decorations.append(
        labels.decoration(
          "title" + axis.rawValue, text, at: room.point(at: corner), anchor: corner, opacity: LabelMaker.quiet))
      cut(top: axis == .vertical ? 1.5 * em : 0, bottom: axis == .vertical ? 0 : 1.4 * em)
    }
  }

  mutating func addAxes() throws -> (x: Scale, y: Scale) {
    guard figure.hasAxes else {
      showsValues = figure.layers.map { $0.mark[Mark.values] ?? true }
      return (Scale(figure.x, steps: 1), Scale(figure.y, steps: 1))
    }
    let whole = room
    var y = try layout(.vertical, length: whole.height - 2.5 * em, in: whole)
    var x = try layout(.horizontal, length: whole.width - y.depth, in: whole)
    showsValues = try figure.layers.map { try wantsValues($0, x: x.scale, y: y.scale) }
    let (ends, inner) = (try roomForEnds(), try innerMargins())
    x = try layout(.horizontal, length: whole.width - y.depth - ends - inner.left - inner.right, in: whole)
    y = try layout(.vertical, length: whole.height - x.depth - inner.top - inner.bottom - 0.6 * em, in: whole)
    let edge = figure.y.kind == .category ? 0 : 0.6 * em
    cut(
      top: max(0, edge - inner.top), bottom: max(x.depth, y.depth > 0 ? edge : 0),
      left: max(y.depth, x.overhang.start - inner.left), right: max(ends, x.overhang.end - inner.right))
    (x.scale.start, x.scale.end) = (room.minX + inner.left, max(room.minX + inner.left, room.maxX - inner.right))
    let (top, bottom) = (room.minY + inner.top, max(room.minY + inner.top, room.maxY - inner.bottom))
    (y.scale.start, y.scale.end) = figure.y.kind == .category ? (top, bottom) : (bottom, top)
    for (axis, own) in [(Axis.horizontal, x), (.vertical, y)] {
      let hasGrid =
        figure[axis].kind != .category
        && figure.layers.contains { layer in
          layer.mark.kind == .point
            ? !figure[axis].isTight
            : layer.mark.kind == .function
              || (layer.valueAxis == axis && ![.rule, .text, .rectangle].contains(layer.mark.kind))
        }
      decorations += own.decorations(around: room, hasGrid: hasGrid, marksZero: hasGrid)
    }
    return (x.scale, y.scale)
  }

  private func layout(_ axis: Axis, length: Double, in whole: Rect) throws -> AxisLayout {
    try AxisLayout(
      figure[axis], on: axis, length: max(1, length), room: 0.32 * whole.size[axis.cross],
      names: figure.race?.names ?? [], em: em, labels: labels)
  }

  private func wantsValues(_ layer: Figure.Layer, x: Scale, y: Scale) throws -> Bool {
    let count = layer.items.count { !$0.isBeyond }
    guard count <= LabelPlacer.mostTries else { return false }
    if let given = layer.mark[Mark.values] { return given }
    switch layer.mark.kind {
    case .line, .area:
      return layer.valueAxis == .vertical && layer.mark.yEnd == nil && figure.y.kind == .number
        && (namesEnds ? Double(curves.count) * 3.2 * em <= room.height : curves.count <= 4)
    case .bar, .rectangle:
      guard let item = layer.items.first, count <= (layer.mark.kind == .bar ? 40 : 150), !layer.isStacked
      else { return false }
      let cell = Size(
        width: abs(x.position(of: item.end.x) - x.position(of: item.start.x)),
        height: abs(y.position(of: item.end.y) - y.position(of: item.start.y)))
      let isSideways = layer.mark.kind == .bar && layer.valueAxis == .horizontal
      return try isSideways
        ? cell.height >= 0.7 * em
        : 0.75 * widestValue(of: layer) <= cell.width && (layer.mark.kind == .bar || cell.height >= 1.2 * em)
    default: return false
    }
  }

  private func widest(_ texts: [String], isBold: Bool, isNumber: Bool = false) throws -> Double {
    try texts.map { try labels.text($0, size: 0.88 * em, isBold: isBold, isNumber: isNumber).size.width }.max() ?? 0
  }

  private func widestValue(of layer: Figure.Layer) throws -> Double {
    let values =
      figure.race.map { [$0.greatest, min(abs($0.greatest), 9_999_999)] }
      ?? (layer.mark.kind.isCurve ? [figure.y.low, figure.y.high] : layer.items.filter { !$0.isBeyond }.map(\.value))
    let texts = values.filter(\.isFinite).map(layer.spelling.value)
    return try widest(Array(texts.sorted { $0.count > $1.count }.prefix(2)), isBold: true, isNumber: true)
  }

  private func roomForEnds() throws -> Double {
    let values = try zip(figure.layers, showsValues).filter { $0.mark.kind.isCurve && $1 }.map {
      try widestValue(of: $0.0)
    }
    let widest = max(
      values.max() ?? 0, namesEnds ? min(0.4 * room.width, try widest(curves.map(\.curve.name), isBold: true)) : 0)
    return widest > 0 ? widest + 0.7 * em : curves.isEmpty ? 0 : 0.3 * em
  }

  /// Between the ends of the scales and the edges of the area, for what reaches beyond its own value.
  private func innerMargins() throws -> (top: Double, bottom: Double, left: Double, right: Double) {
    var margins = (top: 0.0, bottom: 0.0, left: 0.0, right: 0.0)
    for (layer, showsValues) in zip(figure.layers, showsValues) {
      if layer.mark.kind == .point, case let radius = Plot.radius(of: layer, em: em), radius > 0.4 * em {
        margins = (
          max(margins.top, radius), max(margins.bottom, radius), max(margins.left, radius), max(margins.right, radius)
        )
      }
      guard layer.mark.kind == .bar, showsValues, !layer.isStacked else { continue }
      let hasLoss = figure[layer.valueAxis].low < 0
      if layer.valueAxis == .vertical {
        (margins.top, margins.bottom) = (max(margins.top, 1.4 * em), max(margins.bottom, hasLoss ? 1.4 * em : 0))
      } else {
        let width = try widestValue(of: layer) + 0.5 * em
        (margins.right, margins.left) = (max(margins.right, width), max(margins.left, hasLoss ? width : 0))
      }
    }
    return margins
  }

  private mutating func add(_ legend: Legend) {
    decorations += legend.decorations
    if legend.height > 0 { cut(top: legend.height + 0.5 * em) }
  }

  private mutating func cut(top: Double = 0, bottom: Double = 0, left: Double = 0, right: Double = 0) {
    room = Rect(
      x: room.minX + left, y: room.minY + top, width: max(0, room.width - left - right),
      height: max(0, room.height - top - bottom))
  }
}
