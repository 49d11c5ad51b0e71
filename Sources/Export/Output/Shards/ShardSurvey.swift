import FlipbookCore
import FlipbookPlatform

/// Finds the shards of an output, and makes sure that they are all there, whole, and of one job.
struct ShardSurvey {
  struct Part {
    let shard: Shard
    let manifest: Manifest

    var frames: Range<Int> { shard.share(of: manifest.frames) }
  }

  /// As the user knows it.
  let output: String
  let folder: String
  /// A manifest's path is this folder, the prefix, the shard's name and the suffix.
  let manifests: (folder: String, prefix: String, suffix: String)
  let stamps: InputStamps
  let cancellation: Cancellation
  /// Whether a shard's manifest lists all that a merge needs.
  let isComplete: (Part) -> Bool

  /// In order, without those that have no frames. There is at least one. They are stale if the project has changed.
  func parts(of count: Int?, report: (Diagnostic) -> Void, onProgress: (_ frames: Int, _ total: Int) -> Void) throws
    -> (parts: [Part], areStale: Bool)
  {
    let found = try shards(of: count)
    var parts: [Shard: Part] = [:]
    var flaws: [Shard: String] = [:]
    for shard in found {
      if let manifest = try Manifest(at: path(of: shard)), manifest.shard == shard {
        parts[shard] = Part(shard: shard, manifest: manifest)
      } else {
        flaws[shard] = "has a damaged manifest"
      }
    }
    let ranked = try ranking(Array(parts.values))
    guard var job = ranked.first?.manifest else { throw refusal(flaws, job: nil) }
    var checked = 0
    for part in ranked where !part.shard.share(of: job.frames).isEmpty {
      flaws[part.shard] = try flaw(of: part, in: job)
      if flaws[part.shard] == nil { job.inputs.merge(part.manifest.inputs) { known, _ in known } }
      checked += part.frames.count
      onProgress(checked, job.frames.count)
    }
    let needed = Shard.all(of: found[0].count).filter { !$0.share(of: job.frames).isEmpty }
    flaws = Dictionary(
      uniqueKeysWithValues: needed.compactMap { shard in
        (flaws[shard] ?? (parts[shard] == nil ? "is missing" : nil)).map { (shard, $0) }
      })
    guard flaws.isEmpty else { throw refusal(flaws, job: job) }
    let changed = fileKind(at: scene(of: job)) == nil ? nil : try changedFile(of: job)
    if let changed {
      report(
        Diagnostic(
          .warning, rule: "stale-shards", "`\(changed)` has changed since the shards were rendered",
          hint: "the output shows it as it was; render all the shards again to see the change"))
    }
    return (needed.compactMap { parts[$0] }, changed != nil)
  }

  private func path(of shard: Shard) -> String { manifests.folder + manifests.prefix + shard.name + manifests.suffix }

  private func scene(of manifest: Manifest) -> String {
    relativePath(to: manifests.folder + manifest.scene, fromFolder: ".")
  }

  /// Those that have a manifest. There is at least one.
  private func shards(of count: Int?) throws -> [Shard] {
    let shards = try fileNames(inFolder: manifests.folder).compactMap { name in
      Shard(name.dropFirst(manifests.prefix.count).dropLast(manifests.suffix.count), separator: "-of-")
        .flatMap { fileName(of: path(of: $0)) == name && $0.count == (count ?? $0.count) ? $0 : nil }
    }
    let jobs = Dictionary(grouping: shards, by: \.count).sorted { $0.key < $1.key }.map(\.value)
    guard jobs.count < 2 else { return try onlyCurrent(of: jobs) }
    if let job = jobs.first { return job }
    throw Diagnostic(
      rule: "bad-shards", "cannot merge `\(output)`: `\(folder)` holds no shards" + (count.map { " of \($0)" } ?? ""),
      hint: "make each with `flipbook render SCENE -o \(output.shellQuoted) --shard I/\(count.map(String.init) ?? "N")`"
    )
  }

  /// Of jobs that were cut differently, the one that was made from the files as they are now.
  private func onlyCurrent(of jobs: [[Shard]]) throws -> [Shard] {
    var current = [[Shard]]()
    var choices = [String]()
    for job in jobs {
      let manifests = try job.compactMap { try Manifest(at: path(of: $0)) }
      let isCurrent = try manifests.contains { try changedFile(of: $0) == nil }
      if isCurrent { current.append(job) }
      let options = manifests.first?.arguments.shellLine ?? ""
      choices.append(
        "flipbook merge \(output.shellQuoted) --shards \(job[0].count)    # "
          + (options.isEmpty ? "no options" : options) + (isCurrent ? "" : ", from files that have changed since"))
    }
    if current.count == 1 { return current[0] }
    let counts = jobs.map { String($0[0].count) }.joined(separator: " and in ")
    throw Diagnostic(
      rule: "bad-shards", "cannot merge `\(output)`: `\(folder)` holds shards of different jobs, cut in \(counts)",
      hint: (["choose one:"] + choices).joined(separator: "\n"))
  }

  /// Orders shards by trust: those rendered from the current input files first, and then those of the majority.
  private func ranking(_ parts: [Part]) throws -> [Part] {
    let bySettings = Dictionary(grouping: parts, by: \.manifest.settings).mapValues(\.count)
    let byFrames = Dictionary(grouping: parts, by: \.manifest.frames).mapValues(\.count)
    return try parts.map { part in
      let isStale = try changedFile(of: part.manifest) != nil
      let peers = min(bySettings[part.manifest.settings] ?? 0, byFrames[part.manifest.frames] ?? 0)
      return (rank: (isStale ? 1 : 0, -peers, part.shard.number), part: part)
    }.sorted { $0.rank < $1.rank }.map(\.part)
  }

  /// Of the project, that is: this machine need not have the fonts of those that rendered.
  private func changedFile(of manifest: Manifest) throws -> String? {
    let scene = scene(of: manifest)
    guard try stamps.stamp(ofFileAt: scene)?.words == manifest.settings["scene"] else { return scene }
    return try stamps.changed(among: manifest.inputs.filter { !$0.key.hasPrefix("/") }, besideFile: scene)
  }

  private func flaw(of part: Part, in job: Manifest) throws -> String? {
    if let difference = part.manifest.difference(from: job) { return "was rendered \(difference)" }
    guard part.manifest.frames == job.frames else { return "was rendered with other `--frames`" }
    guard part.manifest.isFinished, isComplete(part) else { return "is unfinished" }
    return try part.manifest.damagedProduct(inFolder: folder, until: cancellation).map {
      fileKind(at: folder + $0) == nil ? "is missing `\(folder + $0)`" : "is damaged: `\(folder + $0)` has changed"
    }
  }

  private func refusal(_ flaws: [Shard: String], job: Manifest?) -> Diagnostic {
    let shards = flaws.keys.sorted { $0.number < $1.number }
    let lines = shards.prefix(20).map { "shard \($0) \(flaws[$0] ?? "")" }
    let rest = shards.count > lines.count ? ["and \(shards.count - lines.count) more"] : []
    let render = (["flipbook", "render", job.map(scene) ?? "SCENE", "-o", output] + (job?.arguments ?? [])).shellLine
    let numbers = shards.map { String($0.number) }.joined(separator: " ")
    return Diagnostic(
      rule: "bad-shards",
      "cannot merge `\(output)`:" + (shards.count == 1 ? " " : "\n") + (lines + rest).joined(separator: "\n"),
      hint: shards.count == 1
        ? "render it again with\n\(render) --shard \(shards[0])"
        : "render them again with\nfor i in \(numbers); do \(render) --shard $i/\(shards[0].count); done")
  }
}
