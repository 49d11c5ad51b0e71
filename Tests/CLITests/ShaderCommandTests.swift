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

  @Test func listsStagesAndOnlyWarnsOfThoseThatCannotRunHere() throws {
    try workspace.files.write(
      "c.metal",
      """
      typedef struct { float2 place; } Dot;
      vertex float4 move(uint id [[vertex_id]], const device Dot *dots [[buffer(0)]]) { return float4(dots[id].place, 0, 1); }
      kernel void add(device float *sums [[buffer(0)]], uint id [[thread_position_in_grid]]) { sums[id] += 1; }
      """)
    let outcome = try workspace.run("flipbook shaders c.metal --format json")
    #expect(outcome.status == 0 && outcome.errors.contains("c.metal:3:13: warning:"))
    #expect(
      outcome.text == """
        [{"file": "c.metal", "name": "move", "kind": "vertex", "parameters": \
        [{"name": "dots", "type": "Dot[]", "default": null}]}]

        """)
    try workspace.files.write("d.metal", "fragment half4 paint() { return colour; }\nvertex float4 lost(uint id,, ) {}")
    let faulty = try workspace.run("flipbook lint d.metal")
    #expect(faulty.status == 1 && faulty.text.contains("d.metal:1:33: error:") && faulty.text.contains("d.metal:2:"))
  }

  @Test func anEndlessLoopLeavesNoOutput() throws {
    let outcome = try workspace.run("flipbook render scene.yaml -o new/frames")
    #expect(outcome.status == 1 && outcome.errors.contains("a.metal:2:") && outcome.errors.contains("[endless-loop]"))
    #expect(try workspace.files.names() == ["a.metal", "b.glsl", "scene.yaml"])
  }
}
