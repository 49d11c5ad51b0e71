import FlipbookCore
import FlipbookMotion

/// Where the views are at one moment.
package struct Inspection: Sendable {
  package let time: Fraction
  package let views: [InspectedView]
  /// Of several views with one tag, the first that is not leaving.
  package private(set) var tags: [String: InspectedView] = [:]

  fileprivate init(_ views: [InspectedView], at time: Fraction) {
    self.time = time
    self.views = views
    for view in views { addTags(of: view) }
  }

  package var json: JSON {
    let tagged = tags.sorted { $0.key < $1.key }.map { (key: $0.key, value: JSON.object(Self.place(of: $0.value))) }
    return .object([("time", .number(time.value)), ("tags", .object(tagged)), ("tree", .array(views.map(Self.tree)))])
  }

  private mutating func addTags(of view: InspectedView) {
    if let tag = view.tag, tags[tag].map({ $0.isLeaving && !view.isLeaving }) ?? true { tags[tag] = view }
    for child in view.children { addTags(of: child) }
  }

  private static func place(of view: InspectedView) -> [(key: String, value: JSON)] {
    let frame = [view.frame.minX, view.frame.minY, view.frame.width, view.frame.height]
    return [("frame", .array(frame.map(JSON.number))), ("opacity", .number(view.opacity))]
  }

  private static func tree(_ view: InspectedView) -> JSON {
    let source: [(key: String, value: JSON)] = [
      ("name", .string(view.name)), ("file", .string(view.span.file.path)), ("line", .number(Double(view.span.line))),
    ]
    return .object(source + place(of: view) + [("children", .array(view.children.map(tree)))])
  }
}

extension CompiledScene {
  package func inspect(at time: Fraction) throws(Diagnostic) -> Inspection {
    do {
      return Inspection(InspectedView.all(in: try evaluator.resolve(at: time).root), at: time)
    } catch {
      throw Diagnostic(error)
    }
  }
}
