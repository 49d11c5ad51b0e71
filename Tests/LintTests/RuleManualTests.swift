import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

private let project = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized

@Test func theManualHasTheEntryOfEveryRule() throws {
  let page = project.appendingPathComponent("Docs/lint.md")
  let marker = "<!-- The rest is written from the rules' declarations. -->\n"
  let text = try String(contentsOf: page, encoding: .utf8)
  let introduction = String(text[..<(text.firstRange(of: marker)?.upperBound ?? text.endIndex)])
  let fresh = introduction + "\n" + RuleTopic.all.manual
  guard ProcessInfo.processInfo.environment["FLIPBOOK_RECORD"] == nil else {
    return try fresh.write(to: page, atomically: true, encoding: .utf8)
  }
  let isFresh = text == fresh
  #expect(isFresh, "run FLIPBOOK_RECORD=1 Scripts/test --filter LintTests")
}

@Test func everyRuleIsDeclaredOrListedAsOneOfTheRun() throws {
  let root = project.appendingPathComponent("Sources")
  var names: Set<String> = []
  for path in try FileManager.default.subpathsOfDirectory(atPath: root.path) where path.hasSuffix(".swift") {
    let code = try String(contentsOf: root.appendingPathComponent(path), encoding: .utf8)
    for rest in ["rule:", "report("].flatMap({ code.components(separatedBy: $0).dropFirst() }) {
      let argument = rest.drop(while: \.isWhitespace)
      if argument.hasPrefix("\"") { names.insert(String(argument.dropFirst().prefix { $0 != "\"" })) }
    }
  }
  #expect(names.count > 80)
  let page = try String(contentsOf: project.appendingPathComponent("Docs/command-line.md"), encoding: .utf8)
  #expect(names.filter { Linter.rule(named: $0) == nil && !page.contains("`\($0)`") }.sorted() == [])
}

@Test func theScenesThatWeShipBreakNoFileRule() throws {
  let scenes = Selection(paths: [project.appendingPathComponent("Scenes").path]).scenes
  #expect(scenes.count >= 10)
  var options = SceneOptions()
  options.frameRate = Fraction(1, over: 1)
  for path in scenes {
    let findings = try onDeepStack { [options] in
      try Linter(rules: RuleTopic.ofFile.rules, options: options).findings(at: path)
    }
    #expect(findings.map { "\(path): \($0.message)" } == [])
  }
}
