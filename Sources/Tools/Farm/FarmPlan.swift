import FlipbookCore
import FlipbookPlatform

/// What a farm submits. Its tasks are numbered as the shards are, and the merge is task 0.
package struct FarmPlan {
  static let mergeTask: Int = 0
  /// The farm sets these itself, or needs sbatch to answer at once with a job's number.
  private static let reservedOptions: [String] = [
    "--array", "--output", "--test-only", "--wait", "--wrap", "-a", "-o", "-W",
  ]

  /// The frames of each shard.
  let shares: [Int]
  /// For scripts and logs. It is absolute, and ends in a slash.
  let folder: String
  let resumes: Bool
  private let workingFolder: String
  private let program: String
  private let render: [String]
  private let merge: [String]?
  private let sbatch: [String]

  /// `render` and `merge` are arguments of flipbook, and `sbatch` the user's options. The farm's own files go beside
  /// `sharedFile`, which all nodes can see.
  package init(shares: [Int], render: [String], resumes: Bool, merge: [String]?, sbatch: [String], sharedFile: String)
    throws
  {
    guard let workingFolder = canonicalPath("."), let program = ownProgramPath() else {
      throw Diagnostic(
        rule: "unreadable-file", "the working folder, or flipbook's own file, has been removed", hint: "start it again")
    }
    (self.shares, self.render, self.resumes, self.merge, self.sbatch) = (shares, render, resumes, merge, sbatch)
    (self.workingFolder, self.program) = (workingFolder, program)
    let name = ".flipbook-farm-\(String(UInt32.random(in: 0 ... .max), radix: 36))/"
    folder = resolvePath(resolvePath(name, besideFile: sharedFile), besideFile: workingFolder + "/")
  }

  package static func check(sbatchOptions: [String]) throws(UsageError) {
    for word in sbatchOptions {
      let name = String(word.hasPrefix("--") ? word.prefix { $0 != "=" } : word.prefix(2))
      guard reservedOptions.contains(name) else { continue }
      throw UsageError(
        "`--sbatch` cannot pass `\(name)`, since the farm submits and follows its jobs itself",
        hint: "leave it out; `--dry-run` shows what is submitted")
    }
  }

  /// A shard without frames would only take up a node.
  var shardTasks: [Int] { shares.indices.filter { shares[$0] > 0 }.map { $0 + 1 } }
  var hasMerge: Bool { merge != nil }

  func logPath(of task: Int) -> String { "\(folder)\(task).log" }
  /// A task makes this file when it has succeeded, which Slurm remembers only for a while.
  func markPath(of task: Int) -> String { "\(folder)\(task).done" }

  var scripts: [(path: String, text: String)] {
    func script(_ name: String, _ arguments: [String], then rest: String, task: String) -> (path: String, text: String)
    {
      let lines = [
        "#!/bin/sh", "set -e", "exec >>\(folder.shellQuoted)\(task).log 2>&1", "cd " + workingFolder.shellQuoted,
        ([program] + arguments).shellLine + rest,
        ": >\(folder.shellQuoted)\(task).done",
      ]
      return (folder + name, lines.joined(separator: "\n") + "\n")
    }
    let task = #""$SLURM_ARRAY_TASK_ID""#
    return [script("shard.sh", render, then: " --shard \(task)/\(shares.count) \"$@\"", task: task)]
      + (merge.map { [script("merge.sh", $0, then: "", task: String(Self.mergeTask))] } ?? [])
  }

  func submission(ofShards tasks: [Int], resuming: Bool) -> [String] {
    var runs: [ClosedRange<Int>] = []
    for task in tasks {
      let first = runs.last?.upperBound == task - 1 ? runs.removeLast().lowerBound : task
      runs.append(first...task)
    }
    let array = runs.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)" }
    return submission(named: "flipbook", ["--array=" + array.joined(separator: ",")])
      + [folder + "shard.sh"] + (resuming ? ["--resume"] : [])
  }

  func submission(ofMergeAfter array: String?) -> [String] {
    let dependency = array.map { ["--dependency=afterok:" + $0, "--kill-on-invalid-dep=yes"] } ?? []
    return submission(named: "flipbook-merge", dependency) + [folder + "merge.sh"]
  }

  /// The script opens its own log, since Slurm reads `%` and backslashes as a pattern, even in the working folder.
  private func submission(named name: String, _ options: [String]) -> [String] {
    ["--job-name=" + name] + sbatch + ["--parsable", "--output=/dev/null"] + options
  }

  /// What would be written and submitted.
  package var preview: String {
    let array = submission(ofShards: shardTasks, resuming: resumes)
    let submissions = [array] + (hasMerge ? [submission(ofMergeAfter: "ARRAY")] : [])
    return zip(scripts, submissions).map { "\((["sbatch"] + $1).shellLine)\n\($0.text)" }.joined(separator: "\n")
  }
}
