import FlipbookCore
import FlipbookShaderIR

/// Writes the code that reads a texture from its `Pyramid`.
struct PyramidReader {
  private let ir: Emitter
  private let texture: Texture
  /// Of level 0.
  private let whole: [Real]
  private let baseLevel: Register

  init(in ir: Emitter, image: Int) {
    self.ir = ir
    texture = .image(image)
    whole = (0..<2).map { Real(ir.fixed(.uniform(.float, index: 2 + 3 * image + $0)), in: ir) }
    baseLevel = ir.fixed(.uniform(.int, index: 4 + 3 * image))
  }

  func size(axis: Int) -> Register { (whole[axis] * scale(of: baseLevel)).apply(.floatToInt).register }

  /// As if there were only the base level.
  func plain(_ sampler: Sampler, at point: [Real]) -> [Register] {
    let extent = whole.map { $0 * scale(of: baseLevel) }
    let texel = sampler.coordinates == .normalized ? zip(point, extent).map { $0 * $1 } : point
    return tap(sampler, at: texel, in: baseLevel).map(\.register)
  }

  /// The mean over the pixel's footprint, from a grid of bilinear taps. The level is the one in which the narrow side
  /// spans 1.75 to 3.5 texels, so even a slanted texture stays sharp, and the step between levels does not show.
  func filtered(_ sampler: Sampler, at point: [Real], blaming span: SourceSpan) -> [Register] {
    let centre = zip(point, whole).map { $0 * $1 }
    let across = centre.map { $0.apply(.derivativeX) }
    let down = centre.map { $0.apply(.derivativeY) }
    let squares = (across: Real.dot(across, across), down: Real.dot(down, down))
    let longer = zip(across, down).map { squares.across.ifLess(than: squares.down, $1, else: $0) }
    let length = squares.across.apply(.max, squares.down).apply(.max, 1e-12).apply(.sqrt)
    let direction = longer.map { $0 / length }
    let lean = Real.dot(across, down) / length
    let major = (length * length + lean * lean).apply(.sqrt)
    let minor = (across[0] * down[1] - across[1] * down[0]).apply(.abs) / major

    let coarseness = (minor.apply(.max, major * 0.25) * (1 / 1.75)).apply(.max, 1)
    let bits = coarseness.apply(.min, whole[0].apply(.max, whole[1])).apply(.floatToBits).register
    let level = ir.apply(.intSubtract, ir.apply(.shiftRight, bits, 23), 127)
    let scale = scale(of: level)
    // A tap is a texel wide itself.
    let spreads = [major, minor].map { ($0 * scale - 1).apply(.max, 0).apply(.min, 13) }
    let counts = spreads.map { ($0 * (1 / 1.5) - 0.01).apply(.ceil) + 1 }
    let steps = zip(spreads, counts).map { $0 / ($1 - 1).apply(.max, 1) }
    let total = counts[0] * counts[1]

    let sums = repeating(total, blaming: span) { turn in
      let row = ((turn + 0.5) / counts[0]).apply(.floor)
      let along = (turn - row * counts[0] - (counts[0] - 1) * 0.5) * steps[0]
      let aside = (row - (counts[1] - 1) * 0.5) * steps[1]
      let shift = [along * direction[0] - aside * direction[1], along * direction[1] + aside * direction[0]]
      return tap(sampler, at: zip(centre, shift).map { $0 * scale + $1 }, in: level)
    }
    return sums.map { ($0 / total).register }
  }

  /// The sum of the colours that `body` gives for 0, 1 and so on.
  private func repeating(_ count: Real, blaming span: SourceSpan, body: (Real) -> [Real]) -> [Real] {
    let label = ir.newLabel()
    let first = ir.variables.count
    ir.variables += repeatElement(ShaderVariable(.float), count: 5)
    func load(_ place: Int) -> Real { Real(ir.define(.load(variable: first + place, index: nil)), in: ir) }
    func store(_ value: Real, in place: Int) { ir.emit(.store(variable: first + place, index: nil, value.register)) }
    for place in 0..<5 { store(count.constant(0), in: place) }
    let (turn, _) = ir.capture {
      for (place, value) in (body(load(4)) + [count.constant(1)]).enumerated() { store(load(place) + value, in: place) }
      ir.branch(load(4).apply(.less, count).register, then: [], else: [.exit(label: label)])
    }
    ir.emit(.loop(label: label, turn, span))
    return (0..<4).map(load)
  }

  private func scale(of level: Register) -> Real {
    Real(ir.apply(.bitsToFloat, ir.apply(.shiftLeft, ir.apply(.intSubtract, ir.integer(127), level), 23)), in: ir)
  }

  private func tap(_ sampler: Sampler, at texel: [Real], in level: Register) -> [Real] {
    let scale = scale(of: level)
    let number = Real(ir.apply(.intToFloat, level), in: ir)
    let beside = [whole[0] + 3, whole[1] - (whole[1] * scale * 2).apply(.ceil) + number * 4 - 3]
    var cover: Real?
    let place = (0..<2).map { axis -> Register in
      let extent = whole[axis] * scale
      var place: Real = texel[axis]
      var margin: Float = 0.5
      switch sampler.address {
      case .clampToEdge: break
      case .clampToZero:
        let zero = place.constant(0)
        let one = place.constant(1)
        let share =
          sampler.isLinear
          ? (place.apply(.min, extent - place) + 0.5).apply(.max, 0).apply(.min, 1)
          : place.ifLess(than: zero, zero, else: place.ifLess(than: extent, one, else: zero))
        cover = cover.map { $0 * share } ?? share
      case .repeat:
        place = place - (place / extent).apply(.floor) * extent
        margin = sampler.isLinear ? 0 : 0.5
      case .mirroredRepeat: place = (place - (place / extent * 0.5 + 0.5).apply(.floor) * extent * 2).apply(.abs)
      }
      let origin = number.ifLess(than: number.constant(1), number.constant(1), else: beside[axis])
      return (place.apply(.max, margin).apply(.min, extent.apply(.ceil) - margin) + origin).register
    }
    let direct = Sampler(coordinates: .pixels, address: .clampToEdge, isLinear: sampler.isLinear)
    return ir.sample(texture, direct, x: place[0], y: place[1]).map { channel in
      cover.map { $0 * Real(channel, in: ir) } ?? Real(channel, in: ir)
    }
  }
}
