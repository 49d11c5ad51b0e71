import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

/// Draws a chart's marks and their labels, from the view's top left.
struct ChartPainter {
  private typealias Words = DecorationPainter.Words

  private let frame: ChartFrame
  private var decorations: DecorationPainter
  private var placer: LabelPlacer
  /// The names and values at the ends of lines.
  private var ends: [(head: Point, words: [Words])] = []
  private var heads: [RenderNode] = []

  private var em: Double { frame.em }
  private var labels: LabelMaker { frame.last.labels }
  /// Type keeps its final size while the chart's changes, so that it is not set anew in each frame.
  private var typeSize: Double { 0.88 * frame.last.em }

  init(_ frame: ChartFrame, in view: ShownView) {
    self.frame = frame
    decorations = DecorationPainter(view, em: frame.em)
    placer = LabelPlacer(
      bounds: Rect(
        minX: frame.area.minX, minY: max(frame.bounds.minY, frame.area.minY - 0.6 * frame.em), maxX: frame.bounds.maxX,
        maxY: frame.area.maxY))
  }

  mutating func draw() throws -> RenderNode {
    let contents = frame.contents
    decorations.add(contents.map { ($0.plot.decorations, $0.weight, $0.pull) }, within: frame.area) {
      [frame] axis, value, owner in
      let own = contents[owner].plot[axis]
      let place =
        own.dimension.kind != .category
        ? frame[axis].position(of: value)
        : contents.reduce(0) { $0 + $1.plot[axis].positions(from: value, to: value, on: own).0 * $1.pull }
      return place - own.position(of: value)
    }
    var marks: [RenderNode] = []
    for track in frame.tracks {
      switch track.layer.mark.kind {
      case .bar, .rectangle: marks.append(clipped(try boxes(of: track), margin: 0))
      case .line, .area, .function:
        marks.append(clipped(try curves(of: track), margin: 0.12 * em, always: track.layer.mark.kind == .function))
      case .point, .text: marks.append(try points(of: track))
      case .rule: marks.append(clipped(try rules(of: track), margin: 0.12 * em))
      case .sector: marks.append(try SectorPainter(frame: frame, track: track).draw(with: &decorations))
      }
    }
    addEnds()
    return RenderNode(
      grouping: decorations.lines + marks + heads + [try decorations.drawWords(yielding: contents.count > 1)])
  }

  private func clipped(_ node: RenderNode, margin: Double, always: Bool = false) -> RenderNode {
    let hasDomain = frame.contents.contains { $0.plot.figure.x.hasDomain || $0.plot.figure.y.hasDomain }
    return always || hasDomain || frame.contents.count > 1 ? .clip(Path(frame.area.inset(by: -margin)), node) : node
  }

  private func isInside(_ point: Point) -> Bool { frame.area.inset(by: -1).encloses(Rect(origin: point, size: .zero)) }

  private func label(of item: ChartFrame.Item, in track: ChartFrame.Track) throws -> TextBlock? {
    try frame.mark(of: item, in: track)[Mark.label]?.name(at: item.source.row).map {
      try labels.text($0, size: 0.95 * typeSize, width: frame.last.area.width / 2, lines: 3)
    }
  }

  private mutating func boxes(of track: ChartFrame.Track) throws -> RenderNode {
    let (layer, share) = (track.layer, frame.valueShare(of: track))
    // Numbers that are fading keep to the side of the bar that they had.
    let numbered =
      zip(frame.contents, track.places).compactMap { content, place in
        place.flatMap { content.plot.showsValues[$0] ? content.plot.figure.layers[$0] : nil }
      }.last ?? layer
    let (items, isBar) = (frame.items(of: track), layer.mark.kind == .bar)
    let isGrid = !isBar && layer.mark.x != nil && layer.mark.y != nil
    var nodes: [RenderNode] = []
    for (place, item) in items.enumerated() where item.presence > 0 {
      var rect = item.rect
      let thickness = isBar ? rect.size[layer.valueAxis.cross] : min(rect.width, rect.height)
      if isGrid {
        // Cells too small for a gap overlap a little, or the background would show through their seams.
        rect = rect.inset(by: thickness > 0.4 * em ? 0.035 * em : -0.4 * labels.pixel)
      } else if layer.isStacked, rect.size[layer.valueAxis] > 0.1 * em {
        rect = Rect(
          center: rect.center,
          size: Size(layer.valueAxis, main: rect.size[layer.valueAxis] - 0.05 * em, cross: thickness))
      }
      let radius = min(
        layer.mark[Mark.cornerRadius]
          ?? (layer.isStacked || thickness < 0.4 * em || !(isBar || isGrid) ? 0 : 0.12 * em), rect.width / 2,
        rect.height / 2)
      let color = item.color ?? decorations.foreground.opacity(0.08)
      nodes.append(
        .fill(
          radius > 0 ? Path(rect, cornerRadius: radius, style: .circular) : Path(rect),
          .color(color.opacity(min(1, item.presence)))))
      if share > 0, !item.value.isNaN {
        try addValue(
          of: item, in: numbered, opacity: max(0, 2 * share - 1) * (2 * item.presence - 1),
          isInside: !isBar || numbered.isStacked)
      }
      if place < LabelPlacer.mostTries, let text = try label(of: item, in: track),
        case let top = rect.intersection(frame.area), !top.isEmpty,
        let room = placer.place(
          text.size,
          beside: Rect(origin: top.point(at: Point(x: 0.5, y: isGrid ? 0.5 : 0)), size: .zero).offset(
            by: Point(x: 0, y: isGrid ? 0 : em)), sides: [.middle])
      {
        decorations.words.append(Words(text: text, rect: room, opacity: LabelMaker.quiet * item.presence))
      }
    }
    return RenderNode(grouping: nodes)
  }

  private mutating func addValue(of item: ChartFrame.Item, in layer: Figure.Layer, opacity: Double, isInside: Bool)
    throws
  {
    let (rect, axis, words) = (item.rect, layer.valueAxis, layer.spelling.value(item.value))
    var text = try labels.text(words, size: typeSize, isBold: !isInside, isNumber: true)
    let fit = min(
      isInside || axis == .vertical
        ? (isInside ? 0.9 : layer.mark.layout == .grouped ? 1 : 1.25) * rect.width / text.size.width : 1,
      isInside || axis == .horizontal ? (isInside ? 1 : 1.3) * rect.height / text.size.height : 1)
    guard fit >= 0.5, opacity > 0 else { return }
    if fit < 1 {
      text = try labels.text(words, size: typeSize * (10 * fit).rounded(.down) / 10, isBold: !isInside, isNumber: true)
    }
    if isInside {
      let ink = (item.color ?? decorations.background).ink
      if self.isInside(rect.center) {
        decorations.words.append(
          Words(
            text: text, rect: Rect(center: rect.center, size: text.size), color: ink, opacity: opacity, isTinted: false)
        )
      }
      return
    }
    let way: Double =
      (item.value < 0) == (frame.last[axis].position(of: .infinity) > frame.last[axis].position(of: -.infinity))
      ? -1 : 1
    let tip = Point(axis, main: item.end[axis], cross: rect.center[axis.cross])
    let center = tip + Point(axis, main: way * (text.size[axis] / 2 + (axis == .vertical ? 0.2 : 0.4) * em), cross: 0)
    if self.isInside(tip) {
      decorations.words.append(Words(text: text, rect: Rect(center: center, size: text.size), opacity: opacity))
    }
  }

  private mutating func points(of track: ChartFrame.Track) throws -> RenderNode {
    let (layer, window) = (track.layer, frame.area.inset(by: -1))
    var items = frame.items(of: track)
    items.removeAll {
      $0.presence <= 0 || $0.start.x < window.minX || $0.start.x > window.maxX || $0.start.y < window.minY
        || $0.start.y > window.maxY
    }
    let isSized = layer.mark[Mark.size]?.isPerRow == true
    if isSized, items.count <= 1000 { items.sort { $0.radius > $1.radius } }
    if layer.mark[Mark.label] != nil {
      if items.count <= 200 {
        placer.taken += items.filter { $0.radius > 0 }.map { $0.rect.inset(by: -0.7 * $0.radius) }
      }
      for item in items.lazy.filter({ [frame] in
        frame.mark(of: $0, in: track)[Mark.label]?[$0.source.row].isNaN == false
      }).prefix(LabelPlacer.mostTries) {
        let sides = (layer.mark.kind == .text ? [.middle] : []) + Point.sides
        guard let text = try label(of: item, in: track),
          let rect = placer.place(text.size, beside: item.rect.inset(by: -item.radius - 0.15 * em), sides: sides)
        else { continue }
        decorations.words.append(
          Words(
            text: text, rect: rect, color: layer.mark.kind == .text ? item.color : nil,
            opacity: (layer.mark.kind == .text ? 1 : 0.85) * (2 * item.presence - 1)))
      }
    }
    guard layer.mark.kind == .point else { return .empty }
    let opacity =
      layer.mark[Mark.opacity] == nil && (isSized || (layer.items.count > 60 && layer.mark.style == nil)) ? 0.78 : 1
    let (foreground, hasOutline) = (decorations.foreground, isSized && items.count <= 1000)
    return .dots(
      items.map { ($0.start, max(0, $0.radius), $0.color ?? foreground, opacity * min(1, $0.presence)) },
      outline: hasOutline ? (decorations.background, decorations.hairline) : nil)
  }

  private mutating func rules(of track: ChartFrame.Track) throws -> RenderNode {
    let mark = track.layer.mark
    var style = StrokeStyle(width: mark[Mark.lineWidth] ?? max(decorations.hairline, 0.06 * em))
    style.dash = mark[Mark.dash] ?? (mark.xEnd == nil && mark.yEnd == nil ? [0.3 * em, 0.22 * em] : [])
    return RenderNode(
      grouping: try frame.items(of: track).enumerated().filter { $1.presence > 0 }.map { place, item in
        let rect = item.rect
        if place < LabelPlacer.mostTries, let text = try label(of: item, in: track), isInside(rect.center) {
          let isLevel = rect.width >= rect.height
          let spots = [0, 1, 0.5].map {
            rect.aligning(
              isLevel
                ? Size(width: text.size.width + 0.4 * em, height: 0.2 * em)
                : Size(width: 0.6 * em, height: text.size.height),
              at: isLevel ? Point(x: $0, y: 0.5) : Point(x: 0.5, y: $0))
          }
          for spot in spots {
            guard
              let room = placer.place(
                text.size, beside: spot,
                sides: isLevel ? [Point.sides[0], Point.sides[3]] : [Point.sides[1], Point.sides[2]])
            else { continue }
            decorations.words.append(Words(text: text, rect: room, color: item.color, opacity: 0.85 * item.presence))
            break
          }
        }
        let color = item.color ?? decorations.foreground.opacity(0.6 * (mark[Mark.opacity] ?? 1))
        return .stroke(Path([.move(item.start), .line(item.end)]), style, .color(color.opacity(min(1, item.presence))))
      })
  }

  private mutating func curves(of track: ChartFrame.Track) throws -> RenderNode {
    let (layer, all) = (track.layer, frame.curves(of: track))
    let names = frame.contents.reduce(0) { $0 + ($1.plot.namesEnds ? $1.weight : 0) }
    let values = frame.valueShare(of: track)
    var (fills, strokes) = ([RenderNode](), [RenderNode]())
    for curve in all where curve.presence > 0 {
      let runs = curve.points.indices.split { (curve.points[$0].x + curve.points[$0].y).isNaN }
      let color = curve.color.opacity(min(1, curve.presence))
      let density =
        Double(track.plot.curves[track.place].map(\.steps.count).max() ?? 0) * em / max(track.plot.area.width, 1)
      let width =
        layer.mark[Mark.lineWidth] ?? em
        * (layer.mark.kind != .function && density > 30
          ? 0.04
          : (layer.mark.kind != .function && layer.mark[Mark.smooth] != true && density > 4) || all.count > 8
            ? 0.085 : 0.13)
      func line(_ points: some Collection<Point>) -> [Path.Segment] {
        [.move(points[points.startIndex])] + points.dropFirst(points.count > 1 ? 1 : 0).map(Path.Segment.line)
      }
      let isBand = layer.mark.end(on: layer.valueAxis) != nil
      if !curve.bases.isEmpty || layer.mark[Mark.fill] == true {
        let bases = curve.bases.isEmpty ? curve.points.map { Point(x: $0.x, y: frame.area.maxY) } : curve.bases
        let outline = Path(runs.flatMap { line(curve.points[$0] + bases[$0].reversed()) + [.close] })
        let fade = Gradient(
          geometry: .linear(start: frame.area.origin, end: frame.area.point(at: Point(x: 0, y: 1))),
          stops: [
            Gradient.Stop(color: color.opacity(0.42), location: 0),
            Gradient.Stop(color: color.opacity(0.04), location: 1),
          ])
        let isLone =
          curve.bases.isEmpty
          || all.count == 1 && !isBand && !layer.isStacked && layer.valueAxis == .vertical
            && track.plot.figure.y.low >= 0
        fills.append(.fill(outline, isLone ? .gradient(fade) : .color(color.opacity(layer.isStacked ? 0.86 : 0.22))))
      }
      if width > 0, curve.bases.isEmpty || layer.mark[Mark.lineWidth] != nil || !(isBand || layer.isStacked) {
        var style = StrokeStyle(width: width)
        style.dash = layer.mark[Mark.dash] ?? []
        (style.cap, style.join) = (style.dash.isEmpty ? .round : .butt, density > 30 ? .bevel : .round)
        let lone = runs.filter {
          $0.count == 1 || ($0.count == 2 && curve.points[$0[$0.startIndex]] == curve.points[$0[$0.startIndex] + 1])
        }
        strokes.append(.dots(lone.map { (curve.points[$0[$0.startIndex]], 1.4 * width, color, 1) }, outline: nil))
        strokes.append(.stroke(Path(runs.flatMap { line(curve.points[$0]) }), style, .color(color)))
      }
      guard let (point, base, value) = curve.head, layer.valueAxis == .vertical, !isBand else { continue }
      let opacity = (2 * curve.presence - 1) * (frame.progress * 20).eased
      if !layer.isStacked, isInside(point), frame.progress < 1 || values > 0 {
        let radius = max(1.9 * width, 0.2 * em) * max(values, ((1 - frame.progress) * 20).eased)
        heads.append(.dots([(point, radius, color, 1)], outline: nil))
      }
      let name =
        names > 0 && !curve.name.isEmpty
        ? try labels.text(curve.name, size: typeSize, isBold: true, width: 0.4 * frame.last.bounds.width) : nil
      let number =
        values > 0
        ? try labels.text(layer.spelling.value(value), size: typeSize, isBold: name == nil, isNumber: true) : nil
      let words = [(name, names), (number, values)].compactMap { text, share in
        text.map {
          Words(text: $0, rect: Rect(origin: .zero, size: $0.size), color: curve.color, opacity: opacity * share)
        }
      }
      if !words.isEmpty { ends.append((layer.isStacked ? (point + base) * 0.5 : point, words)) }
    }
    return RenderNode(grouping: fills + strokes)
  }

  /// Each label keeps as near to its head as the others allow: neighbours that would overlap are centred as one block.
  private mutating func addEnds() {
    let sorted = ends.sorted { $0.head.y < $1.head.y }
    let heights = sorted.map {
      $0.words.reduce(0.2 * em) { $0 + 0.94 * $1.rect.height } * $0.words[0].opacity.eased.squareRoot()
    }
    let limits = (top: placer.bounds.minY, bottom: frame.area.maxY + 0.4 * em)
    var blocks: [(members: Range<Int>, sum: Double, height: Double)] = []
    func top(_ block: (members: Range<Int>, sum: Double, height: Double)) -> Double {
      max(limits.top, min(block.sum / Double(block.members.count), limits.bottom - block.height))
    }
    for place in sorted.indices {
      var block = (members: place..<place + 1, sum: sorted[place].head.y - heights[place] / 2, height: heights[place])
      while let above = blocks.last, top(above) + above.height > top(block) {
        blocks.removeLast()
        block = (
          above.members.lowerBound..<block.members.upperBound,
          above.sum + block.sum - above.height * Double(block.members.count), above.height + block.height
        )
      }
      blocks.append(block)
    }
    for block in blocks {
      var y = top(block)
      for place in block.members {
        var pen = y + heights[place] / 2 - sorted[place].words.reduce(0) { $0 + 0.47 * $1.rect.height }
        for var words in sorted[place].words {
          words.rect.origin = Point(
            x: min(sorted[place].head.x + 0.6 * em, frame.bounds.maxX - words.rect.width), y: pen)
          pen += 0.94 * words.rect.height
          decorations.words.append(words)
        }
        y += heights[place]
      }
    }
  }
}
