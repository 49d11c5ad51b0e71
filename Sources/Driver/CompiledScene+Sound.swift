import FlipbookAssets
import FlipbookCore
import FlipbookMotion
import FlipbookOutput
import FlipbookPlatform
import FlipbookResolve

extension CompiledScene {
  /// Returns all that is needed to mix the sound of these frames, or of any part of them.
  package func soundtrack(ofFrames frames: Range<Int>, until cancellation: Cancellation = Cancellation()) throws
    -> Soundtrack
  {
    let margin = Int(saturating: (Soundtrack.margin(ducks: scene.ducks) * frameRate.value).rounded(.up)) + 1
    let wider = max(0, frames.lowerBound - margin)..<min(frameCount, frames.upperBound + margin)
    var own = try plainSoundtrack(ofFrames: wider, until: cancellation)
    guard let target = canvas.loudness, !own.isSilent else { return own }
    own.gain = try masterGain.value(for: 0) {
      let whole = wider == 0..<frameCount ? own : try plainSoundtrack(ofFrames: 0..<frameCount, until: cancellation)
      let (factor, loudness) = try whole.gain(reaching: target, until: cancellation)
      if abs(loudness - target) > 0.5 { evaluator.sceneContext.warn(missed(target, at: loudness)) }
      return factor
    }
    return own
  }

  private func plainSoundtrack(ofFrames frames: Range<Int>, until cancellation: Cancellation) throws -> Soundtrack {
    do {
      return soundtrack(of: try evaluator.audioSegments(inFrames: frames) { try cancellation.check() })
    } catch let error as TimedError {
      throw error.diagnostic
    }
  }

  private func missed(_ target: Double, at loudness: Double) -> Diagnostic {
    Diagnostic(
      .warning, rule: "loud-sound",
      loudness.isFinite
        ? "the mix reaches \(loudness.printed(as: "%.1f")) LUFS, and not \(target.plainText)"
        : "the mix is too short or too faint to have a loudness",
      hint: loudness.isFinite
        ? "ask for a lower `loudness`, or turn the faintest sounds up"
        : "give it half a second of sound that can be heard, or remove `loudness`", at: canvas.span)
  }

  /// The level of the whole mix in each of `count` stretches.
  package func soundOutline(count: Int) throws -> [Double] {
    try plainSoundtrack(ofFrames: 0..<frameCount, until: Cancellation()).outline(count: count)
  }

  package func soundtrack(of audioSegments: [AudioSegment]) -> Soundtrack {
    Soundtrack(audioSegments, frameRate: frameRate, frameCount: frameCount, library: assets.media)
  }

  package func sound(ofFrames frames: Range<Int>, until cancellation: Cancellation) throws -> SoundFeed? {
    let soundtrack = try soundtrack(ofFrames: frames, until: cancellation)
    guard !soundtrack.isSilent else { return nil }
    return SoundFeed(sampleRate: Soundtrack.sampleRate) { write in
      if let warning = try soundtrack.mix(frames: frames, write: write) { evaluator.sceneContext.warn(warning) }
    }
  }
}
