import FlipbookCore
import FlipbookExpression

/// A camera's shutter. It opens at a frame's own time, so a cut that falls on a frame stays a clean cut.
package struct MotionBlur: Sendable {
  /// 360° is the whole time until the next frame.
  let shutterAngle: Double
  let samples: Int

  /// The moments that are averaged into the frame at `time`, evenly spread and in order. None lies beyond `end`.
  package func sampleTimes(ofFrameAt time: Fraction, frameRate: Fraction, end: Fraction) -> [Fraction] {
    let open = min(shutterAngle / 360 / frameRate.value, end.value - time.value)
    guard open > 0, samples > 1 else { return [time] }
    return (0..<samples).map { Fraction(approximating: time.value + open * (Double($0) + 0.5) / Double(samples)) }
  }
}

extension Form<MotionBlur?> {
  static var motionBlur: Form {
    let film = MotionBlur(shutterAngle: 180, samples: 16)
    let angle = Parameter<Double>(
      "shutterAngle", Form<Double>(.value(.angle, range: 0...360)) { $0.number ?? 0 },
      default: film.shutterAngle.plainText, stage: .constant, "How long the shutter is open; 360 is a whole frame.")
    let samples = Parameter<Int>(
      "samples", .count(in: 1...Double(Limit.blurSamples.most)), default: "\(film.samples)", stage: .constant,
      "Pictures averaged into a frame.")
    return .either(
      Form<Bool>.bool.map { $0 ? film : nil },
      or: Form<Arguments>.record([angle, samples]).map { MotionBlur(shutterAngle: $0[angle], samples: $0[samples]) },
      isFirst: { $0.record == nil })
  }
}
