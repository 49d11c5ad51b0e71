import FlipbookCore
import FlipbookElements
import FlipbookRenderTree
import FlipbookScene

/// Where the views of a marked picture are drawn, through every transform, in pixels and in paint order.
struct LayoutBoxes {
  private static let limit: Int = 5000

  private struct Box {
    let mark: ViewMark
    let corners: [Point]
    /// The bounds of what the canvas and the clips around it leave of it.
    let visible: Rect
    let parent: Int?
  }

  private struct Surroundings {
    var map: Homography = Homography(.identity)
    var clip: Rect
    var parent: Int?

    /// `nil` if one is behind the viewer or at infinity.
    func corners(of rect: Rect) -> [Point]? {
      let mapped = rect.corners.map(map.apply)
      let isInFront = rect.corners.allSatisfy { map.w.value(at: $0) > 0 }
      return isInFront && mapped.allSatisfy { $0.x.isFinite && $0.y.isFinite } ? mapped : nil
    }
  }

  private var boxes: [Box] = []
  private var isComplete: Bool = true

  init(of picture: Picture) {
    let canvas = Rect(x: 0, y: 0, width: Double(picture.width), height: Double(picture.height))
    add(picture.root, Surroundings(clip: canvas))
  }

  var json: JSON {
    var excerpts = Excerpts()
    var places = [JSON]()
    var numbers = [SourceSpan: Int]()
    func list(_ values: [Double]) -> JSON { .array(values.map(JSON.number)) }
    let items: [JSON] = boxes.map { box in
      let span = box.mark.span
      let seen = box.visible
      let index = numbers[span] ?? places.count
      if numbers.updateValue(index, forKey: span) == nil { places.append(excerpts.json(of: span)) }
      return .object([
        ("name", .string(box.mark.name)), ("place", .number(Double(index))),
        ("size", list([box.mark.frame.width, box.mark.frame.height])),
        ("corners", .array(box.corners.map { list([$0.x, $0.y]) })),
        ("visible", list([seen.minX, seen.minY, seen.maxX, seen.maxY])),
        ("parent", box.parent.map { .number(Double($0)) } ?? .null),
      ])
    }
    return .object([("boxes", .array(items)), ("places", .array(places)), ("isComplete", .bool(isComplete))])
  }

  private mutating func add(_ node: RenderNode, _ outer: Surroundings) {
    var inner = outer
    switch node {
    case .fill, .stroke, .glyphs, .image, .pipeline, .sprites: break
    case .group(let children): for child in children { add(child, outer) }
    case .transition(_, _, let from, let to): for child in [from, to] { add(child, outer) }
    case .transform(let affine, let content):
      inner.map = Homography(affine).then(outer.map)
      add(content, inner)
    case .perspective(let map, let content):
      inner.map = map.then(outer.map)
      add(content, inner)
    case .clip(let path, let content):
      if let corners = outer.corners(of: path.exactBounds) {
        inner.clip = outer.clip.intersection(Rect(enclosing: corners))
      }
      add(content, inner)
    case .mask(_, let content), .opacity(_, let content), .blend(_, let content), .isolated(let content),
      .colorMatrix(_, let content), .blur(_, let content), .shadow(_, let content), .effect(_, _, let content),
      .particles(_, let content):
      add(content, outer)
    case .marked(let mark, let content): add(mark, around: content, outer)
    }
  }

  private mutating func add(_ mark: ViewMark, around content: RenderNode, _ outer: Surroundings) {
    // Built-in definitions have no line that the author could open.
    guard !mark.span.isBuiltIn, let corners = outer.corners(of: mark.frame) else {
      return add(content, outer)
    }
    guard boxes.count < Self.limit else {
      isComplete = false
      return
    }
    var inner = outer
    inner.parent = boxes.count
    let visible = Rect(enclosing: corners).intersection(outer.clip)
    boxes.append(Box(mark: mark, corners: corners, visible: visible, parent: outer.parent))
    add(content, inner)
    // A modifier around no view is one that a text renderer has put around a glyph.
    if boxes.count - 1 == inner.parent, Registry.standard[.view, mark.name] == nil { boxes.removeLast() }
  }
}
