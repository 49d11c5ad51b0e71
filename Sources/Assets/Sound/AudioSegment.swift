import FlipbookCore

/// A clip or a track, as a scene plays it.
package struct MediaCue: Sendable {
  package let file: MediaFile
  package var playback: Playback
  package let isClip: Bool
  /// In seconds.
  package var fades: (in: Double, out: Double) = (0, 0)
  /// When its slide is dropped.
  package var deadline: Double = .infinity
  package var name: String?
  /// The names of the sounds under which it is turned down, and by how much.
  package var duck: (under: [String], decibels: Double)?
  /// At this moment, from -1 on the left to 1.
  package var pan: Double = 0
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
  package private(set) var volumes: [Float] = []
  /// The same for each side, with the pan.
  private var gains: [Stereo] = []

  package init(_ cue: MediaCue, from: Double, firstFrame: Int) {
    self.cue = cue
    self.from = from
    until = from
    self.firstFrame = firstFrame
  }

  /// Whether it has sound that is not turned off.
  package var isAudible: Bool { cue.file.sound != nil && volumes.contains { $0 > 0 } }

  /// All that decides how it sounds.
  var digest: Digest {
    let own = ([from, until, cue.fades.in, cue.fades.out, cue.deadline, cue.duck?.decibels ?? 0]).reduce(cue.digest) {
      $0.adding($1)
    }
    let named = ([cue.name ?? ""] + (cue.duck?.under ?? [])).reduce(own) { $0.adding($1) }
    return gains.reduce(named) { $0.adding(bits: UInt64($1.x.bitPattern) << 32 | UInt64($1.y.bitPattern)) }
  }

  /// Adds a frame. A pan turns the far side down, and leaves the near one as it is.
  package mutating func append(volume: Double, pan: Double) {
    let far = pan == 0 ? 1 : Float(sin((1 - abs(pan)) * .pi / 2))
    volumes.append(Float(volume))
    gains.append(Stereo(pan > 0 ? far : 1, pan < 0 ? far : 1) * Float(volume))
  }

  /// `frame` need not be whole.
  func gain(atFrame frame: Double) -> Stereo {
    let index = min(max(0, frame - Double(firstFrame)), Double(gains.count - 1))
    let before = Int(index)
    return gains[before] + (gains[min(before + 1, gains.count - 1)] - gains[before]) * Float(index - Double(before))
  }

  /// How strong it is at a time of the scene, by its envelope.
  func amplitude(at time: Double, in envelope: Envelope, frameRate: Double) -> (own: Double, gain: Double) {
    guard time >= from, time < min(until, cue.deadline) else { return (0, 0) }
    return (cue.amplitude(at: time, in: envelope), Double(gain(atFrame: time * frameRate).max()))
  }
}

extension MediaCue {
  /// At a time of the scene, before its volume. It is 0 before it starts, after it ends and while it is frozen.
  package func amplitude(at time: Double, in envelope: Envelope, band: Int = 0) -> Double {
    guard time >= playback.start, time < min(playback.end, deadline), case let position = playback.position(at: time),
      playback.curve == nil || position != playback.position(at: time + 0.01)
    else { return 0 }
    return envelope.amplitude(at: position, band: band)
  }
}
