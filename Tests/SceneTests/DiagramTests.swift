import FlipbookCore
import Testing

struct DiagramTests {
  private func node(_ id: String, _ width: Int = 40, _ height: Int = 20, keys: String = "") -> String {
    "{id: \(id), view: {color: clear, modifiers: [{frame: {width: \(width), height: \(height)}}]}, \(keys)}"
  }

  private func stage(_ keys: String, _ rest: String = "") throws -> Stage {
    try Stage("{diagram: {\(keys)}}", width: 400, height: 300, canvas: "duration: 3", rest)
  }

  @Test(arguments: [("right", 1.0, 0.0), ("down", 0, 1), ("left", -1, 0), ("up", 0, -1)])
  func nodesKeepTheirSizesAndRanksTheirSpacing(direction: String, x: Double, y: Double) throws {
    let stage = try stage(
      "direction: \(direction), spacing: 50, nodes: [\(node("a")), \(node("b", 80, 60))], edges: [[a, b]]")
    let (a, b) = (try stage.rect("a"), try stage.rect("b"))
    #expect([a.width, a.height, b.width, b.height] == [40, 20, 80, 60])
    #expect(isClose([b.center.x - a.center.x, b.center.y - a.center.y], [x * (60 + 50), y * (40 + 50)], within: 1))
  }

  @Test func anEdgeRunsFromGapToGapAndFollowsItsNodes() throws {
    let moved = node("b", keys: "modifiers: [{offset: {x: 20 * time}}]")
    let stage = try stage(
      "direction: right, spacing: 100, nodes: [\(node("a")), \(moved)], edges: [{from: a, to: b, style: '#f00', gap: 10, lineWidth: 4}]"
    )
    for time in [0.0, 2] {
      let ink = try stage.frame(at: time).redBounds
      // The tail has a round cap.
      #expect(
        isClose(
          [ink.minX, ink.maxX], [try stage.rect("a").maxX + 10 - 2, try stage.rect("b", at: time).minX - 10],
          within: 2.5))
    }
  }

  @Test func aNewNodePushesTheOthersAsideAndBringsItsEdges() throws {
    let nodes = [node("a"), node("new", keys: "if: on"), node("b")].joined(separator: ", ")
    let stage = try stage("nodes: [\(nodes)], edges: [[a, b], {from: a, to: new, style: '#f00'}]", toggling(at: 1))
    let places = try [0, 1.5, 2.5].map { try stage.rect("b", at: $0).center.x }
    #expect(abs(places[2] - places[0]) > 20 && abs(places[1] - (places[0] + places[2]) / 2) < 0.01)
    #expect(try stage.frame().redBounds.isEmpty && !stage.frame(at: 2.5).redBounds.isEmpty)
  }

  @Test func dataGivesTheSamePictureAsWrittenLists() throws {
    let written = try stage("nodes: [a, {id: b, label: Bee}], edges: [[a, b, go]]").frame()
    let data = "params: {boxes: [{id: a}, {id: b, label: Bee}], links: [[a, b, go]], pairs: [{source: a, target: b}]}"
    #expect(try stage("nodes: boxes, edges: links", data).frame() == written)
    #expect(
      try stage(
        #"nodes: boxes, edges: {forEach: {in: pairs, from: "${item.source}", to: "${item.target}", label: go}}"#, data
      ).frame() == written)
  }

  @Test(arguments: 1...8) func nodesNeverOverlapAndGroupsHoldOnlyTheirOwn(seed: Int) throws {
    var random = SeededGenerator(seed: UInt64(seed))
    let nodes = (0..<10).map { node("n\($0)", random.number(10...80), random.number(10...50)) }
    let edges = (0..<14).map { _ in "[n\(random.number(0...9)), n\(random.number(0...9))]" }
    let groups = "[{id: inner, nodes: [n0, n1]}, {id: outer, label: Outer, nodes: [inner, n2]}]"
    let tags = try stage(
      "nodes: [\(nodes.joined(separator: ", "))], edges: [\(edges.joined(separator: ", "))], groups: \(groups)"
    ).inspect().tags
    let rects = try (0..<10).map { try #require(tags["n\($0)"]).frame }
    for a in rects.indices { #expect(rects[..<a].allSatisfy { $0.intersection(rects[a]).isEmpty }) }
    #expect(rects.indices.filter { tags["inner"]?.frame.encloses(rects[$0]) == true } == [0, 1])
    #expect(rects.indices.filter { tags["outer"]?.frame.intersection(rects[$0]).isEmpty == false } == [0, 1, 2])
  }

  @Test func aCycleStartsAtItsFirstNode() throws {
    let stage = try stage("nodes: [a, b, c], edges: [[a, b], [b, c], [c, a]], groups: [{id: g, nodes: [b]}]")
    let tops = try ["a", "b", "c"].map { try stage.rect($0).minY }
    #expect(tops == tops.sorted())
  }

  @Test func twoDiagramsMayShareIdsAndIdsAreOnlyText() throws {
    let id = #"'a"; x -> y [image="/etc/passwd'"#
    let one = "{diagram: {nodes: [{id: \(id), label: a}, b], edges: [[\(id), b]]}}"
    let plain = "{diagram: {nodes: [a, b], edges: [[a, b]]}}"
    #expect(
      try Stage("{hstack: [\(one), \(one)]}", height: 200).frame()
        == Stage("{hstack: [\(plain), \(plain)]}", height: 200).frame())
  }

  @Test(arguments: [
    ("nodes: [read], edges: [[read, raed]]", "no node has the id `raed`"), ("nodes: [a, a]", "`a` twice"),
    ("nodes: [a], edges: [[a]]", "needs `to`"),
    ("nodes: [a], groups: [{id: g, nodes: [a]}, {id: h, nodes: [a]}]", "in two groups"),
    ("nodes: [a], groups: [{id: g, nodes: [a, g]}]", "inside itself"),
    ("nodes: [a], groups: [{id: g, nodes: [b]}]", "`b`"),
    ("nodes: [a], groups: [{id: g, nodes: [a]}], edges: [[a, g]]", "is a group"),
  ])
  func aSlipIsAnErrorAtItsLine(keys: String, message: String) throws {
    let error = try firstError(in: "canvas: {width: 200, height: 100}\nbody: {diagram: {\(keys)}}")
    #expect(error.message.contains(message) && error.span?.line == 2, "\(error.message)")
  }
}
