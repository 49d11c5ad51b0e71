import FlipbookCore

/// A clip or a track, as a scene plays it.
package struct MediaCue: Sendable {
  package let file: MediaFile
  package let playback: Playback
  package let isClip: Bool
  /// In seconds.
  package var fades: (in: Double, out: Double) = (0, 0)
  /// When its slide is dropped.
  package var deadline: Double = .infinity
  package let span: SourceSpan
  /// What the author wrote, for lint to judge.
  package var written: (trimEnd: Double?, hasStart: Bool, hasVolume: Bool) = (nil, false, false)

  package init(_ file: MediaFile, _ playback: Playback, isClip: Bool, at span: SourceSpan) {
    self.file = file
    self.playback = playback
    self.isClip = isClip
    self.span = span
  }

  package var digest: Digest { file.digest.adding(playback.digest) }
}

/// An unbroken time for which a clip or a track is in the scene.
package struct AudioSegment: Sendable {
  package let cue: MediaCue
  /// In the scene's time.
  package let from: Double
  package var until: Double
  package let firstFrame: Int
  /// One for each frame.
  package var volumes: [Float] = []

  package init(_ cue: MediaCue, from: Double, firstFrame: Int) {
    self.cue = cue
    self.from = from
    until = from
    self.firstFrame = firstFrame
  }

  /// Whether it has sound that is not turned off.
  package var isAudible: Bool { cue.file.sound != nil && volumes.contains { $0 > 0 } }

  /// `frame` need not be whole.
  func volume(atFrame frame: Double) -> Float {
    let index = (frame - Double(firstFrame)).clamped(to: 0...Double(volumes.count - 1))
    let before = Int(index)
    return volumes[before] + (volumes[min(before + 1, volumes.count - 1)] - volumes[before])
      * Float(index - Double(before))
  }
}
