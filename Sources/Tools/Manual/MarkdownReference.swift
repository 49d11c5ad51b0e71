import FlipbookExpression
import FlipbookScene

/// The text of Docs/reference.md.
package struct MarkdownReference {
  /// The picture of the view that modifiers and transitions are shown on.
  package static let subjectPicture: String = "reference/subject.png"

  private let pictures: Set<String>

  /// `pictures` holds the paths of those that exist.
  package init(pictures: Set<String>) { self.pictures = pictures }

  /// From the page's folder.
  package static func picturePath(of name: String, kind: Declaration.Kind) -> String { "reference/\(kind)-\(name).png" }

  package var text: String {
    let headings = Declaration.Kind.allCases.map(\.rawValue.asHeading) + ["Functions"]
    let head = [
      "# Reference",
      """
      Generated from the elements' declarations, with pictures rendered from the examples. `flipbook docs NAME` shows an
      entry in the terminal. [Writing scenes](scenes.md) has the grammar. `name: VALUE` sets an element's first parameter.
      """,
      headings.map { "[\($0)](#\($0.lowercased()))" }.joined(separator: " · "),
    ]
    let functions =
      ["| function | gives |", "|---|---|"] + Function.all.map { "| `\($0.signature)` | \($0.summary) |" }
    let blocks =
      head + Declaration.Kind.allCases.flatMap(section) + ["## Functions", functions.joined(separator: "\n")]
    return blocks.joined(separator: "\n\n") + "\n"
  }

  private func section(_ kind: Declaration.Kind) -> [String] {
    ["## " + kind.rawValue.asHeading] + preface(of: kind) + Topic.table(of: kind.sharedParameters)
      + Topic.elements(of: kind).flatMap { entry($0, kind: kind) }
  }

  private func preface(of kind: Declaration.Kind) -> [String] {
    switch kind {
    case .view: ["The pictures show each example with a margin, and with indigo as the foreground style."]
    case .modifier:
      [
        "The pictures show this view with the example's modifier, half a second in. One that would look the same has none.",
        "![The view without a modifier](\(Self.subjectPicture))",
      ]
    case .shape: ["The pictures show a view that is clipped to the shape."]
    case .style: ["The pictures show a circle of the style, over a view."]
    case .transition:
      [
        "The strips show a view arriving at an even pace. A list of transitions combines them, and each also takes this."
      ]
    case .animation: ["The plots are those of `flipbook curve`. Every animation also takes these."]
    }
  }

  private func entry(_ topic: Topic, kind: Declaration.Kind) -> [String] {
    let path = Self.picturePath(of: topic.name, kind: kind)
    let earlier = Topic.language.drop { Declaration.Kind(rawValue: $0.kind) == nil }.prefix {
      ($0.name, $0.kind) != (topic.name, topic.kind)
    }
    return ["### " + topic.name, topic.summary] + Topic.codeBlock(topic.example)
      + (pictures.contains(path) ? ["![The example of \(topic.name)](\(path))"] : [])
      + Topic.table(of: topic.parameters, earlier: Array(earlier))
  }
}
