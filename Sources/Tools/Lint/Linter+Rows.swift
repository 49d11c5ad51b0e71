import FlipbookCore
import FlipbookPlatform
import FlipbookScene

extension Linter {
  /// The findings for each row of a batch, each naming its rows. What all rows share is said once.
  package static func findings(at path: String, options: SceneOptions, rows: [DataRow]) throws(UsageError)
    -> [Diagnostic]
  {
    let sound = rows.filter { $0.error == nil }
    let findings = try sound.map { row throws(UsageError) in
      var own = options
      own.row = row
      return try Linter(options: own).findings(at: path)
    }
    return rows.compactMap(\.error) + findings.merged(each: "row") { $0.naming($1.map { sound[$0] }) }
  }
}
