import FlipbookCore
import FlipbookLayout

/// A chart at one moment: the mean of the plots that it is changing between.
///
/// Values and domains are mixed, and then one is drawn by the other, so a bar is always as long as its number says.
/// Categories have no mean, so their places are mixed instead.
struct ChartFrame {
  struct Content {
    let plot: Plot
    let weight: Double
    let pull: Double
    /// How far it has been drawn in.
    let progress: Double
  }

  /// One mark, with its place among the layers of each plot that has it.
  struct Track {
    let places: [Int?]
    /// The last plot that has it, and its layer there.
    let plot: Plot
    let place: Int

    var layer: Figure.Layer { plot.figure.layers[place] }
  }

  struct Item {
    var start: Point = .zero
    var end: Point = .zero
    var radius: Double = 0
    var value: Double = 0
    var presence: Double = 0
    /// `nil` is the foreground.
    var color: Color?
    /// In the last content that has it.
    var source: (content: Int, row: Int) = (0, 0)

    var rect: Rect {
      Rect(minX: min(start.x, end.x), minY: min(start.y, end.y), maxX: max(start.x, end.x), maxY: max(start.y, end.y))
    }
  }

  let contents: [Content]
  let area: Rect
  let bounds: Rect
  let em: Double
  let progress: Double
  let x: Scale
  let y: Scale

  subscript(axis: Axis) -> Scale { axis == .horizontal ? x : y }

  var last: Plot { contents[contents.count - 1].plot }

  /// `nil` if their axes measure different things.
  init?(_ contents: [Content]) {
    guard let last = contents.last?.plot,
      contents.allSatisfy({ $0.plot.figure.x.kind == last.figure.x.kind && $0.plot.figure.y.kind == last.figure.y.kind }
      )
    else { return nil }
    self.contents = contents
    area = Rect(meanOf: contents.map { ($0.plot.area, $0.pull) }) ?? last.area
    bounds = Rect(meanOf: contents.map { ($0.plot.bounds, $0.pull) }) ?? last.bounds
    em = contents.allSatisfy { $0.plot.em == last.em } ? last.em : contents.reduce(0) { $0 + $1.plot.em * $1.weight }
    progress = contents[contents.count - 1].progress
    // A domain that overshot could turn inside out.
    (x, y) = (
      Scale(meanOf: contents.map { ($0.plot.x, $0.weight) }), Scale(meanOf: contents.map { ($0.plot.y, $0.weight) })
    )
  }

  var tracks: [Track] {
    let keys = contents.reversed().flatMap { $0.plot.figure.layers.map(\.key) }.withoutRepeats
    return keys.compactMap { key in
      let places = contents.map { $0.plot.figure.layers.firstIndex { $0.key == key } }
      return zip(contents, places).reversed().lazy.compactMap { content, place in
        place.map { Track(places: places, plot: content.plot, place: $0) }
      }.first
    }
  }

  func mark(of item: Item, in track: Track) -> Mark {
    contents[item.source.content].plot.figure.layers[track.places[item.source.content] ?? 0].mark
  }

  /// How much of the track's numbers shows.
  func valueShare(of track: Track) -> Double {
    zip(contents, track.places).reduce(0) { sum, own in
      sum + (own.1.map { own.0.plot.showsValues[$0] } == true ? own.0.weight : 0)
    }
  }

  func items(of track: Track) -> [Item] {
    let layers = zip(contents, track.places).map { content, place in place.map { content.plot.figure.layers[$0] } }
    let (pairs, count) = Self.pair(layers)
    var items = [Item](repeating: Item(), count: count)
    var owners = [Int](repeating: 0, count: count)
    for (content, places) in pairs.enumerated() {
      for place in 0..<count where places[place] >= 0 { owners[place] = content }
    }
    let (kind, axis) = (track.layer.mark.kind, track.layer.valueAxis)
    let (lists, palettes) = (layers.map { $0?.items ?? [] }, layers.map { $0?.colors ?? [] })
    let radii = zip(contents, layers).map { content, layer in
      layer.map { Plot.radius(of: $0, em: content.plot.em) } ?? 0
    }
    let isNamed = (
      x: kind != .sector && last.figure.x.kind == .category, y: kind != .sector && last.figure.y.kind == .category
    )
    for (content, places) in pairs.enumerated() {
      let (plot, weight, pull) = (contents[content].plot, contents[content].weight, contents[content].pull)
      let (x, y, own, colors) = (plot.x, plot.y, lists[content], palettes[content])
      let isRanked = kind == .bar && plot.figure[axis.cross].room != nil
      func add(_ point: Point, to sum: inout Point) {
        sum.x = point.x.isFinite ? sum.x + point.x * pull : point.x
        sum.y = point.y.isFinite ? sum.y + point.y * pull : point.y
      }
      var turn = 0.0
      for place in 0..<count {
        var item = items[place]
        let isThere = places[place] >= 0
        let source = isThere ? own[Int(places[place])] : lists[owners[place]][Int(pairs[owners[place]][place])]
        var (start, end) = (source.start, source.end)
        if isThere {
          item.radius += radii[content] * (source.size.isNaN ? 1 : Double(source.size)) * pull
          item.value += source.value * weight
          item.presence += source.isBeyond ? 0 : weight
          let color = source.color < 0 ? nil : colors[Int(source.color)]
          if let before = item.color, let color, before != color, item.presence > 0 {
            item.color = before.mixed(with: color, by: min(1, weight / item.presence))
          } else {
            item.color = color
          }
          item.source = (content, Int(source.row))
          turn = source.end.x
        } else {
          if kind == .bar, !isRanked { end = Point(axis, main: start[axis], cross: end[axis.cross]) }
          if kind == .sector { (start.x, end.x) = (turn, turn) }
          item.value += source.value * (isRanked || kind == .rectangle ? weight : 0)
        }
        if isNamed.x {
          (start.x, end.x) = x.positions(from: start.x, to: end.x, on: isThere ? x : contents[owners[place]].plot.x)
        }
        if isNamed.y {
          (start.y, end.y) = y.positions(from: start.y, to: end.y, on: isThere ? y : contents[owners[place]].plot.y)
        }
        add(start, to: &item.start)
        add(end, to: &item.end)
        items[place] = item
      }
    }
    func shown(_ point: Point) -> Point {
      Point(x: isNamed.x ? point.x : x.position(of: point.x), y: isNamed.y ? point.y : y.position(of: point.y))
    }
    for place in 0..<(kind == .sector ? 0 : count) {
      items[place].start = shown(items[place].start)
      items[place].end = kind == .point ? items[place].start : shown(items[place].end)
    }
    if progress < 1, !kind.isCurve { reveal(&items, of: track.layer) }
    return items
  }

  /// Marks come in from the start of their axis.
  private func reveal(_ items: inout [Item], of layer: Figure.Layer) {
    let (kind, axis) = (layer.mark.kind, layer.valueAxis)
    let along = kind == .bar ? axis.cross : .horizontal
    let share = kind == .bar ? 0.66 : last.figure.layers.contains(where: \.mark.kind.isCurve) ? 0.03 : 0.2
    for place in items.indices {
      var item = items[place]
      let start =
        ((item.rect.center[along] - area.origin[along]) / max(area.size[along], 1e-9)).clamped(to: 0...1) * (1 - share)
      let own = ((progress - start) / share).clamped(to: 0...1)
      switch kind {
      case .bar:
        let grown = 1 - (1 - own) * (1 - own)
        let zero =
          layer.isStacked ? self[axis].position(of: 0) : item.start[axis]
        (item.start, item.end) = (
          Point(axis, main: mix(zero, item.start[axis], grown), cross: item.start[along]),
          Point(axis, main: mix(zero, item.end[axis], grown), cross: item.end[along])
        )
        (item.value, item.presence) = (item.value * grown, item.presence * min(1, 6 * grown))
      case .sector:
        (item.start.x, item.end.x, item.value) = (item.start.x * progress, item.end.x * progress, item.value * progress)
      case .rule where item.start.x != item.end.x: item.presence *= (5 * progress).eased
      default: (item.radius, item.presence) = (item.radius * own.eased, item.presence * own.eased)
      }
      items[place] = item
    }
  }

  /// For each content, the place in it of every item of any; -1 where it lacks one.
  private static func pair(_ layers: [Figure.Layer?]) -> (places: [[Int32]], count: Int) {
    if let first = layers[0], layers.allSatisfy({ $0?.order == first.order }) {
      return (Array(repeating: Array(0..<Int32(first.items.count)), count: layers.count), first.items.count)
    }
    var (known, found) = ([UInt64: Int](), [[Int]]())
    for layer in layers {
      var seen: [UInt64: UInt64] = [:]
      found.append(
        (layer?.items ?? []).map { item in
          let key = scramble(item.key &+ seen[item.key, default: 0])
          seen[item.key, default: 0] += 1
          if let place = known[key] { return place }
          known[key] = known.count
          return known.count - 1
        })
    }
    return (
      found.map { own in
        var places = [Int32](repeating: -1, count: known.count)
        for (place, track) in own.enumerated() { places[track] = Int32(place) }
        return places
      }, known.count
    )
  }

  /// Where the marks with a tag are. That of a whole line is its head.
  func place(ofPart name: String) -> (rect: Rect, presence: Double)? {
    var found: [(rect: Rect, presence: Double)] = []
    for track in tracks
    where zip(contents, track.places).contains(where: { content, place in
      place.flatMap { content.plot.figure.layers[$0].mark.tag }?.names.contains(name) == true
    }) {
      let kind = track.layer.mark.kind
      if kind.isCurve, track.layer.mark.tag?.isPerRow == false {
        found += curves(of: track).compactMap { curve in
          curve.head.map { (Rect(center: $0.point, size: .zero).inset(by: -0.25 * em), curve.presence) }
        }
      }
      for item in items(of: track) where mark(of: item, in: track).tag?.name(at: item.source.row) == name {
        let rect =
          kind == .sector
          ? SectorPainter.target(of: item, in: ring(of: track))
          : item.rect.inset(by: kind == .text ? -0.6 * em : -item.radius)
        let isDrawn = !kind.isCurve || item.start.x <= area.minX + progress * area.width + 1e-6
        if isDrawn, !area.inset(by: -1).intersection(rect.inset(by: -1e-3)).isEmpty {
          found.append((rect, item.presence))
        }
      }
    }
    return Rect.around(found)
  }
}
