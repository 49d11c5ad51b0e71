import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Stack: InPlaceBehavior {
  static let children: Parameter<[ViewTemplate]> = Parameter("children", .views, "The views, in order.")
  private static let spacing: Parameter<Double?> = Parameter(
    "spacing", .optional(.number), stage: .layout,
    "The gap between children. Without it, the gap depends on what they are.")

  private let axis: Axis
  private let alignment: Parameter<Guide>

  init(axis: Axis) {
    self.axis = axis
    alignment = Parameter(
      "alignment", .guide(on: axis.cross), default: "center", stage: .layout, "How children line up across it.")
  }

  var declaration: Declaration {
    let (name, line) = axis == .horizontal ? ("hstack", "row") : ("vstack", "column")
    return Declaration(
      .view, name, "A \(line) of views. The least flexible are offered their share of the room first.",
      example: "\(name): {spacing: 12, children: [{color: teal}, {text: Mid}, {color: orange}]}",
      parameters: [Self.children, Self.spacing, alignment])
  }

  var childrenPushEachOther: Bool { true }

  func inherit(_ arguments: Arguments, into inherited: inout Inherited) { inherited.stackAxis = axis }
  func priority(of box: LayoutBox) -> Double { box.children.count == 1 ? box.child.priority : 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { layout(box).spacing(of: box.children, at: edge) }
  func size(of box: LayoutBox, in proposal: Proposal) -> Size { layout(box).size(of: box.children, in: proposal) }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    layout(box).placements(of: box.children, size: size, in: proposal)
  }

  private func layout(_ box: LayoutBox) -> StackLayout {
    StackLayout(axis: axis, spacing: box[Self.spacing], guide: box[alignment])
  }
}
