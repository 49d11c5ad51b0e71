import FlipbookCore
import Testing

/// The canvas is 200 × 100 points, and the figures follow from SwiftUI's rules.
struct LayoutTests {
  struct Rule: CustomTestStringConvertible {
    let testDescription: String
    let body: String
    let rects: [String: [Double]]

    init(_ name: String, _ body: String, _ rects: [String: [Double]]) {
      (testDescription, self.body, self.rects) = (name, body, rects)
    }
  }

  private static let a: String = box("a", 20, 20)
  private static let b: String = box("b", 20, 20)

  private static func flexible(_ tag: String, _ modifiers: String = "") -> String {
    "{color: black, modifiers: [\(modifiers)\(modifiers.isEmpty ? "" : ", "){tag: \(tag)}]}"
  }

  private static func tight(_ children: String...) -> String {
    "{hstack: {spacing: 0, children: [\(children.joined(separator: ", "))]}}"
  }

  /// At its ideal size, between `a` and `b`.
  private static func between(_ view: String) -> String { "{hstack: [\(a), \(view), \(b)], modifiers: [fixedSize]}" }

  private static let leaves: [Rule] = [
    Rule("the root is centred", a, ["a": [90, 40, 20, 20]]),
    Rule("a colour's ideal size", flexible("a", "fixedSize"), ["a": [95, 45, 10, 10]]),
    Rule("a circle is square", "{circle: red, modifiers: [{tag: a}]}", ["a": [50, 0, 100, 100]]),
    Rule("a divider crosses its row", "{hstack: [{divider: {}, modifiers: [{tag: a}]}]}", ["a": [99.5, 0, 1, 100]]),
  ]

  private static let stacks: [Rule] = [
    Rule(
      "the less flexible is served first", tight(flexible("a"), flexible("b", "{frame: {minWidth: 10, maxWidth: 60}}")),
      ["a": [0, 0, 140, 100], "b": [140, 0, 60, 100]]),
    Rule(
      "the larger minimum is served first", tight(flexible("a"), flexible("b", "{frame: {minWidth: 150}}")),
      ["a": [0, 0, 50, 100]]),
    Rule(
      "a priority leaves the others their minimum",
      tight(flexible("a", "{layoutPriority: 1}"), flexible("b", "{frame: {minWidth: 30}}")), ["a": [0, 0, 170, 100]]),
    Rule(
      "padding hides a priority", tight(flexible("a", "{layoutPriority: 1}, {padding: 0}"), flexible("b")),
      ["a": [0, 0, 100, 100]]),
    Rule("rigid views overflow", tight(box("a", 150, 20), box("b", 150, 20)), ["a": [-50, 40, 150, 20]]),
    Rule("a spacer yields to a colour", "{hstack: [\(flexible("a")), spacer]}", ["a": [0, 0, 192, 100]]),
    Rule("spacers share alike", "{hstack: [spacer, \(a), spacer, spacer]}", ["a": [60, 40, 20, 20]]),
    Rule(
      "an open cross axis is offered the stack's own",
      "{vstack: [\(flexible("a")), \(box("b", 60, 20))], modifiers: [fixedSize]}", ["a": [70, 31, 60, 10]]),
    Rule(
      "only the highest priority sizes a zstack",
      "{zstack: [\(flexible("a")), \(box("b", 30, 10, more: "{layoutPriority: 1}"))]}", ["a": [85, 45, 30, 10]]),
    Rule(
      "a spacer in an overlay runs along the stack outside",
      tight(box("a", 10, 10, more: "{overlay: {spacer: {}, modifiers: [{tag: b}]}}")), ["b": [95, 50, 10, 0]]),
  ]

  private static let gaps: [Rule] = [
    Rule("no gap beside a spacer", between("{spacer: 0}"), ["b": [100, 40, 20, 20]]),
    Rule("a negative spacer overlaps", between("{spacer: -30}"), ["a": [95, 40, 20, 20], "b": [85, 40, 20, 20]]),
    Rule(
      "padding restores one gap", between("{spacer: 0, modifiers: [{padding: {leading: 4}}]}"),
      ["b": [106, 40, 20, 20]]),
    Rule("a spacer across the stack keeps both gaps", between("{vstack: [{spacer: 0}]}"), ["b": [108, 40, 20, 20]]),
    Rule("an empty stack has no gaps", between("{zstack: []}"), ["b": [100, 40, 20, 20]]),
  ]

  private static let modifiers: [Rule] = [
    Rule(
      "a maximum grows to hold its child", box("b", 300, 20, more: "{frame: {maxWidth: infinity}}, {tag: a}"),
      ["a": [-50, 40, 300, 20]]),
    Rule(
      "two bounds ignore the child", box("b", 300, 20, more: "{frame: {minWidth: 0, maxWidth: infinity}}, {tag: a}"),
      ["a": [0, 40, 200, 20]]),
    Rule("a negative width is 0", flexible("a", "{frame: {width: -5}}"), ["a": [100, 0, 0, 100]]),
    Rule("padding is 16", "{color: red, modifiers: [{tag: a}, padding]}", ["a": [16, 16, 168, 68]]),
    Rule("fitting", flexible("a", "{aspectRatio: 4}"), ["a": [0, 25, 200, 50]]),
    Rule("filling", flexible("a", "{aspectRatio: {ratio: 4, contentMode: fill}}"), ["a": [-100, 0, 400, 100]]),
    Rule("a position is a centre", box("a", 20, 10, more: "{position: [30, 40]}"), ["a": [20, 35, 20, 10]]),
    Rule(
      "an overlay is aligned", box("a", 60, 40, more: "{overlay: {content: \(b), alignment: bottomTrailing}}"),
      ["b": [110, 50, 20, 20]]),
  ]

  private static let containers: [Rule] = [
    Rule(
      "a column is as wide as its widest cell", "{grid: [\(a), \(b), \(box("c", 60, 10)), \(box("d", 10, 10))]}",
      ["a": [76, 31, 20, 20], "d": [129, 59, 10, 10]]),
    Rule(
      "a flexible cell takes the rest", "{grid: {spacing: [10, 0], children: [\(flexible("c")), \(b), \(a)]}}",
      ["c": [0, 0, 170, 80]]),
    Rule(
      "a scroll view shifts its content", "{scrollView: {offset: 30, content: \(box("a", 50, 500))}}",
      ["a": [75, -30, 50, 500]]),
    Rule(
      "loose views in a scroll view form a column", "{scrollView: {axis: horizontal, content: [\(a), \(b)]}}",
      ["a": [0, 26, 20, 20], "b": [0, 54, 20, 20]]),
  ]

  @Test(arguments: leaves + stacks + gaps + modifiers + containers) func follows(_ rule: Rule) throws {
    let stage = try Stage(rule.body)
    for (tag, expected) in rule.rects {
      let numbers = try stage.rect(tag).numbers
      #expect(isClose(numbers, expected), "\(tag)")
    }
  }

  @Test(arguments: [("body", 20.33), ("largeTitle", 40.67), ("title", 33.67), ("title3", 24), ("caption", 14.33)])
  func aLineIsAsHighAsOnAnIPhone(style: String, height: Double) throws {
    let stage = try Stage("{text: Hg, modifiers: [{font: \(style)}, {tag: a}]}", canvas: "scale: 3")
    #expect(isClose([try stage.rect("a").height], [height], within: 0.01))
  }

  @Test(arguments: ["vstack: {", "grid: {columns: 1, "]) func gapsBesideTextFollowTheFont(container: String) throws {
    func text(_ tag: String) -> String { "{text: Hg, modifiers: [{tag: \(tag)}]}" }
    let children = [Self.a, text("t"), text("u"), Self.b].joined(separator: ", ")
    let stage = try Stage("{\(container)children: [\(children)]}}", height: 200, canvas: "scale: 3")
    let rects = try ["a", "t", "u", "b"].map { try stage.rect($0) }
    #expect(isClose(zip(rects, rects.dropFirst()).map { $1.minY - $0.maxY }, [6.43, 2, 10.64], within: 0.01))
  }

  @Test(arguments: [("firstTextBaseline", 16.0), ("lastTextBaseline", -6)])
  func baselinesLineUp(guide: String, drop: Double) throws {
    let children = "{text: A, modifiers: [{font: largeTitle}, {tag: a}]}, {text: \"b\\nc\", modifiers: [{tag: b}]}"
    let stage = try Stage("{hstack: {alignment: \(guide), children: [\(children)]}}", canvas: "scale: 3")
    #expect(isClose([try stage.rect("b").minY - stage.rect("a").minY], [drop], within: 0.01))
  }

  @Test func textDropsTheLinesThatDoNotFit() throws {
    func height(in room: Int) throws -> Double {
      let modifiers = "{tag: a}, {frame: {width: \(room), height: \(room)}}"
      return try Stage("{text: \"a\\nb\\nc\\nd\", modifiers: [\(modifiers)]}", canvas: "scale: 3").rect("a").height
    }
    #expect(isClose(try [100, 50, 15, 0].map(height), [86.33, 42.33, 20.33, 0], within: 0.01))
  }

  @Test func textShrinksJustEnoughToFit() throws {
    let modifiers = "{lineLimit: 1}, {minimumScaleFactor: 0.2}, {tag: a}, {frame: {width: 80}}"
    let whole = try Stage("{text: Shrinks to fit the room, modifiers: [{tag: a}]}", canvas: "scale: 8").rect("a")
    let shrunk = try Stage("{text: Shrinks to fit the room, modifiers: [\(modifiers)]}", canvas: "scale: 8").rect("a")
    #expect(isClose([shrunk.width, shrunk.height], [80, whole.height * 80 / whole.width], within: 0.2))
  }

  @Test(arguments: [
    "{text: b, modifiers: [{tag: b}, {frame: {maxHeight: 60}}]}",
    "{zstack: [{color: red}, {text: b, modifiers: [{tag: b}]}]}",
  ])
  func baselinesReachThroughContainers(view: String) throws {
    let stage = try Stage(
      "{hstack: {alignment: firstTextBaseline, children: [{text: a, modifiers: [{tag: a}]}, \(view)]}}")
    #expect(try stage.rect("a").minY == stage.rect("b").minY)
  }

  /// Were answers not remembered, this would take 3³⁰ steps.
  @Test(arguments: ["center", "firstTextBaseline"]) func stacksNestDeeply(guide: String) throws {
    let body = (0..<30).reduce(Self.a) { inner, level in
      let stack = level % 2 == 0 ? "hstack: {alignment: \(guide), " : "vstack: {"
      return "{\(stack)children: [{text: Level}, \(inner), spacer]}, modifiers: [{frame: {maxWidth: infinity}}]}"
    }
    #expect(try Stage(body, width: 3840, height: 2160).rect("a").size == Size(width: 20, height: 20))
  }
}
