import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene
import Synchronization

/// A shape as a view, filled and stroked.
struct ShapeView: ViewBehavior {
  /// A fill or a stroke in the view's own space, so that it stays the same while the view moves.
  private struct Part {
    var path: Path
    let line: StrokeStyle?
    /// `nil` for the foreground style.
    let style: Style?
  }

  /// The parts of the last frame, with all that they follow from.
  private final class LastParts: Sendable {
    let known: Mutex<(size: Size, values: [Value], parts: [Part])?> = Mutex(nil)
    let morphs: Bool

    init(morphs: Bool) { self.morphs = morphs }
  }

  /// Of a shape under `contentTransition: interpolate`.
  private struct MorphingOutline: Appearance {
    let digest: Digest

    var stretches: Bool { true }
    var becomesOtherShapes: Bool { true }
  }

  private static let fill: Parameter<Style?> = Parameter(
    "fill", .optional(.style), "The foreground style fills a shape that has neither a fill nor a stroke.")
  private static let stroke: Parameter<Stroke?> = Parameter(
    "stroke", .optional(.stroke), "A line that straddles the edge.")
  private static let strokeBorder: Parameter<Stroke?> = Parameter(
    "strokeBorder", .optional(.stroke), "A line inside the edge.")
  private static let trim: Parameter<(Double, Double)?> = Parameter(
    "trim", .optional(.pair(.number(in: 0...1), .number(in: 0...1))),
    "The part of the outline to keep, as `[from, to]`.")

  private let shape: any ShapeElement

  init(_ shape: any ShapeElement) { self.shape = shape }

  var declaration: Declaration {
    let own = shape.declaration.parameters
    let painting = [Self.fill.descriptor, Self.stroke.descriptor, Self.strokeBorder.descriptor, Self.trim.descriptor]
    return shape.declaration.redeclared(as: .view, parameters: shape.leadsWithFill ? painting + own : own + painting)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { shape.size(box.arguments, in: proposal) }
  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    let own = shape.outlineAppearance(box.arguments)
    return (box.node.content as? LastParts)?.morphs == true ? MorphingOutline(digest: own?.digest ?? Digest()) : own
  }

  var hasOwnCoordinates: Bool { true }

  func cornerRadius(_ arguments: Arguments) -> Double? { shape.cornerRadius(arguments) }
  func validate(_ arguments: Arguments) throws { try shape.validate(arguments) }
  func derive(_ arguments: inout WrittenArguments) { shape.derive(&arguments) }

  func content(_ arguments: Arguments, in context: BuildContext) -> (any Sendable)? {
    LastParts(morphs: context.inherited[ContentTransition.key] == .interpolate)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    try draw(rememberedParts(of: view, in: Rect(origin: .zero, size: view.rect.size)), as: view)
  }

  /// Each content paints the one outline that lies between them all.
  func morph(_ contents: [WeightedContent]) throws -> [RenderNode]? {
    guard shape.alwaysMorphs || contents.last?.view.placed.appearance?.becomesOtherShapes == true else { return nil }
    let all = try contents.map { content in
      let own = content.view.placed.use.behavior as? ShapeView ?? self
      return try own.parts(content.view.arguments, in: Rect(origin: .zero, size: content.view.rect.size))
    }
    var outlines: [[Path]: Path] = [:]
    return try zip(all, contents).map { parts, content in
      let moved = parts.enumerated().map { place, part in
        let paths = all.map { $0.isEmpty ? part.path : $0[min(place, $0.count - 1)].path }
        var moved = part
        moved.path = outlines[paths] ?? PathMorph.mix(zip(paths, contents).map { ($0, $1.weight) })
        outlines[paths] = moved.path
        return moved
      }
      return try draw(moved, as: content.view)
    }
  }

  private func draw(_ parts: [Part], as view: ShownView) throws -> RenderNode {
    let rect = Rect(origin: .zero, size: view.rect.size)
    let layers: [RenderNode] = try parts.map { part in
      let paint = try view.paint(part.style ?? view.foreground, in: rect)
      return part.line.map { .stroke(part.path, $0, paint) } ?? .fill(part.path, paint)
    }
    return RenderNode(grouping: layers).transformed(by: .translation(view.rect.origin))
  }

  private func rememberedParts(of view: ShownView, in rect: Rect) throws -> [Part] {
    let last = view.placed.node.content as? LastParts
    let values = view.arguments.values
    if let known = last?.known.withLock({ $0 }), known.size == rect.size, known.values == values { return known.parts }
    let made = try parts(view.arguments, in: rect)
    last?.known.withLock { $0 = (rect.size, values, made) }
    return made
  }

  private func parts(_ arguments: Arguments, in rect: Rect) throws -> [Part] {
    func path(inset: Double) throws -> Path {
      let whole = try shape.path(arguments, in: rect, inset: inset)
      return arguments[Self.trim].map { whole.trimmed(from: $0, to: $1) } ?? whole
    }
    let fill = arguments[Self.fill]
    let stroke = arguments[Self.stroke]
    let border = arguments[Self.strokeBorder]
    var parts: [Part] = []
    if fill != nil || (stroke == nil && border == nil) {
      parts.append(Part(path: try path(inset: 0), line: nil, style: fill))
    }
    for case (let stroke?, let isInside) in [(stroke, false), (border, true)] {
      var line = stroke.line
      // A border that reaches the middle fills the shape; any wider, it would come out on the other side.
      if isInside { line.width = min(line.width, shape.breadth(arguments, in: rect) / 2) }
      guard line.width > 0 else { continue }
      parts.append(Part(path: try path(inset: isInside ? line.width / 2 : 0), line: line, style: stroke.style))
    }
    return parts
  }
}
