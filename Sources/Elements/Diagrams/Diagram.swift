import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookNotation
import FlipbookScene

struct Diagram: ViewBehavior {
  private static let emsAcross: Double = 27

  private static let nodes: Parameter<[ViewTemplate]?> = Parameter(
    "nodes", parts: DiagramNode(), keys: [DiagramNode.id], "Each is an id, or a mapping. The list may come from data.")
  private static let edges: Parameter<[ViewTemplate]?> = Parameter(
    "edges", parts: DiagramEdge(), keys: [DiagramEdge.from, DiagramEdge.to, Arrow.label],
    "Each is `[from, to]`, `[from, to, label]`, or a mapping with `arrow`'s options. The list may come from data.")
  private static let groups: Parameter<[ViewTemplate]?> = Parameter(
    "groups", parts: DiagramGroup(), keys: [DiagramGroup.id], "Boxes around nodes, which keep them together.")
  private static let direction: Parameter<Graph.Direction> = Parameter(
    "direction", .choice, default: "down", stage: .layout, "The way that edges run.")
  private static let spacing: Parameter<Point?> = Parameter(
    "spacing", .optional(.numberOrPoint), stage: .layout,
    "The gap between nodes, or `[across, down]`. It suits the font unless given.")

  var declaration: Declaration {
    Declaration(
      .view, "diagram",
      "Nodes and the arrows between them, placed by Graphviz. When one comes or goes, the others move aside.",
      example: "diagram: {nodes: [Read, Check, Draw], edges: [[Read, Check], [Read, Draw]], spacing: [12, 24]}",
      parameters: [Self.nodes, Self.edges, Self.groups, Self.direction, Self.spacing])
  }

  var childrenPushEachOther: Bool { true }

  func role(_ arguments: Arguments) -> Role { .tagScope }
  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { nil }

  func inherit(_ arguments: Arguments, into inherited: inout Inherited) {
    inherited[TextSettings.key] = inherited.textSettings(emsAcross: Self.emsAcross)
  }

  /// The size of its font.
  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    context.inherited.textSettings(emsAcross: Self.emsAcross).font.resolved.font.size
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { layout(of: box)?.size ?? .zero }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    layout(of: box)?.placements ?? box.children.map { _ in Placement(origin: .zero, proposal: Proposal()) }
  }

  private func layout(of box: LayoutBox) -> DiagramLayout? {
    let em = box.node.content as? Double ?? 0
    let axis: Axis = [.right, .left].contains(box[Self.direction]) ? .horizontal : .vertical
    let spacing = box[Self.spacing] ?? Point(axis, main: 2.6 * em, cross: 1.2 * em)
    let graph = Graph(
      direction: box[Self.direction], spacing: (max(0, spacing[axis.cross]), max(0, spacing[axis])),
      groupPadding: 0.8 * em)
    do { return try DiagramLayout(box.children, in: graph, along: axis, em: em) } catch {
      box.fail(
        with: error as? Diagnostic
          ?? Diagnostic(rule: "program-failed", "placing the diagram was interrupted", hint: "run it again"))
      return nil
    }
  }
}

extension BuildContext {
  /// Throws if no node can ever have the id.
  func requireNode(_ id: String) throws(Diagnostic) {
    do { try sceneContext.scene.tags?.require(id) } catch var error {
      error.message = "no node has the id `\(id.prefix(40))`"
      if error.hint?.hasPrefix("did you mean") != true {
        error.hint = "add it to `nodes`; to read a variable, write \"${NAME}\""
      }
      throw error
    }
  }
}
