import FlipbookCore

extension RenderNode {
  /// Leaves out what is empty, and needs no group for one node.
  package init(grouping nodes: [RenderNode]) {
    if nodes.count == 1 {
      self = nodes[0]
    } else {
      let drawn = nodes.filter { !$0.isEmpty }
      self = drawn.count == 1 ? drawn[0] : .group(drawn)
    }
  }

  package func faded(to opacity: Double) -> RenderNode {
    opacity >= 1 || isEmpty ? self : opacity > 0 ? .opacity(opacity, self) : .empty
  }

  package func transformed(by transform: Affine) -> RenderNode {
    transform == .identity || isEmpty ? self : .transform(transform, self)
  }

  package var children: [RenderNode] {
    switch self {
    case .group(let children), .pipeline(_, let children), .sprites(_, let children): children
    case .fill, .stroke, .glyphs, .image: []
    case .mask(let first, let second), .transition(_, _, let first, let second): [first, second]
    case .transform(_, let content), .perspective(_, let content), .clip(_, let content), .opacity(_, let content),
      .blend(_, let content), .isolated(let content), .colorMatrix(_, let content), .blur(_, let content),
      .shadow(_, let content), .effect(_, _, let content), .particles(_, let content), .marked(_, let content):
      [content]
    }
  }

  /// Goes on into each node for which there is no replacement.
  package func replacing(_ replacement: (RenderNode) -> RenderNode?) -> RenderNode {
    if let node = replacement(self) { return node }
    func new(_ node: RenderNode) -> RenderNode { node.replacing(replacement) }
    return switch self {
    case .group(let children): .group(children.map(new))
    case .fill, .stroke, .glyphs, .image: self
    case .transform(let map, let content): .transform(map, new(content))
    case .perspective(let map, let content): .perspective(map, new(content))
    case .clip(let path, let content): .clip(path, new(content))
    case .mask(let mask, let content): .mask(new(mask), content: new(content))
    case .opacity(let opacity, let content): .opacity(opacity, new(content))
    case .blend(let mode, let content): .blend(mode, new(content))
    case .isolated(let content): .isolated(new(content))
    case .colorMatrix(let matrix, let content): .colorMatrix(matrix, new(content))
    case .blur(let sigma, let content): .blur(sigma: sigma, new(content))
    case .shadow(let shadow, let content): .shadow(shadow, new(content))
    case .effect(let call, let reach, let content): .effect(call, reach: reach, new(content))
    case .transition(let call, let progress, let from, let to):
      .transition(call, progress: progress, from: new(from), to: new(to))
    case .particles(let field, let content): .particles(field, new(content))
    case .sprites(let list, let pictures): .sprites(list, pictures.map(new))
    case .pipeline(let call, let views): .pipeline(call, views.map(new))
    case .marked(let mark, let content): .marked(mark, new(content))
    }
  }
}
