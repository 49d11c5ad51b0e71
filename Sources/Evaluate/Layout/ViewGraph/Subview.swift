import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// A view as its container sees it.
package struct Subview: Sendable {
  package let node: ViewNode
  package var traits: Traits = Traits()
  /// Which entry of the container's list it comes from. The views of a loop or a group share one.
  package var place: Int = 0
}

/// What is set anywhere in a view's modifiers, and read by its container. As in SwiftUI, the innermost setting wins.
package struct Traits: Sendable {
  package struct TransitionSpec: Sendable {
    package let transition: Transition
    package let scope: Scope
  }

  /// Rarely set, so kept out of line.
  private final class Extras: Sendable {
    let values: Values

    init(_ values: Values) { self.values = values }
  }

  package struct Values: Sendable {
    package var zIndex: Double?
    package var transition: TransitionSpec?
    /// It keeps its space, but counts as absent.
    package var isHidden: Bool = false
    /// Set on a caption that its file puts at the top.
    package var isRaised: Bool = false
    /// Set on slides, which come and go by the clock alone.
    package var slide: TimedSlide?
    /// How to build it again at another time; set if it read the clock.
    var origin: (template: ViewTemplate, context: BuildContext)?

    package var plays: [TimedSlide.Play]? { slide?.plays }
  }

  private var extras: Extras?

  package init() {}

  package var values: Values {
    get { extras?.values ?? Values() }
    set { extras = Extras(newValue) }
  }

  package var zIndex: Double { extras?.values.zIndex ?? 0 }
  package var isHidden: Bool { extras?.values.isHidden ?? false }
  package var isPlain: Bool { extras == nil }

  package mutating func setTransition(_ transition: Transition, in scope: Scope) {
    if values.transition == nil { values.transition = TransitionSpec(transition: transition, scope: scope) }
  }
}
