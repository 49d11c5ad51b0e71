import FlipbookLint
import FlipbookStudio
import Testing

private let scene = "canvas: {width: 64, height: 36, duration: 1}\nbody: {color: red}"

struct ToolTests {
  @Test(arguments: Template.allCases) func aTemplateIsFreeOfFindings(template: Template) throws {
    let outcome = try Workspace(scene: "").succeed(
      """
      flipbook new "new/it's #1" -t \(template.rawValue) && flipbook lint --strict --fps 5 "new/it's #1.yaml" &&
        flipbook render "new/it's #1.yaml" --time 2 --scale 0.1 -o null
      """)
    #expect(outcome.text == "" && !outcome.errors.contains("warning"))
  }

  @Test func newReplacesNothing() throws {
    let workspace = try Workspace(scene: "mine")
    try workspace.succeed("echo mine > taken.metal && ln -s nowhere link.yaml && mkdir folder.yaml")
    for arguments in ["scene", "scene.yaml", "taken -t shader", "link", "folder"] {
      #expect(try workspace.run("flipbook new " + arguments).status == 1)
    }
    for name in ["''", "clips/", "$'a\\nb'"] { #expect(try workspace.run("flipbook new " + name).status == 2) }
    #expect(try workspace.files.names() == ["folder.yaml", "link.yaml", "scene.yaml", "taken.metal"])
    #expect(try workspace.files.text("scene.yaml") == "mine" && workspace.files.text("taken.metal") == "mine\n")
    let race = try workspace.succeed("for _ in 1 2 3 4; do { flipbook new race && echo won; } & done; wait")
    #expect(race.text == "won\n")
  }

  @Test func docsExplainALintRule() throws {
    for rule in Linter.allRules.prefix(3).map({ $0.declaration }) {
      let text = try Workspace(scene: "").succeed("flipbook docs " + rule.name).text
      #expect(text.split(whereSeparator: \.isWhitespace).joined(separator: " ").contains(rule.reason))
      #expect(text.contains("Example:\n  # wrong\n") && !text.contains("```"))
    }
  }

  @Test func sheetAndCurveWritePictures() throws {
    let workspace = try Workspace(scene: scene)
    let outcome = try workspace.succeed("flipbook sheet scene.yaml --time 0 --time 15f && flipbook curve 'linear: 2s'")
    #expect(outcome.text == "settling time: 1.998 s\novershoot: none\nend: 2 s\n")
    let size = "ffprobe -v error -show_entries stream=width,height -of csv=p=0"
    #expect(try workspace.succeed("\(size) curve.png; \(size) scene-sheet.png").text == "1600,1000\n1680,586\n")
    for line in ["sheet scene.yaml -o a.jpg", "sheet scene.yaml --time 2", "curve bounsy", "docs bounsy"] {
      #expect(try workspace.run("flipbook " + line).status == 2)
    }
  }
}
