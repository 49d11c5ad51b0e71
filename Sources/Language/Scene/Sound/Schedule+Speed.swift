import FlipbookAssets
import FlipbookCore
import FlipbookExpression

extension Schedule {
  /// Where nothing says how long a scene lasts, a speed that reads the clock is followed for this many seconds at most.
  private static let longestRamp: Double = 3600

  /// Follows a clip's speed from its start, through the scene's changes of state and their animations.
  package func curve(ofSpeed term: Term, sign: Double, for playback: Playback, in scope: Scope) throws -> SpeedCurve {
    let length = playback.part.upperBound - playback.part.lowerBound
    let settled = events.last.map { $0.allSettled.isFinite ? $0.allSettled : playback.start + Self.longestRamp } ?? 0
    // A slide stays while the next one comes in.
    let horizon = scope.slide.map { $0.start + $0.duration + 5 } ?? statedDuration
    var (own, travelled) = (scope.blending(overrides: [:]), 0.0)
    var last = (time: playback.start, speed: 0.0)
    return try SpeedCurve(length: length, loops: playback.loops) { elapsed in
      let (time, evaluation) = (playback.start + elapsed, Evaluation())
      (evaluation.state, evaluation.sceneDuration, evaluation.time, evaluation.frame) = (
        state, statedDuration, time, Int(time * frameRate)
      )
      own.eventCount = events.partitionIndex { $0.time.value > time }
      let speed = sign * (try blendedValue(of: term, in: own, evaluation).number ?? 0).clamped(to: -100...100)
      travelled += speed * (time - last.time)
      defer { last = (time, speed) }
      let isSettled = time > max(settled, evaluation.motionEnd)
      let isOver =
        horizon.map { time > $0 }
        ?? (elapsed > Self.longestRamp || (isSettled && !playback.loops && abs(travelled) >= length))
      return (speed, isOver || (isSettled && !term.dependencies.contains(.clock)))
    }
  }
}
