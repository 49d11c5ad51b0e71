import FlipbookCore

/// Tells a program that has stalled from one that is slow: while we wait for it, it neither computes nor moves data.
struct StallWatch {
  private struct Work {
    var seconds: Double = 0
    var bytes: Int = 0
    /// Waiting for a core or a disk.
    var isBusy: Bool = false
  }

  let patience: Double
  private let group: pid_t
  private var waited: Double = 0
  /// Taken only once a wait grows long.
  private var earlier: Work?

  init(group: pid_t, patience: Double) {
    self.group = group
    self.patience = patience
  }

  mutating func reset() {
    waited = 0
    earlier = nil
  }

  /// Waits are added up, not read from a clock, since we may have been suspended together with the program.
  mutating func hasStalled(afterWaiting seconds: Double) -> Bool {
    waited += seconds
    if earlier == nil, waited > min(1, patience / 4) { earlier = work() }
    guard waited >= patience else { return false }
    defer { reset() }
    guard let earlier, let now = work(), !now.isBusy else { return false }
    // A little of each is no work: a program that polls for what never comes has that much.
    return abs(now.seconds - earlier.seconds) < patience / 200 && abs(now.bytes - earlier.bytes) < 1 << 20
  }

  /// Of all processes in the group, their descendants and those that they have waited for; `nil` if the system does not say.
  private func work() -> Work? {
    var total: Work?
    FileWatch.current.withValue(nil) {
      _ = try? forEachName(inFolder: "/proc") { name in
        guard let process = pid_t(name), isOurs(process) else { return }
        let fields = Self.status(in: "/proc/\(name)")
        guard fields.count > 14 else { return }
        var work = total ?? Work()
        work.seconds += fields[11...14].compactMap { Double($0) }.reduce(0, +) / Double(sysconf(Int32(_SC_CLK_TCK)))
        let counts = systemText(at: "/proc/\(name)/io").split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
        work.bytes += counts.prefix(2).reduce(0, +)
        let states = (try? fileNames(inFolder: "/proc/\(name)/task"))?.map {
          Self.status(in: "/proc/\(name)/task/\($0)").first
        }
        work.isBusy = work.isBusy || (states ?? []).contains { $0 == "R" || $0 == "D" }
        total = work
      }
    }
    return total
  }

  /// A wrapper such as `timeout` starts a group of its own.
  private func isOurs(_ process: pid_t) -> Bool {
    let ancestry = sequence(first: process) { Self.status(in: "/proc/\($0)").dropFirst().first.flatMap { pid_t($0) } }
    return ancestry.prefix(64).prefix { $0 > 1 }.contains { getpgid($0) == group }
  }

  /// The fields that follow the program's name, which is in brackets and may hold anything.
  private static func status(in folder: String) -> [Substring] {
    systemText(at: folder + "/stat").split(separator: ")").last?.split(separator: " ") ?? []
  }
}
