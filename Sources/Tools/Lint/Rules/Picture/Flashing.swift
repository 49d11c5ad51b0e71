import FlipbookCore
import FlipbookRenderTree
import FlipbookScene

struct Flashing: PictureRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "flashing", .warning,
    reason: """
      More than three flashes in a second can cause seizures. As in WCAG, a flash is a pair of opposite changes by \
      10% of full luminance, or to and from a saturated red, over a quarter of an area that is a third of the frame \
      each way. This is a screening, and no certificate for broadcast.
      """,
    hint: "slow it to three flashes a second, make it smaller, or bring its two colours closer",
    triggering: [
      Self.blinking("black", hertz: 5), Self.blinking("black", hertz: 4, side: 60),
      "body: {color: \"'#ff0000' if frame % 2 == 0 else '#7f7f7f'\"}",
      "canvas: {width: 320, height: 180, duration: 2s}\nbody: {color: black, modifiers: [{opacity: (1 + sin(time * 4turn)) / 2}]}",
    ],
    passing: [
      Self.blinking("black", hertz: 3), Self.blinking("black", hertz: 10, side: 24),
      Self.blinking("'#f4f4f4'", hertz: 10),
      "body: {color: gray, modifiers: [filmGrain]}",
      "body: {text: Departures and arrivals, modifiers: [{font: {size: 50}}, fixedSize, {offset: {x: 300 - 200 * time}}]}",
    ])

  func check(_ sampled: SampledFrames) throws -> [Diagnostic] {
    guard let burst = sampled.flashes.burst else { return [] }
    let message =
      "the picture flashes\(burst.isRed ? " red" : "") \((Double(burst.swings.count) / 2).rounded(.up).plainText) "
      + "times in the second from \(sampled.time(of: burst.swings[0]))"
    return [finding(message, at: try culprit(of: burst, in: sampled) ?? sampled.compiled.scene.body.span)]
  }

  /// The leaf without which the field would swing least, if that is by less than half.
  private func culprit(of burst: FlashMeter.Burst, in sampled: SampledFrames) throws -> SourceSpan? {
    let stills = try (burst.swings[0]...burst.swings[2]).map(sampled.still)
    let framing = RegionRenderer.Framing(burst.field, longSide: 16)
    func swing(without leaf: Digest?) throws -> Double {
      let levels = try stills.map { still in
        let tree = leaf.map(still.tree.without) ?? still.tree
        let frame = try sampled.regionRenderer.shoot(tree, framing, on: sampled.canvas.background.over(.black))
        return (0..<frame.width * frame.height).reduce(0.0) {
          $0 + (burst.isRed ? FlashMeter.redness(of: $1, in: frame) : Luminance.of($1, in: frame))
        }
      }
      return (levels.max() ?? 0) - (levels.min() ?? 0)
    }
    let suspects = sampled.tracks.reversed().filter { track in
      !track.span.isBuiltIn
        && stills.contains {
          ($0.placements[track.id]?.reach.intersection(burst.field).area ?? 0) > burst.field.area / 8
        }
    }
    let whole = try swing(without: nil)
    let trials = try suspects.prefix(12).map { (span: $0.span, swing: try swing(without: $0.id)) }
    return trials.filter { $0.swing < whole / 2 }.min { $0.swing < $1.swing }?.span
  }

  private static func blinking(_ color: String, hertz: Int, side: Int? = nil) -> RuleExample {
    let frame = side.map { ", {frame: {width: \($0), height: \($0)}}" } ?? ""
    return """
      canvas: {width: 320, height: 180, duration: 2s}
      body: {color: \(color), modifiers: [{opacity: floor(frame * \(2 * hertz) / 30) % 2}\(frame)]}
      """
  }
}
