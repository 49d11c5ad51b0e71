import FlipbookAssets
import FlipbookCore

/// One element of KaTeX's markup.
struct MathElement: Sendable {
  private static let attributeNames: [String] = ["viewBox", "preserveAspectRatio", "d", "y1", "stroke-width"]

  private(set) var name: String = ""
  private(set) var classes: [Substring] = []
  /// The properties of its `style`, and the attributes of a drawing.
  private(set) var properties: [Substring: Substring] = [:]
  private(set) var children: [MathElement] = []
  private(set) var text: String = ""

  private init() {}

  init(markup: String) throws {
    var open = [MathElement()]
    let reader = XMLReader { event in
      switch event {
      case .start(let name, let attributes):
        guard open.count < 8 * Limit.nesting.most else {
          throw Limit.nesting.passed(by: "the formula", hint: "make it simpler")
        }
        var element = MathElement()
        element.name = name
        element.classes = attributes["class"]?.split(separator: " ") ?? []
        for declaration in attributes["style"]?.split(separator: ";") ?? [] {
          let halves = declaration.split(separator: ":", maxSplits: 1)
          element.properties[halves[0]] = halves.last
        }
        for key in Self.attributeNames where name != "span" { element.properties[key[...]] = attributes[key]?[...] }
        open.append(element)
      case .text(let text):
        guard !text.isEmpty else { return }
        var leaf = MathElement()
        leaf.text = text
        open[open.count - 1].children.append(leaf)
      case .end:
        let closed = open.removeLast()
        open[open.count - 1].children.append(closed)
      }
    }
    guard markup.utf8.count <= Limit.sourceBytes.most else {
      throw Limit.sourceBytes.passed(by: "with its macros expanded, the formula", hint: "make it simpler")
    }
    guard try reader.read(ArraySlice(markup.utf8)), reader.finish() else {
      throw Diagnostic(rule: "bad-formula", "the formula has a character that cannot be set", hint: "remove it")
    }
    self = open[0]
  }

  func has(_ name: Substring) -> Bool { classes.contains(name) }

  /// The first length in a property, in ems of its own font.
  func length(_ property: Substring) -> Double? {
    properties[property]?.split(separator: " ").first { $0.hasSuffix("em") }.flatMap { Double($0.dropLast(2)) }
  }

  /// Itself or the first inside it.
  func first(_ name: Substring) -> MathElement? { has(name) ? self : children.lazy.compactMap { $0.first(name) }.first }
}
