import FlipbookPlatform
import FlipbookRenderTree

/// Charges one thread's time to the innermost marked view that it is working on.
final class ViewClock {
  /// A mark as draws hold it: one object for each time that the tree has it.
  final class View {
    let mark: ViewMark

    init(_ mark: ViewMark) { self.mark = mark }
  }

  /// Reading the clock is a call to the system, which costs more than a small view does.
  var isRunning: Bool = true
  private var seconds: [ObjectIdentifier: (view: View, total: Double)] = [:]
  private var current: View?
  private var since: Double = 0

  /// Returns the view that was being charged, which the caller switches back to.
  @discardableResult func charge(_ view: View?) -> View? {
    let before = current
    let now = isRunning ? threadSeconds() : 0
    if let before, isRunning { seconds[ObjectIdentifier(before), default: (before, 0)].total += now - since }
    current = view
    since = now
    return before
  }

  func move(into costs: inout [ViewMark: Double]) {
    for (view, total) in seconds.values { costs[view.mark, default: 0] += total }
    reset()
  }

  func reset() { seconds = [:] }
}
