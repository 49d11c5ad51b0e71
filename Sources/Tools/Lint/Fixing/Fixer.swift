import FlipbookCore
import FlipbookPlatform
import FlipbookScene
import FlipbookSyntax

/// Applies the fixes that findings bring, until none is left that helps. Call it on a deep stack.
package struct Fixer {
  /// A finding, and its fix as changes of the draft.
  private typealias Repair = (finding: Diagnostic, changes: [Draft.Change])
  private typealias Version = (draft: Draft, findings: [Diagnostic])

  private let linter: Linter

  package init(options: SceneOptions = SceneOptions()) {
    linter = Linter(rules: RuleTopic.ofFile.rules, options: options)
  }

  /// Returns a note for each fix. A file that cannot be read is left for the linter to report.
  package func fixFile(at path: String) throws -> [Diagnostic] {
    guard let original = try? readFile(at: path, limit: Limit.sourceBytes.most) else { return [] }
    let (bytes, notes) = try fix(original, path: path)
    guard !notes.isEmpty else { return [] }
    guard try readFile(at: path) == original else {
      throw Diagnostic(
        rule: "unwritable-output", "`\(path)` changed while it was being fixed, so it was left alone",
        hint: "run `lint --fix` again")
    }
    try writeFile(bytes, to: path)
    return notes
  }

  package func fix(_ bytes: [UInt8], path: String) throws(UsageError) -> (bytes: [UInt8], notes: [Diagnostic]) {
    guard let draft = Draft(bytes: bytes, path: path) else { return (bytes, []) }
    var version: Version = (draft, try linter.findings(in: draft.source.file))
    var notes: [Diagnostic] = []
    var seen: Set<String> = [draft.source.file.text]
    // One error hides others, so each round may bring new fixes.
    while let (next, made) = try improve(version, with: repairs(of: version)),
      seen.insert(next.draft.source.file.text).inserted
    {
      notes += made.map { Self.note(of: $0.finding) }
      version = next
    }
    return (version.draft.bytes, notes)
  }

  private func repairs(of version: Version) -> [Repair] {
    version.findings.compactMap { finding in
      let changes = finding.fix.compactMap(version.draft.change)
      return changes.isEmpty || changes.count < finding.fix.count ? nil : (finding, changes)
    }
  }

  /// Tries as many as go together, and if they do harm, halves them to find those that do not.
  private func improve(_ version: Version, with repairs: [Repair]) throws(UsageError) -> (Version, [Repair])? {
    guard !repairs.isEmpty else { return nil }
    let chosen = Self.withoutClashes(repairs)
    let (draft, written) = version.draft.applying(chosen.flatMap(\.changes))
    let next: Version = (draft, try linter.findings(in: draft.source.file))
    if !Self.isWorse(next, than: version, written: written) { return (next, chosen) }
    guard repairs.count > 1 else { return nil }
    let middle = repairs.count / 2
    if let result = try improve(version, with: Array(repairs[..<middle])) { return result }
    return try improve(version, with: Array(repairs[middle...]))
  }

  /// Those that touch no earlier one's text.
  private static func withoutClashes(_ repairs: [Repair]) -> [Repair] {
    func extent(_ repair: Repair) -> Range<Int> {
      (repair.changes.map(\.range.lowerBound).min() ?? 0)..<(repair.changes.map(\.range.upperBound).max() ?? 0)
    }
    var end = -1
    return repairs.sorted { extent($0).upperBound < extent($1).upperBound }.filter { repair in
      guard extent(repair).lowerBound > end else { return false }
      end = extent(repair).upperBound
      return true
    }
  }

  /// A fix may uncover errors elsewhere. But it must not break the YAML or a scene that rendered, nor write an error.
  private static func isWorse(_ next: Version, than last: Version, written: [Range<Int>]) -> Bool {
    let errors = next.findings.filter { $0.severity == .error }
    if !last.findings.contains(where: { $0.severity == .error }) { return !errors.isEmpty }
    let before = YAMLReader.read(last.draft.source.file)
    let after = YAMLReader.read(next.draft.source.file)
    let hasNewSlip = Set(after.diagnostics.map(\.rule)).contains { rule in
      after.diagnostics.count { $0.rule == rule } > before.diagnostics.count { $0.rule == rule }
    }
    if before.root != nil, hasNewSlip { return true }
    return errors.contains { error in
      guard error.fix.isEmpty, let span = error.span, span.file === next.draft.source.file,
        let offset = next.draft.source.offset(of: span), written.contains(where: { $0.contains(offset) })
      else { return false }
      return !last.findings.contains { $0.rule == error.rule && $0.message == error.message }
    }
  }

  private static func note(of finding: Diagnostic) -> Diagnostic {
    let edit = finding.fix[0]
    let isPlain = finding.fix.count == 1 && !edit.new.contains("\n")
    let action = isPlain ? "`\(edit.old)` is now `\(edit.new)`" : finding.message
    return Diagnostic(.note, rule: finding.rule, "fixed: " + action, hint: nil, at: finding.span)
  }
}
