import FlipbookCore
import FlipbookLint
import Foundation
import Testing

struct SelectionTests {
  @Test func aFolderGivesItsScenesInOrderAndNamesOtherYAML() throws {
    let scratch = try Scratch()
    let files = [
      "b.yaml": "canvas: {}\nbody: spacer", "a/deep.yml": "components: {}", "c.json": "{\"canvas\": {}, \"body\": []}",
      "broken.yaml": "canvas: {\nbody: [", "data.json": "[{\"canvas\": 1}]", ".hidden/x.yaml": "body: spacer",
      "api.yaml": "openapi: 3\ninfo: {}\ncomponents: {}", "template.yaml": "name: {{ a }}: [\nkind: b", "notes.txt": "",
    ]
    for (name, text) in files { try scratch.write(name, text) }
    try FileManager.default.createSymbolicLink(atPath: scratch.path("a/loop"), withDestinationPath: scratch.root)
    let selection = Selection(paths: [scratch.root, scratch.path("b.yaml")])
    #expect(selection.scenes == ["a/deep.yml", "b.yaml", "broken.yaml", "c.json"].map(scratch.path))
    #expect(selection.passedOver == ["api.yaml", "template.yaml"].map(scratch.path) && selection.errors.isEmpty)
  }

  @Test func aFolderWithNothingToCheckIsAFault() throws {
    let scratch = try Scratch()
    try scratch.write("notes.txt", "")
    #expect(Selection(paths: [scratch.root]).errors.map(\.rule) == ["unreadable-file"])
  }

  @Test func shadersAreLinkedButOnlyNamedOnesMayClash() throws {
    let scratch = try Scratch()
    let shader = "half gain();\n[[stitchable]] half4 tint(float2 p, half4 c) { return c * gain(); }"
    let paths = try [("a", shader), ("b", shader), ("c", "half gain() { return 1; }")].map {
      try scratch.write($0 + ".metal", $1)
    }
    #expect(Selection(paths: [scratch.root]).shaderFindings == [])
    #expect(Selection(paths: paths).shaderFindings.map(\.rule) == ["shader-duplicate"])
    #expect(Selection(paths: [paths[0]]).shaderFindings.map(\.rule) == ["shader-link"])
  }
}
