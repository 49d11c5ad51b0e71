import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene
import Testing

/// Users' shaders, from the scene's arguments to the pixels.
struct ShaderTests {
  private static let metal: String = """
    #include <metal_stdlib>
    using namespace metal;
    [[stitchable]] half4 numbers(float2 p, half4 c, float a, float2 b, int n = 2, bool on = true) {
      return half4(a, b.x * b.y, on ? n / 4.0 : 0, 1);
    }
    [[stitchable]] half4 flat(float2 p, half4 tint) { return tint; }
    [[stitchable]] half4 unit(float2 p, half4 c, float4 box) { return half4(half2(p / box.zw), 0, 1); }
    [[stitchable]] half4 bands(float2 p, device const half4 *colors, int count) { return colors[int(p.x / 10) % count]; }
    [[stitchable]] half4 photo(float2 p, texture2d<half> image) { return image.sample(sampler(), p / 40); }
    [[stitchable]] float2 shifted(float2 p, float by) { return p - float2(by, 0); }
    [[stitchable]] half4 endless(float2 p, half4 c, float step) {
      for (float x = 0; x < 1; x += step) c.r += 0.1;
      return c;
    }
    [[stitchable]] half4 opaque(float2 p, half4 c) { return c.a > 0 ? half4(c.rgb / c.a, 1) : half4(0); }
    [[stitchable]] half4 broken(float2 p, half4 c) { return colour; }
    """
  private static let glsl: String = """
    uniform float height; // = 1.0
    vec4 transition(vec2 uv) { return uv.x < progress && uv.y < height ? getToColor(uv) : getFromColor(uv); }
    """

  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.write("a.metal", Self.metal)
    try scratch.write("wipe.glsl", Self.glsl)
  }

  private func source(_ body: String, _ rest: String) -> String {
    "canvas: {width: 40, height: 20, duration: 9}\nbody: \(body)\n\(rest)"
  }

  private func stage(_ body: String, _ rest: String = "") throws -> Stage {
    try Stage(source: source(body, rest), path: scratch.path("scene.yaml"))
  }

  /// `frame` fails unless both back ends agree.
  @Test(arguments: [1.5, 3, 7, 20, 70]) func dividingByAlphaOverABlurIsTheSameOnBothBackEnds(radius: Double) throws {
    let modifiers = "{frame: {width: 60, height: 40}}, {blur: \(radius)}, {padding: 200}"
    let body = "{color: orange, modifiers: [\(modifiers), {colorEffect: {shader: a.metal, function: opaque}}]}"
    let source = "canvas: {width: 400, height: 400, background: black}\nbody: \(body)"
    let frame = try Stage(source: source, path: scratch.path("scene.yaml")).frame()
    #expect(frame.pixels[4 * (200 * 400 + 231)] > 240, "beside the rectangle, the colour is whole again")
  }

  @Test func aPicturesDigestFollowsTheShadersCodeAndNothingElse() throws {
    func digest(of code: String) throws -> Digest {
      try scratch.write("b.metal", "[[stitchable]] half4 tint(float2 p, half4 c) { \(code) }")
      let compiled = try stage("{color: red, modifiers: [{colorEffect: b.metal}]}").compiled
      return try onDeepStack { try compiled.picture(at: .zero).digest }
    }
    let first = try digest(of: "return c * 0.5;")
    #expect(try digest(of: "\n// Half as bright.\nreturn c * 0.5;") == first)
    #expect(try digest(of: "return c * 0.25;") != first && digest(of: "return c + 0.5;") != first)
  }

  private func effect(_ function: String, _ args: String, kind: String = "color") -> String {
    "{color: black, modifiers: [{\(kind)Effect: {shader: a.metal, function: \(function), args: \(args)}}]}"
  }

  private func expect(_ pixel: [Double], near shares: [Double], sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(zip(pixel, shares).allSatisfy { abs($0 - $1 * 255) <= 1 }, "\(pixel)", sourceLocation: sourceLocation)
  }

  @Test func argumentsGoByNameOrOrderAndFallBackOnDefaults() throws {
    expect(try stage(effect("numbers", "{b: [0.5, 0.5], a: 20%}")).frame()[5, 5], near: [0.2, 0.25, 0.5])
    expect(try stage(effect("numbers", "[45deg, {x: 2, y: 0.3}, 3]")).frame()[5, 5], near: [.pi / 4, 0.6, 0.75])
    expect(try stage(effect("numbers", "[true, size / 40, 3, false]")).frame()[5, 5], near: [1, 0.5, 0])
  }

  @Test func positionCountsPixelCentresFromTheViewsCorner() throws {
    let body = "{zstack: [\(effect("unit", "[bounds]"))], modifiers: [{padding: {leading: 20, top: 10}}]}"
    expect(try stage(body).frame()[24, 12], near: [4.5 / 20, 2.5 / 10, 0])
  }

  @Test func coloursArrivePremultiplied() throws {
    let body = "{rectangle: {fill: {shader: {shader: a.metal, function: flat, args: ['#ff000080']}}}}"
    expect(try stage(body).frame()[5, 5], near: [1, 127 / 255, 127 / 255])
  }

  @Test func aListFillsAPointerAndItsCount() throws {
    let frame = try stage(
      "{rectangle: {fill: {shader: a.metal, function: bands, args: {colors: ['#f00', '#0f0', '#00f']}}}}"
    )
    .frame()
    #expect([5, 15, 25, 35].map { frame[$0, 5] } == [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 0, 0]])
  }

  @Test func anImageIsATexture() throws {
    var image = Frame(width: 2, height: 1)
    image.pixels = [200, 0, 0, 255, 0, 100, 0, 255]
    try image.write(to: .init(filePath: scratch.path("two.png")))
    let frame = try stage("{rectangle: {fill: {shader: a.metal, function: photo, args: [{image: two.png}]}}}").frame()
    #expect(frame[5, 5] == [200, 0, 0] && frame[35, 5] == [0, 100, 0])
  }

  @Test func aChangeOfStateInterpolatesArguments() throws {
    let rest = "state: {on: false}\ntimeline: [{at: 1, set: {on: true}, animation: {linear: 2}}]"
    let stage = try stage(
      effect("numbers", "{a: 1 if on else 0, b: [1, {initial: 0, keyframes: [{linear: {to: 1, duration: 3}}]}]}"), rest)
    expect(try stage.frame(at: 1.5)[5, 5], near: [0.25, 0.5, 0.5])
  }

  @Test func maxSampleOffsetGrowsWhatIsDrawn() throws {
    func width(reach: Int) throws -> Double {
      let effect = "{distortionEffect: {shader: a.metal, function: shifted, args: [6], maxSampleOffset: [\(reach), 0]}}"
      return try stage("{color: black, modifiers: [{frame: {width: 10}}, \(effect)]}").frame().ink.area / 20
    }
    #expect(try width(reach: 0) == 4 && width(reach: 6) == 10)
  }

  @Test(arguments: [
    ("numbers", "{a: red, b: [1, 1]}", "shader-arguments", "`a` (float)", "scene.yaml", 2),
    ("numbers", "{a: 1, b: [1, 2, 3]}", "shader-arguments", "`b` (float2)", "scene.yaml", 2),
    ("numbers", "{a: 1}", "shader-arguments", "`b` (float2)", "scene.yaml", 2),
    ("numbers", "[1, [1, 1], 1, true, 5]", "shader-arguments", "too many", "scene.yaml", 2),
    ("numbrs", "[]", "shader-name", "numbrs", "scene.yaml", 2),
    ("shifted", "[1]", "shader-kind", "a distortion", "scene.yaml", 2),
    ("broken", "[]", "shader-name", "colour", "a.metal", 16),
  ])
  func lintNamesTheFault(function: String, args: String, rule: String, words: String, file: String, line: Int) throws {
    let path = try scratch.write("scene.yaml", source(effect(function, args), ""))
    let errors = try onDeepStack { try CompiledScene.lint(path) }
    #expect(errors.map(\.rule) == [rule] && errors[0].message.contains(words), "\(errors.map(\.message))")
    #expect(errors[0].span?.file.path == scratch.path(file) && errors[0].span?.line == line)
  }

  @Test func anEndlessLoopIsAnErrorAtItsLine() throws {
    let stage = try stage(effect("endless", "[0]"))
    let error = #expect(throws: Diagnostic.self) { try stage.frame() }
    #expect(error?.rule == "endless-loop" && error?.span?.line == 12)
  }

  @Test func aGLTransitionJoinsTwoSlidesAndCountsFromTheBottom() throws {
    let slides =
      "[{duration: 1, view: {color: '#f00'}}, {duration: 3, transition: {gl: {file: wipe.glsl, args: [0.5]}}, view: {color: '#00f'}}]"
    let frame = try stage("{sequence: {animation: {linear: 1}, slides: \(slides)}}").frame(at: 1.25)
    #expect([frame[9, 15], frame[10, 15], frame[9, 5]] == [[0, 0, 255], [255, 0, 0], [255, 0, 0]])
  }

  @Test(arguments: [(true, true), (true, false), (false, true)])
  func aGLTransitionOnEitherBranchJoinsBothAndRetracesItsWay(onFirst: Bool, onSecond: Bool) throws {
    let gl = "{transition: {gl: {file: wipe.glsl, animation: {linear: 2}}}}"
    let body =
      "{color: '#f00', if: first, modifiers: [\(onFirst ? gl : "")], else: {color: '#00f', modifiers: [\(onSecond ? gl : "")]}}"
    let stage = try stage(
      body,
      "state: {first: true}\ntimeline: [{at: 1, set: {first: false}, animation: none}, {at: 2, set: {first: true}}]")
    // A curve that interrupts another scales it: progress is (t - 1) / 2, times what is left of the second.
    for (time, progress) in [(1.5, 0.25), (2, 0.5), (2.5, 0.75 * 0.75), (3.5, 0.25), (4, 0)] {
      let frame = try stage.frame(at: time)
      let (blue, red) = (
        (0..<40).count { frame[$0, 5] == [0, 0, 255] }, (0..<40).count { frame[$0, 5] == [255, 0, 0] }
      )
      #expect(abs(Double(blue) - 40 * progress) <= 0.5 && blue + red == 40, "\(blue) and \(red) at \(time) s")
    }
  }
}
