import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// Draws a shape layer. A style paints the outlines before it, as the modifiers after it leave them, so it takes two passes.
final class ShapeLowering {
  typealias Moment = LottieLowering.Moment

  private enum Step {
    /// Each outline comes with the map to the style's space.
    case style(LottieShape.Style, outlines: Range<Int>, maps: [Affine], Moment)
    case group([Step], Affine, opacity: Double, BlendMode)
  }

  private var paths: [Path] = []
  /// From each outline's space to that of the group that is being read.
  private var maps: [Affine] = []

  func layer(of shapes: [LottieShape], _ moment: Moment) throws -> VectorLayer {
    layer(of: try steps(of: shapes, moment))
  }

  private func steps(of shapes: [LottieShape], _ moment: Moment) throws -> [Step] {
    let first = paths.count
    // Where the outlines of each item start, for merging.
    var (steps, operands) = ([Step](), [Int]())
    try moment.lowering.spend(shapes.count)
    func group(_ shapes: [LottieShape], _ moment: Moment, map: Affine, opacity: Double, blend: BlendMode = .normal)
      throws -> Step
    {
      let start = paths.count
      let inner = try self.steps(of: shapes, moment)
      for index in start..<paths.count { maps[index] = maps[index].then(map) }
      if start < paths.count { operands.append(start) }
      return .group(inner, map, opacity: opacity, blend)
    }
    for shape in shapes {
      switch shape {
      case .outline(let outline, let isReversed):
        let contour = try outline.contour(moment)
        try moment.lowering.spend(contour.vertices.count / 16)
        operands.append(paths.count)
        paths.append((isReversed ? contour.reversed : contour).path)
        maps.append(.identity)
      case .style(let style):
        try moment.lowering.spend((paths.count - first) / 4)
        steps.append(
          .style(style, outlines: first..<paths.count, maps: Array(maps[first...]), moment.entering(style.name)))
      case .group(let name, let shapes, let transform, let blend):
        steps.append(
          try group(
            shapes, moment.entering(name), map: transform?.map(moment) ?? .identity,
            opacity: transform.map { moment.share($0.opacity) } ?? 1,
            blend: blend))
      case .repeater(let repeater, let shapes):
        let count = Int(saturating: moment.number(repeater.copies).rounded(.up)).clamped(
          to: 0...Limit.vectorLayers.most + 1)
        try moment.lowering.spend(count)
        let copies = try (0..<count).map { copy in
          let opacity = mix(
            moment.share(repeater.startOpacity), moment.share(repeater.endOpacity),
            Double(copy) / Double(max(1, count - 1)))
          return try group(shapes, moment, map: repeater.map(ofCopy: copy, moment), opacity: opacity)
        }
        steps += repeater.putsCopiesAbove ? copies : copies.reversed()
      case .modifier(.merge(let operation)):
        let parts = zip(operands, operands.dropFirst() + [paths.count]).map {
          joined($0..<$1, maps: Array(maps[$0..<$1]))
        }
        // The result takes their place, and so the styles before it have nothing left to paint.
        for index in first..<paths.count { paths[index] = Path() }
        operands = [paths.count]
        paths.append(try PathAlgebra.combine(parts, by: operation))
        maps.append(.identity)
      case .modifier(let modifier): try modifier.apply(to: &paths[first...], moment)
      }
    }
    return steps
  }

  private func joined(_ outlines: Range<Int>, maps: [Affine]) -> Path {
    if maps.count == 1, maps[0] == .identity { return paths[outlines.lowerBound] }
    return Path(zip(paths[outlines], maps).flatMap { $0.transformed(by: $1).segments })
  }

  /// The first step lies on top.
  private func layer(of steps: [Step]) -> VectorLayer {
    VectorLayer(
      grouping: steps.reversed().compactMap { step in
        switch step {
        case .group(let inner, let map, let opacity, let blend):
          return opacity > 0 && !inner.isEmpty
            ? layer(of: inner).transformed(by: map).faded(to: opacity).blended(blend) : nil
        case .style(let style, let outlines, let maps, let moment):
          return style.layer(of: joined(outlines, maps: maps), moment)
        }
      })
  }
}

extension LottieShape.Repeater {
  fileprivate func map(ofCopy copy: Int, _ moment: LottieLowering.Moment) -> Affine {
    let (times, size) = (Double(copy) + moment.number(offset), moment[transform.scale].point * 0.01)
    func power(_ factor: Double) -> Double {
      pow(factor, times.rounded(.down)) * mix(1, factor, times - times.rounded(.down))
    }
    return Affine.scale(x: power(size.x), y: power(size.y)).then(
      .rotation(degrees: moment.number(transform.rotation) * times)
    )
    .about(moment[transform.anchor].point).then(.translation(transform.place(moment) * times))
  }
}

extension LottieShape.Style {
  fileprivate func layer(of outline: Path, _ moment: LottieLowering.Moment) -> VectorLayer? {
    guard !outline.segments.isEmpty, case let alpha = moment.share(opacity), alpha > 0,
      let paint = ink.paint(opacity: alpha, moment)
    else { return nil }
    guard let stroke else {
      return VectorLayer.fill(Path(outline.segments, fillRule: rule), .plain(paint)).blended(blend)
    }
    var line = stroke.style
    (line.width, line.dash, line.dashPhase) = (
      moment.number(stroke.width), stroke.dashes.map(moment.number), moment.number(stroke.phase)
    )
    return line.width > 0 ? VectorLayer.stroke(outline, line, .plain(paint), scales: true).blended(blend) : nil
  }
}

extension LottieShape.Ink {
  fileprivate func paint(opacity: Double, _ moment: LottieLowering.Moment) -> Paint? {
    guard case .gradient(let stops, let colorCount, let start, let end, let highlight) = self else {
      guard case .color(let color) = self else { return nil }
      return .color(moment.color(color).opacity(opacity))
    }
    let numbers = moment[stops]
    let count = colorCount.clamped(to: 0...numbers.count / 4)
    guard count > 0 else { return nil }
    let colors = (0..<count).map { index in
      let color = moment.replacing(Array(numbers[(4 * index + 1)..<(4 * index + 4)]).color)
      return (place: numbers[4 * index], value: color.channels)
    }
    let alphas = stride(from: 4 * count, to: numbers.count - 1, by: 2).map {
      (place: numbers[$0], value: SIMD4(1, 1, 1, numbers[$0 + 1]))
    }
    func value(of list: [(place: Double, value: SIMD4<Double>)], at place: Double) -> SIMD4<Double> {
      guard case let next = list.partitionIndex(where: { $0.place > place }), next > 0 else {
        return list.first?.value ?? .one
      }
      guard next < list.count, case (let from, let to) = (list[next - 1], list[next]), to.place > from.place else {
        return list[next - 1].value
      }
      return from.value + (to.value - from.value) * ((place - from.place) / (to.place - from.place))
    }
    let places = Set(colors.map(\.place))
    let all =
      colors.map { ($0.place, $0.value * value(of: alphas, at: $0.place)) }
      + alphas.filter { !places.contains($0.place) }.map { ($0.place, $0.value * value(of: colors, at: $0.place)) }
    let (from, to) = (moment[start].point, moment[end].point)
    let geometry: Gradient.Geometry =
      highlight.map { length, angle in
        let reach =
          Affine.rotation(degrees: moment.number(angle)).apply(to: to - from)
          * (moment.number(length) / 100).clamped(to: -0.99...0.99)
        return .focal(focus: from + reach, startRadius: 0, center: from, endRadius: (to - from).length)
      } ?? .linear(start: from, end: to)
    var gradient = Gradient(
      geometry: geometry,
      stops: all.sorted { $0.0 < $1.0 }.map {
        Gradient.Stop(
          color: Color(red: $1.x, green: $1.y, blue: $1.z).opacity($1.w * opacity), location: $0.clamped(to: 0...1))
      })
    gradient.blendsChannels = true
    return .gradient(gradient)
  }
}
