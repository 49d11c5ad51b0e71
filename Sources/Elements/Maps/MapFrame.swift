import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// A map's content at one size.
struct MapSheet: Labelled {
  private static let viewpoints: LRUCache<Digest, Viewpoint> = LRUCache(budget: 1000)

  let content: MapContent
  let size: Size
  let em: Double
  /// Where the land goes, clear of the legend.
  let area: Rect
  let viewpoint: Viewpoint
  private(set) var decorations: [Decoration] = []
  /// The places move, so only `place` says where they are.
  let parts: [String: Rect]

  var digest: Digest { content.digest.adding(size.width).adding(size.height) }

  init(_ content: MapContent, size: Size) throws {
    let (labels, regions) = (content.labels, content.regions)
    (self.content, self.size, em) = (content, size, labels.em(in: size))
    parts = Dictionary(
      ((content.tags?.names ?? []) + content.pins.compactMap(\.tag)).map { ($0, Rect(origin: .zero, size: size)) }
    ) { first, _ in first }
    let bounds = Plot.bounds(in: size, em: em, labels: labels)
    var room = bounds
    if let choropleth = content.choropleth {
      if let title = choropleth.title {
        decorations.append(
          labels.decoration(
            "title", try labels.text(title, size: 0.88 * em, isBold: true, width: room.width), at: room.origin,
            anchor: .zero))
        room.origin.y += 1.4 * em
      }
      let legend =
        try choropleth.ramp.map { [em] in try Legend($0.colors, spelling: $0.spelling, in: room, em: em, labels: labels)
        } ?? Legend(choropleth.entries, in: room, em: em, labels: labels)
      decorations += legend.decorations
      room.origin.y += legend.height + 0.3 * em
    }
    area = Rect(minX: bounds.minX, minY: min(room.minY, bounds.maxY - 1e-3), maxX: bounds.maxX, maxY: bounds.maxY)
    let key = content.focus.reduce(regions.digest.adding(content.kind.rawValue).adding(area.width).adding(area.height))
    { $0.adding($1) }
    viewpoint = Self.viewpoints.value(for: key) { [area] in
      guard content.focus.isEmpty else {
        var close = Viewpoint(
          fitting: content.focus.flatMap { regions.shapes[$0].mainland }, in: area.size, kind: content.kind, share: 0.8)
        // Closer than five degrees, the world's outlines look crude.
        if regions.isWorld { close.scale = min(close.scale, min(area.width, area.height) / 0.087) }
        return close
      }
      return regions.isWorld
        ? Viewpoint(ofWorldIn: area.size, kind: content.kind)
        : Viewpoint(fitting: regions.shapes.flatMap(\.rings), in: area.size, kind: content.kind, share: 0.98)
    }
  }

  func place(ofPart name: String, among contents: [WeightedAppearance], _ arguments: Arguments) -> (
    rect: Rect, presence: Double
  )? {
    (MapFrame(contents, arguments) ?? MapFrame([(self, 1, 1)], arguments))?.place(ofPart: name)
  }
}

/// A map at one moment, on its way from one sheet to the next. Points count from the view's top left.
struct MapFrame {
  struct Dot {
    let pin: MapContent.Pin
    let center: Point
    let radius: Double
    let color: Color
    let opacity: Double
  }

  let sheets: [(sheet: MapSheet, weight: Double)]
  let size: Size
  /// The land is cut off beyond it.
  let window: Rect
  let projection: Projection
  /// From the projection's plane.
  let toView: Affine

  var last: MapSheet { sheets[sheets.count - 1].sheet }
  var regions: Regions { last.content.regions }

  /// `nil` unless all have the same regions in the same projection.
  init?(_ contents: [WeightedAppearance], _ arguments: Arguments) {
    sheets = contents.compactMap { own in (own.appearance as? MapSheet).map { ($0, own.weight) } }
    guard sheets.count == contents.count, let last = sheets.last?.sheet,
      sheets.allSatisfy({
        $0.sheet.content.regions.digest == last.content.regions.digest && $0.sheet.content.kind == last.content.kind
      })
    else { return nil }
    size = Rect(meanOf: sheets.map { (Rect(origin: .zero, size: $0.size), $1) })?.size ?? last.size
    let area = Rect(meanOf: sheets.map { ($0.area, $1) }) ?? last.area
    window = Rect(
      minX: 0, minY: sheets.reduce(0) { $0 + ($1.sheet.decorations.isEmpty ? 0 : $1.sheet.area.minY * $1.weight) },
      maxX: size.width, maxY: size.height)
    var (viewpoint, total) = (last.viewpoint, 0.0)
    for (sheet, weight) in sheets where weight > 0 {
      viewpoint =
        total == 0
        ? sheet.viewpoint
        : viewpoint.flying(to: sheet.viewpoint, by: weight / (total + weight), in: area.size, kind: last.content.kind)
      total += weight
    }
    projection = Projection(last.content.kind, center: arguments[MapView.center] ?? viewpoint.center)
    let scale = viewpoint.scale * arguments[MapView.zoom]
    toView = Affine.scale(x: scale, y: -scale).then(.translation(area.center))
  }

  /// Its opacity falls to 0 at the globe's rim.
  func place(of point: Point) -> (point: Point, opacity: Double) {
    let own = projection.place(of: point)
    return (toView.apply(to: own.point), (own.facing / 0.15).eased)
  }

  /// The versions of each thing that any sheet has, and the sum of their weights.
  func paired<Thing>(_ things: (MapSheet) -> [Thing], by key: (Thing) -> Digest) -> [(
    versions: [(thing: Thing, weight: Double)], presence: Double
  )] {
    guard sheets.count > 1 else { return things(last).map { ([($0, 1)], 1) } }
    var (all, places) = ([(versions: [(thing: Thing, weight: Double)], presence: Double)](), [Digest: Int]())
    for (sheet, weight) in sheets where weight > 0 {
      let own = things(sheet)
      for (thing, key) in zip(own, own.map(key).numbered) {
        let place = places[key] ?? all.count
        if place == all.count { all.append(([], 0)) }
        places[key] = place
        all[place].versions.append((thing, weight))
        all[place].presence += weight
      }
    }
    return all
  }

  var dots: [Dot] {
    paired({ $0.content.pins }, by: \.key).map { versions, presence in
      var (point, radius, total) = (versions[0].thing.place, 0.0, 0.0)
      for (pin, weight) in versions {
        total += weight
        point = point.alongGreatCircle(to: pin.place, by: weight / total)
        radius += pin.radius * (pin.isFixed ? 1 : last.em) * weight
      }
      let (center, opacity) = place(of: point)
      return Dot(
        pin: versions[versions.count - 1].thing, center: center, radius: radius,
        color: Color(meanOf: versions.map { ($0.color, $1) }), opacity: opacity * min(1, presence))
    }
  }

  func bounds(ofRegion place: Int) -> Rect? {
    let pieces = regions.shapes[place].mainland.flatMap(projection.pieces)
    let middle = projection.place(of: regions.shapes[place].center).point.x
    // Of a region that the map's edge cuts, only the side with its label counts.
    let points = pieces.flatMap {
      zip($0.points, $0.isCut).filter { !$1 && (projection.kind == .globe || abs($0.x - middle) < 2) }.map(\.0)
    }
    return points.isEmpty ? nil : toView.bounds(of: Rect(enclosing: points))
  }

  func place(ofPart name: String) -> (rect: Rect, presence: Double)? {
    var found = dots.filter { $0.pin.tag == name }.map {
      (rect: Rect(origin: $0.center, size: .zero).inset(by: -$0.radius), presence: $0.opacity)
    }
    for (sheet, weight) in sheets {
      guard let tags = sheet.content.tags, let tag = tags.names.firstIndex(of: name) else { continue }
      let presence = sheets.reduce(0) { $0 + ($1.sheet.parts[name] == nil ? 0 : $1.weight) }
      found += regions.shapes.indices.filter { tags[$0] == Double(tag) && weight > 0 }.compactMap(bounds).map {
        ($0, presence)
      }
    }
    return Rect.around(found.filter { !$0.rect.inset(by: -1e-3).intersection(window).isEmpty })
  }
}
