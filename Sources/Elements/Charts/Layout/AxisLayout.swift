import FlipbookCore
import FlipbookLayout

/// One axis's scale and labels, chosen so that none of them collide.
struct AxisLayout {
  private struct Label {
    let value: Double
    let name: String
    let text: TextBlock
    var detail: TextBlock?
  }

  var scale: Scale
  private let axis: Axis
  private let em: Double
  private let maker: LabelMaker
  private var labels: [Label] = []
  private var isSlanted: Bool = false
  /// The room that its labels take across it.
  private(set) var depth: Double = 0

  private var dimension: Dimension { scale.dimension }

  static func steps(of dimension: Dimension, on axis: Axis, length: Double, em: Double) -> Int {
    dimension.options[AxisOptions.ticks]
      ?? Int(saturating: length / (em * (axis == .vertical ? 2.6 : dimension.kind == .date ? 3.6 : 4.6))).clamped(
        to: 2...(axis == .vertical ? 7 : 12))
  }

  /// `names` may come to show later. Its labels reach no further than `room` across it.
  init(
    _ dimension: Dimension, on axis: Axis, length: Double, room: Double, names: [String], em: Double,
    labels maker: LabelMaker
  ) throws {
    (self.axis, self.em, self.maker) = (axis, em, maker)
    var steps = Self.steps(of: dimension, on: axis, length: length, em: em)
    scale = Scale(dimension, steps: steps)
    scale.end = length
    guard dimension.isShown else { return }
    if dimension.kind == .category {
      if axis == .vertical { try setRows(room: room, names: names) } else { try setColumns(room: room) }
      return
    }
    while true {
      labels = try scale.ticks.map { tick in
        Label(
          value: tick.value, name: String(tick.value), text: try maker.text(tick.text, size: 0.85 * em),
          detail: axis == .vertical ? nil : try tick.detail.map { try maker.text($0, size: 0.85 * em) })
      }
      guard let crowded = labels.indices.dropFirst().first(where: { collide(labels[$0 - 1], labels[$0]) }) else {
        break
      }
      guard steps > 1 else {
        labels = Array(labels[..<crowded])
        break
      }
      steps -= 1
      scale = Scale(dimension, steps: steps)
      scale.end = length
    }
    depth = labels.map { $0.text.size[axis.cross] + ($0.detail?.size.height ?? 0) + 0.45 * em }.max() ?? 0
  }

  /// How far the labels reach beyond its two ends.
  var overhang: (start: Double, end: Double) {
    labels.reduce((0, 0)) { reach, label in
      let (place, half) = (scale.position(of: label.value), extent(of: label) / 2)
      return isSlanted
        ? (max(reach.0, 0.71 * label.text.size.width + 0.4 * em - place), 0)
        : (max(reach.0, half - place), max(reach.1, place + half - scale.end))
    }
  }

  /// Once the scale has its ends.
  func decorations(around plot: Rect, hasGrid: Bool, marksZero: Bool) -> [Decoration] {
    let role = axis.rawValue
    var all: [Decoration] = []
    for label in labels {
      let place = scale.position(of: label.value)
      let point =
        axis == .vertical ? Point(x: plot.minX - 0.45 * em, y: place) : Point(x: place, y: plot.maxY + 0.45 * em)
      let opacity = dimension.kind == .category ? 0.9 : LabelMaker.quiet
      var own = [
        maker.decoration(
          role + label.name, label.text, at: point,
          anchor: axis == .vertical || isSlanted ? Point(x: 1, y: 0.5) : Point(x: 0.5, y: 0), opacity: opacity)
      ]
      if isSlanted {
        own[0] = Decoration(
          key: own[0].key, rect: own[0].rect.offset(by: Point(x: 0, y: 0.2 * em)),
          look: .text(label.text, nil, isSlanted: true), opacity: opacity)
      }
      if let detail = label.detail {
        own.append(
          maker.decoration(
            role + label.name, detail, at: point + Point(x: 0, y: label.text.size.height), anchor: Point(x: 0.5, y: 0),
            opacity: opacity))
      }
      let isZero = marksZero && label.value == 0 && dimension.kind == .number
      if dimension.options[AxisOptions.grid] ?? (hasGrid || isZero) {
        let line = Rect(
          origin: Point(axis, main: place, cross: plot.origin[axis.cross]),
          size: Size(axis, main: 0, cross: plot.size[axis.cross]))
        own.append(
          Decoration(
            key: Digest().adding(role).adding(label.name), rect: line, look: .gridLine, opacity: isZero ? 0.5 : 0.13))
      } else if axis == .horizontal, dimension.kind != .category {
        own.append(
          Decoration(
            key: Digest().adding(role).adding(label.name),
            rect: Rect(x: place, y: plot.maxY, width: 0, height: 0.28 * em), look: .gridLine, opacity: 0.4))
      }
      for place in own.indices { own[place].tick = (axis, label.value) }
      all += own
    }
    return all
  }

  private func extent(of label: Label) -> Double { max(label.text.size[axis], label.detail?.size[axis] ?? 0) }

  /// The margin allows for the length that the overhang will take.
  private func collide(_ a: Label, _ b: Label) -> Bool {
    0.88 * abs(scale.position(of: a.value) - scale.position(of: b.value)) < (extent(of: a) + extent(of: b)) / 2
      + (axis == .horizontal ? 0.5 * em : 0)
  }

  private func categories(every stride: Int, _ set: (String) throws -> TextBlock) rethrows -> [Label] {
    try Swift.stride(from: 0, to: min(dimension.names.count, dimension.room ?? .max), by: max(1, stride)).map {
      Label(value: Double($0), name: dimension.names[$0], text: try set(dimension.names[$0]))
    }
  }

  /// Type shrinks a little before names are left out.
  private mutating func setRows(room: Double, names: [String]) throws {
    let size = (scale.band / 1.3).clamped(to: 0.55 * em...0.92 * em)
    func set(_ name: String) throws -> TextBlock {
      try maker.text(name, size: size, width: room, lines: scale.band > 2.6 * size ? 2 : 1)
    }
    let own = try categories(every: Int(saturating: (1.25 * size / scale.band).rounded(.up)), set)
    depth = try (own.map(\.text) + names.prefix(500).map(set)).map { $0.size.width + 0.45 * em }.max() ?? 0
    labels = own
  }

  /// Names wrap, then shrink, then slant. Short ones, which are likely a sequence, are thinned out instead.
  private mutating func setColumns(room: Double) throws {
    let (maker, band, em) = (maker, scale.band, em)
    func level(_ all: [Label]) -> Double { all.map { $0.text.size.height + 0.45 * em }.max() ?? 0 }
    for size in band > em ? [0.92 * em, 0.8 * em, 0.68 * em] : [] {
      let all = try categories(every: 1) { try maker.text($0, size: size, width: band - 0.3 * em, lines: 3) }
      guard level(all) <= room, !all.contains(where: { $0.text.breaksWord || $0.text.isTruncated }) else { continue }
      (labels, depth) = (all, level(all))
      return
    }
    let widest =
      try dimension.names.spread(atMost: 200).map { try maker.text($0, size: 0.85 * em).size.width }.max() ?? 0
    isSlanted = (widest > 2.4 * em || dimension.names.count <= 12) && band >= 0.55 * em
    let small = (band / 1.7).clamped(to: 0.58 * em...0.78 * em)
    let reach = min(1.3 * room, 0.4 * scale.end)
    let pitch = isSlanted ? 1.65 * small : 1.15 * widest + 0.8 * em
    labels = try categories(every: Int(saturating: (pitch / band).rounded(.up))) { [isSlanted] in
      try maker.text($0, size: isSlanted ? small : 0.85 * em, width: isSlanted ? reach : 1.15 * widest)
    }
    depth = isSlanted ? labels.map { 0.71 * $0.text.size.width + 1.1 * em }.max() ?? 0 : level(labels)
  }
}
