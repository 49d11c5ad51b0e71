import FlipbookCore
import Testing

struct PipelineErrorTests {
  private static let cover: String = "vertex: whole, vertices: 3"

  private let bench: PipelineBench

  init() throws {
    bench = try PipelineBench(
      """
      struct Light { float gain; half4 tint; };
      fragment half4 lit(constant Light &light [[buffer(0)]]) { return light.tint * light.gain; }
      struct Other { float4 colour; };
      fragment float4 stranger(Other in [[stage_in]]) { return in.colour; }
      struct Narrow { float2 color; };
      fragment float4 narrow(Narrow in [[stage_in]]) { return in.color.xyxy; }
      fragment half4 shown(texture2d<half> picture) { return picture.read(uint2(0)); }
      fragment half4 broken() { return colour; }
      fragment half4 dotted(float2 at [[point_coord]]) { return 1; }
      fragment float dark() { return 0; }
      vertex Light lost() { return {}; }
      vertex float4 stuck(constant float &step) { float x = 0; while (x < 1) x += step; return x; }
      fragment half4 spin(constant float &step) { float x = 0; while (x < 1) x += step; return x; }
      kernel void fill(texture2d<half, access::write> out, uint3 gid [[thread_position_in_grid]], constant uint2 &shift) {
        out.write(1, gid.xy);
        out.write(0, gid.xy + shift);
      }
      kernel void tally(texture2d<half, access::write> out, device float *sums) { sums[0] += 1; }
      """)
  }

  @Test(arguments: [
    ("\(cover), fragment: lit", "shader-arguments", "needs an argument for `light` (Light)", 2),
    ("\(cover), fragment: lit, args: {light: {gain: 1}}", "shader-arguments", "needs `tint`", 2),
    ("\(cover), fragment: lit, args: {light: {gain: 1, tnit: red}}", "unknown-key", "`Light` has no `tnit`", 2),
    ("\(cover), fragment: lit, args: {light: {gain: red, tint: red}}", "shader-arguments", "`light.gain` (float)", 2),
    (
      "\(cover), fragment: lit, args: {light: \"{gain: time, tint: red, x: 1}\"}", "shader-arguments", "no field `x`", 2
    ),
    ("\(cover), fragment: plain, args: {light: 1}", "unknown-key", "has no `light`", 2),
    ("\(cover), fragment: stranger", "shader-link", "takes `colour`, which `whole` does not give", 13),
    ("\(cover), fragment: narrow", "shader-link", "as `float2`, but `whole` gives `float4`", 15),
    ("\(cover), fragment: shown, args: {picture: red}", "shader-arguments", "the texture `picture`", 2),
    ("\(cover), fragment: shown, args: {picture: {pass: glow}}", "unknown-name", "no earlier pass", 2),
    (
      "vertex: whole, fragment: plain, indices: [0, 1, 2, 65535], primitive: triangleStrip", "shader-unsupported",
      "restarting", 2
    ),
    ("\(cover), fragment: broken", "shader-name", "`colour`", 18),
    ("\(cover), fragment: dotted", "shader-unsupported", "`[[point_coord]]`", 19),
    ("\(cover), fragment: dark", "shader-kind", "returns no colour", 20),
    ("vertex: lost, fragment: plain, vertices: 3", "shader-kind", "returns no position", 21),
    ("\(cover), fragment: whole", "shader-kind", "is a vertex function, not a fragment function", 2),
    ("\(cover), fragment: plian", "shader-name", "no fragment function `plian`", 2),
    (cover, "shader-ambiguous", "several fragment functions", 2),
    ("vertex: whole, fragment: plain", "missing-key", "how many vertices", 2),
    ("vertex: whole, fragment: plain, vertices: 4", "wrong-count", "whole triangles", 2),
    ("vertex: whole, fragment: plain, vertices: 3e9", "out-of-range", "out of range", 2),
    ("\(cover), fragment: plain, instances: 1000000", "limit", "3000000 vertices", 2),
    ("vertex: whole, fragment: plain, indices: [0, 1, -2]", "out-of-range", "-2 is no index", 2),
    ("vertex: given, fragment: plain, vertices: 3, args: {in: []}", "shader-arguments", "`in` has 0 items", 2),
    ("kernel: tally", "shader-unsupported", "writing to a buffer", 28),
    ("kernel: fill, vertices: 3", "conflicting-keys", "does not go with a kernel", 2),
    ("clear: red, passes: [{\(cover), fragment: plain}]", "conflicting-keys", "`passes`", 2),
    ("passes: [{name: a, \(cover), fragment: plain}, {\(cover), fragment: plain}]", "shader-arguments", "reads `a`", 2),
    (
      "passes: [{\(cover), fragment: plain}, {clear: red, \(cover), fragment: plain}]", "conflicting-keys", "`clear`", 2
    ),
  ])
  func lintNamesTheFault(keys: String, rule: String, words: String, line: Int) throws {
    let errors = try bench.errors(keys)
    try #require(errors.map(\.rule) == [rule], "\(errors.map(\.message))")
    #expect(errors[0].message.contains(words) && errors[0].hint?.isEmpty == false, "\(errors[0].message)")
    #expect(errors[0].span?.line == line && errors[0].span?.file.path.hasSuffix(line == 2 ? ".yaml" : ".metal") == true)
  }

  @Test(arguments: [
    ("kernel: fill, args: {shift: [1, 0]}", "stray-write", 26),
    ("vertex: stuck, fragment: lit, vertices: 3, args: {step: 0, light: {gain: 1, tint: red}}", "endless-loop", 22),
    ("\(cover), fragment: spin, args: {step: 0}", "endless-loop", 23),
  ])
  func aFaultWhileDrawingNamesItsLine(keys: String, rule: String, line: Int) throws {
    let stage = try bench.stage(keys, modifiers: "{frame: {width: 4, height: 4}}")
    let error = #expect(throws: Diagnostic.self) { try stage.frame() }
    #expect(error?.rule == rule && error?.span?.line == line)
  }
}
