import Foundation
import Testing

struct ShaderCommandTests {
  private let workspace: Workspace

  init() throws {
    workspace = try Workspace(
      scene: """
        canvas: {width: 20, height: 20, duration: 1}
        body: {color: red, modifiers: [{colorEffect: {shader: a.metal, function: stuck, args: [0]}}]}
        """)
    try workspace.files.write(
      "a.metal",
      """
      [[stitchable]] half4 broken(float2 p, half4 c) { return colour; }
      [[stitchable]] half4 stuck(float2 p, half4 c, float step) { while (c.r > 0) c.r -= step; return c; }
      """)
    try workspace.files.write(
      "b.glsl", "uniform vec2 way; // = vec2(0.1)\nvec4 transition(vec2 uv) { return getToColor(uv + way); }")
  }

  @Test func listsWhatCompilesAndReportsTheRest() throws {
    let outcome = try workspace.run("flipbook shaders a.metal b.glsl --format json")
    #expect(outcome.status == 1 && outcome.errors.contains("a.metal:1:57: error:"))
    #expect(
      outcome.text == """
        [{"file": "a.metal", "name": "stuck", "kind": "color", "parameters": \
        [{"name": "step", "type": "float", "default": null}]}, \
        {"file": "b.glsl", "name": "transition", "kind": "transition", "parameters": \
        [{"name": "way", "type": "float2", "default": [0.1, 0.1]}]}]

        """)
  }

  @Test func lintChecksAShaderFileAlone() throws {
    let outcome = try workspace.run("flipbook lint a.metal")
    #expect(outcome.status == 1 && outcome.text.contains("a.metal:1:57: error:"))
    try workspace.succeed("flipbook lint b.glsl")
    // The scene is blamed only for the entry point that it runs.
    let scene = try workspace.run("flipbook lint scene.yaml").text
    #expect(scene.contains("[endless-loop]") && !scene.contains("a.metal:1:"))
  }

  @Test func anEndlessLoopLeavesNoOutput() throws {
    let outcome = try workspace.run("flipbook render scene.yaml -o new/frames")
    #expect(outcome.status == 1 && outcome.errors.contains("a.metal:2:") && outcome.errors.contains("[endless-loop]"))
    #expect(try workspace.files.names() == ["a.metal", "b.glsl", "scene.yaml"])
  }
}
