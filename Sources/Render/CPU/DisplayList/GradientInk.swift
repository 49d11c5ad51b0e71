import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A gradient in pixels: a map to a space where its position is simple to compute, and the colours by position.
package final class GradientInk {
  package enum Form {
    /// The position is x.
    case linear
    /// The position is the distance from the origin, times `scale`, plus `offset`.
    case radial(scale: Float, offset: Float)
    /// The position is the angle, in turns.
    case angular
    /// The position is that of the circle through the point. At 0 it has `radius` around the origin, and with each 1 it
    /// grows by 1 and moves `shift` along x.
    case focal(shift: Float, radius: Float)
  }

  package let form: Form
  package let spread: Gradient.Spread
  package let fromPixels: Homography
  package let ramp: ColorRamp
  /// How far the position moves from one pixel to the next; for an angular gradient, at distance 1.
  package let pixelStep: Float
  /// The least distance between two stops.
  let closestStops: Float
  let isOpaque: Bool
  /// `nil` if each pixel must be looked up.
  let lines: GradientLines?
  let digest: Digest

  /// Whether it runs straight up or down, as far as any pixel can tell.
  var hasLevelRows: Bool {
    guard case .linear = form, let map = fromPixels.affine else { return false }
    return abs(map.a) < 1e-9 * abs(map.c)
  }

  /// `nil` if the geometry has no extent.
  init?(_ gradient: Gradient, view: Viewport, area: PixelRect, cache: ContentCache, wantsLines: Bool) {
    var stops = gradient.stops
    let toUnit: Affine
    var positionsPerUnit = 1.0
    var geometry = gradient.geometry
    if case .focal(let focus, let inner, let center, let outer) = geometry, focus == center || inner >= outer {
      geometry = .radial(center: center, startRadius: inner, endRadius: outer)
    }
    spread = gradient.spread
    switch geometry {
    case .focal(let focus, let inner, let center, let outer):
      let (way, scale) = (center - focus, 1 / (outer - inner))
      toUnit = Affine.translation(-focus).then(.rotation(degrees: -atan2(way.y, way.x) * 180 / .pi)).then(
        .scale(x: scale, y: scale))
      form = .focal(shift: Float(min(way.length * scale, 0.999)), radius: Float(inner * scale))
    case .linear(let start, let end):
      let axis = (end - start) * (1 / Vector(end - start).dot(Vector(end - start)))
      toUnit = Affine.translation(-start).then(Affine(a: axis.x, b: 0, c: axis.y, d: 0, tx: 0, ty: 0))
      form = .linear
    case .radial(let center, var inner, var outer):
      if inner == outer {
        inner = inner - 1
        outer = outer + 1
        stops = (stops.prefix(1) + stops.suffix(1)).map { Gradient.Stop(color: $0.color, location: 0.5) }
      }
      toUnit = Affine.translation(-center).then(.scale(x: 1 / (outer - inner), y: 1 / (outer - inner)))
      form = .radial(scale: outer > inner ? 1 : -1, offset: Float(inner / (inner - outer)))
    case .angular(let center, let degrees):
      toUnit = Affine.translation(-center).then(.rotation(degrees: -degrees))
      form = .angular
      positionsPerUnit = 0.5 / .pi
    }
    guard let toLocal = view.toPixels.inverse, let back = gradient.transform.inverse, toUnit.stretch.isFinite else {
      return nil
    }
    let fromPixels = toLocal.then(Homography(back.then(toUnit)))
    self.fromPixels = fromPixels
    let step = fromPixels.derivative(at: area.rect.center).stretch * positionsPerUnit
    pixelStep = Float(step)
    var length = 1 / step
    if case .angular = form { length = 4 * Double(area.width + area.height) }
    let size = length < 512 ? max(64, 16 << Int(max(length, 1).exponent)) : 4096
    let key = stops.reduce(Digest().adding(gradient.blendsChannels ? "channels" : "ramp").adding(size)) {
      $0.adding($1.location).adding($1.color.red).adding($1.color.green).adding($1.color.blue).adding($1.color.alpha)
    }
    ramp = cache.value(for: key) { ColorRamp(stops, size: size, blendsChannels: gradient.blendsChannels) }
    digest = Digest(of: .gradient) {
      $0.add(.gradient(gradient))
      $0.add(view.toPixels)
      $0.add(area)
    }
    let gap = zip(stops, stops.dropFirst()).reduce(1) { min($0, $1.1.location - $1.0.location) }
    let closest = gap / step
    closestStops = spread == .pad ? Float(gap) : 0
    if wantsLines, spread == .pad, case .linear = form, closest >= 128, let map = fromPixels.affine {
      lines = cache.reused(Digest(of: .gradientLines) { [digest] in $0.add(digest) }) { [ramp] in
        GradientLines(ramp, through: map, over: area, pixelsBetweenStops: closest)
      }
    } else {
      lines = nil
    }
    isOpaque = stops.allSatisfy { $0.color.alpha >= 1 }
  }
}

/// A gradient's colours at even steps from 0 to 1.
package final class ColorRamp: Cacheable {
  package struct HardEdge {
    package let position: Float
    package let before: SIMD4<Int16>
    package let after: SIMD4<Int16>
  }

  package private(set) var pixels: [SIMD4<Int16>] = []
  package private(set) var hardEdges: [HardEdge] = []
  private let blendsChannels: Bool
  var byteCount: Int { pixels.count * 8 + hardEdges.count * 24 }

  /// There is at least one stop.
  init(_ stops: [Gradient.Stop], size: Int, blendsChannels: Bool = false) {
    self.blendsChannels = blendsChannels
    let last = Double(size - 1)
    pixels.reserveCapacity(size)
    pixels.append(stops[0].color.pixel)
    var from = stops[0].color
    var start = 0.0
    for (index, stop) in stops.enumerated() {
      let end = stop.location > start ? min(stop.location, 1) : start
      if end == start, index > 0, from != stop.color {
        hardEdges.append(HardEdge(position: Float(end), before: from.pixel, after: stop.color.pixel))
      }
      add(from: from, at: start * last, to: stop.color, at: end * last)
      from = stop.color
      start = end
    }
    pixels += repeatElement(from.pixel, count: size - pixels.count)
    pixels[size - 1] = from.pixel
  }

  /// Leaving Oklab is slow, so that is done at no more than 256 places, with straight lines between them.
  private func add(from: Color, at start: Double, to: Color, at end: Double) {
    guard Double(pixels.count) <= end else { return }
    let pieces = from == to || (blendsChannels && from.alpha == to.alpha) ? 1 : Int(end - start).clamped(to: 1...256)
    let (first, last) = blendsChannels ? (from.channels, to.channels) : (from.oklab, to.oklab)
    var before = from.premultiplied
    for piece in 1...pieces {
      let share = Double(piece) / Double(pieces)
      let mixed = first * (1 - share) + last * share
      let after = (piece == pieces ? to : blendsChannels ? Color(channels: mixed) : Color(oklab: mixed)).premultiplied
      let limit = mix(start, end, share)
      let width = (end - start) / Double(pieces)
      while Double(pixels.count) <= limit {
        let remaining = width > 0 ? Float(min((limit - Double(pixels.count)) / width, 1)) : 0
        pixels.append(SIMD4(rounding: after + (before - after) * remaining))
      }
      before = after
    }
  }
}
