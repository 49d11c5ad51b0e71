import FlipbookCore
import FlipbookPlatform

/// The commands of Slurm that a farm needs. None of them needs accounting. They rest while the controller is
/// busy, and give up by themselves.
struct Slurm {
  struct Job {
    let id: String
    /// Known only on a site with several.
    let cluster: String?
  }

  struct Status {
    /// The other states of squeue's manual lead on to one of these.
    private static let endings: Set<String> = [
      "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",
    ]

    let state: String
    let reason: String

    var hasEnded: Bool { Self.endings.contains(state) }
    var isWaiting: Bool { state == "PENDING" }
  }

  /// A user's profile may set these, and each would hide some of our jobs or ask a question.
  private static let filters: [String] =
    ["ACCOUNT", "LICENSES", "NAMES", "PARTITION", "QOS", "USERS"].map { "SQUEUE_" + $0 }
    + ["ACCOUNT", "INTERACTIVE", "NAME", "PARTITION", "QOS", "STATE", "USER", "WCKEY"].map { "SCANCEL_" + $0 }

  let cancellation: Cancellation

  static func requireCommands() throws(Diagnostic) {
    for name in ["sbatch", "squeue", "scancel"]
    where InstalledProgram(named: name, in: InstalledProgram.searchFolders) == nil {
      throw Diagnostic(
        rule: "missing-program", "cannot run `\(name)`: it is not installed, or not in `PATH`",
        hint: "`farm` needs a login node of a Slurm cluster; elsewhere, start each `render --shard I/N` yourself")
    }
  }

  /// The highest index that a job array may have. Slurm's own default stands in where the cluster does not say.
  func largestArray() throws -> Int {
    let answer = try Self.run(["scontrol", "show", "config"], until: cancellation)
    let words = answer.text.split { $0.isWhitespace || $0 == "=" || $0 == "," }
    func setting(_ name: Substring) -> Int? { words.drop { $0 != name }.dropFirst().first.flatMap { Int($0) } }
    let largest = min((setting("MaxArraySize") ?? 1001) - 1, setting("max_array_tasks") ?? .max)
    guard largest < 1 else { return largest }
    throw Diagnostic(
      rule: "slurm-failed", "this cluster's `MaxArraySize` allows no job arrays",
      hint: "ask for it to be raised, or submit each `render --shard I/N` yourself")
  }

  /// Ctrl-C does not stop it, since a job whose number we never learn could not be cancelled.
  func submit(_ arguments: [String]) throws -> Job {
    let answer = try ProgramOutput(of: "sbatch", arguments, patience: .infinity, until: Cancellation())
    let fields = answer.text.split(separator: "\n").last?.split(separator: ";").map(String.init) ?? []
    guard answer.succeeded, let id = fields.first, Int(id) != nil else {
      throw Self.failure("sbatch submitted no job", answer, hint: "check `--partition` and `--sbatch`")
    }
    return Job(id: id, cluster: fields.dropFirst().first)
  }

  /// By `JOB` or `JOB_INDEX`. Slurm forgets a job some minutes after its end.
  func statuses(of jobs: [Job]) throws -> [String: Status] {
    var statuses: [String: Status] = [:]
    for (cluster, ids) in Self.byCluster(jobs) {
      let options = [
        "--noheader", "--array", "--states=all", "--format=%i %T %r", "--jobs=" + ids.joined(separator: ","),
      ]
      let answer = try Self.run(["squeue"] + cluster + options, until: cancellation)
      guard answer.succeeded || answer.complaints.contains("Invalid job id") else {
        throw Self.failure("squeue failed", answer, hint: "check that the cluster is up")
      }
      for words in answer.text.split(separator: "\n").map({ $0.split(separator: " ") }) where words.count > 1 {
        statuses[String(words[0])] = Status(state: String(words[1]), reason: words[2...].joined(separator: " "))
      }
    }
    return statuses
  }

  func cancel(_ jobs: [Job]) throws {
    for (cluster, ids) in Self.byCluster(jobs) {
      let answer = try Self.run(["scancel"] + cluster + ["--quiet"] + ids, until: Cancellation())
      guard answer.succeeded else {
        throw Self.failure("scancel failed", answer, hint: "run `\((["scancel"] + cluster + ids).shellLine)` yourself")
      }
    }
  }

  private static func byCluster(_ jobs: [Job]) -> [(option: [String], ids: [String])] {
    Dictionary(grouping: jobs, by: \.cluster).map { cluster, jobs in
      (cluster.map { ["--clusters=" + $0] } ?? [], jobs.map(\.id).withoutRepeats)
    }
  }

  private static func run(_ words: [String], until cancellation: Cancellation) throws -> ProgramOutput {
    try ProgramOutput(of: "env", filters.flatMap { ["-u", $0] } + words, patience: .infinity, until: cancellation)
  }

  private static func failure(_ event: String, _ answer: ProgramOutput, hint: String) -> Diagnostic {
    Diagnostic(rule: "slurm-failed", "\(event): it \(answer.ending)\n" + answer.complaints + answer.text, hint: hint)
  }
}
