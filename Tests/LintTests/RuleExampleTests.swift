import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import Testing

private let ruleNames: [String] = Linter.allRules.map(\.declaration.name)

extension RuleExample {
  /// Writes the example into `scratch`, and returns the scene's path.
  func write(to scratch: Scratch) throws -> String {
    for (name, file) in files {
      switch file {
      case .text(let text): try scratch.write(name, text)
      case .bytes(let bytes): try writeFile(bytes, to: scratch.path(name))
      }
    }
    return try scratch.write("scene.yaml", source)
  }

  func findings(of rules: [any Rule]) throws -> [Diagnostic] {
    let scratch = try Scratch()
    defer { withExtendedLifetime(scratch) {} }
    let path = try write(to: scratch)
    return try onDeepStack { try Linter(rules: rules).findings(at: path) }
  }
}

@Test(arguments: ruleNames) func examplesTriggerTheirRuleOrDoNot(name: String) throws {
  let rule = try #require(Linter.rule(named: name))
  let declaration = rule.declaration
  let isOther = RuleTopic.otherErrors.rules.contains { $0.declaration.name == name }
  #expect(isOther || (!declaration.triggering.isEmpty && !declaration.passing.isEmpty))
  for example in declaration.triggering {
    let findings = try example.findings(of: [rule])
    let own = findings.filter { $0.rule == name }
    #expect(!own.isEmpty, "\(example.scene) gives \(findings.map { "\($0.rule): \($0.message)" })")
    #expect(
      own.allSatisfy { $0.severity == declaration.severity && $0.span != nil && $0.hint?.isEmpty == false },
      "\(example.scene)")
  }
  for example in declaration.passing {
    let findings = try example.findings(of: [rule]).filter { $0.rule == name || $0.severity == .error }
    #expect(findings.map { "\($0.rule): \($0.message)" } == [], "\(example.scene)")
  }
}

@Test func rulesAreNamedAndWordedAlike() {
  #expect(Set(ruleNames).count == ruleNames.count)
  for declaration in Linter.allRules.map(\.declaration) {
    #expect(declaration.name.wholeMatch(of: /[a-z]+(-[a-z]+)*/) != nil)
    #expect(declaration.reason.hasSuffix(".") && !declaration.hint.hasSuffix("."), "\(declaration.name)")
  }
}
