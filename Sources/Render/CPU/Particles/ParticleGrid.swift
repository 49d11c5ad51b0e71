import FlipbookCore
import FlipbookRenderTree

/// A picture cut into cells, in its own units, so that the canvas's scale has no say in it.
struct ParticleGrid {
  /// Indices stay exact in single precision, and a frame takes less than a second.
  static var greatestCount: Int { 1 << 22 }

  /// Every number in it is finite.
  let field: ParticleField
  let bounds: Rect
  let side: Double
  let columns: Int
  let rows: Int

  /// `nil` when nothing is left to draw.
  init?(_ raw: ParticleField, over bounds: Rect) {
    let field = raw.tamed
    guard !bounds.isEmpty, field.progress < 1 else { return nil }
    // Rounding noise in the bounds must not add a column, which would deal every cell other numbers.
    func count(_ length: Double, _ side: Double) -> Double { max(1, (length / side - 1e-6).rounded(.up)) }
    func total(_ side: Double) -> Double { count(bounds.width, side) * count(bounds.height, side) }
    let most = Double(field.maximumCount)
    let longest = max(bounds.width, bounds.height)
    var side = min(max(field.particleSize, longest * 1e-9), longest)
    if total(side) > most { side *= (total(side) / most).squareRoot() }
    while total(side) > most { side *= 1.002 }
    self.field = field
    self.bounds = bounds
    self.side = side
    (columns, rows) = (Int(saturating: count(bounds.width, side)), Int(saturating: count(bounds.height, side)))
  }

  /// Holds every particle at this progress.
  var flightBounds: Rect {
    guard field.progress > 0 else { return bounds }
    let eased = field.progress * field.progress * (3 - 2 * field.progress)
    let distance = field.travelDistance * eased
    let variation = abs(field.travelDistance * field.travelVariation) * eased
    let sway = field.turbulence * sin(.pi * min(eased, 0.5))
    let spread = min(abs(field.directionSpread), 360)
    var shifts: [Point] = []
    let reaches = Rect(enclosing: [.zero, Point(x: distance - variation, y: 0), Point(x: distance + variation, y: 0)])
    let corners = Rect(x: reaches.minX, y: -sway, width: reaches.width, height: 2 * sway).corners
    for step in 0...32 {
      shifts += corners.map(Affine.rotation(degrees: field.direction + spread * (Double(step) / 32 - 0.5)).apply)
    }
    // The hundredth is for the arcs between the directions tried.
    let margin = side * max(1, abs(mix(1, field.endScale, eased))) + (abs(distance) + variation + abs(sway)) / 100
    let swept = Rect(enclosing: shifts)
    let fall = field.gravity * eased * eased
    return Rect(
      minX: bounds.minX + swept.minX - margin, minY: bounds.minY + swept.minY + min(fall, 0) - margin,
      maxX: bounds.maxX + swept.maxX + margin, maxY: bounds.maxY + swept.maxY + max(fall, 0) + margin)
  }
}

extension ParticleField {
  fileprivate var tamed: ParticleField {
    var field = self
    let numbers: [WritableKeyPath<ParticleField, Double>] = [
      \.progress, \.particleSize, \.direction, \.directionSpread, \.travelDistance, \.travelVariation, \.rotation,
      \.stagger, \.gravity, \.turbulence, \.endScale, \.waveDirection,
    ]
    for number in numbers {
      field[keyPath: number] = self[keyPath: number].isNaN ? 0 : self[keyPath: number].clamped(to: -1e6...1e6)
    }
    field.progress = field.progress.clamped(to: 0...1)
    field.stagger = field.stagger.clamped(to: 0...0.92)
    field.maximumCount = maximumCount.clamped(to: 1...ParticleGrid.greatestCount)
    return field
  }
}
