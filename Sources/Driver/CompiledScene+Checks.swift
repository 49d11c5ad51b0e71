import FlipbookCore
import FlipbookJobs
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookScene

// What only the whole of a scene shows.
extension CompiledScene {
  /// In seconds: close together at first, to meet a brief change, and uneven, so that no loop is at its start in all.
  private static let trialTimes: [Double] =
    (1...64).map(Double.init).map { (step: Double) -> Double in step * (0.137 + step / 512) } + [71.523, 3607.31]

  package func requireKnownLength() throws {
    guard canvas.duration == nil, evaluator.duration == .zero else { return }
    let first = try picture(at: .zero).digest
    guard Self.trialTimes.contains(where: { (try? picture(at: Fraction(approximating: $0)).digest) != first }) else {
      return
    }
    throw Diagnostic(
      rule: "missing-duration", "the scene moves, but nothing in it ends, so it would have one frame",
      hint: "give the canvas a `duration`, such as `duration: 5s`; for a still, write a `.png`", at: canvas.span)
  }

  package func allInputPaths(until cancellation: Cancellation) throws -> [String] {
    for frame in 0..<frameCount where scene.hasComputedPaths {
      try cancellation.check()
      // An error is reported by whoever renders that frame.
      for moment in sampleTimes(ofFrameAt: frameRate.time(ofFrame: frame)) { try? validateFrame(at: moment) }
    }
    return inputPaths + loadedPaths
  }

  /// A warning for each `captions` whose cues are all due after the end, as those timed from an editor's first hour are.
  package var lateCaptions: [Diagnostic] {
    let lastFrame = frameRate.time(ofFrame: frameCount - 1)
    let groups = Dictionary(grouping: scene.schedule.scheduledItems.filter { $0.kind == .caption }, by: \.span)
    return groups.compactMap { span, cues -> Diagnostic? in
      guard cues.allSatisfy({ cue in cue.time > lastFrame || cue.horizon.map { cue.time >= $0 } == true }),
        let first = cues.min(by: { $0.time < $1.time })
      else { return nil }
      let end = min(first.horizon ?? endTime, endTime)
      return Diagnostic(
        .warning, rule: "event-after-end",
        "the first caption is due at \(first.time.value.secondsText(decimals: 2)), "
          + "but \(end < endTime ? "its slide is gone" : "the scene ends") at \(end.value.secondsText(decimals: 2))",
        hint: "shift the captions with a negative `at`, or lengthen the `duration`", at: span)
    }.filter { warning in !scene.exemptions.contains { $0.covers(warning) } }
  }
}
