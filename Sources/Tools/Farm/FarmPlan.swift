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
  /// The highest index of a job array. More shards go in further arrays.
  private let largestArray: Int
  private let workingFolder: String
  private let program: String
  private let render: [String]
  private let merge: [String]?
  private let sbatch: [String]

  /// `render` and `merge` are arguments of flipbook, and `sbatch` the user's options. The farm's own files go beside
  /// `sharedFile`, which all nodes can see.
  package init(
    shares: [Int], largestArray: Int, render: [String], resumes: Bool, merge: [String]?, sbatch: [String],
    sharedFile: String
  )
    throws
  {
    guard let workingFolder = canonicalPath("."), let program = ownProgramPath() else {
      throw Diagnostic(
        rule: "unreadable-file", "the working folder, or flipbook's own file, has been removed", hint: "start it again")
    }
    self.shares = shares
    self.render = render
    self.resumes = resumes
    self.merge = merge
    self.sbatch = sbatch
    self.largestArray = largestArray
    self.workingFolder = workingFolder
    self.program = program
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
    func script(_ name: String, _ arguments: [String], then rest: String, task: String, opening: [String] = []) -> (
      path: String, text: String
    ) {
      let lines =
        [
          "#!/bin/sh", "set -e",
        ] + opening + [
          "exec >>\(folder.shellQuoted)\(task).log 2>&1", "cd " + workingFolder.shellQuoted,
          ([program] + arguments).shellLine + rest,
          ": >\(folder.shellQuoted)\(task).done",
        ]
      return (folder + name, lines.joined(separator: "\n") + "\n")
    }
    // The script's first argument is what its array adds to an index.
    let task = #""$shard""#
    let opening = ["shard=$(($1 + SLURM_ARRAY_TASK_ID))", "shift"]
    return [script("shard.sh", render, then: " --shard \(task)/\(shares.count) \"$@\"", task: task, opening: opening)]
      + (merge.map { [script("merge.sh", $0, then: "", task: String(Self.mergeTask))] } ?? [])
  }

  /// A shard's index in its array.
  func index(ofShard task: Int) -> Int { (task - 1) % largestArray + 1 }

  /// The shards, in order, by the arrays that they go in.
  func arrays(of tasks: [Int]) -> [[Int]] {
    Dictionary(grouping: tasks) { $0 - index(ofShard: $0) }.sorted { $0.key < $1.key }.map(\.value)
  }

  /// The shards are those of one array.
  func submission(ofShards tasks: [Int], resuming: Bool) -> [String] {
    var runs: [ClosedRange<Int>] = []
    for task in tasks.map(index) {
      let first = runs.last?.upperBound == task - 1 ? runs.removeLast().lowerBound : task
      runs.append(first...task)
    }
    let array = runs.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)" }
    return submission(named: "flipbook", ["--array=" + array.joined(separator: ",")])
      + [folder + "shard.sh", String(tasks[0] - index(ofShard: tasks[0]))] + (resuming ? ["--resume"] : [])
  }

  func submission(ofMergeAfter arrays: [String]) -> [String] {
    let dependency =
      arrays.isEmpty ? [] : ["--dependency=afterok:" + arrays.joined(separator: ":"), "--kill-on-invalid-dep=yes"]
    return submission(named: "flipbook-merge", dependency) + [folder + "merge.sh"]
  }

  /// The script opens its own log, since Slurm reads `%` and backslashes as a pattern, even in the working folder.
  private func submission(named name: String, _ options: [String]) -> [String] {
    ["--job-name=" + name] + sbatch + ["--parsable", "--output=/dev/null"] + options
  }

  /// What would be written and submitted.
  package var preview: String {
    let arrays = arrays(of: shardTasks).map { submission(ofShards: $0, resuming: resumes) }
    let submissions = [arrays] + (hasMerge ? [[submission(ofMergeAfter: arrays.map { _ in "ARRAY" })]] : [])
    return zip(scripts, submissions).map { script, commands in
      commands.map { (["sbatch"] + $0).shellLine + "\n" }.joined() + script.text
    }.joined(separator: "\n")
  }
}
