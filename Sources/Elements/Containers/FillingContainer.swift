import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// Takes all the room offered, whatever its children are.
protocol FillingContainer: ViewBehavior {}

extension FillingContainer {
  func size(of box: LayoutBox, in proposal: Proposal) -> Size { proposal.filled() }
  func ignoresChildSizes(_ arguments: Arguments) -> Bool { true }
  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { nil }
}
