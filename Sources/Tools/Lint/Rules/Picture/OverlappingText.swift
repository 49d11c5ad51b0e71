import FlipbookCore

struct OverlappingText: PictureRule {
  private struct Visit {
    let track: LeafHistory
    let rest: RestInterval
    let bounds: Rect
  }

  private static let mostVisits: Int = 2000
  private static let mostTrials: Int = 100

  let declaration: RuleDeclaration = RuleDeclaration(
    "overlapping-text", .warning,
    reason: """
      Where the letters of two texts rest on each other, neither can be read. \
      A cross-fade, a copy of the same words and text behind something opaque do not count.
      """,
    hint: "put the two in a `vstack`, or end one with `show: {until: ...}` before the other arrives",
    triggering: [
      "body: {zstack: [{text: Departures}, {text: Arrivals}]}",
      "body: {zstack: [{text: Departures}, {text: Arrivals, show: {at: 1s}}]}",
      "body: {zstack: [{text: Departures}, {text: Arrivals}], modifiers: [{offset: {y: 20 * sin(time * 5)}}]}",
    ],
    passing: [
      "body: {vstack: [{text: Departures}, {text: Arrivals}]}",
      "body: {zstack: [{text: Departures, show: {until: 1s}}, {text: Arrivals, show: {at: 1s}}]}",
      "body: {zstack: [{text: Departures}, {color: white, show: {at: 1s}}, {text: Arrivals, show: {at: 1s}}]}",
      "body: {zstack: [{text: Arrivals, modifiers: [{foregroundStyle: red}, {offset: [1, 1]}]}, {text: Arrivals}]}",
      "body: {vstack: {spacing: -8, children: [{text: Jumpy gypsy}, {text: Tall hill}]}, modifiers: [{font: title}]}",
      "body: {zstack: [{text: Departures}, {text: Arrivals, modifiers: [{offset: {x: 150 - 100 * time}}]}]}",
    ])

  func check(_ sampled: SampledFrames) throws -> [Diagnostic] {
    let visits = sampled.texts.flatMap { track in
      track.rests.filter { !$0.first.placement.isInMask }.map {
        Visit(track: track, rest: $0, bounds: $0.first.placement.bounds.union($0.last.placement.bounds))
      }
    }.prefix(Self.mostVisits)
    var findings = [Diagnostic]()
    var trials = 0
    var blamed = Digest?.none
    for (index, later) in visits.enumerated() {
      for earlier in visits[..<index] where !earlier.bounds.intersection(later.bounds).isEmpty {
        guard trials < Self.mostTrials, blamed != later.track.id,
          earlier.rest.first.words != later.rest.first.words, let frames = sharedFrames(earlier, later, in: sampled)
        else { continue }
        guard try frames.allSatisfy({ try collide(earlier.track, later.track, at: $0, in: sampled, &trials) }) else {
          continue
        }
        blamed = later.track.id
        findings.append(
          finding(
            "\(later.rest.first.quote) overlaps \(earlier.rest.first.quote) (line \(earlier.track.span.line)) "
              + "at \(sampled.time(of: frames[0]))", at: later.track.span))
      }
    }
    return findings
  }

  /// The first, middle and last that both stay for, if that lasts.
  private func sharedFrames(_ first: Visit, _ second: Visit, in sampled: SampledFrames) -> [Int]? {
    let start = max(first.rest.first.frame, second.rest.first.frame)
    let end = min(first.rest.last.frame, second.rest.last.frame)
    let length = end - start + 1
    let lasts = Double(length) / sampled.compiled.frameRate.value >= RestInterval.leastDuration
    return lasts || length == sampled.compiled.frameCount ? [start, (start + end) / 2, end] : nil
  }

  private func collide(
    _ first: LeafHistory, _ second: LeafHistory, at frame: Int, in sampled: SampledFrames, _ trials: inout Int
  ) throws
    -> Bool
  {
    let still = try sampled.still(at: frame)
    guard let one = still.placements[first.id], let other = still.placements[second.id],
      min(one.density, other.density) > 0.25
    else { return false }
    let shared = one.bounds.intersection(other.bounds)
    func near(_ track: LeafHistory) -> [Rect] {
      still.glyphBoxes(of: track.id).filter { !$0.intersection(shared).isEmpty }.spread(atMost: 200)
    }
    // A descender may reach a little way into the box of a letter below without touching it.
    func touching(_ boxes: [Rect], _ others: [Rect]) -> [Rect] {
      boxes.filter { box in others.contains { $0.intersection(box).area > 0.35 * min($0.area, box.area) } }
    }
    let own = touching(near(first), near(second))
    let theirs = touching(near(second), near(first))
    guard max(own.count, theirs.count) >= max(1, min(2, one.glyphCount, other.glyphCount)) else { return false }
    trials += 1
    return try [(first, own), (second, theirs)].allSatisfy { track, boxes in
      let ink = try GlyphMask(of: track.id, boxes: boxes.spread(atMost: 12), in: still, sampled)
      return 2 * ink.glyphs.count { $0.strength > 0.4 } > ink.glyphs.count
    }
  }
}
