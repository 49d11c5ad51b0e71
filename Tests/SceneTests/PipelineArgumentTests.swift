import FlipbookCore
import Foundation
import Testing

/// What a scene gives a pipeline: buffers, textures and earlier passes.
struct PipelineArgumentTests {
  private typealias Bench = PipelineBench

  private let bench: PipelineBench

  init() throws {
    bench = try PipelineBench(
      """
      struct Light { half3 tint; bool isOn; ushort steps; };
      struct Uniforms { float angle; Light lights[2]; float2x2 turn; };
      fragment half4 lit(constant Uniforms &u [[buffer(0)]]) {
        Light light = u.lights[u.lights[0].isOn ? 0 : 1];
        return half4(light.tint.r * light.steps, u.angle, (u.turn * float2(1, 0)).y, 1);
      }
      struct Bar { packed_float2 span; half4 color; };
      vertex Out bars(uint id [[vertex_id]], ushort bar [[instance_id]], const device Bar *list [[buffer(1)]]) {
        return {float4(list[bar].span[id & 1], id < 2 ? 1 : -1, 0, 1), float4(list[bar].color)};
      }
      fragment float4 unit(float4 at [[position]], constant uint2 *size) { return float4(at.xy / float2(*size), 0, 1); }
      fragment float4 level(constant float &value) { return float4(value, 0, 0, 1); }
      fragment half4 shown(Out in [[stage_in]], texture2d<half> picture [[texture(0)]], sampler how [[sampler(0)]],
                           constant float2 &zoom) { return picture.sample(how, in.color.xy * zoom); }
      fragment half4 sized(texture2d<half> picture) {
        return half4(picture.get_width() / 255.0, picture.read(uint2(9, 0)).r, picture.sample(sampler(filter::linear), 0.9).g, 1);
      }
      vertex Out tinted(uint id [[vertex_id]], texture2d<float> picture) {
        return {float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), picture.read(uint2(1, 1))};
      }
      kernel void mirror(texture2d<half, access::write> out [[texture(0)]], texture2d<half, access::read> in [[texture(1)]],
                         uint2 gid [[thread_position_in_grid]]) {
        if (gid.y >= out.get_height() - 4) return;
        out.write(in.read(uint2(in.get_width() - 1 - gid.x, gid.y)), gid);
      }
      kernel void brighten(texture2d<half, access::read_write> image, ushort2 gid [[thread_position_in_grid]]) {
        for (int turn = 0; turn < 3; turn++) image.write(image.read(gid) + half4(0, 0.2, 0, 0), gid);
      }
      fragment half4 blocks(Out in [[stage_in]], texture2d<half> picture) {
        return picture.sample(sampler(filter::linear), (floor(in.color.xy * 4) * 16 + 8.5) / 64, level(0));
      }
      kernel void halve(texture2d<half, access::read_write> image, ushort2 gid [[thread_position_in_grid]]) {
        if (gid.x < 32) image.write(image.read(gid) * half4(0.5, 1, 1, 1), gid);
        if (gid.x < 16) image.write(image.read(gid) * half4(0.5, 1, 1, 1), gid);
      }
      """)
  }

  /// Stripes of one point, red and then green.
  private func stripes(_ count: Int) -> String {
    let stripe = "{color: \"'#f00' if index % 2 == 0 else '#0f0'\", modifiers: [{frame: {width: 1, height: \(count)}}]}"
    return "{view: {hstack: {spacing: 0, children: [{forEach: {in: range(\(count)), view: \(stripe)}}]}}}"
  }

  @Test(arguments: [false, true]) func structsAreFilledByFieldName(isComputed: Bool) throws {
    let lights = "[{tint: '#fff', isOn: false, steps: 1}, {steps: 3, isOn: true, tint: [0.2, 0, 0]}]"
    let spelled = "{turn: [[0, 0.25], [0.75, 0]], angle: 45deg, lights: \(lights)}"
    let keys = Bench.covering("lit", args: "{u: \(isComputed ? "data" : spelled)}")
    let frame = try bench.stage(keys, isComputed ? "params: {data: \(spelled)}" : "").frame()
    #expect(frame.miss { _, _ in [0.6, .pi / 4, 0.25] } <= 0.6)
  }

  @Test func passesShareArgumentsUnlessTheyHaveTheirOwn() throws {
    let shared = "args: {image: {view: {color: '#f00'}}}"
    #expect(try bench.frame("\(shared), passes: [{kernel: brighten}]") == bench.frame("kernel: brighten, \(shared)"))
    let own = "kernel: brighten, args: {image: {view: {color: '#00f'}}}"
    #expect(try bench.frame("\(shared), passes: [{\(own)}]") == bench.frame(own))
    #expect(try bench.errors("args: {imgae: 1}, passes: [{\(own)}]").map(\.rule) == ["unknown-key"])
  }

  @Test func aKernelFindsItsOwnWritesInALoop() throws {
    let frame = try bench.frame("kernel: brighten, args: {image: {view: {color: '#f00'}}}")
    #expect(frame.miss { _, _ in [1, 0.6, 0] } <= 0.6)
  }

  @Test func aLevelAsksForNoMeanWhereCoordinatesJump() throws {
    let frame = try bench.frame(Bench.covering("blocks", args: "{picture: \(stripes(64))}"))
    #expect(frame.miss { _, _ in [1, 0, 0] } <= 0.6)
  }

  @Test func eachInstanceReadsItsOwnItem() throws {
    let list = "\"[{span: [n / 2 - 1, n / 2 - 0.5], color: [n / 4, 0, 1, 1]} for n in range(4)]\""
    let keys =
      "vertex: bars, fragment: plain, primitive: triangleStrip, vertices: 4, instances: 3, args: {list: \(list)}"
    #expect(try bench.frame(keys).miss { x, _ in x < 48 ? [(x / 16).rounded(.down) / 4, 0, 1] : [0, 0, 0] } <= 0.6)
  }

  @Test(arguments: [1, 2.5]) func drawableSizeIsInPixelsAsPositionIs(scale: Double) throws {
    let frame = try bench.stage(Bench.covering("unit", args: "{size: drawableSize}"), canvas: "scale: \(scale)").frame()
    #expect(frame.miss { [$0 / 64 / scale, $1 / 64 / scale] } <= 0.6)
  }

  @Test func aChangeOfStateAnimatesAnArgument() throws {
    let stage = try bench.stage(Bench.covering("level", args: "{value: 0.8 if on else 0}"), toggling(at: 0))
    #expect(try stage.frame(at: 0.25).miss { _, _ in [0.2] } <= 0.6)
  }

  @Test func aViewAtItsOwnSizeKeepsEveryPixel() throws {
    let frame = try bench.frame(Bench.covering("shown", args: "{picture: \(stripes(64)), zoom: [1, 1]}"))
    #expect(frame.miss { x, _ in Int(x) % 2 == 0 ? [1, 0] : [0, 1] } <= 1)
  }

  @Test(arguments: [2.0, 3.3, 7.7, 40]) func aReducedViewIsAveragedOnlyAlongTheAxisThatShrinks(zoom: Double) throws {
    func frame(_ zoom: [Double]) throws -> Frame {
      try bench.frame(Bench.covering("shown", args: "{picture: \(stripes(64)), how: {address: repeat}, zoom: \(zoom)}"))
    }
    // A box of 3.3 stripes is 4.5% off grey at worst, and a single tap would be 50%.
    #expect(try frame([zoom, zoom]).miss { _, _ in [0.5, 0.5] } <= 0.12 * 255)
    if zoom < 4 { #expect(try frame([1, zoom]).miss { x, _ in Int(x) % 2 == 0 ? [1, 0] : [0, 1] } <= 1) }
  }

  @Test(arguments: [
    ("clampToEdge", [0.0, 1]), ("clampToZero", [0, 0]), ("repeat", [1, 0]), ("mirrorRepeat", [0, 1]),
  ])
  func aSamplerFromTheSceneDecidesWhatLiesBeyond(address: String, expected: [Double]) throws {
    let halves = "{view: {hstack: {spacing: 0, children: [{color: '#f00'}, {color: '#0f0'}]}}}"
    for filter in ["linear", "nearest"] {
      let args = "{picture: \(halves), how: {address: \(address), filter: \(filter)}, zoom: [2, 1]}"
      let frame = try bench.frame(Bench.covering("shown", args: args))
      #expect(frame.miss { x, _ in x < 15 ? [1, 0] : (34...46).contains(x) ? expected : nil } <= 1)
    }
  }

  @Test func aFilteredViewStillHasItsOwnSizeAndPixels() throws {
    let frame = try bench.frame(Bench.covering("sized", args: "{picture: \(stripes(20))}"))
    #expect(frame.miss { _, _ in [20.0 / 255, 0, 0.5] } <= 1)
  }

  @Test func imagesAndViewsReachBothFunctions() throws {
    var image = Frame(width: 3, height: 2)
    image.pixels = Array(repeatElement([51, 102, 204, 255], count: 6).joined())
    try image.write(to: URL(filePath: bench.scratch.path("a.png")))
    for picture in ["{image: a.png}", "{view: {color: '#3366cc'}}"] {
      let passes = [
        "vertex: tinted, fragment: plain, vertices: 3, args: {picture: \(picture)}",
        Bench.covering("shown", args: "{picture: \(picture), zoom: [90, 90]}"),
      ]
      for keys in passes { #expect(try bench.frame(keys).miss { _, _ in [0.2, 0.4, 0.8] } <= 0.5) }
    }
  }

  @Test func aViewStaysLiveAndInPlaceWhileThePipelineMoves() throws {
    let picture = "{view: {color: '#f00', modifiers: [{opacity: time}, {padding: {trailing: 16}}]}}"
    let stage = try bench.stage(
      Bench.covering("shown", args: "{picture: \(picture), zoom: [1, 1]}"),
      modifiers: "{frame: {width: 32}}, {padding: {leading: 32 if on else 0}}", toggling(at: 0))
    #expect(try stage.frame(at: 0.5).miss { x, _ in [(24...40).contains(x) ? 0.5 : 0] } <= 1)
  }

  @Test func passesReadTheOnesBefore() throws {
    let passes = [
      "{name: ramp, \(Bench.covering("plain"))}",
      "{name: mirrored, kernel: mirror, clear: '#00f', args: {in: {pass: ramp}}}",
      "{kernel: halve, args: {image: {pass: mirrored}}}",
    ]
    let miss = try bench.frame("passes: [\(passes.joined(separator: ", "))]").miss { x, y in
      y > 60 ? [0, 0, 1] : [(1 - x / 64) * (x < 16 ? 0.25 : x < 32 ? 0.5 : 1), y / 64, 0]
    }
    #expect(miss <= 1)
  }

  @Test func aVertexFunctionReadsAnEarlierPass() throws {
    let first = "{name: ramp, \(Bench.covering("unit", args: "{size: [4, 8]}"))}"
    let second = "{vertex: tinted, fragment: plain, vertices: 3, args: {picture: {pass: ramp}}}"
    #expect(try bench.frame("passes: [\(first), \(second)]").miss { _, _ in [1.5 / 4, 1.5 / 8] } <= 0.6)
  }

  @Test func aPipelineTurnsLikeAnyView() throws {
    let frame = try bench.stage(Bench.covering("plain"), modifiers: "{rotationEffect: 90}").frame()
    #expect(frame.miss { x, y in [y / 64, 1 - x / 64] } <= 1.5)
  }
}
