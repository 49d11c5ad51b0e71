import FlipbookCore
import FlipbookScene

/// Holds the root's views, an overlay's content or a slide's: one view as it is, and several as a centred `zstack`.
struct Layers: ViewBehavior {
  /// Whether it takes all it is offered, as slides do.
  let fills: Bool

  var declaration: Declaration { Declaration(.view, "layers", "", example: "") }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    if fills, let width = proposal.width, let height = proposal.height { return Size(width: width, height: height) }
    let own = OverlapLayout(alignment: .center).size(of: box.children, in: proposal)
    return fills ? proposal.filled(ideal: own) : own
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    guard fills || box.children.count == 1 else {
      return OverlapLayout(alignment: .center).placements(of: box.children, in: size)
    }
    return box.children.map { $0.placement(in: size, at: .center, proposal: fills ? Proposal(size) : proposal) }
  }

  var overlapsChildren: Bool { true }
  func paintsInPlace(_ arguments: Arguments) -> Bool { true }

  func priority(of box: LayoutBox) -> Double { 0 }
  func ignoresChildSizes(_ arguments: Arguments) -> Bool { fills }

  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing {
    fills ? .ordinary : .union(box.children.map { $0.spacing(at: edge) }, touchesIfAnyDoes: false)
  }
}

/// Stands for the view that a transition's modifiers are put around.
package struct Placeholder: ViewBehavior {
  /// How far the modifiers around it have moved it, without the noise of laying them out.
  package static func shift(from origin: Point, to moved: Point) -> Point {
    (moved - origin).length < 1e-9 ? .zero : moved - origin
  }

  let size: Size

  package var declaration: Declaration { Declaration(.view, "placeholder", "", example: "") }

  package func size(of box: LayoutBox, in proposal: Proposal) -> Size { size }
}
