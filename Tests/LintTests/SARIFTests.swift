import FlipbookCore
import FlipbookLint
import Foundation
import Testing

@Test func sarifGivesEachFindingItsRuleAndPlace() throws {
  let span = SourceSpan(file: SourceFile(path: "./my scenes/é.yaml", text: ""), line: 3, column: 5, length: 4)
  let findings = [
    Diagnostic(.warning, rule: "unused-let", "`{a}`", hint: "read it", at: span),
    Diagnostic(rule: "unreadable-file", "gone", hint: nil),
  ]
  let log = try JSONSerialization.jsonObject(with: Data(SARIF(findings, paths: ["a.yaml"]).json.text.utf8))
  func value(_ path: String) -> Any? {
    ("runs.0." + path).split(separator: ".").reduce(log as Any?) { value, step in
      guard let index = Int(step) else { return (value as? [String: Any])?[String(step)] }
      return (value as? [Any])?.dropFirst(index).first
    }
  }
  let place = "results.0.locations.0.physicalLocation."
  #expect(value(place + "artifactLocation.uri") as? String == "my%20scenes/%C3%A9.yaml")
  #expect(value(place + "region") as? [String: Int] == ["startLine": 3, "startColumn": 5, "endColumn": 9])
  #expect(value("results.0.message.text") as? String == "`{{a}}`\nhint: read it")
  #expect(
    value("results.0.level") as? String == "warning"
      && value("results.1.locations.0.physicalLocation.artifactLocation.uri") as? String == "a.yaml")
  let index = try #require(value("results.0.ruleIndex") as? Int)
  #expect(value("tool.driver.rules.\(index).id") as? String == "unused-let")
}
