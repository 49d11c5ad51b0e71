import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

struct MapPainter {
  /// The regions as they lie in a view. They stay the same for as long as the viewpoint does.
  private struct Land: Sendable {
    var fills: [Path] = []
    /// Of the regions that are lines or points.
    var lines: [Path] = []
    var borders: Path = Path()
  }

  private static let lands: LRUCache<Digest, Land> = LRUCache(budget: 8)
  private static let graticule: [Ring] =
    stride(from: -150.0, through: 180, by: 30).map {
      Ring([Point(x: $0, y: -80), Point(x: $0, y: 80)], isClosed: false)
    }
    + stride(from: -60.0, through: 60, by: 30).map {
      Ring([Point(x: -180, y: $0), Point(x: 180, y: $0)], isClosed: false)
    }

  private let frame: MapFrame
  private let view: ShownView
  private var decorations: DecorationPainter

  private var em: Double { frame.last.em }
  private var foreground: Color { decorations.foreground }

  init(_ frame: MapFrame, in view: ShownView) {
    (self.frame, self.view) = (frame, view)
    decorations = DecorationPainter(view, em: frame.last.em)
  }

  mutating func draw() throws -> RenderNode {
    decorations.add(frame.sheets.map { ($0.decorations, $1, $1) }, within: frame.window)
    let dots = frame.dots.filter { $0.opacity > 0 }
    let fills = frame.regions.shapes.indices.map { place in
      Color(
        meanOf: frame.sheets.map {
          (
            $0.content.fills[place]
              ?? decorations.background.mixed(with: foreground, by: decorations.background.oklab.x > 0.5 ? 0.14 : 0.2),
            $1
          )
        })
    }
    try addLabels(of: dots, over: fills)
    let isSized = dots.count <= 1000 && dots.contains { $0.radius != dots[0].radius }
    let discs = (isSized ? dots.sorted { $0.radius > $1.radius } : dots).map {
      ($0.center, $0.radius, $0.color, $0.opacity)
    }
    let map =
      sea() + land(in: fills) + routes() + [
        .dots(discs, outline: dots.count <= 1000 ? (decorations.background, decorations.hairline) : nil)
      ]
    return RenderNode(
      grouping: [.clip(Path(frame.window), RenderNode(grouping: map))] + decorations.lines + [
        try decorations.drawWords(yielding: frame.sheets.count > 1)
      ])
  }

  private func sea() -> [RenderNode] {
    let isGlobe = frame.projection.kind == .globe
    let outline = Path(polygon(frame.projection.outline))
    let ocean = view[MapView.ocean] ?? (isGlobe ? foreground.opacity(0.05) : nil)
    let grid =
      view[MapView.graticule] ?? isGlobe
      ? Self.graticule.flatMap(frame.projection.pieces).flatMap { edges(of: $0, isClosed: false) } + outline.segments
      : []
    return (ocean.map { [.fill(outline, .color($0))] } ?? [])
      + (grid.isEmpty
        ? [] : [.stroke(Path(grid), StrokeStyle(width: decorations.hairline), .color(foreground.opacity(0.1)))])
  }

  private func land(in fills: [Color]) -> [RenderNode] {
    let key = frame.regions.digest.adding(frame.projection.kind.rawValue).adding(frame.projection.center).adding(
      frame.toView.a
    )
    .adding(Point(x: frame.toView.tx, y: frame.toView.ty)).adding(frame.size.width).adding(frame.size.height).adding(em)
    let land = Self.lands.value(for: key) {
      var land = Land()
      for shape in frame.regions.shapes {
        var (fill, lines) = ([Path.Segment](), [Path.Segment]())
        for ring in shape.rings {
          for piece in frame.projection.pieces(of: ring) where isInView(piece) {
            if ring.points.count == 1 {
              lines +=
                Path(
                  ellipseIn: Rect(origin: frame.toView.apply(to: piece.points[0]), size: .zero).inset(by: -0.17 * em)
                ).segments
            }
            if ring.isClosed { fill += polygon(piece.points) }
            if ring.isClosed {
              land.borders.segments += edges(of: piece, isClosed: true)
            } else {
              lines += edges(of: piece, isClosed: false)
            }
          }
        }
        land.fills.append(Path(fill, fillRule: .evenOdd))
        land.lines.append(Path(lines))
      }
      return land
    }
    var (thin, thick) = (StrokeStyle(width: max(0.75 / view.canvas.scale, em / 40)), StrokeStyle(width: 0.1 * em))
    (thin.join, thick.join, thick.cap) = (.bevel, .round, .round)
    let lines = land.lines.indices.filter { !land.lines[$0].segments.isEmpty }.map { place in
      RenderNode.stroke(
        land.lines[place], thick,
        .color(frame.last.content.fills[place] == nil ? foreground.opacity(0.5) : fills[place]))
    }
    return zip(land.fills, fills).filter { !$0.0.segments.isEmpty }.map { .fill($0, .color($1)) }
      + [.stroke(land.borders, thin, .color(view[MapView.border] ?? decorations.background.opacity(0.8)))] + lines
  }

  private func routes() -> [RenderNode] {
    frame.paired({ $0.content.routes }, by: \.key).flatMap { versions, presence -> [RenderNode] in
      let route = versions[versions.count - 1].thing
      let progress = versions.reduce(0) {
        $0 + ($1.thing.progress.isNaN ? view[MapView.progress] : $1.thing.progress.clamped(to: 0...1)) * $1.weight
      }
      guard progress > 0 else { return [] }
      let (ring, color) = (
        Ring(from: route.from, to: route.to, progress: min(1, progress)),
        Color(meanOf: versions.map { ($0.color, $1) }).opacity(min(1, 4 * presence))
      )
      var style = StrokeStyle(width: route.options[Mark.lineWidth] ?? 0.11 * em)
      style.dash = route.options[Mark.dash] ?? []
      (style.cap, style.join) = (style.dash.isEmpty ? .round : .butt, .round)
      let head = frame.place(of: ring.points[ring.points.count - 1])
      let radius = 1.7 * style.width * min(progress * 15, (1 - progress) * 15).eased
      return [
        .stroke(
          Path(frame.projection.pieces(of: ring).flatMap { edges(of: $0, isClosed: false) }), style, .color(color))
      ]
        + (radius > 0 ? [.dots([(head.point, radius, color, head.opacity)], outline: nil)] : [])
    }
  }

  private mutating func addLabels(of dots: [MapFrame.Dot], over fills: [Color]) throws {
    let labels = frame.last.content.labels
    var placer = LabelPlacer(
      bounds: frame.window,
      taken: dots.count <= 200 ? dots.map { Rect(origin: $0.center, size: .zero).inset(by: -0.7 * $0.radius) } : [])
    for dot in dots.lazy.filter({ [frame] in
      $0.pin.label != nil && frame.window.encloses(Rect(origin: $0.center, size: .zero))
    }).prefix(LabelPlacer.mostTries) {
      let text = try labels.text(dot.pin.label ?? "", size: 0.82 * em, isBold: true)
      guard
        let rect = placer.place(
          text.size, beside: Rect(origin: dot.center, size: .zero).inset(by: -dot.radius - 0.18 * em),
          sides: [1, 2, 0, 3].map { Point.sides[$0] })
      else { continue }
      decorations.words.append(
        DecorationPainter.Words(text: text, rect: rect, opacity: dot.opacity, halo: decorations.background))
    }
    let named = frame.paired(
      { sheet in
        sheet.content.names.map { names in
          fills.indices.compactMap { place in names.name(at: place).map { (place: place, words: $0) } }
        } ?? []
      }, by: { Digest().adding($0.place).adding($0.words) })
    let shown = named.compactMap {
      versions, presence -> (place: Int, words: String, center: Point, width: Double, opacity: Double)? in
      let (place, words) = versions[0].thing
      let (center, opacity) = frame.place(of: frame.regions.shapes[place].center)
      guard opacity > 0, frame.window.encloses(Rect(origin: center, size: .zero)) else { return nil }
      let side = (frame.regions.shapes[place].rings.map(\.area).max() ?? 0).squareRoot() * .pi / 180 * frame.toView.a
      return (place, words, center, side, opacity * (2 * presence - 1))
    }
    for own in shown.sorted(by: { $0.width > $1.width }).prefix(LabelPlacer.mostTries)
    where own.opacity > 0 && (named.count <= 12 || own.width > em) {
      let text = try labels.text(own.words, size: 0.72 * em, width: 6 * em, lines: 3)
      let fit = named.count <= 12 ? 1 : ((1.35 * own.width / max(text.size.width, 1e-9) - 1) / 0.15).eased
      let spot = Rect(origin: own.center, size: .zero).inset(by: -0.3 * em)
      guard fit > 0,
        let rect = placer.place(text.size, beside: spot, sides: [.middle] + (named.count <= 12 ? Point.sides : []))
      else { continue }
      let isInside = own.width > 0.7 * text.size.width && fills[own.place].alpha > 0.5
      decorations.words.append(
        DecorationPainter.Words(
          text: text, rect: rect, color: isInside ? fills[own.place].ink : nil, opacity: own.opacity * fit,
          isTinted: false, halo: isInside ? fills[own.place] : decorations.background))
    }
  }

  private func isInView(_ piece: Projection.Piece) -> Bool {
    !frame.toView.bounds(of: Rect(enclosing: piece.points)).inset(by: -em).intersection(
      Rect(origin: .zero, size: frame.size)
    ).isEmpty
  }

  private func polygon(_ points: [Point]) -> [Path.Segment] {
    points.isEmpty
      ? []
      : [.move(frame.toView.apply(to: points[0]))] + points.dropFirst().map { .line(frame.toView.apply(to: $0)) } + [
        .close
      ]
  }

  /// A lone point is a line of no length, which a round cap shows.
  private func edges(of piece: Projection.Piece, isClosed: Bool) -> [Path.Segment] {
    var segments: [Path.Segment] = []
    for place in 0..<(isClosed ? piece.points.count : max(1, piece.points.count - 1)) where !piece.isCut[place] {
      if place == 0 || piece.isCut[place - 1] { segments.append(.move(frame.toView.apply(to: piece.points[place]))) }
      segments.append(.line(frame.toView.apply(to: piece.points[(place + 1) % piece.points.count])))
    }
    return segments
  }
}
