import FlipbookCore
import FlipbookScene

struct NeverVisible: PictureRule {
  private static let mostTrials: Int = 40

  let declaration: RuleDeclaration = RuleDeclaration(
    "never-visible", .warning,
    reason: """
      A view that is part of the scene but shows in no frame is off the canvas, transparent, without a size, \
      clipped away or covered. Spacers, clear colours, `hidden` views and a scroll view's content do not count.
      """,
    hint: "bring it into view, or remove it",
    triggering: [
      "body: {zstack: [{text: Hello}, {color: teal}]}",
      "body: {circle: teal, modifiers: [{offset: {x: 400}}]}",
      "body: {vstack: [{text: Hello}], modifiers: [{opacity: 0}]}",
      "body: {color: teal, modifiers: [{frame: {height: 0}}]}",
      "body: {text: Hello, modifiers: [{frame: {width: 0, height: 0}}]}",
      "body: {text: Hello, modifiers: [{offset: {y: 40}}, clipped]}",
    ],
    passing: [
      "body: {zstack: [{color: teal}, {text: Hello}]}",
      "body: {vstack: [spacer, {color: clear}, {text: Hello, modifiers: [hidden]}, {text: ''}, {vstack: []}]}",
      "body: {zstack: [{text: Hello}, {color: teal, show: {at: 1s}}]}",
      "body: {zstack: [{color: red}, {roundedRectangle: {cornerRadius: 40, fill: teal}}]}",
      "body: {circle: teal, modifiers: [{offset: {x: 260}}, {blur: 30}]}",
      "body: {color: teal, modifiers: [{mask: {text: Hello}}]}",
      "body: {text: Hello, modifiers: [{opacity: 1 if frame == 17 else 0}]}",
      "body: {hstack: [{forEach: {in: [0, 40], view: {color: teal, modifiers: [{frame: {height: item}}]}}}]}",
    ])

  /// The views of a loop or a component are judged together: a bar of no height among others is data.
  func check(_ sampled: SampledFrames) throws -> [Diagnostic] {
    var seen = Set<SourceSpan>()
    var trials = 0
    let groups = Dictionary(grouping: sampled.tracks.filter(\.isMeantToShow), by: \.span)
    return try sampled.tracks.filter { seen.insert($0.span).inserted }.compactMap { first in
      // Frames that were passed over may show what moves.
      guard let tracks = groups[first.span],
        !tracks.contains(where: { $0.isScrolled || ($0.isDriven && !sampled.isComplete) })
      else { return nil }
      let shown = tracks.flatMap { track in track.samples.filter(\.isInPicture).map { (track.id, $0) } }
      guard !shown.isEmpty else { return absence(of: tracks, in: sampled) }
      guard shown.allSatisfy(\.1.placement.mayBeCovered), trials < Self.mostTrials else { return nil }
      trials += 1
      guard
        try (shown.spread(atMost: 6) + [shown[0], shown[shown.count - 1]]).allSatisfy({ try isCovered($0, $1, sampled) }
        )
      else { return nil }
      return finding(
        "this `\(first.name)` is never visible: other views cover it, from \(sampled.time(of: shown[0].1.frame)) on",
        hint: "later views are painted over earlier ones: move it down the list, or give it a `zIndex`", at: first.span)
    }
  }

  private func absence(of tracks: [LeafHistory], in sampled: SampledFrames) -> Diagnostic {
    let placements = tracks.flatMap(\.samples).map(\.placement).filter { $0.opacity > 0.01 }
    let inked = placements.filter { !$0.bounds.isEmpty }
    let (cause, hint) =
      if inked.isEmpty, !placements.isEmpty || !tracks.contains(where: \.hasRoom) {
        ("it has no size", "check its `frame` and `scaleEffect`, and the room that its neighbours leave it")
      } else if inked.isEmpty {
        ("it is transparent in every frame", "raise its `opacity`, or write `hidden` if it only holds a place")
      } else if inked.allSatisfy({ $0.bounds.intersection(sampled.bounds).isEmpty }) {
        (
          "it is off the \(inked[0].bounds.overhang(beyond: sampled.bounds).side) of the canvas",
          tracks[0].overflowHint
            ?? "the canvas is \(sampled.bounds.width.plainText) × \(sampled.bounds.height.plainText) points: check its "
            + "`offset` and `position`"
        )
      } else {
        ("a clip or a mask takes all of it", "move it inside what clips it")
      }
    return finding("this `\(tracks[0].name)` is never visible: \(cause)", hint: hint, at: tracks[0].span)
  }

  private func isCovered(_ leaf: Digest, _ sample: LeafSample, _ sampled: SampledFrames) throws -> Bool {
    let tree = try sampled.still(at: sample.frame).tree
    let framing = RegionRenderer.Framing(sample.placement.reach, longSide: 96)
    let ground = sampled.canvas.background
    return try sampled.regionRenderer.shoot(tree, framing, on: ground)
      == sampled.regionRenderer.shoot(tree.without(leaf), framing, on: ground)
  }
}
