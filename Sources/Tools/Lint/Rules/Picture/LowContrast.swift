import FlipbookCore

struct LowContrast: PictureRule {
  private struct Reading {
    let sample: LeafSample
    let ratio: Double
    let needed: Double
    let strength: Double
    /// Whether most of the text reads well.
    let isLocal: Bool

    var passes: Bool { ratio >= needed }

    /// Whether the text itself is the same in both, whatever is behind it.
    func isPainted(like other: Reading) -> Bool {
      sample.placement.colors == other.sample.placement.colors && abs(strength - other.strength) < 0.1
    }
  }

  /// Each takes three small pictures.
  private static let mostReadings: Int = 300

  let declaration: RuleDeclaration = RuleDeclaration(
    "low-contrast", .warning,
    reason: """
      WCAG asks for a contrast of 4.5:1 between text and what is behind it, or 3:1 for large text: \
      1/30 of the canvas's shorter side, or 1/39 in bold. The drawn pixels around each letter are measured, \
      so gradients, materials, strokes and shadows count, and one faint word or span is enough. \
      Text that is dimmed for part of the time, blurred text and large watermarks do not.
      """,
    hint: "darken or lighten the text or what is behind it, or add a `textStroke` or a backing",
    triggering: [
      "body: {text: Buy now, modifiers: [{foregroundStyle: white}, padding, {background: yellow}]}",
      "body: {text: Buy now, modifiers: [{opacity: 0.3}]}",
      "body: {text: Buy it now, modifiers: [{foregroundStyle: white}, {background: {linearGradient: {colors: [black, white, white], start: leading, end: trailing}}}]}",
      "body: {zstack: [{color: black, show: {at: 1s}}, {text: Buy now}]}",
      "body: {text: Buy now, modifiers: [{foregroundStyle: yellow}, {offset: {x: 40 * time}}]}",
      "body: {text: [{text: 'A good long readable line and '}, {text: pale, foregroundStyle: '#fafafa'}]}",
      "body: {text: A good long readable line and more, modifiers: [{background: {content: {color: black, modifiers: [{frame: {width: 44}}]}, alignment: trailing}}]}",
    ],
    passing: [
      "body: {text: Buy now, modifiers: [{foregroundStyle: black}, padding, {background: yellow}]}",
      "body: {text: Buy now, modifiers: [{foregroundStyle: white}, {textStroke: {style: black, lineWidth: 3}}]}",
      "body: {text: Buy now, modifiers: [{foregroundStyle: white}, {shadow: {color: black, radius: 1}}, {shadow: {color: black, radius: 1}}, {background: gray}]}",
      "body: {text: [{text: Departures}, {text: ' · ', foregroundStyle: '#ddd'}, {text: Arrivals}]}",
      """
      canvas: {width: 320, height: 180, background: black}
      body:
        zstack:
          - {color: white, modifiers: [{frame: {height: 60}}, clipped, {shadow: {color: white, radius: 1, y: 70}}, {offset: {y: -70}}]}
          - text: Buy now
      """,
      "body: {text: Buy now, show: {at: 0, animation: {linear: 2s}}}",
      "body: {zstack: [{text: Buy now}, {color: white.opacity(0.8), show: {at: 1s}}]}",
      "canvas: {width: 320, height: 180, background: clear}\nbody: {text: Buy now, modifiers: [{foregroundStyle: white}]}",
      """
      state: {active: false}
      timeline: [{at: 1s, set: {active: true}}]
      body: {text: Buy now, modifiers: [{opacity: 1 if active else 0.3}]}
      """,
    ])

  func check(_ sampled: SampledFrames) throws -> [Diagnostic] {
    let tracks = sampled.texts.filter { !$0.rests.isEmpty }.spread(atMost: Self.mostReadings)
    let allowance = min(8, Self.mostReadings / max(1, tracks.count))
    let failures = try tracks.compactMap { track in
      try failure(of: track, readings: allowance, in: sampled).map { (track: track, reading: $0) }
    }
    // Worst first, since only a few are told of each place.
    return failures.sorted { $0.reading.ratio < $1.reading.ratio }.map { track, worst in
      finding(
        "\(worst.isLocal ? "a word of " : "")\(worst.sample.quote) has a contrast of "
          + "\(((worst.ratio * 10).rounded(.down) / 10).plainText):1 at "
          + "\(sampled.time(of: worst.sample.frame)); text of its size needs \(worst.needed.plainText):1",
        at: track.span)
    }
  }

  private func failure(of track: LeafHistory, readings allowance: Int, in sampled: SampledFrames) throws -> Reading? {
    let rate = sampled.compiled.frameRate.value
    let rests = track.rests.filter { $0.samples.contains(where: \.isInPicture) }.spread(atMost: allowance)
    let readings = try rests.flatMap { rest in
      let count = Int(saturating: Double(rest.last.frame - rest.first.frame) / rate / 0.7)
      var moments = rest.samples.spread(atMost: count.clamped(to: 1...allowance / rests.count))
      if !rest.isAtRest, let boldest = rest.samples.max(by: { $0.placement.density < $1.placement.density }) {
        moments.append(boldest)
      }
      return try moments.compactMap { try read(track, at: $0, in: sampled) }.map { (rest: rest, reading: $0) }
    }
    let good = readings.map(\.reading).filter(\.passes)
    // Text that reads well in other paint is dimmed on purpose.
    return try readings.first { rest, reading in
      guard !reading.passes, good.allSatisfy({ $0.isPainted(like: reading) }) else { return false }
      guard rest.isAtRest else { return good.isEmpty }
      // Something that passes behind it is gone a moment earlier and a moment later.
      let frame = reading.sample.frame
      let gap = Int(saturating: RestInterval.leastDuration * rate)
      let around = [rest.samples.first { $0.frame >= frame + gap }, rest.samples.last { $0.frame <= frame - gap }]
      func fails(_ sample: LeafSample) throws -> Bool {
        try read(track, at: sample, in: sampled).map { !$0.passes && $0.isPainted(like: reading) } == true
      }
      let neighbours = around.compactMap { $0 }
      return try neighbours.isEmpty ? [rest.first, rest.last].allSatisfy(fails) : neighbours.contains(where: fails)
    }?.reading
  }

  /// `nil` where the text is not there to be read.
  private func read(_ track: LeafHistory, at sample: LeafSample, in sampled: SampledFrames) throws -> Reading? {
    let placement = sample.placement
    guard sample.isInPicture, !placement.isInMask, placement.blur <= placement.fontSize / 30,
      !sampled.isOrnament(placement)
    else {
      return nil
    }
    let still = try sampled.still(at: sample.frame)
    let boxes = still.glyphBoxes(of: track.id).filter { !$0.intersection(placement.reach).isEmpty }
    guard !boxes.isEmpty else { return nil }
    let letters = boxes.spread(atMost: 24)
    let words = wordsToRead(of: track, within: placement.reach, in: still)
    let ink = try GlyphMask(of: track.id, boxes: (letters + words.joined()).withoutRepeats, in: still, sampled)
    // Rows often fade toward the ends of a scroll view.
    guard !track.isScrolled || ink.strength > 0.9, let contrast = try ink.contrast(of: letters, words: words) else {
      return nil
    }
    // WCAG's 24 and 18.7 pixels, in a video that is shown 720 pixels high.
    let isLarge = placement.fontSize / sampled.shortSide * 720 >= (sample.isBold ? 18.66 : 24) - 1e-6
    let needed = isLarge ? 3 : 4.5
    return Reading(
      sample: sample, ratio: contrast.least, needed: needed, strength: ink.strength,
      isLocal: contrast.overall >= needed)
  }

  /// A few letters of words from all over the text, and of a word in each colour.
  private func wordsToRead(of track: LeafHistory, within reach: Rect, in still: FrameGeometry) -> [[Rect]] {
    let words = still.words(of: track.id).filter { word in
      !word.boxes.isEmpty && word.boxes.allSatisfy { !$0.intersection(reach).isEmpty }
    }
    var colors: Set<Color?> = []
    let firsts = words.filter { colors.insert($0.color).inserted }
    return (words.spread(atMost: 16) + firsts.spread(atMost: 8)).map { $0.boxes.spread(atMost: 2) }
  }
}
