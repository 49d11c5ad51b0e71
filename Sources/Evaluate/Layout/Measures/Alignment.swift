import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// The line of a view that is lined up with other views'.
package enum Guide: Hashable, Sendable {
  /// A share of the view's extent.
  case share(Double)
  /// The bottom edge stands in for these in a view without text.
  case firstBaseline, lastBaseline
}

package struct Alignment: Hashable, Sendable {
  package var horizontal: Guide
  package var vertical: Guide

  package static let center: Alignment = Alignment(horizontal: .share(0.5), vertical: .share(0.5))

  package subscript(axis: Axis) -> Guide { axis == .horizontal ? horizontal : vertical }
}

/// Distances from the top edge.
package struct Baselines: Equatable, Sendable {
  package var first: Double
  package var last: Double

  package init(first: Double, last: Double) {
    self.first = first
    self.last = last
  }
}

extension Form<Guide> {
  private static let horizontalGuides: [(name: String, value: Guide)] = [
    ("leading", .share(0)), ("center", .share(0.5)), ("trailing", .share(1)),
  ]

  /// A guide that lies across `axis`.
  package static func guide(on axis: Axis) -> Form {
    let vertical: [(name: String, value: Guide)] = [
      ("top", .share(0)), ("center", .share(0.5)), ("bottom", .share(1)), ("firstTextBaseline", .firstBaseline),
      ("lastTextBaseline", .lastBaseline),
    ]
    return .choice(axis == .horizontal ? horizontalGuides : vertical)
  }

  fileprivate static var onBaselines: [(name: String, value: Alignment)] {
    horizontalGuides.flatMap { name, guide in
      [
        (name + "FirstTextBaseline", Alignment(horizontal: guide, vertical: .firstBaseline)),
        (name + "LastTextBaseline", Alignment(horizontal: guide, vertical: .lastBaseline)),
      ]
    }
  }
}

extension Form<Alignment> {
  package static var alignment: Form {
    let corners = UnitPoints.names.compactMap { name in
      UnitPoints.point(named: name).map {
        (name: name, value: Alignment(horizontal: .share($0.x), vertical: .share($0.y)))
      }
    }
    return .choice(corners + Form<Guide>.onBaselines)
  }
}
