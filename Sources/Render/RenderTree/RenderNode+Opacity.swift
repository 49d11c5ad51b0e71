import FlipbookCore

extension RenderNode {
  /// Whether it hides all that is behind a rectangle. `guess` is the answer where only drawing could tell.
  package func isOpaque(throughout rect: Rect, guess: Bool = false) -> Bool {
    switch self {
    case .group(let children):
      guard let cover = children.lastIndex(where: { $0.isOpaque(throughout: rect, guess: guess) }) else { return false }
      return !children[cover...].contains(where: \.mayErase)
    case .fill(_, .backdrop): return false
    case .fill(let path, let paint): return path.encloses(rect) && (paint.isOpaque ?? guess)
    case .image(let bitmap, let bounds): return bounds.encloses(rect) && bitmap.isOpaque
    case .transform(let map, let content):
      return map.inverse.map { content.isOpaque(throughout: $0.bounds(of: rect), guess: guess) } ?? false
    case .clip(let path, let content): return path.encloses(rect) && content.isOpaque(throughout: rect, guess: guess)
    case .isolated(let content), .colorMatrix(_, let content), .shadow(_, let content), .marked(_, let content):
      return content.isOpaque(throughout: rect, guess: guess)
    case .blur(_, let content), .effect(_, _, let content):
      return guess && content.isOpaque(throughout: rect, guess: guess)
    case .pipeline(let call, _): return guess && call.bounds.encloses(rect)
    default: return false
    }
  }

  /// Whether glass or a blend mode in it sees what was painted before it.
  package var readsBackdrop: Bool {
    switch self {
    case .blend, .fill(_, .backdrop), .stroke(_, _, .backdrop), .glyphs(_, .backdrop): true
    default: children.contains(where: \.readsBackdrop)
    }
  }

  /// Like `faded`, but blend modes inside go on seeing what is behind, so its parts fade one by one.
  package func fadedInParts(to opacity: Double) -> RenderNode {
    replacing { node in
      switch node {
      case .blend(let mode, let content): .blend(mode, content.faded(to: opacity))
      case .group, .transform, .clip, .marked: node.readsBackdrop ? nil : node.faded(to: opacity)
      default: node.faded(to: opacity)
      }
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
  /// `nil` where only drawing could tell.
  package var isOpaque: Bool? {
    switch self {
    case .color(let color): color.alpha >= 1
    case .gradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha >= 1 }
    case .mesh, .backdrop, .shader: nil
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
