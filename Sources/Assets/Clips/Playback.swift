import FlipbookCore

/// Which part of a file plays, and when. All times are in seconds.
package struct Playback: Hashable, Sendable {
  /// In the scene's time.
  package let start: Double
  /// In the file's time.
  package let part: Range<Double>
  package let speed: Double
  package let loops: Bool

  package init(start: Double, part: Range<Double>, speed: Double, loops: Bool) {
    self.start = start
    self.part = part
    self.speed = speed
    self.loops = loops
  }

  /// How long it takes to play once.
  package var period: Double { (part.upperBound - part.lowerBound) / speed }
  /// In the scene's time; infinite for a loop.
  package var end: Double { loops ? .infinity : start + period }

  package var digest: Digest {
    Digest().adding(start).adding(part.lowerBound).adding(part.upperBound).adding(speed).adding(loops ? 1 : 0)
  }

  /// The file's time at a time of the scene. It waits at the part's start, and stays at its end.
  package func position(at time: Double) -> Double {
    let elapsed = max(0, time - start)
    // Sums of times are inexact, and a lap that starts at this very time must show.
    let laps = loops ? ((elapsed + 1e-9) / period).rounded(.down) : 0
    return min(part.lowerBound + max(0, elapsed - laps * period) * speed, part.upperBound)
  }
}
