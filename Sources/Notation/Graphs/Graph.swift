import FlipbookCore

/// Boxes and the edges between them, to be placed in ranks. Lengths are in points.
package struct Graph: Sendable {
  package enum Direction: String, CaseIterable, Sendable {
    case right, down, left, up
  }

  package struct Node: Sendable {
    package let size: Size
    package var group: Int?

    package init(size: Size) { self.size = size }
  }

  package struct Edge: Sendable {
    package let from: Int
    package let to: Int
    package let label: Size?

    package init(from: Int, to: Int, label: Size?) {
      self.from = from
      self.to = to
      self.label = label
    }
  }

  package struct Group: Sendable {
    package let label: Size?
    package var parent: Int?

    package init(label: Size?) { self.label = label }
  }

  package var nodes: [Node] = []
  package var edges: [Edge] = []
  package var groups: [Group] = []
  private let direction: Direction
  /// Between the nodes of a rank, and between ranks.
  private let spacing: (nodes: Double, ranks: Double)
  private let groupPadding: Double

  package init(direction: Direction, spacing: (nodes: Double, ranks: Double), groupPadding: Double) {
    self.direction = direction
    self.spacing = spacing
    self.groupPadding = groupPadding
  }

  /// Graphviz keeps lengths in 16 bits, so a graph of huge nodes is placed at a smaller scale.
  var scale: Double {
    let lengths = (nodes.map(\.size) + edges.compactMap(\.label) + groups.compactMap(\.label)).map {
      max($0.width, $0.height)
    }
    return min(1, 4000 / lengths.reduce(max(1, spacing.nodes, spacing.ranks, groupPadding), max))
  }

  /// The edges that close a cycle, on a walk from the nodes in their order. They are placed as if they ran the other way,
  /// since Graphviz might choose to cut a cycle before its first node.
  var backEdges: Set<Int> {
    let outgoing = Dictionary(grouping: edges.indices) { edges[$0].from }
    var (found, seen, open) = (Set<Int>(), Set<Int>(), Set<Int>())
    func visit(_ node: Int) {
      guard seen.insert(node).inserted else { return }
      open.insert(node)
      for edge in outgoing[node] ?? [] where edges[edge].to != node {
        if open.contains(edges[edge].to) { found.insert(edge) } else { visit(edges[edge].to) }
      }
      open.remove(node)
    }
    nodes.indices.forEach(visit)
    return found
  }

  /// In Graphviz's language. It holds only numbers and names of ours, and never a user's text.
  var source: String {
    let scale = scale
    func inches(_ points: Double) -> String { (points * scale / 72).printed(as: "%.4f") }
    func label(_ size: Size?) -> String {
      guard let size else { return "label=\"\"" }
      let (width, height) = (Int(size.width * scale) + 5, Int(size.height * scale) + 5)
      return
        "label=<<TABLE FIXEDSIZE=\"TRUE\" WIDTH=\"\(width)\" HEIGHT=\"\(height)\" BORDER=\"0\" CELLSPACING=\"0\"><TR><TD></TD></TR></TABLE>>"
    }
    let members = Dictionary(grouping: nodes.indices) { nodes[$0].group }
    let subgroups = Dictionary(grouping: groups.indices) { groups[$0].parent }
    func contents(of group: Int?) -> String {
      (members[group] ?? []).map { "n\($0);" }.joined()
        + (subgroups[group] ?? []).map {
          "subgraph cluster\($0){id=g\($0);margin=\(Int(groupPadding * scale));labelloc=\(direction == .up ? "b" : "t");\(label(groups[$0].label));\(contents(of: $0))}\n"
        }.joined()
    }
    let way = [Direction.right: "LR", .down: "TB", .left: "RL", .up: "BT"][direction] ?? ""
    // Its default effort grows far faster than the graph does.
    let effort = nodes.count + edges.count > 200 ? "nslimit=2;nslimit1=2;mclimit=0.2;" : ""
    let backEdges = backEdges
    let lines = edges.enumerated().map { index, edge in
      let (tail, head) = backEdges.contains(index) ? (edge.to, edge.from) : (edge.from, edge.to)
      return "n\(tail)->n\(head)[id=e\(index),\(label(edge.label))];\n"
    }
    return """
      digraph{rankdir=\(way);nodesep=\(inches(spacing.nodes));ranksep=\(inches(spacing.ranks));\(effort)
      node[shape=box,fixedsize=true,label=""];edge[dir=none,headclip=false,tailclip=false];
      \(nodes.enumerated().map { "n\($0)[id=n\($0),width=\(inches($1.size.width)),height=\(inches($1.size.height))];\n" }.joined())
      \(contents(of: nil))
      \(lines.joined())}
      """
  }
}
