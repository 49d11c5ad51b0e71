import FlipbookCore
import FlipbookRenderTree
import FlipbookShaderIR
import Foundation

/// Makes trees of every kind of node and paint.
struct RandomPictures {
  private static let effects: [ShaderProgram] = [
    Shaders.inverted, Shaders.inverted, Shaders.shifted(.layer, by: point(7.3, -1.6)),
    Shaders.shifted(.layer, by: point(-2, 4)),
    Shaders.shifted(.distortion, by: point(10.5, 0.2)), Shaders.shifted(.distortion, by: point(-1.4, 6)),
  ]
  private static let style: ShaderProgram = Shaders.position
  private static let transition: ShaderProgram = Shaders.push

  private var generator: SeededGenerator
  /// Whether some numbers are huge, tiny, negative or not numbers at all.
  private let isHostile: Bool

  /// Which of the numbers is not what the seed would make it.
  var changedNumber: Int?
  var marksNodes: Bool = false
  private(set) var numberCount: Int = 0

  init(seed: Int, isHostile: Bool = false) {
    (generator, self.isHostile) = (SeededGenerator(seed: UInt64(seed)), isHostile)
  }

  mutating func number(_ range: ClosedRange<Double>) -> Double {
    defer { numberCount += 1 }
    guard isHostile, below(14) == 0 else {
      let value = Double.random(in: range, using: &generator)
      return numberCount == changedNumber ? range.lowerBound + range.upperBound - value : value
    }
    let extremes: [Double] = [0, -3, 1e-300, 1e-9, 5000, 1e6, -1e9, 1e18, 1e150, -1e300, .infinity, -.infinity, .nan]
    return extremes[below(extremes.count)]
  }

  mutating func below(_ limit: Int) -> Int { .random(in: 0..<limit, using: &generator) }
  mutating func place() -> Point { point(number(-20...110), number(-20...80)) }

  mutating func color() -> Color {
    Color(red: number(0...1), green: number(0...1), blue: number(0...1), alpha: below(2) == 0 ? 1 : number(0...1))
  }

  mutating func picture() -> Picture {
    Picture(
      width: 70 + below(30), height: 50 + below(20), background: color(),
      root: .group((0..<4).map { _ in node(depth: 3) }))
  }

  /// Many tiles wide and high, with trees that overlap in part.
  mutating func widePicture() -> Picture {
    let trees = (0..<6).map { (place: Int) -> RenderNode in
      let (column, row) = (Double(place % 3), Double(place / 3))
      return .transform(.translation(point(column * 130, row * 50)), node(depth: 3))
    }
    let backdrop = RenderNode.fill(Path(rect(0, 0, 400, below(2) == 0 ? 130 : 40)), paint())
    return Picture(width: 390, height: 125, background: color(), root: .group([backdrop] + trees))
  }

  /// Outlines that span many tiles, alone and as clips and masks.
  mutating func largeShapes(width: Int, height: Int) -> Picture {
    let shapes = RenderNode.group((0..<4).map { _ in largeShape(depth: 2) })
    return Picture(width: width, height: height, background: color(), root: .transform(.scale(x: 6.4, y: 4), shapes))
  }

  private mutating func largeShape(depth: Int) -> RenderNode {
    func inner() -> RenderNode { .group((0..<2).map { _ in largeShape(depth: depth - 1) }) }
    func outline() -> Path {
      let onGrid = rect(Double(10 * Int(number(-1...5))), Double(4 * Int(number(-1...9))), 60, 48)
      return [path(), circle(place(), number(10...70)), Path(onGrid)][below(3)]
    }
    switch below(depth == 0 ? 4 : 8) {
    case 0: return .stroke(outline(), StrokeStyle(width: number(0.1...30)), .color(color()))
    case 1: return .fill(outline(), paint())
    case 2, 3: return .fill(outline(), .color(color()))
    case 4: return .clip(outline(), inner())
    case 5: return .mask(inner(), content: inner())
    case 6: return .opacity(number(0...1), inner())
    default: return below(2) == 0 ? .blend(.multiply, inner()) : .colorMatrix(matrix(), inner())
    }
  }

  private mutating func area() -> Rect {
    Rect(origin: place(), size: Size(width: number(1...120), height: number(1...90)))
  }

  private mutating func path() -> Path {
    if below(3) == 0 { return Path(area()) }
    let segments: [Path.Segment] = (0..<5).map { _ in
      [.line(place()), .quadratic(place(), place()), .cubic(place(), place(), place()), .close, .move(place())][
        below(5)]
    }
    return Path([.move(place())] + segments, fillRule: below(2) == 0 ? .nonZero : .evenOdd)
  }

  private mutating func matrix() -> ColorMatrix {
    let rows = (0..<3).map { _ in SIMD4(number(-1...2), number(-1...1), number(-1...1), number(0...0.5)) }
    return ColorMatrix(red: rows[0], green: rows[1], blue: rows[2])
  }

  mutating func field() -> ParticleField {
    ParticleField(
      progress: number(0...1), particleSize: number(0.3...9), direction: number(-400...400),
      directionSpread: number(0...400), travelDistance: number(-10...40), travelVariation: number(0...1.5),
      rotation: number(0...500), stagger: number(0...1), gravity: number(-20...20), turbulence: number(0...20),
      endScale: number(-0.5...2), waveDirection: number(0...360), seed: below(9999) - 50, maximumCount: below(900))
  }

  private mutating func sprites() -> SpriteList {
    let digest = Digest().adding(number(0...1))
    let copies = (0..<below(9)).map { _ in
      let (at, turn, size) = (place(), number(0...7), number(0...0.6))
      return SpriteList.Copy(
        picture: Int32(below(2)), opacity: Float(number(0...1)), position: SIMD2(Float(at.x), Float(at.y)),
        axes: SIMD4<Float>(SIMD4(cos(turn), sin(turn), -sin(turn), cos(turn)) * size))
    }
    return SpriteList(copies, largestScale: 0.6, digest: digest)
  }

  private mutating func sigma() -> Double { number(0...[1, 6, 30, 150][below(4)]) }

  private mutating func paint() -> Paint {
    switch below(9) {
    case 0: gradient(.linear(start: place(), end: place() * number(1...20)), [color(), color(), color()])
    case 1:
      gradient(.radial(center: place(), startRadius: number(0...20), endRadius: number(0...70)), [color(), color()])
    case 2: gradient(.angular(center: place(), startDegrees: number(0...360)), [color(), color()])
    case 3:
      .mesh(
        MeshGradient(columns: 3, rows: 2, points: (0..<6).map { _ in place() }, colors: (0..<6).map { _ in color() }))
    case 4: .backdrop(Backdrop(sigma: sigma(), filter: matrix(), tint: color().opacity(0.3)))
    case 5: .shader(Self.style.call(area()))
    default: .color(color())
    }
  }

  private mutating func leaf() -> RenderNode {
    switch below(5) {
    case 0:
      var style = StrokeStyle(width: number(0...14))
      (style.cap, style.join) = (StrokeStyle.Cap.allCases[below(3)], StrokeStyle.Join.allCases[below(3)])
      (style.miterLimit, style.dashPhase) = (number(1...10), number(-20...20))
      style.dash = (0..<below(3)).map { _ in .random(in: 4...20, using: &generator) }
      return .stroke(path(), style, paint())
    case 1 where below(2) == 0:
      let (outline, size) = (Outline(circle(point(0.3, -0.3), 0.4)), Double(4 + below(20)))
      let glyphs = (0..<2 + below(8)).map {
        PlacedGlyph(outline: outline, origin: point(Double($0) * size * 0.9, 0), size: size)
      }
      return .glyphs(GlyphRun(glyphs, at: place()), paint())
    case 1:
      return .glyphs(
        GlyphRun((0..<2).map { _ in PlacedGlyph(outline: Outline(path()), origin: place(), size: number(0...1)) }),
        paint())
    case 2:
      let isOpaque = below(2) == 0
      let image = bitmap(width: 1 + below(3) * 40, height: 1 + below(3) * 30) { x, y in
        [UInt8(x), UInt8(y * 2), UInt8((x ^ y) & 127), isOpaque ? 255 : UInt8(255 - x)]
      }
      return .image(image, area())
    default: return .fill(path(), paint())
    }
  }

  private mutating func node(depth: Int) -> RenderNode {
    let node = unmarkedNode(depth: depth)
    return marksNodes ? node.marked(line: depth + 1) : node
  }

  private mutating func unmarkedNode(depth: Int) -> RenderNode {
    guard depth > 0 else { return leaf() }
    let content = node(depth: depth - 1)
    switch below(18) {
    case 0:
      let map = Affine.rotation(degrees: number(0...360)).then(.scale(x: number(0.3...2), y: number(0.3...2)))
      return .transform(map.about(place()), content)
    case 1:
      let horizon = SIMD3(number(-0.015...0.015), number(-0.01...0.01), 1)
      return .perspective(Homography(x: [1, number(-1...1), 0], y: [0, 1, number(0...9)], w: horizon), content)
    case 2: return .clip(path(), content)
    case 3: return .mask(leaf(), content: content)
    case 4: return .opacity(number(0...1), content)
    case 5: return .blend(BlendMode.allCases[below(BlendMode.allCases.count)], content)
    case 6: return .isolated(content)
    case 7: return .colorMatrix(matrix(), content)
    case 8: return .blur(sigma: sigma(), content)
    case 9: return .shadow(Shadow(color: color(), sigma: sigma(), offset: place() * 0.2), content)
    case 10, 11:
      let shader = Self.effects[below(Self.effects.count)]
      return .effect(shader.call(area()), reach: Size(width: number(-9...9), height: number(-9...9)), content)
    case 12: return .transition(Self.transition.call(area()), progress: number(0...1), from: leaf(), to: content)
    case 13: return .particles(field(), content)
    case 14: return .sprites(sprites(), [content, leaf()])
    default: return .group([content, node(depth: depth - 1)])
    }
  }
}
