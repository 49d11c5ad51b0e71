import FlipbookCore

/// Findings as a SARIF 2.1.0 log, which code hosts and editors read.
package struct SARIF {
  private let findings: [Diagnostic]
  /// Those that were broken.
  private let rules: [String]

  private let paths: [String]

  /// `paths` were checked. Code hosts drop a result without a location, so one that has no line is put on a file.
  package init(_ findings: [Diagnostic], paths: [String]) {
    self.findings = findings
    self.paths = paths
    rules = Set(findings.map(\.rule)).sorted()
  }

  package var json: JSON {
    let driver = JSON.object([("name", .string("flipbook")), ("rules", .array(rules.map(Self.descriptor)))])
    let run = JSON.object([
      ("tool", .object([("driver", driver)])), ("columnKind", .string("unicodeCodePoints")),
      ("results", .array(findings.map(result))),
    ])
    return .object([
      ("$schema", .string("https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/schemas/sarif-schema-2.1.0.json")),
      ("version", .string("2.1.0")), ("runs", .array([run])),
    ])
  }

  private static func descriptor(of name: String) -> JSON {
    guard let rule = Linter.rule(named: name)?.declaration else { return .object([("id", .string(name))]) }
    return .object([
      ("id", .string(name)), ("fullDescription", message(rule.reason)), ("help", message(rule.hint)),
      ("defaultConfiguration", .object([("level", .string(rule.severity.rawValue))])),
    ])
  }

  private func result(of finding: Diagnostic) -> JSON {
    .object([
      ("ruleId", .string(finding.rule)), ("ruleIndex", .number(Double(rules.firstIndex(of: finding.rule) ?? -1))),
      ("level", .string(finding.severity.rawValue)),
      ("message", Self.message(finding.message + (finding.hint.map { "\nhint: " + $0 } ?? ""))),
      ("locations", .array([Self.location(of: finding.span?.authored ?? start(ofFileFor: finding))])),
    ])
  }

  /// Of the file that the message names.
  private func start(ofFileFor finding: Diagnostic) -> SourceSpan {
    let quoted = finding.message.split(separator: "`").map(String.init)
    let path = quoted.first { word in paths.contains { word.hasPrefix($0) } } ?? paths.first ?? "."
    return SourceSpan(file: SourceFile(path: path, text: ""), line: 1, column: 1)
  }

  private static func location(of span: SourceSpan) -> JSON {
    let region = [("startLine", span.line), ("startColumn", span.column), ("endColumn", span.column + span.length)]
    let place = JSON.object([
      ("artifactLocation", .object([("uri", .string(span.file.uri))])),
      ("region", .object(region.map { ($0, .number(Double($1))) })),
    ])
    return .object([("physicalLocation", place)])
  }

  /// A single brace would mark a placeholder.
  private static func message(_ text: String) -> JSON {
    .object([
      ("text", .string(String(scalars: text.unicodeScalars.flatMap { $0 == "{" || $0 == "}" ? [$0, $0] : [$0] })))
    ])
  }
}
