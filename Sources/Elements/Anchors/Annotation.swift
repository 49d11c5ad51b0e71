import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// A view that draws around other views. It takes no room, so it can stand anywhere in the tree.
protocol Annotation: ViewBehavior {}

extension Annotation {
  func size(of box: LayoutBox, in proposal: Proposal) -> Size { .zero }
}

extension Form<Anchor> {
  /// A tag or a point. Its element calls `findAnchor`, after which it is read as the place that it names.
  static var anchor: Form { Form(.either(.value(.string), .value(.point))) { Anchor($0) } }
}

extension WrittenArguments {
  /// Its tag or point is its own argument, unless it is `namedBy` another.
  mutating func findAnchor(_ parameter: some AnyParameter, namedBy name: Parameter<String>? = nil) {
    let written = name.map { self[$0] } ?? self[parameter]
    self[parameter] = Term(.any, at: written.span, anchoredWith: [written]) { values, source in
      if let point = values[0].point { return Anchor(rect: Rect(origin: point + source.origin, size: .zero)).value }
      guard !values[0].text.isEmpty, let anchor = try source.anchor(tagged: values[0].text, atRest: false) else {
        throw AbsentAnchor()
      }
      return anchor.value
    }
  }
}

extension Anchor {
  /// What points at a view is gone by the time that the view is, and does not dim much while it travels to a new one.
  var opacity: Double { min(1, 2 * presence) }

  /// Negative inside its rounded rectangle.
  func distance(to point: Point) -> Double {
    let radius = min(cornerRadius, rect.width / 2, rect.height / 2)
    let x = abs(point.x - rect.center.x) - rect.width / 2 + radius
    let y = abs(point.y - rect.center.y) - rect.height / 2 + radius
    return hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
  }
}

extension Canvas {
  /// For annotations that name none.
  var lineWidth: Double { max(2, min(size.width, size.height) / 240) }
}
