import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

/// Draws a ring or a pie, with its total inside and its shares listed beside or beneath it.
struct SectorPainter {
  private typealias Words = DecorationPainter.Words

  let frame: ChartFrame
  let track: ChartFrame.Track

  func draw(with decorations: inout DecorationPainter) throws -> RenderNode {
    let (items, ring, labels) = (frame.items(of: track), frame.ring(of: track), frame.last.labels)
    var nodes = items.filter { $0.end.x > $0.start.x }.map { item in
      RenderNode.fill(
        Self.path(of: item, in: ring, gap: item.end.x - item.start.x < 1 - 1e-9 ? 0.006 * ring.width : 0),
        .color(item.color ?? decorations.foreground))
    }
    let values = frame.valueShare(of: track)
    let isShares = track.layer.mark[Mark.value]?.unit.suffix.contains("%") == true
    if !isShares, let hole = items.first?.start.y, hole >= 0.4, values > 0 {
      let finals = track.layer.spelling.value(track.layer.items.reduce(0) { $0 + $1.value })
      let size =
        track.plot.sectorLayout(of: track.layer).ring.width * min(0.17, 1.25 * hole / Double(max(1, finals.count)))
      let text = try labels.text(
        track.layer.spelling.value(items.reduce(0) { $0 + $1.value }), size: size, isBold: true, isNumber: true)
      decorations.words.append(
        Words(
          text: text, rect: Rect(center: ring.center, size: text.size), opacity: values * min(1, 3 * frame.progress)))
    }
    let lists = zip(frame.contents, track.places).compactMap { content, place in
      place.flatMap { content.plot.sectorLayout(of: content.plot.figure.layers[$0]).list.map { ($0, content.weight) } }
    }
    guard let list = Rect(meanOf: lists) else { return RenderNode(grouping: nodes) }
    let named = items.compactMap { item in
      frame.mark(of: item, in: track).series?.name(at: item.source.row).map { (item: item, name: $0) }
    }
    let (size, pitch) = (
      track.plot.sectorLayout(of: track.layer).typeSize, list.height / max(1, named.reduce(0) { $0 + $1.item.presence })
    )
    let percent = try NumberSpelling(
      unit: NumberSpelling.Unit(of: "1%"), format: nil, prefix: nil, suffix: nil, language: labels.language)
    var top = list.minY
    for (place, (item, name)) in named.sorted(by: { $0.item.start.x + $0.item.end.x < $1.item.start.x + $1.item.end.x })
      .prefix(LabelPlacer.mostTries).enumerated()
    {
      let row = Rect(x: list.minX, y: top, width: list.width, height: pitch * item.presence)
      top = row.maxY
      let opacity =
        (2 * item.presence - 1) * (3 * frame.progress - 2 * Double(place) / Double(named.count)).clamped(to: 0...1)
      guard opacity > 0 else { continue }
      nodes.append(
        .dots(
          [(Point(x: row.minX + 0.35 * size, y: row.center.y), 0.35 * size, item.color ?? .clear, opacity)],
          outline: nil))
      let text = try labels.text(name, size: size, width: max(0, (lists.last?.0.width ?? 0) - 4.4 * size))
      decorations.words.append(
        Words(
          text: text, rect: row.aligning(text.size, at: Point(x: 0, y: 0.5)).offset(by: Point(x: 1.2 * size, y: 0)),
          opacity: opacity))
      let share = try labels.text(
        isShares
          ? track.layer.spelling.value(item.value / frame.progress)
          : percent.value((item.end.x - item.start.x) / frame.progress), size: size, isBold: true, isNumber: true)
      decorations.words.append(
        Words(text: share, rect: row.aligning(share.size, at: Point(x: 1, y: 0.5)), opacity: opacity * values))
    }
    return RenderNode(grouping: nodes)
  }

  /// A square in the middle of the sector.
  static func target(of item: ChartFrame.Item, in ring: Rect) -> Rect {
    let side = (item.end.y - item.start.y) * ring.width / 2
    return Rect(
      center: point(
        atTurn: (item.start.x + item.end.x) / 2, radius: (item.start.y + item.end.y) * ring.width / 4, in: ring),
      size: Size(width: side, height: side))
  }

  private static func point(atTurn turn: Double, radius: Double, in ring: Rect) -> Point {
    ring.center + Point(x: sin(2 * .pi * turn), y: -cos(2 * .pi * turn)) * radius
  }

  /// The gap between two sectors is as wide at both of their edges.
  private static func path(of item: ChartFrame.Item, in ring: Rect, gap: Double) -> Path {
    func arc(_ share: Double, isForward: Bool) -> [Path.Segment] {
      let radius = max(share * ring.width / 2, gap)
      let inset = min(gap / 2 / max(2 * .pi * radius, 1e-9), (item.end.x - item.start.x) / (isForward ? 4 : 2))
      let (from, to) =
        isForward ? (item.start.x + inset, item.end.x - inset) : (item.end.x - inset, item.start.x + inset)
      let count = Int(saturating: abs(to - from) * 8).clamped(to: 0...16) + 1
      let (step, first) = ((to - from) / Double(count), point(atTurn: from, radius: radius, in: ring))
      func handle(_ turn: Double) -> Point {
        Point(x: cos(2 * .pi * turn), y: sin(2 * .pi * turn)) * (radius * 4 / 3 * tan(.pi * step / 2))
      }
      return [isForward ? .move(first) : .line(first)]
        + (0..<count).map { from + step * Double($0) }.map { turn in
          let end = point(atTurn: turn + step, radius: radius, in: ring)
          return .cubic(point(atTurn: turn, radius: radius, in: ring) + handle(turn), end - handle(turn + step), end)
        }
    }
    return Path(arc(item.end.y, isForward: true) + arc(item.start.y, isForward: false) + [.close])
  }
}

extension ChartFrame {
  func ring(of track: Track) -> Rect {
    Rect(
      meanOf: zip(contents, track.places).map { content, place in
        (
          place.map { content.plot.sectorLayout(of: content.plot.figure.layers[$0]).ring }
            ?? track.plot.sectorLayout(of: track.layer).ring, content.pull
        )
      }) ?? area
  }
}

extension Plot {
  /// The list goes wherever it leaves the larger ring.
  fileprivate func sectorLayout(of layer: Figure.Layer) -> (ring: Rect, list: Rect?, typeSize: Double) {
    func square(_ side: Double) -> Size { Size(width: max(0, side), height: max(0, side)) }
    guard let series = layer.mark.series, hasLegend,
      case let count = layer.items.count(where: { !series[Int($0.row)].isNaN }), count > 0
    else {
      return (Rect(center: area.center, size: square(min(area.width, area.height))), nil, em)
    }
    let options = Axis.allCases.map { axis in
      let size = min(em, (axis == .horizontal ? 1 : 0.5) * area.height / (1.75 * Double(count)))
      let widest = series.names.prefix(200).map { (try? labels.text($0, size: size).size.width) ?? 0 }.max() ?? 0
      let list = Size(
        width: min(widest + 4.5 * size, (axis == .horizontal ? 0.6 : 1) * area.width),
        height: 1.75 * size * Double(count))
      let side = min(area.size[axis.cross], area.size[axis] - list[axis] - 1.8 * size)
      let whole = Rect(
        center: area.center, size: Size(axis, main: side + 1.8 * size + list[axis], cross: area.size[axis.cross]))
      return (
        ring: whole.aligning(square(side), at: Point(axis, main: 0, cross: 0.5)),
        list: Rect?(whole.aligning(list, at: Point(axis, main: 1, cross: 0.5))), typeSize: size
      )
    }
    return options[1].ring.width > options[0].ring.width ? options[1] : options[0]
  }
}
