import FlipbookRaster
import FlipbookRenderTree

extension Block {
  func blended(_ mode: BlendMode, onto below: Block) -> Block {
    if mode == .destinationOut { return below + below.product(L.negatedFactor(alpha)) }
    let source = halves
    let backdrop = below.halves
    return Block(source.0.blended(mode, onto: backdrop.0), source.1.blended(mode, onto: backdrop.1))
  }
}

extension FloatPixels {
  fileprivate func blended(_ mode: BlendMode, onto below: FloatPixels) -> FloatPixels {
    let one = Floats(repeating: 1)
    let uncovered = 1 - alpha
    let bare = 1 - below.alpha
    @inline(__always) func weighted(_ own: Floats, _ other: Floats) -> FloatPixels {
      FloatPixels(
        color: color.combined(with: below.color) { $0 * own + $1 * other }, alpha: alpha * own + below.alpha * other)
    }
    @inline(__always) func mixing(_ rule: (_ source: Channels<L>, _ backdrop: Channels<L>) -> Channels<L>)
      -> FloatPixels
    {
      let apart = weighted(bare, uncovered)
      let both = alpha * below.alpha
      return FloatPixels(
        color: apart.color.combined(with: rule(straight, below.straight)) { $0 + $1 * both }, alpha: apart.alpha + both)
    }
    @inline(__always) func separately(_ rule: (_ source: Floats, _ backdrop: Floats) -> Floats) -> FloatPixels {
      mixing { $0.combined(with: $1, rule) }
    }
    switch mode {
    case .normal: return weighted(one, uncovered)
    case .sourceAtop: return weighted(below.alpha, uncovered)
    case .destinationOver: return weighted(bare, one)
    case .destinationOut: return weighted(.zero, uncovered)
    case .plusLighter: return weighted(one, one)
    case .plusDarker:
      let sum = weighted(one, one)
      let excess = L.max(sum.alpha - 1, .zero)
      return FloatPixels(color: sum.color.map { $0 - excess }, alpha: sum.alpha)
    case .multiply: return separately { $0 * $1 }
    case .screen: return separately(Self.screen)
    case .overlay: return separately { Self.hardLight($1, $0) }
    case .darken: return separately { L.min($0, $1) }
    case .lighten: return separately { L.max($0, $1) }
    case .colorDodge: return separately(Self.dodge)
    case .colorBurn: return separately { one - Self.dodge(one - $0, one - $1) }
    case .softLight: return separately(Self.softLight)
    case .hardLight: return separately(Self.hardLight)
    case .difference: return separately { L.magnitude($0 - $1) }
    case .exclusion: return separately { Self.screen($0, $1) - $0 * $1 }
    case .hue: return mixing { $0.with(saturation: $1.saturation).with(luminosity: $1.luminosity) }
    case .saturation: return mixing { $1.with(saturation: $0.saturation).with(luminosity: $1.luminosity) }
    case .color: return mixing { $0.with(luminosity: $1.luminosity) }
    case .luminosity: return mixing { $1.with(luminosity: $0.luminosity) }
    }
  }

  @inline(__always) private static func screen(_ source: Floats, _ backdrop: Floats) -> Floats {
    source + backdrop - source * backdrop
  }

  @inline(__always) private static func hardLight(_ source: Floats, _ backdrop: Floats) -> Floats {
    let twice = source + source
    return L.select(L.less(Floats(repeating: 1), twice), screen(twice - 1, backdrop), else: twice * backdrop)
  }

  /// A backdrop within half a level of black counts as black, or dither and rounding would be blown up to white.
  @inline(__always) private static func dodge(_ source: Floats, _ backdrop: Floats) -> Floats {
    let lifted = L.min(backdrop / L.max(1 - source, Floats(repeating: 1e-9)), Floats(repeating: 1))
    return L.select(L.less(backdrop, Floats(repeating: 0.5 / 255)), .zero, else: lifted)
  }

  @inline(__always) private static func softLight(_ source: Floats, _ backdrop: Floats) -> Floats {
    let slope: Floats = backdrop * 16 - 12
    let dark: Floats = (slope * backdrop + 4) * backdrop
    let lifted = L.select(L.less(Floats(repeating: 0.25), backdrop), L.squareRoot(backdrop), else: dark)
    let strength: Floats = source + source - 1
    let room = L.select(L.less(.zero, strength), lifted - backdrop, else: backdrop - backdrop * backdrop)
    return backdrop + strength * room
  }
}

extension Channels {
  @inline(__always) private var least: Floats { L.min(L.min(red, green), blue) }
  @inline(__always) private var greatest: Floats { L.max(L.max(red, green), blue) }
  @inline(__always) fileprivate var saturation: Floats { greatest - least }

  @inline(__always) fileprivate var luminosity: Floats {
    let warm: Floats = red * 0.3 + green * 0.59
    return warm + blue * 0.11
  }

  @inline(__always) fileprivate func with(saturation wanted: Floats) -> Channels {
    let floor = least
    let factor = wanted / L.max(saturation, Floats(repeating: 1e-9))
    return map { ($0 - floor) * factor }
  }

  /// A colour that leaves the gamut is drawn toward grey until it fits.
  @inline(__always) fileprivate func with(luminosity wanted: Floats) -> Channels {
    let own = luminosity
    let tiny = Floats(repeating: 1e-9)
    let below = wanted / L.max(own - least, tiny)
    let above = (1 - wanted) / L.max(greatest - own, tiny)
    let factor = L.min(L.min(below, above), Floats(repeating: 1))
    return map { wanted + ($0 - own) * factor }
  }
}
