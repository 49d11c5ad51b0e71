import FlipbookCore

extension [[Diagnostic]] {
  /// Joins the findings of several variations of one scene, such as the rows of a batch. What all share is said once,
  /// and `naming` adds to any other finding the variations that have it, given by index.
  func merged(each noun: String, naming: (Diagnostic, [Int]) -> Diagnostic) -> [Diagnostic] {
    var order = [Diagnostic]()
    var holdersOfFinding = [Diagnostic: [Int]]()
    var holdersOfSite = [Diagnostic.Site: Set<Int>]()
    for (index, findings) in enumerated() {
      for finding in findings {
        if holdersOfFinding[finding] == nil { order.append(finding) }
        holdersOfFinding[finding, default: []].append(index)
        holdersOfSite[finding.site, default: []].insert(index)
      }
    }
    return order.compactMap { finding in
      let holders = holdersOfFinding[finding] ?? []
      if count > 1, holders.count == count { return finding }
      // A warning about the design quotes other words in each variation, but is one finding.
      guard count > 1, finding.severity != .error, holdersOfSite[finding.site]?.count == count else {
        return naming(finding, holders)
      }
      return holders.first == 0 ? naming(finding, [0]).qualified(by: "and the like in every other \(noun)") : nil
    }.inSourceOrder
  }
}
