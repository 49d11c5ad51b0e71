import FlipbookCore
import FlipbookRenderTree

extension Rect {
  /// Larger than any picture, yet small enough to compute with.
  static var everywhere: Rect { Rect(x: -1e30, y: -1e30, width: 2e30, height: 2e30) }

  var area: Double { width * height }

  /// The side on which it sticks furthest out of `other`, and how far; negative if it is inside.
  func overhang(beyond other: Rect) -> (side: String, length: Double) {
    let sides = [
      ("left", other.minX - minX), ("right", maxX - other.maxX), ("top", other.minY - minY),
      ("bottom", maxY - other.maxY),
    ]
    return sides.dropFirst().reduce(sides[0]) { $1.1 > $0.1 ? $1 : $0 }
  }
}

extension Homography {
  var isUpright: Bool { x.y == 0 && y.x == 0 && w.x == 0 && w.y == 0 }

  func scale(at point: Point = .zero) -> Double {
    let scale = abs(derivative(at: point).determinant).squareRoot()
    return scale.isFinite ? scale : 0
  }

  func bounds(of rect: Rect) -> Rect {
    if let affine { return affine.bounds(of: rect) }
    let inFront = rect.corners.count { w.value(at: $0) > 0 }
    return inFront == 4 ? Rect(enclosing: rect.corners.map(apply)) : inFront == 0 ? .zero : .everywhere
  }
}

extension PlacedGlyph {
  var box: Rect {
    let unit = outline.bounds
    return Rect(
      x: origin.x + unit.minX * size, y: origin.y + unit.minY * size, width: unit.width * size,
      height: unit.height * size)
  }
}

extension Paint {
  var greatestAlpha: Double { alphas?.max() ?? 1 }

  var plainColor: Color? { if case .color(let color) = self { color } else { nil } }

  /// `nil` where only drawing it can tell.
  fileprivate var alphas: [Double]? {
    switch self {
    case .color(let color): [color.alpha]
    case .gradient(let gradient): gradient.stops.map(\.color.alpha)
    case .mesh(let mesh): mesh.colors.map(\.alpha)
    case .backdrop, .shader: nil
    }
  }
}

extension RenderNode {
  var paint: Paint? {
    switch self {
    case .fill(_, let paint), .stroke(_, _, let paint), .glyphs(_, let paint): paint
    default: nil
    }
  }

  /// Of a node without children, in its own space.
  var inkBounds: Rect {
    switch self {
    case .fill(let path, _): path.controlBounds
    case .stroke(let path, let style, _): path.segments.isEmpty ? .zero : path.controlBounds.inset(by: -style.width / 2)
    case .glyphs(let glyphs, _): glyphs.reduce(.zero) { $0.union($1.box) }
    case .image(_, let rect): rect
    case .pipeline(let call, _): call.bounds
    default: .zero
    }
  }

  var mayBeOpaque: Bool {
    switch self {
    case .fill(_, let paint): paint.alphas?.allSatisfy { $0 >= 1 } == true
    case .image: true
    default: false
    }
  }

  /// Whether all its paints are clear, as those of a view that only takes up room.
  var isClear: Bool {
    if case .image = self { return false }
    if case .pipeline = self { return false }
    return paint.map { $0.greatestAlpha <= 0 } ?? children.allSatisfy(\.isClear)
  }
}

/// WCAG's relative luminance, from 0 to 1.
enum Luminance {
  static let ofChannel: [Double] = (0...255).map { Color.decode(Double($0) / 255) }

  /// `pixel` counts from the frame's top left, row by row.
  static func of(_ pixel: Int, in frame: Frame) -> Double {
    0.2126 * ofChannel[Int(frame.pixels[4 * pixel])] + 0.7152 * ofChannel[Int(frame.pixels[4 * pixel + 1])]
      + 0.0722 * ofChannel[Int(frame.pixels[4 * pixel + 2])]
  }

  static func contrast(_ first: Double, _ second: Double) -> Double {
    (max(first, second) + 0.05) / (min(first, second) + 0.05)
  }
}

extension [Double] {
  /// The value that `share` of the values lie below.
  func quantile(_ share: Double) -> Double? { isEmpty ? nil : sorted()[Int(Double(count - 1) * share + 0.5)] }
}
