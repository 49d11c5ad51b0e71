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
    let margin = Int(saturating: (Soundtrack.margin * frameRate.value).rounded(.up)) + 1
    let wider = max(0, frames.lowerBound - margin)..<min(frameCount, frames.upperBound + margin)
    do {
      return soundtrack(of: try evaluator.audioSegments(inFrames: wider) { try cancellation.check() })
    } catch let error as TimedError {
      throw error.diagnostic
    }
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
