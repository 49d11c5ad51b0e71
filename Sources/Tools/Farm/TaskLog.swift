import FlipbookPlatform

/// What a task of a farm has printed, in all its tries.
struct TaskLog {
  let lines: [String]

  /// Only its end is read.
  init(at path: String) {
    let bytes = (try? OpenFile(reading: path)).flatMap { try? $0.bytes(in: max(0, $0.size - (1 << 16))..<$0.size) }
    lines = (bytes ?? []).split(separator: 10).map { String(decoding: $0, as: UTF8.self) }
  }

  /// From 0 to 1.
  var progress: Double {
    guard let line = lines.last(where: { $0.hasPrefix("rendering") }), let (done, total) = Self.counts(in: line)
    else { return 0 }
    return Double(done) / Double(total)
  }

  /// All but the lines of progress.
  var messages: [String] { lines.filter { Self.counts(in: $0) == nil } }

  /// Whether it has refused what it was given, as it would again.
  var hasRefusedShards: Bool { lines.contains { $0.hasSuffix("[bad-shards]") || $0.hasSuffix("[newer-manifest]") } }

  /// The first line of each, and its rule.
  var warnings: [(line: String, rule: String)] {
    lines.filter { $0.contains("warning: ") && $0.hasSuffix("]") }.map {
      ($0, String($0.split(separator: "[").last?.dropLast() ?? ""))
    }
  }

  /// Of a line such as `rendering: 12/300 frames, 9.5 fps, 0:31 left`.
  private static func counts(in line: String) -> (Int, Int)? {
    guard line.hasSuffix(" left"), let word = line.split(separator: " ").first(where: { $0.contains("/") }) else {
      return nil
    }
    let counts = word.split(separator: "/").compactMap { Int($0) }
    return counts.count == 2 && counts[1] > 0 && (0...counts[1]).contains(counts[0]) ? (counts[0], counts[1]) : nil
  }
}
