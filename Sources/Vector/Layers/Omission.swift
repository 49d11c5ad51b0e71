import FlipbookCore

/// Something that a file has, and that is not drawn.
package struct Omission: Hashable, Sendable {
  /// What `ignoring` calls it.
  let feature: String
  /// The layer's or the element's name, by which it can be waived too.
  let owner: String
  /// Such as "layer `Star` has an expression".
  let finding: String
  var remedy: String = "export it without that"
}

extension [Omission] {
  /// Throws for the first that is not waived.
  package func require(ignoring waived: [String], in path: String) throws(Diagnostic) {
    let left = filter { !waived.contains($0.feature) && !waived.contains($0.owner) }
    guard let first = left.first else { return }
    let others = left.dropFirst().withoutRepeats
    let rest = others.prefix(3).map { "; " + $0.finding }.joined() + (others.count > 3 ? "; and more" : "")
    let names = (waived + left.map(\.feature)).withoutRepeats.prefix(12).map { JSON.string($0).text }
    throw Diagnostic(
      rule: "undrawn-feature", "`\(path)` cannot be drawn whole: \(first.finding)\(rest)",
      hint: "\(first.remedy), or accept the loss with `ignoring: [\(names.joined(separator: ", "))]`")
  }
}
