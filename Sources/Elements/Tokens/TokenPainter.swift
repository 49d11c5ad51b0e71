import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

/// Draws tokens on their way between layouts. A token lies at the mean of its places, by the layouts' weights, which
/// do not jump when a change is interrupted.
struct TokenPainter {
  struct Content {
    let layout: TokenLayout
    let weight: Double
    let pull: Double
    /// Of its top left, from the view's.
    var offset: Point = .zero
    /// The lines that are not dimmed; `nil` for all.
    var focus: Set<Int>?
  }

  /// How `progress` brings the glyphs in.
  enum Arrival {
    case typed
    /// Each outline is traced and then filled, while the next few are begun.
    case written
  }

  private static let dimmed: Double = 0.3

  private let contents: [Content]
  private let view: ShownView
  /// The top left of the layouts.
  let origin: Point
  var arrival: Arrival = .typed
  var progress: Double = 1
  /// What lies wholly above or below it is left out.
  var window: Rect?

  init(_ contents: [Content], in view: ShownView) {
    self.contents = contents
    self.view = view
    let last = contents[contents.count - 1].offset
    origin = contents.reduce(view.rect.origin + last) { $0 + ($1.offset - last) * $1.pull }
  }

  func draw() throws -> RenderNode {
    var nodes: [RenderNode] = []
    let all = TokenTracks.through(contents.map(\.layout))
    for (track, neighbour) in zip(all.tracks, all.neighbours) {
      try add(track, beside: arrival == .typed ? neighbour.map { all.tracks[$0] } : nil, to: &nodes)
    }
    return RenderNode(grouping: nodes)
  }

  private func add(_ track: TokenTracks.Track, beside neighbour: TokenTracks.Track?, to nodes: inout [RenderNode])
    throws
  {
    // Only a token that is there throughout can overshoot, since the weights of any other may add up to nothing.
    let isThroughout = track.stops.count == contents.count
    let last = track.stops[track.stops.count - 1]
    var (presence, brightness, change) = (0.0, 0.0, SIMD4<Double>.zero)
    for stop in track.stops {
      let content = contents[stop.layout]
      presence += content.weight
      brightness += content.focus?.contains(stop.line) == false ? content.weight * Self.dimmed : content.weight
      change += (stop.map - last.map) * (isThroughout ? content.pull : content.weight)
    }
    // What comes or goes keeps out of the way of what moves: it shows only in its own half of the change.
    let share = isThroughout ? 1 : (2 * presence - 1).clamped(to: 0...1)
    guard share > 0 else { return }
    var map = last.map + change / (isThroughout ? 1 : presence) + SIMD4(0, 0, origin.x, origin.y)
    if let neighbour {
      // It rises and falls with its line, also for the share of the layouts that lack it.
      let tops = neighbour.stops.map { $0.map.w + $0.map.y * neighbour.bounds.minY }
      let own = track.stops.reduce(0) { $0 + tops[$1.layout] * contents[$1.layout].weight } / presence
      map.w += zip(tops, contents).reduce(0) { $0 + $1.0 * $1.1.pull } - own
    }
    if let window, map.w + map.y * track.bounds.maxY <= window.minY || map.w + map.y * track.bounds.minY >= window.maxY
    {
      return
    }
    let opacity = share * share * brightness / presence
    let style = style(of: track.stops)
    guard !track.outlines.isEmpty else {
      return nodes.append(
        try draw(track.drawing, of: last.layout, by: map, style, isWhole: track.isLabel).faded(to: opacity))
    }
    let corner = Point(x: map.z + map.x * track.bounds.minX, y: map.w + map.y * track.bounds.minY)
    let arrived = self.share(of: track.drawing.ordinals.first ?? 0, in: contents[last.layout].layout.length)
    let path = outline(of: track).transformed(by: .translation(corner))
    nodes.append(RenderNode.fill(path, try view.paint(style)).faded(to: opacity * arrived))
  }

  /// Outlines of one build, such as two lengths of one radical, move point by point.
  private func outline(of track: TokenTracks.Track) -> Path {
    let weighted = zip(track.outlines, track.stops).map { (path: $0.path, weight: contents[$1.layout].weight) }
    let commands = weighted[0].path.commands
    guard weighted.allSatisfy({ $0.path.commands == commands }) else {
      return PathMorph.mix(weighted, morph: PathMorph.kept)
    }
    let total = weighted.reduce(0) { $0 + $1.weight }
    let scaled = weighted.map { path, weight in path.points.map { $0 * (weight / total) } }
    return Path(commands: commands, points: scaled.dropFirst().reduce(scaled[0]) { zip($0, $1).map(+) })
  }

  private func style(of stops: [TokenTracks.Stop]) -> Style {
    func own(_ stop: TokenTracks.Stop) -> Style { stop.color.map(Style.color) ?? view.foreground }
    var (style, total) = (own(stops[0]), contents[stops[0].layout].weight)
    guard stops.contains(where: { $0.color != stops[0].color }) else { return style }
    for stop in stops.dropFirst() {
      let weight = contents[stop.layout].weight
      total += weight
      if case .color(let from) = style, case .color(let to) = own(stop), total > 0 {
        style = .color(from.mixed(with: to, by: weight / total))
      } else if 2 * weight >= total {
        style = own(stop)
      }
    }
    return style
  }

  private func draw(
    _ drawing: TokenTracks.Drawing, of layout: Int, by map: SIMD4<Double>, _ style: Style, isWhole: Bool
  ) throws -> RenderNode {
    let isScaled = map.x != 1 || map.y != 1
    let transform = Affine(a: max(0, map.x), b: 0, c: 0, d: max(0, map.y), tx: map.z, ty: map.w)
    let shift = isScaled ? .zero : Point(x: map.z, y: map.w)
    let paint = try view.paint(style, in: isScaled ? transform.inverse?.bounds(of: view.rect) : nil)
    var glyphs = drawing.glyphs
    glyphs.origin = shift
    var node = RenderNode.glyphs(glyphs, paint)
    let length = contents[layout].layout.length
    if progress < 1, !isWhole { node = partly(glyphs, ordinals: drawing.ordinals, of: length, paint) }
    if !drawing.bitmaps.isEmpty {
      node = .group(
        [node]
          + drawing.bitmaps.map {
            RenderNode.image($0.bitmap, $0.rect.offset(by: shift)).faded(to: share(of: $0.ordinal, in: length))
          })
    }
    return isScaled ? node.transformed(by: transform) : node
  }

  /// How much of a glyph has arrived.
  private func share(of ordinal: Int, in length: Int) -> Double {
    guard arrival == .written else { return ordinal < Int(progress * Double(length) + 1e-9) ? 1 : 0 }
    let overlap = max(3, Double(length) / 4)
    return ((progress * (Double(length - 1) + overlap) - Double(ordinal)) / overlap).clamped(to: 0...1)
  }

  private func partly(_ glyphs: GlyphRun, ordinals: [Int], of length: Int, _ paint: Paint) -> RenderNode {
    let shares = ordinals.map { share(of: $0, in: length) }
    guard shares.contains(where: { $0 < 1 }) else { return .glyphs(glyphs, paint) }
    let whole = zip(glyphs, shares).filter { $1 == 1 }.map(\.0)
    let traced = zip(glyphs, shares).filter { $1 > 0 && $1 < 1 }.flatMap { glyph, share -> [RenderNode] in
      let path = glyph.outline.path.transformed(
        by: Affine.scale(x: glyph.size, y: glyph.size).then(.translation(glyph.origin)))
      let filled = (2 * share - 1).clamped(to: 0...1)
      var line = StrokeStyle(width: 0.02 * glyph.size * (1 - filled))
      (line.cap, line.join) = (.round, .round)
      return [
        RenderNode.glyphs([glyph], paint).faded(to: filled),
        .stroke(path.trimmed(from: 0, to: min(1, share / 0.7)), line, paint),
      ]
    }
    return RenderNode(grouping: (whole.isEmpty ? [] : [.glyphs(GlyphRun(whole), paint)]) + traced)
  }
}
