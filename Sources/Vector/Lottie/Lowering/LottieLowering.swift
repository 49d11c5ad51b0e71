import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// Turns one frame of an animation into layers.
final class LottieLowering {
  /// A frame of some composition, and the colour that the scene gives to all that is being drawn.
  struct Moment {
    let frame: Double
    let lowering: LottieLowering
    var tint: Color?

    subscript(value: Animated) -> [Double] {
      if let slot = value.slot, case .numbers(let numbers) = lowering.overrides.slots[slot] { return numbers }
      return value.value(at: frame)
    }

    func number(_ value: Animated) -> Double { self[value].number() }
    func share(_ percent: Animated) -> Double { (number(percent) / 100).clamped(to: 0...1) }

    func entering(_ name: String) -> Moment {
      lowering.overrides.colors.isEmpty
        ? self : Moment(frame: frame, lowering: lowering, tint: lowering.overrides.colors[name] ?? tint)
    }

    func replacing(_ color: Color) -> Color {
      lowering.overrides.colors.isEmpty ? color : tint ?? lowering.overrides.colors[color.hexName] ?? color
    }

    /// Its keyframes are replaced before they are blended.
    func color(_ value: Animated) -> Color {
      guard !lowering.overrides.colors.isEmpty, tint == nil, !value.keyframes.isEmpty else {
        return replacing(self[value].color)
      }
      func replaced(_ numbers: [Double]) -> [Double] {
        [\Color.red, \.green, \.blue].map { replacing(numbers.color)[keyPath: $0] }
      }
      var own = value
      own.keyframes = value.keyframes.map {
        Animated.Keyframe(time: $0.time, start: replaced($0.start), end: $0.end.map(replaced), curves: $0.curves)
      }
      return self[own].color
    }
  }

  /// Larger than any drawing.
  private static let plane: Path = Path(Rect(x: -1e5, y: -1e5, width: 2e5, height: 2e5))
  private static let everything: VectorLayer = .fill(plane, .color(.white))

  let animation: LottieAnimation
  let overrides: LottieOverrides
  let ignoring: [String]
  let library: DrawingLibrary
  private var layerCount: Int = 0
  private var depth: Int = 0

  init(_ animation: LottieAnimation, _ overrides: LottieOverrides, ignoring: [String], _ library: DrawingLibrary) {
    (self.animation, self.overrides, self.ignoring, self.library) = (animation, overrides, ignoring, library)
  }

  func spend(_ layers: Int) throws {
    layerCount += layers
    guard layerCount > Limit.vectorLayers.most else { return }
    throw Limit.vectorLayers.passed(by: "a frame of `\(animation.path)`", hint: "use fewer copies, or export a video")
  }

  func layer(of layers: [LottieLayer], at frame: Double, tint: Color? = nil) throws -> VectorLayer {
    let moment = Moment(frame: frame, lowering: self, tint: tint)
    try spend(layers.count)
    return VectorLayer(
      grouping: try layers.indices.reversed().compactMap { index in
        try layers[index].isDrawn ? layer(index, of: layers, moment)?.blended(layers[index].blend) : nil
      })
  }

  /// In its composition's space. `nil` if it draws nothing.
  private func layer(_ index: Int, of layers: [LottieLayer], _ outer: Moment) throws -> VectorLayer? {
    let own = layers[index]
    guard outer.frame >= own.frames.first, outer.frame < own.frames.end,
      case let opacity = outer.share(own.transform.opacity), opacity > 0
    else { return nil }
    depth += 1
    defer { depth -= 1 }
    guard depth <= Limit.nesting.most else {
      throw Limit.nesting.passed(by: "`\(animation.path)`", hint: "look for layers that are mattes of each other")
    }
    let moment = outer.entering(own.name)
    guard var layer = try content(of: own, moment) else { return nil }
    layer = try masked(layer, by: own.masks, moment)
    for effect in own.effects { layer = try apply(effect, to: layer, moment) }
    let ancestors = Array(sequence(first: index) { layers[$0].parent }.prefix(layers.count))
    try spend(ancestors.count)
    layer = layer.transformed(by: ancestors.reduce(.identity) { $0.then(layers[$1].transform.map(moment)) }).faded(
      to: opacity)
    guard let matte = own.matte else { return layer }
    let before = layerCount
    guard let source = try self.layer(matte.layer, of: layers, Moment(frame: outer.frame, lowering: self)) else {
      return matte.isInverse ? layer : nil
    }
    if matte.isLuminance { try spend(layerCount - before) }
    return .mask(matte.isLuminance ? source.luminance : source, isInverse: matte.isInverse, content: layer)
  }

  private func content(of layer: LottieLayer, _ moment: Moment) throws -> VectorLayer? {
    switch layer.content {
    case .nothing: return nil
    case .shapes(let shapes): return try ShapeLowering().layer(of: shapes, moment)
    case .solid(let size, let color):
      return .fill(Path(Rect(origin: .zero, size: size)), .color(moment.replacing(color)))
    case .text(let text): return try text.layer(named: layer.name, moment)
    case .picture(let id):
      guard let (own, size, names) = animation.pictures[id] else { return nil }
      let other = try names.lazy.compactMap { self.overrides.pictures[$0] }.first.map {
        try library.embedded(library.images.picture(at: $0))
      }
      try other?.omissions.require(ignoring: ignoring, in: animation.path)
      guard let picture = other ?? own else { return nil }
      try spend(picture.layer.shapeCount)
      // It fills its frame and keeps its shape.
      let rect = Rect(origin: .zero, size: size ?? picture.size)
      let scale = max(rect.width / picture.size.width, rect.height / picture.size.height)
      let shown = Rect(
        center: rect.center, size: Size(width: picture.size.width * scale, height: picture.size.height * scale))
      return .clip(
        Path(rect), picture.layer.transformed(by: Affine.scale(x: scale, y: scale).then(.translation(shown.origin))))
    case .composition(let id, let size, let start, let stretch, let seconds):
      let frame = seconds.map { moment.number($0) * animation.frameRate } ?? (moment.frame - start) / stretch
      // A remapped time often ends on the frame at which all its layers do.
      let layers = animation.compositions[id] ?? []
      let last = seconds == nil ? Double.infinity : layers.reduce(-.infinity) { max($0, $1.frames.end) }
      let inner = try self.layer(of: layers, at: abs(frame - last) < 0.05 ? last - 0.05 : frame, tint: moment.tint)
        .isolated
      return size.map { .clip(Path(Rect(origin: .zero, size: $0)), inner) } ?? inner
    }
  }

  private func masked(_ layer: VectorLayer, by masks: [LottieLayer.Mask], _ moment: Moment) throws -> VectorLayer {
    var (sum, weight) = (VectorLayer?.none, 0)
    for mask in masks {
      let path = try PathAlgebra.offset(
        moment[mask.path].contour.path, by: moment.number(mask.expansion), join: .round, miterLimit: 4)
      let (opacity, feather) = (moment.share(mask.opacity), moment.number(mask.feather))
      let takesAway = mask.mode == .subtract || mask.mode == .intersect || mask.mode == .darken
      if masks.count == 1, opacity == 1, feather <= 0 {
        let isHole = mask.isInverse != (mask.mode == .subtract)
        return .clip(isHole ? Path(Self.plane.segments + path.segments, fillRule: .evenOdd) : path, layer)
      }
      var own = VectorLayer.effect(.blur(sigma: feather * 0.38), .fill(path, .color(.white)))
      own = (mask.isInverse ? .mask(own, isInverse: true, content: Self.everything) : own).faded(to: opacity)
      let before = sum ?? (takesAway ? Self.everything : .empty)
      weight = (mask.mode == .difference ? 2 : 1) * (weight + 1)
      try spend(weight)
      switch mask.mode {
      case .add, .lighten: sum = .group([before, own])
      case .subtract: sum = .mask(own, isInverse: true, content: before)
      case .intersect, .darken: sum = before.masked(by: own)
      case .difference:
        sum =
          VectorLayer.group([
            .mask(own, isInverse: true, content: before),
            .mask(before, isInverse: true, content: own).blended(.plusLighter),
          ]).isolated
      }
    }
    return sum.map(layer.masked) ?? layer
  }

  private func apply(_ effect: LottieLayer.Effect, to layer: VectorLayer, _ moment: Moment) throws -> VectorLayer {
    try spend(1)
    switch effect {
    case .blur(let amount): return .effect(.blur(sigma: moment.number(amount) * 0.3), layer)
    case .fill(let color, let opacity):
      return VectorLayer.effect(.colors(ColorMatrix(from: moment.color(color), to: moment.color(color))), layer).faded(
        to: moment.number(opacity))
    case .tint(let black, let white, let amount):
      return .effect(
        .colors(ColorMatrix(from: moment.color(black), to: moment.color(white)).applied(by: moment.share(amount))),
        layer)
    case .shadow(let color, let opacity, let angle, let distance, let softness, let isStyle, let isAlone):
      let degrees = isStyle ? 180 - moment.number(angle) : moment.number(angle) - 90
      var plain = moment
      plain.tint = nil
      let shadow = Shadow(
        color: plain.color(color).opacity(moment.number(opacity) / (isStyle ? 100 : 255)),
        sigma: max(0, moment.number(softness)) * (isStyle ? 0.3 : 0.25),
        offset: Affine.rotation(degrees: degrees).apply(to: Point(x: moment.number(distance), y: 0)))
      guard isAlone else { return .effect(.shadow(shadow), layer) }
      let silhouette = VectorLayer.effect(.colors(ColorMatrix(from: shadow.color, to: shadow.color)), layer)
      return VectorLayer.effect(.blur(sigma: shadow.sigma), silhouette).faded(to: shadow.color.alpha).transformed(
        by: .translation(shadow.offset))
    }
  }
}

extension LottieTransform {
  func place(_ moment: LottieLowering.Moment) -> Point {
    position.count == 1
      ? moment[position[0]].point : Point(x: moment.number(position[0]), y: moment.number(position[1]))
  }

  func map(_ moment: LottieLowering.Moment) -> Affine {
    let size = moment[scale].point * 0.01
    var degrees = moment.number(rotation) + moment[orientation].number(2)
    if followsRoute, let first = position[0].keyframes.first, let last = position[0].keyframes.last,
      last.time - first.time > 0.02
    {
      let frame = moment.frame.clamped(to: (first.time + 0.01)...(last.time - 0.01))
      let ends = [frame - 0.01, frame + 0.01].map { place(LottieLowering.Moment(frame: $0, lowering: moment.lowering)) }
      degrees += (ends[1] - ends[0]).degrees
    }
    return Affine.translation(-moment[anchor].point).then(.scale(x: size.x, y: size.y))
      .then(.slant(moment.number(skew), axis: moment.number(skewAxis))).then(.rotation(degrees: degrees)).then(
        foreshortening(moment)
      ).then(.translation(place(moment)))
  }

  private func foreshortening(_ moment: LottieLowering.Moment) -> Affine {
    let degrees = Point(x: moment.number(tilt.x), y: moment.number(tilt.y)) + moment[orientation].point
    guard degrees != .zero else { return .identity }
    let (x, y) = (Affine.rotation(degrees: degrees.x), Affine.rotation(degrees: degrees.y))
    return Affine(a: y.a, b: x.b * y.b, c: 0, d: x.a, tx: 0, ty: 0)
  }
}

extension Affine {
  /// Both are in degrees.
  static func slant(_ amount: Double, axis: Double) -> Affine {
    amount == 0
      ? .identity : Affine.rotation(degrees: axis).then(.skew(xDegrees: -amount)).then(.rotation(degrees: -axis))
  }
}
