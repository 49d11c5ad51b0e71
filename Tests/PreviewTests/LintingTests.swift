import Foundation
import Testing

struct LintingTests {
  @Test func findingsOfThePictureJoinTheProblems() throws {
    let served = try Served(
      "canvas: {width: 200, height: 100}\nbody: {text: Faint, modifiers: [{foregroundStyle: '#f4f4f4'}]}")
    for _ in 0..<1200 where try served.problems().isEmpty { Thread.sleep(forTimeInterval: 0.1) }
    #expect(try served.problems().map { $0["rule"] as? String } == ["low-contrast"])
  }
}
