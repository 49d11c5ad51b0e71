import FlipbookCore
import FlipbookRenderTree

/// A drawing at one moment. Unlike a render tree, it has named parts, and it waits for a colour and a resolution.
package indirect enum VectorLayer: Sendable {
  case group([VectorLayer])
  case fill(Path, VectorPaint)
  /// The width of a stroke that does not scale is in the view's points.
  case stroke(Path, StrokeStyle, VectorPaint, scales: Bool)
  case picture(Bitmap, Rect)
  case transform(Affine, VectorLayer)
  case clip(Path, VectorLayer)
  /// The content times the mask's alpha, or times what that leaves.
  case mask(VectorLayer, isInverse: Bool, content: VectorLayer)
  case effect(VectorEffect, VectorLayer)
  case part(names: [String], bounds: Rect, VectorLayer)
}

package enum VectorPaint: Sendable {
  case plain(Paint)
  case foreground(opacity: Double)
  /// Those stops have the foreground's colour, at their own opacity.
  indirect case gradient(Gradient, foregroundStops: Set<Int>)
  /// The tile starts at the origin, and `transform` takes it to the shape's space.
  indirect case pattern(VectorLayer, tile: Size, transform: Affine)
}

/// Each treats its content as one picture.
package enum VectorEffect: Sendable {
  case opacity(Double)
  case blend(BlendMode)
  case isolation
  case blur(sigma: Double)
  case shadow(Shadow)
  /// The rectangle is changed even where the content draws nothing.
  case channels(ChannelMatrix, Rect)
  case filter(LibraryFilter)
}

extension VectorLayer {
  static var empty: VectorLayer { .group([]) }

  init(grouping layers: [VectorLayer]) { self = layers.count == 1 ? layers[0] : .group(layers) }

  func transformed(by map: Affine) -> VectorLayer { map == .identity ? self : .transform(map, self) }
  func faded(to opacity: Double) -> VectorLayer { opacity < 1 ? .effect(.opacity(opacity), self) : self }
  func blended(_ mode: BlendMode) -> VectorLayer { mode == .normal ? self : .effect(.blend(mode), self) }
  var isolated: VectorLayer { .effect(.isolation, self) }

  /// With its brightness as its alpha.
  var luminance: VectorLayer {
    colors?.allSatisfy { $0.red == 1 && $0.green == 1 && $0.blue == 1 } == true
      ? self : .effect(.channels(.luminance, .zero), self).masked(by: self)
  }

  func masked(by mask: VectorLayer) -> VectorLayer { .mask(mask, isInverse: false, content: self) }

  /// All that it paints with, if those are plain colours and no effect changes them.
  var colors: [Color]? {
    switch self {
    case .group(let layers):
      var all: [Color] = []
      for layer in layers {
        guard let own = layer.colors else { return nil }
        all += own
      }
      return all
    case .fill(_, .plain(.color(let color))), .stroke(_, _, .plain(.color(let color)), _): return [color]
    case .transform(_, let content), .clip(_, let content), .part(_, _, let content): return content.colors
    default: return nil
    }
  }

  /// If it is one opaque fill.
  var loneOutline: Path? {
    switch self {
    case .fill(let path, .plain(let paint)): paint.isOpaque == true ? path : nil
    case .transform(let map, let content): content.loneOutline?.transformed(by: map)
    default: nil
    }
  }

  /// Apart from those in masks and patterns.
  var shapeCount: Int {
    switch self {
    case .group(let layers): layers.reduce(0) { $0 + $1.shapeCount }
    case .fill, .stroke, .picture: 1
    case .transform(_, let content), .clip(_, let content), .mask(_, _, let content), .effect(_, let content),
      .part(_, _, let content):
      content.shapeCount
    }
  }

  /// Around all parts of each name.
  package func partBounds(of wanted: Set<String>, under map: Affine) -> [String: Rect] {
    var corners: [String: [Point]] = [:]
    func visit(_ layer: VectorLayer, _ map: Affine) {
      switch layer {
      case .group(let layers): for layer in layers { visit(layer, map) }
      case .fill, .stroke, .picture: break
      case .transform(let inner, let content): visit(content, inner.then(map))
      case .clip(_, let content), .mask(_, _, let content), .effect(_, let content): visit(content, map)
      case .part(let names, let bounds, let content):
        for name in names where wanted.contains(name) { corners[name, default: []] += bounds.corners.map(map.apply) }
        visit(content, map)
      }
    }
    if !wanted.isEmpty { visit(self, map) }
    return corners.mapValues(Rect.init(enclosing:))
  }
}

extension VectorPaint {
  static func color(_ color: Color) -> VectorPaint { .plain(.color(color)) }

  /// The same colours, for a shape in the space that `map` leads to.
  func transformed(by map: Affine) -> VectorPaint {
    switch self {
    case .plain(.gradient(var gradient)):
      gradient.transform = gradient.transform.then(map)
      return .plain(.gradient(gradient))
    case .gradient(var gradient, let stops):
      gradient.transform = gradient.transform.then(map)
      return .gradient(gradient, foregroundStops: stops)
    case .pattern(let layer, let tile, let transform):
      return .pattern(layer, tile: tile, transform: transform.then(map))
    case .plain, .foreground: return self
    }
  }
}

extension Affine {
  static func skew(xDegrees: Double, yDegrees: Double = 0) -> Affine {
    Affine(a: 1, b: tan(yDegrees * .pi / 180), c: tan(xDegrees * .pi / 180), d: 1, tx: 0, ty: 0)
  }

  /// Takes the unit square to the rectangle.
  init(unitTo rect: Rect) { self.init(a: rect.width, b: 0, c: 0, d: rect.height, tx: rect.minX, ty: rect.minY) }

  /// How long it makes each axis.
  var axisScales: Size { Size(width: hypot(a, b), height: hypot(c, d)) }
}

extension Point {
  var degrees: Double { atan2(y, x) * 180 / .pi }
}
