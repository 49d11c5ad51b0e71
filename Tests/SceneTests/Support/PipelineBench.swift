import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene
import Testing

/// Draws pipelines on a black canvas, with functions that take their vertices as they are given.
struct PipelineBench {
  /// A vertex in pixels of a canvas of 64 × 64.
  struct Corner {
    var x: Double
    var y: Double
    var z: Double = 0.5
    var w: Double = 1
    var color: [Double] = [1, 1, 1, 1]

    var text: String { "{place: \([(x / 32 - 1) * w, (1 - y / 32) * w, z * w, w]), color: \(color)}" }
  }

  private static let metal: String = """
    #include <metal_stdlib>
    using namespace metal;
    struct In { float4 place [[attribute(0)]]; float4 color [[attribute(1)]]; };
    struct Out { float4 position [[position]]; float4 color; };
    vertex Out given(In in [[stage_in]]) { return {in.place, in.color}; }
    fragment float4 plain(Out in [[stage_in]]) { return in.color; }
    vertex Out whole(uint id [[vertex_id]]) {
      float2 uv = float2(id & 1, id >> 1) * 2;
      return {float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), float4(uv, 0, 1)};
    }

    """

  let scratch: Scratch

  /// The first line of `more` is line 11.
  init(_ more: String = "") throws {
    scratch = try Scratch()
    try scratch.write("a.metal", Self.metal + more)
  }

  /// The keys of a pass that draws the corners.
  static func pass(_ corners: [Corner], fragment: String = "plain", _ keys: String = "") -> String {
    "vertex: given, fragment: \(fragment), args: {in: [\(corners.map(\.text).joined(separator: ", "))]}, \(keys)"
  }

  /// The keys of a pass that covers the view, with its unit coordinates as the colour.
  static func covering(_ fragment: String, args: String = "{}") -> String {
    "vertex: whole, fragment: \(fragment), vertices: 3, args: \(args)"
  }

  /// Two triangles, clockwise.
  static func square(_ low: Double, _ high: Double, z: Double = 0.5, color: [Double] = [1, 1, 1, 1]) -> [Corner] {
    [(low, low), (high, low), (high, high), (low, low), (high, high), (low, high)].map {
      Corner(x: $0, y: $1, z: z, color: color)
    }
  }

  func stage(_ keys: String, modifiers: String = "", canvas: String = "", _ rest: String = "") throws -> Stage {
    try Stage(source: source(keys, modifiers, canvas, rest), path: scratch.path("scene.yaml"))
  }

  func frame(_ keys: String) throws -> Frame { try stage(keys).frame() }

  func errors(_ keys: String) throws -> [Diagnostic] {
    let path = try scratch.write("scene.yaml", source(keys, "", "", ""))
    return try onDeepStack { try CompiledScene.lint(path) }
  }

  private func source(_ keys: String, _ modifiers: String, _ canvas: String, _ rest: String) -> String {
    """
    canvas: {width: 64, height: 64, duration: 2, background: black, \(canvas)}
    body: {pipeline: {shader: a.metal, \(keys)}, modifiers: [\(modifiers)]}
    \(rest)
    """
  }
}

extension Frame {
  /// The most levels by which a channel misses the shares that `expected` gives for a pixel's centre, if it gives any.
  func miss(_ expected: (_ x: Double, _ y: Double) -> [Double]?) -> Double {
    let misses = (0..<width * height).flatMap { index -> [Double] in
      let (y, x) = index.quotientAndRemainder(dividingBy: width)
      return zip(self[x, y], expected(Double(x) + 0.5, Double(y) + 0.5) ?? []).map { abs($0 - 255 * $1) }
    }
    return misses.max() ?? .infinity
  }
}
