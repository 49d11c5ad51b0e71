import FlipbookCore
import FlipbookPlatform
import FlipbookTerminal

/// What a farm tells its user, each thing once. Output that cannot be written is no reason to stop the work.
package final class FarmScreen {
  private let printer: DiagnosticPrinter = DiagnosticPrinter(to: .standardError)
  private let bar: ProgressBar = ProgressBar()
  private let showsLogs: Bool
  private var shown: Set<Diagnostic> = []
  private var said: Set<String> = []

  /// Without `showsLogs`, only the warnings of tasks that succeed are passed on.
  package init(showsLogs: Bool) { self.showsLogs = showsLogs }

  package func show(_ diagnostic: Diagnostic) {
    guard shown.insert(diagnostic).inserted else { return }
    bar.clear()
    try? printer.print([diagnostic])
  }

  package func show(_ stage: String, frames: Int, of total: Int) { bar.update(stage, completed: frames, total: total) }

  package func clear() { bar.clear() }

  func say(_ line: String) {
    guard said.insert(line).inserted else { return }
    write([line])
  }

  /// `statuses` are of the tasks whose turn it is.
  func show(_ plan: FarmPlan, done: Set<Int>, statuses: [Int: Slurm.Status]) {
    let live = statuses.filter { !$0.value.hasEnded }
    if live.values.allSatisfy(\.isWaiting), let reason = live.min(by: { $0.key < $1.key })?.value.reason,
      !["None", "Dependency", ""].contains(reason)
    {
      say("waiting for Slurm: \(reason)")
    }
    let frames = plan.shardTasks.map { task in
      let isRunning = live[task]?.isWaiting == false
      let share = done.contains(task) ? 1 : isRunning ? TaskLog(at: plan.logPath(of: task)).progress : 0
      return Int(share * Double(plan.shares[task - 1]))
    }
    if plan.hasMerge, plan.shardTasks.allSatisfy(done.contains) {
      say("rendered all \(frames.reduce(0, +)) frames; merging")
    } else {
      show("rendering", frames: frames.reduce(0, +), of: plan.shares.reduce(0, +))
    }
  }

  func showFailure(of task: String, _ status: Slurm.Status?, log: TaskLog, isFinal: Bool) {
    let event = "\(task) " + (status.map { "ended as \($0.state)" } ?? "left the queue unfinished")
    let words = log.messages.suffix(isFinal ? 30 : 5).map { "\n" + $0 }.joined()
    let hint =
      status?.state == "TIMEOUT"
      ? "ask for more time, as in `--sbatch --time=60`, or use more shards"
      : status?.state == "OUT_OF_MEMORY"
        ? "ask for more memory, as in `--sbatch --mem=16G`, or use fewer `--jobs`"
        : log.lines.isEmpty && status?.state == "FAILED"
          ? "it left no log; check that every node sees the output's folder under the same path" : nil
    show(
      Diagnostic(
        isFinal ? .error : .warning, rule: "shard-failed", event + (isFinal ? "" : ", and is tried again") + words,
        hint: hint))
  }

  /// Shards repeat each other's warnings with their own frames' numbers, so each rule is heard once.
  func relay(_ logs: [TaskLog]) {
    var rules = Set(shown.map(\.rule))
    for log in logs {
      write(showsLogs ? log.messages : log.warnings.filter { rules.insert($0.rule).inserted }.map(\.line))
    }
  }

  private func write(_ lines: [String]) {
    bar.clear()
    try? OutputStream.standardError.write(lines.map { $0 + "\n" }.joined())
  }
}
