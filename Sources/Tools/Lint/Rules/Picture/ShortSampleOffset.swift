import FlipbookCore
import FlipbookRenderTree
import FlipbookShaderIR

struct ShortSampleOffset: PictureRule {
  private static let mostFrames: Int = 8
  private static let mostEffects: Int = 12
  private static let files: [String: RuleExample.File] = [
    "Shift.metal": "[[stitchable]] float2 shift(float2 position, float by) { return position - float2(by, 0); }"
  ]

  let declaration: RuleDeclaration = RuleDeclaration(
    "short-sample-offset", .warning,
    reason: """
      A distortion or layer effect is drawn no further than `maxSampleOffset` beyond its view. \
      What the shader moves further than that is cut off along a straight edge. \
      Reading far away inside that area, or at the canvas's edge, loses nothing.
      """,
    hint: "raise `maxSampleOffset`, or add `clipped` if the cut is meant",
    triggering: [
      Self.shifting("20", allowing: 5), Self.shifting("20 * sin(time)", allowing: 0), Self.shifting("60", allowing: 0),
      Self.shifting("150", allowing: 0),
    ],
    passing: [
      Self.shifting("20", allowing: 20), Self.shifting("150", allowing: 150),
      Self.shifting("20", allowing: 0, then: ", clipped"),
      RuleExample(
        "body: {color: teal, modifiers: [{distortionEffect: {shader: Shift.metal, args: [20]}}]}", files: Self.files),
      RuleExample(
        "body: {text: Hello, modifiers: [{distortionEffect: {shader: Tile.metal}}]}",
        files: ["Tile.metal": "[[stitchable]] float2 tile(float2 position) { return fract(position / 30) * 30; }"]),
    ])

  func check(_ sampled: SampledFrames) throws -> [Diagnostic] {
    let uses = sampled.effectFrames.sorted { $0.key.place < $1.key.place }
    return try uses.prefix(Self.mostEffects).compactMap { span, frames in
      var needed = Size.zero
      var firstFrame = Int?.none
      for frame in frames.spread(atMost: Self.mostFrames) {
        for effect in try sampled.still(at: frame).effects.filter({ $0.mark?.span == span }).spread(atMost: 3) {
          guard let reach = try neededReach(of: effect, sampled.regionRenderer) else { continue }
          needed = Size(width: max(needed.width, reach.width), height: max(needed.height, reach.height))
          firstFrame = firstFrame ?? frame
        }
      }
      return firstFrame.map {
        let pair = "[\(needed.width.rounded(.up).plainText), \(needed.height.rounded(.up).plainText)]"
        return finding(
          "this shader moves the view further than `maxSampleOffset` allows, and is cut off at \(sampled.time(of: $0))",
          hint: "write `maxSampleOffset: \(pair)` or more, or add `clipped` if the cut is meant", at: span)
      }
    }
  }

  /// Draws the effect with room to spare. `nil` if that shows nothing more.
  private func neededReach(of effect: FrameGeometry.Effect, _ regionRenderer: RegionRenderer) throws -> Size? {
    guard case .effect(let call, let reach, let content) = effect.node,
      call.program.kind == .distortion || call.program.kind == .layer, !call.bounds.isEmpty,
      let window = effect.map.inverse?.bounds(of: effect.window)
    else { return nil }
    func grown(_ rect: Rect, by size: Size) -> Rect {
      Rect(center: rect.center, size: Size(width: rect.width + 2 * size.width, height: rect.height + 2 * size.height))
    }
    let side = max(call.bounds.width, call.bounds.height)
    let room = window.overhang(beyond: grown(call.bounds, by: reach)).length
    guard room > 1 else { return nil }
    // First near the view, where the picture is sharp, and then as far as the canvas goes.
    for (spare, margin, pixels) in [(side / 2, 0, 320), (room + 2 * side, side, 960)] as [(Double, Double, Double)] {
      let roomy = Size(width: reach.width + spare, height: reach.height + spare)
      let framing = RegionRenderer.Framing(grown(call.bounds, by: roomy), longSide: pixels)
      func inked(_ node: RenderNode) throws -> Rect {
        try regionRenderer.shoot(node, framing, on: .clear).inkedPixels.flatMap {
          framing.toPixels.inverse?.bounds(of: $0)
        }
          ?? .zero
      }
      let wanted = try inked(.effect(call, reach: roomy, content))
      let slack = max(1, 1.5 / framing.scale)
      // A shader that repeats or clamps what it reads paints as far as it is allowed, so no offset would be enough.
      guard !wanted.isEmpty, wanted.overhang(beyond: framing.area).length < -max(slack, margin) else { continue }
      let visible = wanted.intersection(window)
      let view = call.bounds.union(try inked(content))
      guard !visible.isEmpty,
        visible.overhang(beyond: grown(view, by: reach).union(try inked(effect.node))).length > slack
      else { return nil }
      return Size(
        width: max(reach.width, view.minX - wanted.minX, wanted.maxX - view.maxX),
        height: max(reach.height, view.minY - wanted.minY, wanted.maxY - view.maxY))
    }
    return nil
  }

  private static func shifting(_ distance: String, allowing offset: Int, then more: String = "") -> RuleExample {
    RuleExample(
      """
      body:
        color: teal
        modifiers: [{frame: {width: 80, height: 80}},
          {distortionEffect: {shader: Shift.metal, args: [\(distance)], maxSampleOffset: \(offset)}}\(more)]
      """, files: files)
  }
}

extension Frame {
  /// Around the pixels that are at least a quarter opaque.
  fileprivate var inkedPixels: Rect? {
    var left = width
    var top = height
    var right = 0
    var bottom = 0
    for row in 0..<height {
      func isInked(_ column: Int) -> Bool { pixels[4 * (row * width + column) + 3] >= 64 }
      guard let first = (0..<width).first(where: isInked), let last = (0..<width).last(where: isInked) else { continue }
      left = min(left, first)
      top = min(top, row)
      right = max(right, last + 1)
      bottom = row + 1
    }
    return left < right ? Rect(minX: Double(left), minY: Double(top), maxX: Double(right), maxY: Double(bottom)) : nil
  }
}
