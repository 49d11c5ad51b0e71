import FlipbookCore

/// What lies at one edge of a view, which decides the gap to its neighbour when a stack names no spacing.
package struct Spacing: Equatable, Sendable {
  private var touches: Bool = false
  private var hasOrdinary: Bool = false
  private var hasSymbol: Bool = false
  /// The largest font at the edge; 0 without text.
  private var fontSize: Double = 0
  private var leading: Double = 0

  package static let ordinary: Spacing = Spacing(hasOrdinary: true)
  package static let symbol: Spacing = Spacing(hasSymbol: true)
  /// A spacer's: no gap, whatever the neighbour.
  package static let none: Spacing = Spacing(touches: true)

  /// The top or bottom of text.
  package static func text(size: Double, leading: Double) -> Spacing { Spacing(fontSize: size, leading: leading) }

  /// The edge of views that lie side by side along it. An empty container leaves no gap.
  package static func union(_ edges: [Spacing], touchesIfAnyDoes: Bool) -> Spacing {
    var union = Spacing(touches: edges.allSatisfy(\.touches) || (touchesIfAnyDoes && edges.contains(where: \.touches)))
    for edge in edges {
      union.hasOrdinary = union.hasOrdinary || edge.hasOrdinary
      union.hasSymbol = union.hasSymbol || edge.hasSymbol
      union.fontSize = max(union.fontSize, edge.fontSize)
      union.leading = max(union.leading, edge.leading)
    }
    return union
  }

  /// The same edge once a frame has parted it from the text within.
  package var withoutText: Spacing { touches ? self : .ordinary }

  /// The largest gap that anything at this edge asks for to anything at the next.
  package func gap(to next: Spacing) -> Double {
    guard !touches, !next.touches else { return 0 }
    let gaps = [
      (hasOrdinary || hasSymbol) && (next.hasOrdinary || next.hasSymbol) ? 8 : 0,
      fontSize > 0 ? next.leading : 0,
      next.hasOrdinary ? fontSize * 10.64 / 17 : 0,
      hasOrdinary ? next.fontSize * 6.43 / 17 : 0,
    ]
    return gaps.max() ?? 0
  }
}
