import Foundation

/// What the first release made and accepted. The other test targets that need it link to this file.
enum Stored {
  static let project: String = URL(filePath: #filePath).appending(path: "../../..").standardized.path
  static let folder: String = project + "/Tests/CLITests/Stored/1/"

  private static var isRecording: Bool { ProcessInfo.processInfo.environment["FLIPBOOK_RECORD"] != nil }

  static func text(_ name: String) throws -> String { try String(contentsOfFile: folder + name, encoding: .utf8) }

  /// The lines of that list which no longer hold. Recording adds new ones, and never takes one away.
  static func lost(from name: String, given facts: Set<String>) throws -> [String] {
    let known = Set(try text(name).split(separator: "\n").map(String.init))
    if isRecording { try write(known.union(facts).sorted().map { $0 + "\n" }.joined(), to: name) }
    return known.subtracting(facts).sorted()
  }

  /// What that JSON had and `answer` lacks. Recording writes only a file that is missing.
  static func lost(from name: String, given answer: String) throws -> [String] {
    if isRecording, !FileManager.default.fileExists(atPath: folder + name) { try write(answer, to: name) }
    return try lost(from: json(text(name)), given: json(answer))
  }

  static func json(_ text: String) throws -> Any { try JSONSerialization.jsonObject(with: Data(text.utf8)) }

  /// Objects may gain keys and lists items. Of wording and what depends on the run, only the type must stay.
  static func lost(from old: Any, given new: Any?, at path: String = "") -> [String] {
    let isLoose = ["message", "hint", "text", "revision", "lanes", "findings"].contains { path.hasSuffix("." + $0) }
    switch (old, new) {
    case (let old as [String: Any], let new as [String: Any]):
      return old.flatMap { lost(from: $0.value, given: new[$0.key], at: path + "." + $0.key) }.sorted()
    case (let old as [Any], let new as [Any]):
      var rest = new[...]
      for (index, item) in old.enumerated() {
        guard let match = rest.firstIndex(where: { lost(from: item, given: $0).isEmpty }) else {
          return lost(from: item, given: rest.first, at: "\(path)[\(index)]")
        }
        rest = rest[(match + 1)...]
      }
      return []
    case (let old as String, let new as String) where isLoose || old == new: return []
    case (let old as NSNumber, let new as NSNumber) where isLoose || abs(old.doubleValue - new.doubleValue) < 1e-6:
      return []
    case (is NSNull, is NSNull): return []
    default: return [path]
    }
  }

  private static func write(_ text: String, to name: String) throws {
    try text.write(toFile: folder + name, atomically: true, encoding: .utf8)
  }
}
