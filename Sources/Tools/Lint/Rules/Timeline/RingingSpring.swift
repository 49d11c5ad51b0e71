import FlipbookAnimation
import FlipbookCore
import FlipbookScene

struct RingingSpring: Rule {
  private static let patience: Double = 10

  let declaration: RuleDeclaration = RuleDeclaration(
    "ringing-spring", .warning,
    reason: """
      A spring with next to no damping still swings by more than 1% after 10 s. Its view does not come to rest, \
      and a scene without a `duration` waits for it.
      """,
    hint: "raise its damping, or lower its bounce; `flipbook curve` plots it",
    triggering: ["body: {text: Hello, show: {at: 0, animation: {spring: {stiffness: 100, damping: 0.5}}}}"],
    passing: [
      "body: {text: Hello, show: {at: 0, animation: {spring: {stiffness: 100, damping: 10}}}}",
      "body: {text: Hello, show: {at: 0, animation: {spring: {duration: 0.6s, bounce: 0.8}}}}",
      "body: {text: Hello, show: {at: 0, animation: {smooth: 20s}}}",
    ])

  func check(_ subject: LintContext) -> [Diagnostic] {
    (subject.compiled?.scheduledItems ?? []).compactMap { scheduledItem -> Diagnostic? in
      guard let length = scheduledItem.animations.compactMap(Self.ringing).max() else { return nil }
      return finding(
        "the spring that starts at \(scheduledItem.time.value.roughSeconds) swings for \(length.rounded().roughSeconds)",
        at: scheduledItem.span)
    }.oncePerPlace
  }

  /// With no damping at all it is an `endless-spring`.
  private static func ringing(_ animation: Animation) -> Double? {
    switch animation.timing {
    case .spring(let spring), .interpolatingSpring(let spring, _):
      let length = spring.settlingTime(from: 1, tolerance: 0.01) / animation.speed
      return spring.dampingRatio < 0.2 && length > patience && length.isFinite ? length : nil
    case .none, .curve: return nil
    }
  }
}
