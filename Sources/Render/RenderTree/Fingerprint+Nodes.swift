import FlipbookCore
import FlipbookShaderIR

extension Picture {
  /// Pictures with one digest have the same pixels, in any process of the same build.
  package var digest: Digest {
    var hasher = Fingerprint()
    hasher.add(width, height)
    hasher.add(background)
    hasher.add(root)
    return hasher.digest
  }
}

extension RenderNode {
  /// Of all that can change a pixel, which leaves out marks.
  package var digest: Digest {
    var hasher = Fingerprint()
    hasher.add(self)
    return hasher.digest
  }
}

extension Fingerprint {
  package mutating func add(_ node: RenderNode) {
    switch node {
    case .group(let children):
      add(0, children.count)
      for child in children { add(child) }
    case .fill(let path, let paint):
      add(tag: 1)
      add(path)
      add(paint)
    case .stroke(let path, let style, let paint):
      add(tag: 2)
      add(path)
      add(style)
      add(paint)
    case .glyphs(let glyphs, let paint):
      add(tag: 3)
      add(glyphs)
      add(paint)
    case .image(let bitmap, let rect):
      add(tag: 4)
      add(bitmap.digest)
      add(rect)
    case .transform(let map, let content):
      add(tag: 5)
      add(map)
      add(content)
    case .perspective(let map, let content):
      add(tag: 6)
      add(map)
      add(content)
    case .clip(let path, let content):
      add(tag: 7)
      add(path)
      add(content)
    case .mask(let mask, let content):
      add(tag: 8)
      add(mask)
      add(content)
    case .opacity(let opacity, let content):
      add(tag: 9, opacity)
      add(content)
    case .blend(let mode, let content):
      add(tag: 10)
      add(mode)
      add(content)
    case .isolated(let content):
      add(tag: 11)
      add(content)
    case .colorMatrix(let matrix, let content):
      add(tag: 12)
      add(matrix)
      add(content)
    case .blur(let sigma, let content):
      add(tag: 13, sigma)
      add(content)
    case .shadow(let shadow, let content):
      add(tag: 14, shadow.sigma)
      add(shadow.color)
      add(shadow.offset)
      add(content)
    case .effect(let call, let reach, let content):
      add(tag: 15)
      add(call)
      add(reach.width, reach.height)
      add(content)
    case .transition(let call, let progress, let old, let new):
      add(tag: 16, progress)
      add(call)
      add(old)
      add(new)
    case .particles(let field, let content):
      add(tag: 17)
      add(field)
      add(content)
    case .sprites(let list, let pictures):
      add(20, pictures.count)
      add(list.digest)
      for picture in pictures { add(picture) }
    case .pipeline(let call, let views):
      add(18, views.count)
      add(call.bounds)
      add(call.targets)
      for size in call.viewSizes { add(size.width, size.height) }
      for view in views { add(view) }
    case .marked(_, let content): add(content)
    }
  }
}
