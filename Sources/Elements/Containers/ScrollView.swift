import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct ScrollView: InPlaceBehavior {
  private static let content: Parameter<[ViewTemplate]> = Parameter(
    "content", .views, "What scrolls. Several views form a column, whatever the axis.")
  private static let axis: Parameter<Axis> = Parameter(
    "axis", .choice, default: "vertical", stage: .layout, "Which way it scrolls.")
  private static let offset: Parameter<Double> = Parameter("offset", .number, default: "0", "How far it has scrolled.")

  var declaration: Declaration {
    Declaration(
      .view, "scrollView",
      "A window onto longer content, clipped at its two ends. Views inside can read `geometry.scroll`.",
      example: "scrollView: {offset: time * 60, content: {forEach: {in: range(20), view: {text: 'Row ${index}'}}}}",
      parameters: [Self.content, Self.axis, Self.offset])
  }

  var childrenPushEachOther: Bool { true }
  var movesContent: Bool { true }

  func role(_ arguments: Arguments) -> Role { .viewport }
  func inherit(_ arguments: Arguments, into inherited: inout Inherited) { inherited.stackAxis = .vertical }
  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { nil }
  func shift(_ arguments: Arguments) -> Point { Point(arguments[Self.axis], main: -arguments[Self.offset], cross: 0) }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let axis = box[Self.axis]
    let content = column.size(of: box.children, in: Proposal(axis, main: nil, cross: proposal[axis.cross]))
    return Size(axis, main: proposal[axis] ?? content[axis], cross: content[axis.cross])
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    let axis = box[Self.axis]
    let offer = Proposal(axis, main: nil, cross: size[axis.cross])
    return column.placements(of: box.children, size: column.size(of: box.children, in: offer), in: offer)
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    // The sides stay open: they hug the content, and would cut off its shadows and blurs.
    let axis = view[Self.axis]
    let sides = 2 * (view.canvas.size.width + view.canvas.size.height)
    let window = Rect(
      center: view.rect.center, size: Size(axis, main: view.rect.size[axis], cross: view.rect.size[axis.cross] + sides))
    return .clip(Path(window), RenderNode(grouping: children))
  }

  private var column: StackLayout { StackLayout(axis: .vertical, spacing: nil, guide: .share(0.5)) }
}
