import FlipbookCore
import FlipbookRenderTree
import Testing

struct CompositingTests {
  private typealias RGB = SIMD3<Double>

  private let everything: Rect = rect(0, 0, 64, 64)
  private let red: Color = Color(hex: 0xFF0000)
  private let blue: Color = Color(hex: 0x0000FF)

  private func luminosity(_ color: RGB) -> Double { (color * [0.3, 0.59, 0.11]).sum() }

  private func relit(_ color: RGB, like other: RGB) -> RGB {
    let light = luminosity(other)
    let moved = color + (light - luminosity(color))
    let (spread, low, high) = (moved - light, moved.min(), moved.max())
    return low < 0
      ? light + spread * (light / (light - low)) : high > 1 ? light + spread * ((1 - light) / (high - light)) : moved
  }

  private func saturated(_ color: RGB, like other: RGB) -> RGB {
    (color - color.min()) * ((other.max() - other.min()) / (color.max() - color.min()))
  }

  /// The blending functions of W3C Compositing and Blending.
  private func mixed(_ mode: BlendMode, _ source: RGB, _ backdrop: RGB) -> RGB {
    func each(_ rule: (Double, Double) -> Double) -> RGB { RGB((0..<3).map { rule(source[$0], backdrop[$0]) }) }
    func softLight(_ s: Double, _ b: Double) -> Double {
      let curve: Double = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : b.squareRoot()
      return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (curve - b)
    }
    switch mode {
    case .multiply: return source * backdrop
    case .screen: return each { 1 - (1 - $0) * (1 - $1) }
    case .overlay: return mixed(.hardLight, backdrop, source)
    case .darken: return each(min)
    case .lighten: return each(max)
    case .colorDodge: return each { min(1, $1 / (1 - $0)) }
    case .colorBurn: return each { 1 - min(1, (1 - $1) / $0) }
    case .softLight: return each(softLight)
    case .hardLight: return each { (s: Double, b: Double) in s <= 0.5 ? 2 * s * b : 1 - 2 * (1 - s) * (1 - b) }
    case .difference: return each { abs($0 - $1) }
    case .exclusion: return each { $0 + $1 - 2 * $0 * $1 }
    case .hue: return relit(saturated(source, like: backdrop), like: backdrop)
    case .saturation: return relit(saturated(backdrop, like: source), like: backdrop)
    case .color: return relit(source, like: backdrop)
    case .luminosity: return relit(backdrop, like: source)
    default: return source
    }
  }

  private func expected(_ mode: BlendMode, _ top: Color, _ bottom: Color) -> SIMD4<Double> {
    let (source, backdrop) = (RGB(top.red, top.green, top.blue), RGB(bottom.red, bottom.green, bottom.blue))
    let (s, b, both) = (SIMD4(source, 1) * top.alpha, SIMD4(backdrop, 1) * bottom.alpha, top.alpha * bottom.alpha)
    let (sourceAlone, backdropAlone) = (s * (1 - b.w), b * (1 - s.w))
    let result: SIMD4<Double> =
      switch mode {
      case .sourceAtop: s * b.w + backdropAlone
      case .destinationOver: sourceAlone + b
      case .destinationOut: backdropAlone
      case .plusLighter: pointwiseMin(s + b, .one)
      case .plusDarker: pointwiseMax(.zero, min(1, s.w + b.w) - (s.w - s) - (b.w - b))
      default: sourceAlone + backdropAlone + SIMD4(mixed(mode, source, backdrop), 1) * both
      }
    return SIMD4(RGB(result.x, result.y, result.z) / result.w, result.w) * 255
  }

  @Test(arguments: BlendMode.allCases) func blendModesFollowTheirFormulas(mode: BlendMode) throws {
    var random = RandomPictures(seed: 3)
    for _ in 0..<30 {
      let colors = (0..<2).map { _ in
        Color(
          red: random.number(0.02...0.98), green: random.number(0.02...0.98), blue: random.number(0.02...0.98),
          alpha: random.number(0.3...0.8))
      }
      let frame = try render(.blend(mode, box(everything, colors[0])), width: 1, height: 1, on: colors[1])
      #expect(distance(frame[0, 0], expected(mode, colors[0], colors[1])) < 0.8)
    }
  }

  @Test func opacityTreatsAGroupAsOnePicture() throws {
    let frame = try render(.opacity(0.5, .group([box(everything, blue), box(rect(0, 0, 32, 64), red)])), on: .white)
    #expect(frame.error { $0.x < 32 ? [255, 127.5, 127.5, 255] : [127.5, 127.5, 255, 255] } <= 0.5)
  }

  @Test func manyFaintLayersDoNotDrift() throws {
    let frame = try render(
      .group(Array(repeating: box(everything, Color(hex: 0xFFFFFF, alpha: 0.05)), count: 20)), on: .black)
    #expect(abs(frame[9, 9].x - 255 * (1 - pow(0.95, 20))) < 0.6)
  }

  @Test func onlyIsolationHidesWhatIsBehindFromABlend() throws {
    let multiplied = RenderNode.blend(.multiply, box(rect(-99, -99, 300, 300), Color(hex: 0xFFFF00)))
    let inside: [RenderNode] = [
      .opacity(0.999, multiplied), .clip(circle(point(32, 32), 20), multiplied), .blur(sigma: 2, multiplied),
    ]
    for node in inside { #expect(try render(node, on: Color(hex: 0x00FFFF))[32, 32] == [0, 255, 0, 255]) }
    #expect(try render(.isolated(multiplied), on: Color(hex: 0x00FFFF))[32, 32] == [255, 255, 0, 255])
  }

  @Test func clipsAndMasksCutLikeAFill() throws {
    let (disc, content) = (
      circle(point(30.2, 33.7), 27), RenderNode.group([box(everything, blue), box(everything, red)])
    )
    let filled = try render(.fill(disc, .color(red)), on: .white)
    #expect(try render(.clip(disc, content), on: .white).error(from: filled) <= 1)
    #expect(try render(.mask(.fill(disc, .color(blue)), content: content), on: .white).error(from: filled) <= 1)
  }

  @Test func colorMatrixWorksOnStraightColourAndKeepsAlpha() throws {
    let matrix = ColorMatrix(red: [-1, 0, 0, 1], green: [0, 3, 0, 0], blue: [0.5, 0, -2, 0])
    let frame = try render(.colorMatrix(matrix, box(everything, Color(red: 0.2, green: 0.6, blue: 0.4, alpha: 0.4))))
    #expect(frame[5, 5] == [204, 255, 0, 102])
  }
}
