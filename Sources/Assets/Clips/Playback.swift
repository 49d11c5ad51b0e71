import FlipbookCore

/// Which part of a file plays, and when. All times are in seconds.
package struct Playback: Hashable, Sendable {
  /// In the scene's time.
  package var start: Double
  /// In the file's time.
  package let part: Range<Double>
  package let speed: Double
  package let loops: Bool
  /// In place of `speed`, where that changes, is 0 or is negative.
  package var curve: SpeedCurve?

  package init(start: Double, part: Range<Double>, speed: Double, loops: Bool) {
    self.start = start
    self.part = part
    self.speed = speed
    self.loops = loops
  }

  /// How long it takes to play once.
  package var period: Double { curve?.duration ?? (part.upperBound - part.lowerBound) / speed }
  /// In the scene's time; infinite for a loop.
  package var end: Double { loops ? .infinity : start + period }

  package var digest: Digest {
    Digest().adding(start).adding(part.lowerBound).adding(part.upperBound).adding(speed).adding(loops ? 1 : 0).adding(
      curve?.digest ?? Digest())
  }

  /// The file's time at a time of the scene. It waits at the part's start, and stays at its end.
  package func position(at time: Double) -> Double {
    let elapsed = max(0, time - start)
    if let offset = curve?.offset(after: elapsed) {
      let length = part.upperBound - part.lowerBound
      // Backwards, a lap starts at the end of the part.
      let laps = ((offset + (curve?.startsBackwards == true ? -1e-9 : 1e-9)) / length).rounded(.down)
      return part.lowerBound + (loops ? offset - laps * length : offset).clamped(to: 0...length)
    }
    // Sums of times are inexact, and a lap that starts at this very time must show.
    let laps = loops ? ((elapsed + 1e-9) / period).rounded(.down) : 0
    return min(part.lowerBound + max(0, elapsed - laps * period) * speed, part.upperBound)
  }
}
