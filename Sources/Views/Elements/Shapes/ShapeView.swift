import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// A shape as a view, filled and stroked.
struct ShapeView: ViewBehavior {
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
    let (own, painting) = (
      shape.declaration.parameters,
      [Self.fill.descriptor, Self.stroke.descriptor, Self.strokeBorder.descriptor, Self.trim.descriptor]
    )
    return shape.declaration.redeclared(as: .view, parameters: shape.leadsWithFill ? painting + own : own + painting)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { shape.size(box.arguments, in: proposal) }
  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? { shape.fingerprint(box.arguments) }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    func path(inset: Double) throws -> Path {
      let whole = try shape.path(view.arguments, in: view.rect, inset: inset)
      return view[Self.trim].map { whole.trimmed(from: $0, to: $1) } ?? whole
    }
    let (stroke, border) = (view[Self.stroke], view[Self.strokeBorder])
    var layers: [RenderNode] = []
    if let style = view[Self.fill] ?? (stroke == nil && border == nil ? view.foreground : nil) {
      layers.append(.fill(try path(inset: 0), try view.paint(style)))
    }
    for case (let stroke?, let isInside) in [(stroke, false), (border, true)] {
      var line = stroke.line
      // A border that reaches the middle fills the shape; any wider, it would come out on the other side.
      if isInside { line.width = min(line.width, shape.breadth(view.arguments, in: view.rect) / 2) }
      guard line.width > 0 else { continue }
      layers.append(
        .stroke(try path(inset: isInside ? line.width / 2 : 0), line, try view.paint(stroke.style ?? view.foreground)))
    }
    return RenderNode(grouping: layers)
  }
}
