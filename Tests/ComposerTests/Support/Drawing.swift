import FlipbookBothBackends
import FlipbookCore
import FlipbookRenderTree

func render(_ root: RenderNode, width: Int = 64, height: Int = 64, on background: Color = .clear) throws -> Frame {
  var frame = Frame(width: width, height: height)
  try BothBackends().render(Picture(width: width, height: height, background: background, root: root), into: &frame)
  return frame
}

func point(_ x: Double, _ y: Double) -> Point { Point(x: x, y: y) }

func rect(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> Rect {
  Rect(x: x, y: y, width: width, height: height)
}

func box(_ area: Rect, _ color: Color = .white) -> RenderNode { .fill(Path(area), .color(color)) }

func polyline(_ points: [Point], closed: Bool = false) -> Path {
  Path([.move(points[0])] + points.dropFirst().map { .line($0) } + (closed ? [.close] : []))
}

/// Sixteen arcs, which stray from a circle by less than a ten-millionth of its radius.
func circle(_ center: Point, _ radius: Double) -> Path {
  let (step, handle) = (Double.pi / 8, 4 / 3 * tan(Double.pi / 32))
  func at(_ index: Int, along: Double = 0) -> Point {
    let angle = Double(index % 16) * step
    return center + point(cos(angle) - along * sin(angle), sin(angle) + along * cos(angle)) * radius
  }
  return Path(
    [.move(at(0))] + (0..<16).map { .cubic(at($0, along: handle), at($0 + 1, along: -handle), at($0 + 1)) } + [.close])
}

func gradient(_ geometry: Gradient.Geometry, _ colors: [Color]) -> Paint {
  let stops = colors.indices.map { Gradient.Stop(color: colors[$0], location: Double($0) / Double(colors.count - 1)) }
  return .gradient(Gradient(geometry: geometry, stops: stops))
}

func bitmap(width: Int, height: Int, _ pixel: (Int, Int) -> [UInt8]) -> Bitmap {
  Bitmap(width: width, height: height, pixels: (0..<width * height).flatMap { pixel($0 % width, $0 / width) })
}

extension RenderNode {
  func marked(line: Int) -> RenderNode {
    .marked(ViewMark(name: "view", span: SourceSpan(file: sceneFile, line: line, column: 1)), self)
  }
}

private let sceneFile: SourceFile = SourceFile(path: "scene.yaml", text: "")

extension Color {
  var levels: SIMD4<Double> { SIMD4(red, green, blue, alpha) * 255 }
}

extension Frame {
  subscript(x: Int, y: Int) -> SIMD4<Double> {
    let start = (y * width + x) * 4
    return SIMD4(Double(pixels[start]), Double(pixels[start + 1]), Double(pixels[start + 2]), Double(pixels[start + 3]))
  }

  func channel(_ index: Int) -> [Double] { stride(from: index, to: pixels.count, by: 4).map { Double(pixels[$0]) } }

  /// In pixels, by alpha.
  var paintedArea: Double { channel(3).reduce(0, +) / 255 }

  var centroid: Point {
    channel(3).enumerated().reduce(.zero) {
      $0 + point(Double($1.offset % width) + 0.5, Double($1.offset / width) + 0.5) * $1.element
    } * (1 / (paintedArea * 255))
  }

  /// The greatest difference in any channel from what `expected` gives for a pixel's centre, where it gives anything.
  func error(from expected: (Point) -> SIMD4<Double>?) -> Double {
    (0..<width * height).reduce(0) { worst, index in
      guard let wanted = expected(point(Double(index % width) + 0.5, Double(index / width) + 0.5)) else { return worst }
      return max(worst, distance(self[index % width, index / width], wanted))
    }
  }

  func error(from other: Frame) -> Double { distance(pixels.map(Double.init), other.pixels.map(Double.init)) }
}

func distance(_ a: SIMD4<Double>, _ b: SIMD4<Double>) -> Double { max((a - b).max(), (b - a).max()) }

func distance(_ a: [Double], _ b: [Double]) -> Double { zip(a, b).reduce(0) { max($0, abs($1.0 - $1.1)) } }
