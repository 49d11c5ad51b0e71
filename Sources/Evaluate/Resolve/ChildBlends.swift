import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// The transitions that make one picture of two children of a container. Children are named by their index.
package final class ChildBlends: Sendable {
  /// A `PairTransition` that is playing. A half without a partner gets a clear picture for it.
  package struct Pair: Sendable {
    package let transition: any PairTransition
    package let arguments: Arguments
    package let old: Int?
    package let new: Int?
    /// From 0, all old, to 1, all new.
    package let progress: Double
    package let rect: Rect
  }

  /// A slide that is replacing the one before it.
  package struct Replacement: Sendable {
    package let progress: Double
    package let rect: Rect
    /// The new slide as it would be without its transition.
    package let atRest: ResolvedView
    package let fillsCanvas: Bool
  }

  /// In the order in which they apply.
  package let pairs: [Pair]
  /// By the index of the new slide.
  package let replacements: [Int: Replacement]

  init?(pairs: [Pair], replacements: [Int: Replacement]) {
    guard !pairs.isEmpty || !replacements.isEmpty else { return nil }
    self.pairs = pairs
    self.replacements = replacements
  }
}
