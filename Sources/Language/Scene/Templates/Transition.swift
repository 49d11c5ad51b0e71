import FlipbookAnimation
import FlipbookExpression

/// Modifiers that are put around a view while it arrives or leaves.
package struct Transition: Sendable {
  /// One transition of a combined list, with a progress of its own.
  package struct Part: Sendable {
    package let modifiers: [ElementTemplate]
    /// A user's transition may change the view at progress 0 too, as SwiftUI's identity state does.
    package let appliesAtRest: Bool
    let progress: Variable
    let inserting: Variable
    var animation: Term?
    /// Set for a transition that makes one picture of a leaving view and an arriving one, in place of modifiers.
    package var pair: ElementTemplate?

    package func scope(within scope: Scope, progress value: Double, isInserting: Bool) -> Scope {
      scope.binding(progress, to: .number(value)).binding(inserting, to: .bool(isInserting))
    }

    package func ownAnimation(in scope: Scope, _ evaluation: Evaluation) throws -> Animation? {
      try animation?.value(in: scope, evaluation).unwrapped()
    }
  }

  /// Innermost first.
  package var insertion: [Part] = []
  package var removal: [Part] = []
  var movesOutgoingSlide: Bool = false
  package internal(set) var matchesTags: Bool = false

  package init() {}

  package var joinsPair: Bool { (insertion + removal).contains { $0.pair != nil } }

  func combined(with outer: Transition) -> Transition {
    var both = self
    both.insertion += outer.insertion
    both.removal += outer.removal
    both.movesOutgoingSlide = movesOutgoingSlide || outer.movesOutgoingSlide
    both.matchesTags = matchesTags || outer.matchesTags
    return both
  }

  /// Parts that have an animation keep it.
  func animated(by animation: Term?) -> Transition {
    var copy = self
    for index in insertion.indices where insertion[index].animation == nil {
      copy.insertion[index].animation = animation
    }
    for index in removal.indices where removal[index].animation == nil { copy.removal[index].animation = animation }
    return copy
  }
}

/// A modifier that makes one view continue another, also from one slide to the next.
package protocol MatchingElement: Element {}
