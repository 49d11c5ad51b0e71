import FlipbookCore

extension RenderNode {
  /// Whether it surely hides all that is behind a rectangle. Where only drawing could tell, it does not.
  package func isOpaque(throughout rect: Rect) -> Bool {
    switch self {
    case .group(let children):
      guard let cover = children.lastIndex(where: { $0.isOpaque(throughout: rect) }) else { return false }
      return !children[cover...].contains(where: \.mayErase)
    case .fill(let path, let paint): return path.encloses(rect) && paint.isOpaque
    case .image(let bitmap, let bounds): return bounds.encloses(rect) && bitmap.isOpaque
    case .transform(let map, let content):
      return map.inverse.map { content.isOpaque(throughout: $0.bounds(of: rect)) } ?? false
    case .clip(let path, let content): return path.encloses(rect) && content.isOpaque(throughout: rect)
    case .isolated(let content), .colorMatrix(_, let content), .shadow(_, let content), .marked(_, let content):
      return content.isOpaque(throughout: rect)
    default: return false
    }
  }

  package var withoutMarks: RenderNode {
    replacing { if case .marked(_, let content) = $0 { content.withoutMarks } else { nil } }
  }

  private var mayErase: Bool {
    if case .blend(.destinationOut, _) = self { true } else { children.contains(where: \.mayErase) }
  }
}

extension Paint {
  fileprivate var isOpaque: Bool {
    switch self {
    case .color(let color): color.alpha >= 1
    case .gradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha >= 1 }
    case .mesh, .backdrop, .shader: false
    }
  }
}

extension Path {
  /// Known only of an upright rectangle.
  fileprivate func encloses(_ rect: Rect) -> Bool {
    guard segments.count <= 6, case let bounds = controlBounds, bounds.encloses(rect) else { return false }
    return self == Path(bounds)
  }
}
