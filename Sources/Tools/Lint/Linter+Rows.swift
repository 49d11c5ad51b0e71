import FlipbookCore
import FlipbookPlatform
import FlipbookScene

extension Linter {
  /// The findings for each row of a batch, each naming its rows. What all rows share is said once.
  package static func findings(at path: String, options: SceneOptions, rows: [DataRow]) throws(UsageError)
    -> [Diagnostic]
  {
    let sound = rows.filter { $0.error == nil }
    var order = [Diagnostic]()
    var rowsOfFinding = [Diagnostic: [Int]]()
    var rowsOfSite = [Diagnostic.Site: Set<Int>]()
    for (index, row) in sound.enumerated() {
      var own = options
      own.row = row
      for finding in try Linter(options: own).findings(at: path) {
        if rowsOfFinding[finding] == nil { order.append(finding) }
        rowsOfFinding[finding, default: []].append(index)
        rowsOfSite[finding.site, default: []].insert(index)
      }
    }
    return rows.compactMap(\.error)
      + order.compactMap { finding in
        let indices = rowsOfFinding[finding] ?? []
        if sound.count > 1, indices.count == sound.count { return finding }
        // A warning about the design quotes other words in each row, but is one finding.
        guard sound.count > 1, finding.severity != .error, rowsOfSite[finding.site]?.count == sound.count else {
          return finding.naming(indices.map { sound[$0] })
        }
        var first = finding.naming([sound[0]])
        first.message += ", and the like in every other row"
        return indices.first == 0 ? first : nil
      }.inSourceOrder
  }
}
