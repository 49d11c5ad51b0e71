import FlipbookAssets
import FlipbookCPU
import FlipbookCore
import FlipbookPlatform
import FlipbookRenderTree

/// The colours of the tools' own pictures.
extension Color {
  static let board: Color = Color(hex: 0x14161C)
  static let rule: Color = Color(hex: 0x2A2E39)
  static let caption: Color = Color(hex: 0x959BAD)
  static let lettering: Color = Color(hex: 0xF1F3F8)
  static let accent: Color = Color(hex: 0x6EA8FF)
  static let highlight: Color = Color(hex: 0xFFB454)
  static let settled: Color = Color(hex: 0x5FD9A5)
}

extension Font {
  static func label(_ size: Double, weight: Int = 400, design: Design = .default) -> Font {
    var font = Font(size: size)
    font.weight = weight
    font.design = design
    font.hasMonospacedDigits = true
    return font
  }
}

/// A picture that is drawn piece by piece, in points.
struct Sketch {
  let size: Size
  private let fonts: FontLibrary
  private var nodes: [RenderNode] = []

  init(width: Double, height: Double) throws {
    size = Size(width: width, height: height)
    fonts = try FontLibrary()
  }

  mutating func add(_ node: RenderNode) { nodes.append(node) }
  mutating func fill(_ rect: Rect, _ color: Color) { add(.fill(Path(rect), .color(color))) }

  mutating func line(through points: [Point], _ color: Color, width: Double = 1, dash: [Double] = []) {
    var style = StrokeStyle(width: width)
    style.cap = dash.isEmpty ? .round : .butt
    style.join = .round
    style.dash = dash
    add(.stroke(Path(through: points), style, .color(color)))
  }

  mutating func dot(at point: Point, _ color: Color, diameter: Double) {
    line(through: [point, point], color, width: diameter)
  }

  /// One line. `anchor` is the share of its width that lies left of `origin`, which is on the baseline.
  @discardableResult
  mutating func text(
    _ words: String, _ font: Font, _ color: Color, at origin: Point, anchor: Double = 0, maximumWidth: Double? = nil
  ) -> Double {
    var request = TextRequest(spans: [TextRequest.Span(text: words, font: font)])
    request.width = maximumWidth
    request.lineLimit = 1
    let shaped = fonts.shape(request)
    let line = shaped.lines[0]
    let start = Point(x: origin.x - anchor * line.width, y: origin.y)
    for cluster in line.clusters {
      shaped.forEachGlyph(of: cluster) { glyph in
        switch glyph {
        case .outline(let outline, let origin, let size):
          add(.glyphs([PlacedGlyph(outline: outline, origin: start + origin, size: size)], .color(color)))
        case .bitmap(let bitmap, let rect): add(.image(bitmap, rect.offset(by: start)))
        }
      }
    }
    return line.width
  }

  func frame(scale: Double) throws -> Frame {
    try Frame(
      Picture(
        width: Int(saturating: size.width * scale), height: Int(saturating: size.height * scale), background: .board,
        root: .transform(.scale(x: scale, y: scale), .group(nodes))))
  }
}

extension Frame {
  init(_ picture: Picture) throws {
    try requireSupportedProcessor()
    self.init(width: picture.width, height: picture.height)
    try Composer(cacheBudget: 0).render(picture, into: &self)
  }
}

extension Path {
  init(through points: [Point]) { self.init(points.prefix(1).map(Segment.move) + points.dropFirst().map(Segment.line)) }
}
