import FlipbookCore
import FlipbookRenderTree

/// The vanish effect one particle at a time, in double precision.
struct ParticleFormulas {
  struct Particle {
    let cell: Rect
    /// From the picture to where the cell has got to.
    let animatedValues: Affine
    let opacity: Double
  }

  let field: ParticleField
  let bounds: Rect

  var particles: [Particle] {
    let side = field.particleSize
    let (columns, rows) = (Int((bounds.width / side).rounded(.up)), Int((bounds.height / side).rounded(.up)))
    return (0..<columns * rows).map { index in
      let square = rect(Double(index % columns) * side, Double(index / columns) * side, side, side)
      return particle(index, cell: square.offset(by: bounds.origin).intersection(bounds))
    }
  }

  private func particle(_ index: Int, cell: Rect) -> Particle {
    let (r, signed) = (chance(index, 0), (1...4).map { 2 * chance(index, $0) - 1 })
    let (u, v) = ((cell.center.x - bounds.minX) / bounds.width, (cell.center.y - bounds.minY) / bounds.height)
    let omega = field.waveDirection * .pi / 180
    let w = 0.5 + ((u - 0.5) * cos(omega) + (v - 0.5) * sin(omega)) / 2.squareRoot()
    let d = min(field.stagger, 0.92) * (0.76 * w + 0.24 * r)
    let t = ((field.progress - d) / (1 - d)).clamped(to: 0...1)
    let e = 3 * t * t - 2 * t * t * t
    let theta = (field.direction + signed[0] * field.directionSpread / 2) * .pi / 180
    let forward = point(cos(theta), sin(theta)) * (field.travelDistance * (1 + signed[1] * field.travelVariation) * e)
    let sideways = point(-sin(theta), cos(theta)) * (signed[2] * field.turbulence * sin(.pi * e))
    let scale = 1 + (field.endScale - 1) * e
    let spin = Affine.rotation(degrees: signed[3] * field.rotation * e).then(.scale(x: scale, y: scale))
    let shift = forward + sideways + point(0, field.gravity * e * e)
    return Particle(
      cell: cell, animatedValues: spin.about(cell.center).then(.translation(shift)), opacity: pow(1 - t, 1.15))
  }

  private func chance(_ index: Int, _ which: Int) -> Double {
    let key = scramble(UInt64(truncatingIfNeeded: field.seed))
    var bits = UInt32(truncatingIfNeeded: key &+ UInt64(3 * index + which / 2))
    for (shift, factor) in [(16, 0x85EB_CA6B), (13, 0xC2B2_AE35), (16, 1)] as [(UInt32, UInt32)] {
      bits = (bits ^ bits >> shift) &* factor
    }
    return (Double(which % 2 == 0 ? bits & 0xFFFF : bits >> 16) + 0.5) / 65536
  }
}
