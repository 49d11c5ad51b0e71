import FlipbookCore
import FlipbookPlatform

/// Submits a plan to Slurm, and follows its tasks until each has succeeded or has no tries left.
package final class Farm {
  /// How long the controller may fail to answer, in seconds. A restart takes minutes.
  private static let patience: Double = 900

  private let plan: FarmPlan
  private let retries: Int
  private let slurm: Slurm
  private let screen: FarmScreen
  /// The job of each task that has not ended.
  private var running: [Int: Slurm.Job] = [:]
  private var tries: [Int: Int] = [:]
  private var done: Set<Int> = []
  private var failed: [Int] = []
  private var lastAnswer: Double = monotonicSeconds()

  package init(_ plan: FarmPlan, retries: Int, screen: FarmScreen, cancellation: Cancellation) {
    self.plan = plan
    self.retries = retries
    self.screen = screen
    slurm = Slurm(cancellation: cancellation)
  }

  package static func requireSlurm() throws(Diagnostic) { try Slurm.requireCommands() }

  package static func largestArray(until cancellation: Cancellation) throws -> Int {
    try Slurm(cancellation: cancellation).largestArray()
  }

  /// However it ends, it leaves no job behind. The logs stay if a task has failed.
  package func run() throws {
    let newFolders = try makeFolders(plan.folder)
    defer {
      screen.clear()
      if failed.isEmpty {
        try? removeFiles(inFolder: plan.folder) { _ in true }
        removeEmptyFolders(newFolders)
      }
    }
    do { try follow() } catch {
      do { try slurm.cancel(Array(running.values)) } catch let error as Diagnostic { screen.show(error) }
      throw error
    }
    screen.relay(done.sorted().map { TaskLog(at: plan.logPath(of: $0)) })
    guard !failed.isEmpty else { return }
    throw Diagnostic(
      rule: "farm-failed", "gave up on " + failed.sorted().map(name).joined(separator: ", "),
      hint: "the logs are in `\(plan.folder)`; with `--resume`, the same command keeps what is done")
  }

  private func follow() throws {
    for script in plan.scripts { try writeFile(Array(script.text.utf8), to: script.path) }
    let arrays = try submit(shards: plan.shardTasks, resuming: plan.resumes)
    if plan.hasMerge { try submitMerge(after: arrays) }
    let start = monotonicSeconds()
    while !running.isEmpty {
      // Slurm's manual asks for few calls, so they thin out as the job goes on.
      try slurm.cancellation.wait(seconds: ((monotonicSeconds() - start) / 20).clamped(to: 0.25...10))
      if let statuses = try askSlurm() { try advance(statuses) }
    }
  }

  /// Of the running tasks that Slurm still knows; `nil` if it does not answer.
  private func askSlurm() throws -> [Int: Slurm.Status]? {
    do {
      let statuses = try slurm.statuses(of: Array(running.values))
      lastAnswer = monotonicSeconds()
      return running.reduce(into: [:]) { found, entry in
        found[entry.key] =
          statuses[entry.value.id + (entry.key == FarmPlan.mergeTask ? "" : "_\(plan.index(ofShard: entry.key))")]
      }
    } catch var error as Diagnostic where monotonicSeconds() - lastAnswer < Self.patience {
      error.severity = .warning
      error.hint = "the farm asks again for up to 15 minutes"
      screen.show(error)
      return nil
    }
  }

  private func advance(_ statuses: [Int: Slurm.Status]) throws {
    let merge = FarmPlan.mergeTask
    let again = running.keys.sorted().filter { $0 != merge && settle($0, statuses[$0]) }
    if !again.isEmpty || !failed.isEmpty, let hopeless = running[merge] {
      // It waits for the first array, which can no longer succeed.
      try slurm.cancel([hopeless])
      running[merge] = nil
      tries[merge] = nil
    }
    if !again.isEmpty { try submit(shards: again, resuming: true) }
    screen.show(plan, done: done, statuses: statuses.filter { $0.key != merge || running.count == 1 })
    guard plan.hasMerge, plan.shardTasks.allSatisfy(done.contains), !done.contains(merge), failed.isEmpty else {
      return
    }
    if running[merge] == nil || settle(merge, statuses[merge]) { try submitMerge(after: []) }
  }

  /// Takes note if a task has ended, and says whether to try it again.
  private func settle(_ task: Int, _ status: Slurm.Status?) -> Bool {
    guard status?.hasEnded != false else { return false }
    running[task] = nil
    if status?.state == "COMPLETED" || fileKind(at: plan.markPath(of: task)) != nil {
      done.insert(task)
      return false
    }
    let log = TaskLog(at: plan.logPath(of: task))
    let isFinal = tries[task, default: 0] > retries || log.hasRefusedShards
    if isFinal { failed.append(task) }
    screen.showFailure(of: name(task), status, log: log, isFinal: isFinal)
    return !isFinal
  }

  @discardableResult
  private func submit(shards: [Int], resuming: Bool) throws -> [Slurm.Job] {
    try plan.arrays(of: shards).map { shards in
      let what = shards.count == 1 ? name(shards[0]) : "\(shards.count) shards"
      return try submit(shards, plan.submission(ofShards: shards, resuming: resuming), as: what)
    }
  }

  private func submitMerge(after arrays: [Slurm.Job]) throws {
    do {
      _ = try submit(
        [FarmPlan.mergeTask], plan.submission(ofMergeAfter: arrays.map(\.id)), as: name(FarmPlan.mergeTask))
    } catch let error as Diagnostic where !arrays.isEmpty && error.message.contains("Job dependency problem") {
      // A shard has failed already, so the merge is submitted once all are done.
    }
  }

  private func submit(_ tasks: [Int], _ arguments: [String], as what: String) throws -> Slurm.Job {
    try slurm.cancellation.check()
    let job = try slurm.submit(arguments)
    for task in tasks {
      running[task] = job
      tries[task] = tries[task, default: 0] + 1
    }
    screen.say("submitted \(what) as job \(job.id)")
    return job
  }

  private func name(_ task: Int) -> String {
    task == FarmPlan.mergeTask ? "the merge" : "shard \(task)/\(plan.shares.count)"
  }
}
