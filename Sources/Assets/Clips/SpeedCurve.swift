import FlipbookCore

/// The integral of a speed that changes: how far into its part a clip is at each moment.
package final class SpeedCurve: Hashable, Sendable {
  private static let step: Double = 1.0 / 240

  private let offsets: [Double]
  /// It holds after the last of `offsets`.
  private let finalSpeed: Double
  let startsBackwards: Bool
  /// Until the picture moves no more.
  let duration: Double
  let digest: Digest

  /// `speed` is asked at rising times, and says whether it may still change. A clip that first moves backwards starts at
  /// its end, and one that does not loop waits at either end.
  package init(length: Double, loops: Bool, speed: (_ elapsed: Double) throws -> (value: Double, isFinal: Bool))
    rethrows
  {
    var speeds: [Double] = []
    while true {
      let own = try speed((Double(speeds.count) + 0.5) * Self.step)
      speeds.append(own.value)
      if own.isFinal { break }
    }
    startsBackwards = speeds.first { $0 != 0 } ?? 0 < 0
    var offsets = [startsBackwards ? length : 0]
    for speed in speeds {
      let next = offsets[offsets.count - 1] + speed * Self.step
      offsets.append(loops ? next : next.clamped(to: 0...length))
    }
    let (last, final) = (offsets[offsets.count - 1], speeds[speeds.count - 1])
    let rest = final == 0 || loops ? 0 : ((final < 0 ? 0 : length) - last) / final
    let moving = rest > 0 ? speeds.count : offsets.lastIndex { $0 != last }.map { $0 + 1 } ?? 0
    (self.offsets, finalSpeed, duration) = (offsets, final, Double(moving) * Self.step + rest)
    digest = offsets.reduce(Digest().adding(final)) { $0.adding($1) }
  }

  func offset(after elapsed: Double) -> Double {
    let place = elapsed / Self.step
    guard place < Double(offsets.count - 1) else {
      return offsets[offsets.count - 1] + finalSpeed * (elapsed - Double(offsets.count - 1) * Self.step)
    }
    return mix(offsets[Int(place)], offsets[Int(place) + 1], place - place.rounded(.down))
  }

  package static func == (a: SpeedCurve, b: SpeedCurve) -> Bool { a.digest == b.digest }

  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}
