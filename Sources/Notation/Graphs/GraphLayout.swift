import FlipbookAssets
import FlipbookCore
import FlipbookPlatform

/// Where Graphviz puts the parts of a graph, from the top left of them all.
///
/// It runs as a program. As a library it orders groups by their addresses in memory, which differ from run to run.
package struct GraphLayout: Sendable {
  private static let recent: LRUCache<Digest, Result<GraphLayout, any Error>> = LRUCache(budget: 100_000)

  package let size: Size
  package let nodeCenters: [Point]
  /// Each runs from the middle of one node to that of the other.
  package let edges: [(course: Path, label: Point?)]
  /// `nil` for one that is empty.
  package let groups: [Rect?]

  package static func of(_ graph: Graph) throws -> GraphLayout {
    let count = graph.nodes.count + graph.edges.count + graph.groups.count
    guard count <= Limit.diagramParts.most else {
      throw Limit.diagramParts.passed(by: "the diagram", hint: "show less of it at once")
    }
    let source = graph.source
    let key = graph.edges.reduce(Digest().adding(source).adding(graph.scale)) { $0.adding($1.from) }
    return try recent.value(for: key, costing: 10 + count) {
      Result { try GraphLayout(graph, attributes: attributes(placing: source)) }
    }.get()
  }

  private init(_ graph: Graph, attributes: [String: [String: String]]) {
    let scale = graph.scale
    func points(_ id: String, _ name: String) -> [Point] {
      let numbers = attributes[id]?[name]?.split { ", ;".contains($0) }.compactMap { Double($0) } ?? []
      return stride(from: 1, to: numbers.count, by: 2).map {
        Point(x: numbers[$0 - 1] / scale, y: -numbers[$0] / scale)
      }
    }
    let centers = graph.nodes.indices.map { points("n\($0)", "pos").first ?? .zero }
    let backEdges = graph.backEdges
    let courses = graph.edges.enumerated().map { index, edge in
      var controls = points("e\(index)", "pos")
      if backEdges.contains(index) { controls.reverse() }
      guard controls.count >= 4 else { return Path([.move(centers[edge.from]), .line(centers[edge.to])]) }
      return Path(commands: "M" + String(repeating: "C", count: (controls.count - 1) / 3), points: controls)
    }
    let labels = graph.edges.indices.map { points("e\($0)", "lp").first }
    let boxes = graph.groups.indices.map { Rect(enclosing: points("g\($0)", "bb")) }
    var all = boxes.filter { !$0.isEmpty }.flatMap(\.corners) + courses.flatMap(\.points)
    for (center, node) in zip(centers, graph.nodes) { all += Rect(center: center, size: node.size).corners }
    for case (let center?, let size?) in zip(labels, graph.edges.map(\.label)) {
      all += Rect(center: center, size: size).corners
    }
    let bounds = Rect(enclosing: all)
    size = bounds.size
    nodeCenters = centers.map { $0 - bounds.origin }
    edges = zip(courses, labels).map {
      ($0.transformed(by: .translation(-bounds.origin)), $1.map { $0 - bounds.origin })
    }
    groups = boxes.map { $0.isEmpty ? nil : $0.offset(by: -bounds.origin) }
  }

  /// By the id of each part.
  private static func attributes(placing source: String) throws -> [String: [String: String]] {
    let run: ProgramOutput
    let start = monotonicSeconds()
    do {
      run = try ProgramOutput(
        of: "dot", from: "graphviz", reading: Array(source.utf8),
        until: Cancellation(afterSeconds: Double(Limit.readingSeconds.most))
      ) { ["-Tjson0", $0] }
    } catch is Interrupted where monotonicSeconds() - start >= Double(Limit.readingSeconds.most) {
      throw Limit.readingSeconds.passed(by: "placing the diagram", hint: "give it fewer edges")
    }
    guard run.succeeded else {
      throw Diagnostic(
        rule: "program-failed", "Graphviz's `dot` \(run.summary)",
        hint: run.ending.hint ?? "try it with fewer groups or labels")
    }
    var (found, open, key) = ([String: [String: String]](), [[String: String]](), "")
    try JSONReader.read(run.bytes) { token, _ in
      switch token {
      case .objectStart, .arrayStart: open.append([:])
      case .key(let name): key = name
      case .string(let text): open[open.count - 1][key] = text
      case .end: if let closed = open.popLast(), let id = closed["id"] { found[id] = closed }
      default: break
      }
    }
    return found
  }
}
