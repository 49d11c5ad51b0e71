import FlipbookCore
import FlipbookPlatform

/// Frames done, speed and time left: one line redrawn on a terminal, and elsewhere a plain line now and then.
/// A stage that ends quickly shows nothing. Progress that cannot be written is no reason to stop the work.
package final class ProgressBar {
  private let write: (String) -> Void
  /// `nil` where a line cannot be redrawn.
  private let columns: () -> Int?
  private let now: () -> Double
  private var stage: String?
  private var stageStart: Double = 0
  private var lastShown: (time: Double, tenth: Int) = (0, 0)
  private var isOnScreen: Bool = false

  package convenience init(to stream: OutputStream = .standardError) {
    let canRedraw = stream.isTerminal && environmentVariable("TERM") != "dumb"
    self.init(
      write: { try? stream.write($0) }, columns: { canRedraw ? stream.columns ?? 80 : nil }, now: monotonicSeconds)
  }

  init(write: @escaping (String) -> Void, columns: @escaping () -> Int?, now: @escaping () -> Double) {
    self.write = write
    self.columns = columns
    self.now = now
  }

  /// A new `stage` restarts the clock, so begin each with nothing completed.
  package func update(_ stage: String, completed: Int, total: Int) {
    let time = now()
    if stage != self.stage {
      self.stage = stage
      stageStart = time
      lastShown = (time, 0)
    }
    guard completed > 0, completed <= total, time - lastShown.time >= 0.1 else { return }
    let share = Double(completed) / Double(total)
    let speed = Double(completed) / (time - stageStart)
    let count = "\(completed)/\(total)"
    let pace = [
      speed.printed(as: speed < 10 ? "%.1f fps" : "%.0f fps"), clockText(Double(total - completed) / speed) + " left",
    ]
    let tenth = Int(share * 10)
    if let columns = columns() {
      let figures = spaces(2 * String(total).count + 1 - count.count) + ([count] + pace).joined(separator: "  ")
      // The bar's length does not follow the figures', or it would twitch.
      let length = min(40, columns - stage.count - 2 * String(total).count - 30)
      let line = [stage, length >= 8 ? bar(share, length: length) : nil, figures].compactMap { $0 }.joined(
        separator: " ")
      write("\r" + line.prefix(max(columns - 1, 0)) + "\u{1B}[K")
      isOnScreen = true
    } else {
      guard time - lastShown.time >= (tenth > lastShown.tenth ? 1 : 60) else { return }
      write("\(stage): " + (["\(count) frames"] + pace).joined(separator: ", ") + "\n")
    }
    lastShown = (time, tenth)
  }

  /// Erases the bar. Call it before printing anything else, and at the end.
  package func clear() {
    if isOnScreen { write("\r\u{1B}[K") }
    isOnScreen = false
  }

  private func bar(_ share: Double, length: Int) -> String {
    let filled = Int(share * Double(length))
    return String(repeating: "█", count: filled) + String(repeating: "░", count: length - filled)
  }

  private func clockText(_ seconds: Double) -> String {
    let whole = Int(saturating: seconds.rounded(.up))
    let parts = whole >= 3600 ? [whole / 3600, whole / 60 % 60, whole % 60] : [whole / 60, whole % 60]
    return String(parts[0]) + parts.dropFirst().map { Double($0).printed(as: ":%02.0f") }.joined()
  }
}
