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

/// The other folders report on the command line, the machine and the output, not on scenes.
@Test(arguments: ["Base/Core", "Language", "Files/Media", "Shaders", "Drawing", "Views"])
func everyRuleThatASceneCanBreakIsDeclared(folder: String) throws {
  let root = project.appendingPathComponent("Sources/" + folder)
  var names: Set<String> = []
  for path in try FileManager.default.subpathsOfDirectory(atPath: root.path) where path.hasSuffix(".swift") {
    let code = try String(contentsOf: root.appendingPathComponent(path), encoding: .utf8)
    for opener in ["rule: \"", "report(\"", "report(\n        \"", "report(\n          \""] {
      names.formUnion(code.components(separatedBy: opener).dropFirst().map { String($0.prefix { $0 != "\"" }) })
    }
  }
  #expect(!names.isEmpty)
  let aboutTheCompiler: Set<String> = ["missing-program", "failed-program", "unloadable-code", "usage"]
  let aboutTheGPU: Set<String> = ["no-gpu", "gpu-lost", "gpu-memory", "gpu-failure"]
  #expect(names.subtracting(aboutTheCompiler.union(aboutTheGPU)).filter { Linter.rule(named: $0) == nil } == [])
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
