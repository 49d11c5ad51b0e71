import FlipbookCore
import Testing

/// Coverage, interpolation, depth and blending, against their formulas.
struct PipelineRasterTests {
  private typealias Bench = PipelineBench
  private typealias Corner = PipelineBench.Corner

  private let bench: PipelineBench

  init() throws {
    bench = try PipelineBench(
      """
      struct Linear { float4 color [[center_no_perspective]]; };
      struct Flat { float4 color [[flat]]; };
      struct Centroid { float4 color [[centroid_perspective]]; };
      fragment float4 linear(Linear in [[stage_in]]) { return in.color; }
      fragment float4 first(Flat in [[stage_in]]) { return in.color; }
      fragment float4 within(Centroid in [[stage_in]]) { return any(in.color < -0.001) ? 1 : float4(0, 1, 0, 1); }
      fragment half4 facing(bool isFront [[front_facing]]) { return half4(isFront, !isFront, 0, 1); }
      fragment float4 place(float4 at [[position]]) { return float4(at.x / 64, at.z, at.w, 1); }
      fragment float4 checker(Out in [[stage_in]]) { return float4(float3(int(in.color.x * 8) + int(in.color.y * 8) & 1), 1); }
      fragment float4 slope(Out in [[stage_in]]) { return float4(dfdx(in.color.x) * 16, dfdy(in.color.y) * 32, 0, 1); }
      fragment float4 holed(Out in [[stage_in]]) { if (in.position.x < 32) discard_fragment(); return in.color; }
      """)
  }

  private static func triangle(w: [Double]) -> [Corner] {
    [
      Corner(x: 2, y: 3, z: 0.1, w: w[0], color: [1, 0, 0, 1]),
      Corner(x: 62, y: 3, z: 0.5, w: w[1], color: [0, 1, 0, 1]),
      Corner(x: 2, y: 63, z: 0.9, w: w[2], color: [0, 0, 1, 1]),
    ]
  }

  /// On the screen, for pixels that lie wholly inside the triangle.
  private static func shares(_ x: Double, _ y: Double) -> [Double]? {
    let (b, c) = ((x - 2) / 60, (y - 3) / 60)
    return min(1 - b - c, b, c) > 0.02 ? [1 - b - c, b, c] : nil
  }

  @Test(arguments: [[1.0, 1, 1], [1, 4, 2.5]]) func varyingsAreInterpolatedInPerspective(w: [Double]) throws {
    func frame(_ fragment: String) throws -> Frame {
      try bench.frame(Bench.pass(Self.triangle(w: w), fragment: fragment))
    }
    let inPerspective = try frame("plain").miss { x, y in
      Self.shares(x, y).map { zip($0, w).map(/) }.map { parts in parts.map { $0 / parts.reduce(0, +) } }
    }
    func dot(_ a: [Double], _ b: [Double]) -> Double { zip(a, b).map(*).reduce(0, +) }
    let inverses: [Double] = w.map { 1 / $0 }
    let position = try frame("place").miss { x, y in
      Self.shares(x, y).map { [x / 64, dot($0, [0.1, 0.5, 0.9]), dot($0, inverses)] }
    }
    #expect(inPerspective <= 0.6 && position <= 0.6)
    #expect(try frame("linear").miss(Self.shares) <= 0.6)
    #expect(try frame("first").miss { Self.shares($0, $1).map { _ in [1, 0, 0] } } == 0)
    #expect(try frame("within").miss { _, _ in [0] } == 0)
  }

  /// The floor y = -1 runs from behind the eye to a depth of 8, and the near plane cuts it at 1.5.
  @Test func aFloorThatPassesTheEyeIsClippedAndKeepsItsChecker() throws {
    let corners = [(-8.0, -8.0), (8, -8), (-8, 8), (8, 8)].map { x, depth in
      "{place: \([x, -1, (depth - 1.5) / 2, depth]), color: \([x / 16 + 0.5, depth / 16 + 0.5, 0, 1])}"
    }
    let frame = try bench.frame(
      "vertex: given, fragment: checker, primitive: triangleStrip, clear: '#f00', args: {in: [\(corners.joined(separator: ", "))]}"
    )
    let miss = frame.miss { x, y in
      if y < 36 || y > 54 { return [1, 0, 0] }
      let depth = 32 / (y - 32)
      let cell = Int(((x / 32 - 1) * depth + 8) / 2) + Int((depth + 8) / 2)
      return y < 53 ? Array(repeating: Double(cell & 1), count: 3) : nil
    }
    #expect(miss == 0)
  }

  @Test func anUprightEdgeCoversItsShareOfAPixel() throws {
    let frame = try bench.frame(Bench.pass(Bench.square(10.25, 40.5)))
    func share(_ centre: Double) -> Double { (min(centre + 0.5, 40.5) - max(centre - 0.5, 10.25)).clamped(to: 0...1) }
    #expect(frame.miss { x, y in max(share(x), share(y)) == 1 ? [share(x) * share(y)] : nil } <= 0.5)
  }

  @Test func aSlantedEdgeHasSixteenSteps() throws {
    let corners = [Corner(x: -64, y: 19), Corner(x: 128, y: 22), Corner(x: 32, y: 400)]
    let frame = try bench.frame(Bench.pass(corners))
    #expect(frame.miss { x, y in [(y + 0.5 - (20 + x / 64)).clamped(to: 0...1)] } <= 255 / 16 + 1)
    #expect(Set((0..<64).map { frame[$0, 20][0] }).count >= 15)
  }

  /// A sample that is missed or drawn twice moves its pixel by six levels.
  @Test(arguments: 1...6) func aMeshCoversEachSampleOnce(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    // On the coarse grid many edges run right through samples.
    let grain = seed % 2 == 0 ? 2 : 1000
    let points = (0..<64).map { index in
      func jitter() -> Double { Double(random.number(-3 * grain...3 * grain)) / Double(grain) }
      return Corner(
        x: Double(index % 8) * 14 - 17 + jitter(), y: Double(index / 8) * 14 - 17 + jitter(),
        w: Double(random.number(1...4)), color: [0.4, 0.4, 0.4, 0.4])
    }
    let indices = (0..<56).filter { $0 % 8 < 7 }.flatMap { corner in
      random.pick([[0, 1, 9, 0, 9, 8], [0, 1, 8, 1, 8, 9]]).map { corner + $0 }
    }
    #expect(try bench.frame(Bench.pass(points, "indices: \(indices), blend: add")).miss { _, _ in [0.4] } <= 0.5)
  }

  /// Far from the corners of such long edges, their functions pass 32 bits.
  @Test func theLongestEdgesStayExact() throws {
    let half = Bench.pass([Corner(x: 0, y: 0), Corner(x: 64, y: 0), Corner(x: 64, y: 64)])
    let frame = try bench.stage(half, modifiers: "{frame: {width: 8192, height: 128}}").frame()
    #expect(frame.miss { x, y in [(64 + (x - 32) / 64 - (y + 31.5)).clamped(to: 0...1)] } <= 255 / 16 + 1)
  }

  @Test func theNearerSurfaceShowsInEitherOrderAndTheirCrossingIsSmooth() throws {
    let level = Bench.square(0, 64, color: [1, 0, 0, 1])
    let slanted = Bench.square(0, 64).map {
      Corner(x: $0.x, y: $0.y, z: 0.5 + ($0.x - 20.47) / 128, color: [0, 1, 0, 1])
    }
    func expected(_ x: Double, _ y: Double) -> [Double] { x < 20 ? [0, 1] : x > 21 ? [1, 0] : [0.5, 0.5] }
    for corners in [level + slanted, slanted + level] {
      #expect(try bench.frame(Bench.pass(corners, "depth: less")).miss(expected) <= 0.5)
    }
    let passes = [slanted, level].map { "{\(Bench.pass($0, "depth: less"))}" }.joined(separator: ", ")
    #expect(try bench.frame("passes: [\(passes)]").miss(expected) <= 0.5)
  }

  @Test(arguments: [
    ("depth: less", 0.5, [1.0, 0]), ("depth: lessEqual", 0.5, [0, 1]), ("depth: less, depthWrite: false", 0.7, [0, 1]),
    ("", 0.7, [0, 1]), ("", 1.1, [1, 0]), ("", -0.1, [1, 0]),
  ])
  func depthIsTestedAsAsked(keys: String, z: Double, expected: [Double]) throws {
    let corners = Bench.square(0, 64, color: [1, 0, 0, 1]) + Bench.square(0, 64, z: z, color: [0, 1, 0, 1])
    #expect(try bench.frame(Bench.pass(corners, keys)).miss { _, _ in expected } == 0)
  }

  @Test func aDiscardedFragmentLeavesColourAndDepthAlone() throws {
    let near = Bench.pass(Bench.square(0, 64, z: 0.2, color: [1, 0, 0, 1]), fragment: "holed", "depth: less")
    let far = Bench.pass(Bench.square(0, 64, z: 0.8, color: [0, 1, 0, 1]), "depth: less")
    #expect(try bench.frame("passes: [{\(near)}, {\(far)}]").miss { x, _ in x < 32 ? [0, 1] : [1, 0] } == 0)
  }

  @Test(arguments: [("none", 0.4), ("alpha", 0.4 * 0.5 + 0.1), ("premultiplied", 0.4 + 0.1), ("add", 0.4 + 0.2)])
  func blending(mode: String, red: Double) throws {
    let keys = Bench.pass(Bench.square(0, 64, color: [0.4, 0, 0, 0.5]), "clear: '#330000', blend: \(mode)")
    #expect(try bench.frame(keys).miss { _, _ in [red] } <= 0.6)
  }

  @Test(arguments: [
    ("", [1.0, 0]), ("winding: counterClockwise", [0, 1]), ("cull: back", [1, 0]), ("cull: front", [0, 0]),
    ("cull: back, winding: counterClockwise", [0, 0]),
  ])
  func everyTriangleOfAClockwiseStripIsAFrontFace(keys: String, expected: [Double]) throws {
    let strip = [0.0, 20, 64].flatMap { [Corner(x: $0, y: 64), Corner(x: $0, y: 0)] }
    let frame = try bench.frame(Bench.pass(strip, fragment: "facing", "primitive: triangleStrip, \(keys)"))
    #expect(frame.miss { _, _ in expected } == 0)
  }

  @Test func derivativesAreStepsFromPixelToPixel() throws {
    #expect(try bench.frame(Bench.covering("slope")).miss { _, _ in [16.0 / 64, 32.0 / 64] } <= 0.6)
  }

  @Test(arguments: 1...4) func wildPositionsDrawWithoutATrap(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let numbers = [0, 0, 1, -1, 0.3, 1e-30, -1e-42, 1e30, -3e38, 1e39, -1e39]
    let corners = (0..<300).map { _ in "{place: \((0..<4).map { _ in random.pick(numbers) }), color: white}" }
    let wild = "{vertex: given, fragment: facing, depth: less, args: {in: [\(corners.joined(separator: ", "))]}}"
    let frame = try bench.frame("passes: [\(wild), {\(Bench.pass(Bench.square(0, 32)))}]")
    #expect(frame.miss { x, y in max(x, y) < 32 ? [1, 1, 1] : nil } == 0)
  }
}
