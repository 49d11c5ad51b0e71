import FlipbookCore
import FlipbookLayout
import FlipbookNotation

/// The places of a diagram's nodes, edges and groups.
struct DiagramLayout {
  let size: Size
  /// An edge without one of its nodes is hidden, and so is an empty group.
  private(set) var placements: [Placement]

  /// `empty` is a graph with the diagram's settings.
  init(_ children: [LayoutBox], in empty: Graph, along axis: Axis, em: Double) throws {
    let parts = children.map { child in
      sequence(first: child) { $0.node.use.isModifier ? $0.child : nil }.reduce(child) { $1 }
    }
    let nodes = parts.indices.filter { parts[$0].node.behavior is DiagramNode }
    let groups = parts.indices.filter { parts[$0].node.behavior is DiagramGroup }
    let nodeIndex = try Self.index(of: nodes.map { (parts[$0][DiagramNode.id], parts[$0]) })
    let groupIndex = try Self.index(of: groups.map { (parts[$0][DiagramGroup.id], parts[$0]) })

    var graph = empty
    graph.nodes = nodes.map { Graph.Node(size: children[$0].size(in: Proposal())) }
    graph.groups = groups.map { group in
      Graph.Group(
        label: parts[group].children.first.map { Self.grown($0.size(in: Proposal()), by: Point(x: em, y: 0)) })
    }
    for (place, group) in groups.enumerated() {
      for id in parts[group][DiagramGroup.members] {
        try Self.put(
          id, node: nodeIndex[id], group: groupIndex[id], into: place, of: &graph,
          at: parts[group].node.use.template?.span)
      }
    }
    var edges: [(place: Int, label: TextBlock?)] = []
    for (place, part) in parts.enumerated() {
      guard let content = part.node.content as? DiagramEdge.Content else { continue }
      let ends = [part[DiagramEdge.from], part[DiagramEdge.to]]
      if let group = ends.first(where: { groupIndex[$0] != nil && nodeIndex[$0] == nil }) {
        throw Diagnostic(
          rule: "wrong-type", "`\(group.prefix(40))` is a group, and an edge joins nodes",
          hint: "name a node in it, or point at it with an `arrow`",
          at: part.node.use.template?.span)
      }
      guard let from = nodeIndex[ends[0]], let to = nodeIndex[ends[1]] else { continue }
      graph.edges.append(
        Graph.Edge(
          from: from, to: to, label: content.label.map { Self.grown($0.size, by: Point(x: 0.6 * em, y: 0.15 * em)) }))
      edges.append((place, content.label))
    }

    let layout = try GraphLayout.of(graph)
    size = layout.size
    var hidden = Placement(origin: .zero, proposal: Proposal())
    hidden.isHidden = true
    placements = children.map { _ in hidden }
    for (place, (node, center)) in zip(nodes, zip(graph.nodes, layout.nodeCenters)) {
      placements[place] = Placement(origin: Rect(center: center, size: node.size).origin, proposal: Proposal())
    }
    for case (let place, let rect?) in zip(groups, layout.groups) {
      placements[place] = Placement(origin: rect.origin, proposal: Proposal(rect.size))
    }
    for (edge, placed) in zip(edges, layout.edges) {
      placements[edge.place].isHidden = false
      placements[edge.place].appearance = AssignedAppearance(
        DiagramEdge.Route(path: placed.course, label: edge.label, labelCenter: placed.label ?? .zero, axis: axis))
    }
  }

  private static func grown(_ size: Size, by room: Point) -> Size {
    Size(width: size.width + room.x, height: size.height + room.y)
  }

  private static func index(of parts: [(id: String, box: LayoutBox)]) throws -> [String: Int] {
    try Dictionary(zip(parts.map(\.id), parts.indices)) { _, second in
      throw Diagnostic(
        rule: "duplicate-item", "the diagram has the id `\(parts[second].id.prefix(40))` twice",
        hint: "give each its own, and use `label` for the words",
        at: parts[second].box.node.use.template?.span)
    }
  }

  private static func put(
    _ id: String, node: Int?, group: Int?, into parent: Int, of graph: inout Graph, at span: SourceSpan?
  ) throws {
    let isTaken = node.map { graph.nodes[$0].group != nil } ?? group.map { graph.groups[$0].parent != nil } ?? false
    let isAround =
      node == nil && group.map { [graph] in sequence(first: parent) { graph.groups[$0].parent }.contains($0) } == true
    guard !isTaken, !isAround else {
      throw Diagnostic(
        rule: "conflicting-keys", "`\(id.prefix(40))` is \(isTaken ? "in two groups" : "inside itself")",
        hint: "groups may nest, but not overlap: list the inner group's id in the outer one", at: span)
    }
    if let node { graph.nodes[node].group = parent } else if let group { graph.groups[group].parent = parent }
  }
}
