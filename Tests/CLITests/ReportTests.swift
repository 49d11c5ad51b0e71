import Foundation
import Testing

struct ReportTests {
  private struct Finding: Decodable, Equatable {
    let file: String
    let line: Int
    let column: Int
    let severity: String
    let rule: String
    let message: String
    let hint: String
  }

  private struct Inspection: Decodable {
    struct Place: Decodable, Equatable {
      let frame: [Double]
      let opacity: Double
    }

    struct View: Decodable {
      let children: [View]
    }

    let time: Double
    let tags: [String: Place]
    let tree: [View]
  }

  @Test func lintListsTheFindingsOfAllFilesAsJSON() throws {
    let space = try Workspace(scene: "canvas: {width: 8, height: 8}\nbody:\n  - text: We are #1\n  - txt: '\"'")
    try space.files.write("other.yaml", "body: spacer")
    let outcome = try space.run("flipbook lint scene.yaml other.yaml --format json")
    let findings = try JSONDecoder().decode([Finding].self, from: Data(outcome.bytes))
    #expect(outcome.status == 1)
    #expect(
      findings.map { "\($0.file):\($0.line):\($0.column) \($0.severity) \($0.rule)" } == [
        "scene.yaml:3:11 warning swallowed-comment", "scene.yaml:4:5 error unknown-element",
        "other.yaml:1:1 error missing-key",
      ])
    #expect(findings.dropFirst().first?.hint == "did you mean `text`?")
  }

  @Test(arguments: [("a", "", 0), ("a", "--strict", 0), ("a #1", "", 0), ("a #1", "--strict", 1), ("${a}", "", 1)])
  func lintFailsOnAWarningOnlyWhenStrict(text: String, options: String, status: Int32) throws {
    let space = try Workspace(scene: "canvas: {width: 64, height: 64}\nbody:\n  text: \(text)")
    let outcome = try space.run("flipbook lint scene.yaml \(options)")
    #expect(outcome.status == status)
    #expect(outcome.text.isEmpty == (text == "a") && outcome.errors.isEmpty)
  }

  @Test func lintFixesAFolderAndKeepsItsNotesOutOfTheReport() throws {
    let space = try Workspace(scene: "canvas: {width: 8, height: 8}\nbody:\n  color: #fff\n")
    try space.files.write("compose.yaml", "services: {}")
    let outcome = try space.succeed("flipbook lint . --fix --format json")
    #expect(
      outcome.text == "[]\n" && outcome.errors.contains("fixed: `#fff`") && outcome.errors.contains("compose.yaml"))
    #expect(try space.files.text("scene.yaml").hasSuffix("color: \"#fff\"\n"))
  }

  @Test func inspectPrintsALineForEachTime() throws {
    let space = try Workspace(
      scene: """
        canvas: {width: 100, height: 100, scale: 3, fps: 8}
        body:
          color: red
          show: {at: 1s, animation: {linear: 1s}}
          modifiers: [{frame: {width: 20, height: 10}}, {tag: box}, {offset: {x: time / 10}}]
        """)
    let lines = try space.succeed("flipbook inspect scene.yaml --time 0 --time 10f --time 1:00").bytes.split(
      separator: 10)
    let moments = try lines.map { try JSONDecoder().decode(Inspection.self, from: Data($0)) }
    #expect(moments.map(\.time) == [0, 1.25, 60])
    #expect(
      moments.map { $0.tags["box"] } == [
        nil, .init(frame: [40.125, 45, 20, 10], opacity: 0.25), .init(frame: [46, 45, 20, 10], opacity: 1),
      ])
    #expect(moments.last?.tree.isEmpty == false)
  }
}
