import FlipbookLayout

/// A modifier that has a size of its own, so that a stack no longer sees the priority of the view inside.
protocol LayoutModifier: InPlaceBehavior {}

extension LayoutModifier {
  var onlyPlaces: Bool { true }

  func priority(of box: LayoutBox) -> Double { 0 }
}
