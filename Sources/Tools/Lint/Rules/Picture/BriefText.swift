import FlipbookCore

struct BriefText: PictureRule {
  /// One thing to read, for as long as one view shows it without a break.
  private struct Showing {
    var longest: LeafSample
    var samples: ClosedRange<Int>
  }

  private static let charactersPerSecond: Double = 25

  let declaration: RuleDeclaration = RuleDeclaration(
    "brief-text", .warning,
    reason: """
      Even a quick reader needs a second for 25 characters. All the time for which the words show is added up, \
      until the next slide is 90% in or a transition has moved half of them out. \
      Captions, code, equations, counters, typing, scrolling text and text that is there throughout do not count.
      """,
    hint: "keep it on screen for longer, or use fewer words",
    triggering: [
      "body: {text: The last train leaves at midnight, show: {at: 1s, until: 1.5s}}",
      "body: {text: The last train leaves at midnight, show: {at: 2.5s, animation: none}}",
      """
      state: {step: 0}
      timeline: [{at: 0.5s, set: {step: 1}, animation: none}]
      body: {text: "${['The last train leaves at midnight', 'Run'][step]}"}
      """,
      "body: {text: A long sentence that nobody can read, show: {at: 0.5s, until: 1.1s}, modifiers: [{transition: slide}]}",
      "body: {sequence: [{duration: 0.5s, view: {text: The last train leaves at midnight}}, {duration: 2s, view: {color: red}}]}",
    ],
    passing: [
      "body: {text: The last train leaves at midnight, show: {at: 1s, until: 2.5s}}",
      "body: {text: '${round(time * 1000)} passengers have boarded the train'}",
      "body: {text: \"${split('alpha bravo charlie delta echo')[frame % 5]} is boarding at this very moment\"}",
      "canvas: {width: 320, height: 180, duration: 0.5s}\nbody: {text: The last train leaves at midnight}",
      "body: {text: The last train leaves at midnight, modifiers: [{offset: {y: 380 - 110 * time}}]}",
      "body: {text: The last train leaves at midnight, show: {at: 0.5s, until: 2s}, modifiers: [{transition: slide}]}",
    ])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    let slides = SlideEnds(sampled.compiled)
    let showings = sampled.texts.map {
      (track: $0, showings: Self.showings(of: $0, until: slides.end(of: $0.slide), in: sampled))
    }
    var totals: [String: Double] = [:]
    for showing in showings.flatMap(\.showings) {
      let isThroughout = showing.samples.count == sampled.frames.count
      totals[Self.gist(showing.longest.words), default: 0] +=
        isThroughout ? .infinity : Self.duration(of: showing.samples, in: sampled)
    }
    return showings.compactMap { track, showings in
      guard !["captions", "code", "math"].contains(track.name), !track.isScrolled,
        !track.rests.contains(where: \.travels)
      else { return nil }
      for showing in showings where !sampled.isOrnament(showing.longest.placement) {
        let words = showing.longest.words
        let needed = Double(words.count) / Self.charactersPerSecond
        let shown = totals[Self.gist(words)] ?? 0
        guard shown < needed - 1e-9 else { continue }
        return finding(
          "\(showing.longest.quote) shows for \(shown.roughSeconds) from "
            + "\(sampled.time(of: sampled.frames[showing.samples.lowerBound])), and takes \(needed.roughSeconds) to read",
          at: track.span)
      }
      return nil
    }
  }

  /// What stays the same as a counter runs.
  private static func gist(_ words: String) -> String { words.filter(\.isLetter) }

  /// It may have shown in all the frames that were not looked at, on either side.
  private static func duration(of samples: ClosedRange<Int>, in sampled: SampledFrames) -> Double {
    let start = samples.lowerBound > 0 ? sampled.frames[samples.lowerBound - 1] + 1 : 0
    let end = sampled.frames.dropFirst(samples.upperBound + 1).first ?? sampled.compiled.frameCount
    return Double(end - start) / sampled.compiled.frameRate.value
  }

  /// Text that slides out may leave a few letters in the picture for all of a spring's tail.
  private static func isLegible(_ sample: LeafSample) -> Bool {
    let placement = sample.placement
    return sample.isInPicture && placement.opacity >= 0.2
      && (!sample.flags.isInTransition
        || placement.bounds.intersection(placement.reach).area >= placement.bounds.area / 2)
  }

  private static func showings(of track: LeafHistory, until end: Double, in sampled: SampledFrames) -> [Showing] {
    var pieces: [Showing] = []
    for sample in track.samples where isLegible(sample) {
      guard sampled.compiled.frameRate.time(ofFrame: sample.frame).value < end else { break }
      if let last = pieces.last, last.samples.upperBound == sample.index - 1, last.longest.words == sample.words {
        pieces[pieces.count - 1].samples = last.samples.lowerBound...sample.index
      } else {
        pieces.append(Showing(longest: sample, samples: sample.index...sample.index))
      }
    }
    // Words that are typed, counted or scrambled are one thing to read.
    func follows(_ next: Showing, from previous: Showing) -> Bool {
      let old = gist(previous.longest.words)
      let new = gist(next.longest.words)
      let briefest = min(duration(of: previous.samples, in: sampled), duration(of: next.samples, in: sampled))
      return previous.samples.upperBound + 1 == next.samples.lowerBound
        && (old.hasPrefix(new) || new.hasPrefix(old) || briefest < 0.15)
    }
    var showings: [Showing] = []
    for (index, piece) in pieces.enumerated() {
      guard let last = showings.last, follows(piece, from: pieces[index - 1]) else {
        showings.append(piece)
        continue
      }
      showings[showings.count - 1] = Showing(
        longest: piece.longest.words.count >= last.longest.words.count ? piece.longest : last.longest,
        samples: last.samples.lowerBound...piece.samples.upperBound)
    }
    return showings
  }
}
