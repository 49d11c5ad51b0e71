import Foundation
import Testing

@Suite struct SpeedTests {
  private static let squares: [Double] = places { $0 * $0 / 30 }
  private static let ramps: [(String, String, [Double])] = [
    ("speed: 0", "", places { _ in 0 }), ("reverse: true", "", places { 47.49 - $0 }),
    ("speed: -2", "", places { max(0, 47.49 - 2 * $0) }),
    ("speed: 2 * time", "", squares),
    (
      "speed: s",
      "state: {s: 1}\ntimeline: [{at: 0.4, set: {s: 0}, animation: none}, {at: 0.6, set: {s: -1}, animation: none}]",
      places { min($0, 12, 30 - $0) }
    ),
    ("speed: s", "state: {s: 0}\ntimeline: [{at: 0, set: {s: 2}, animation: {linear: 1}}]", squares),
    ("speed: {initial: 0, keyframes: [{linear: {to: 2, duration: 1}}]}", "", squares),
  ]

  private static func places(_ place: (Double) -> Double) -> [Double] { (0..<30).map { place(Double($0)) } }

  /// The clip's place, in its frames, is the integral of the speed. It starts half a frame in, away from any edge.
  @Test(arguments: ramps)
  func aClipsPlaceIsTheIntegralOfItsSpeed(keys: String, rest: String, places: [Double]) throws {
    let space = try Workspace(making: "\(counter()) -qp 0 clip.mp4")
    let trim = places[0] == 0 ? "[0.5 / 30, 1.6]" : "[0, 47.99 / 30]"
    try space.write("{video: {file: clip.mp4, trim: \(trim), \(keys)}}", canvas: "duration: 1", rest)
    let shown = try space.shownFrames()
    #expect(shown.count == 30 && zip(shown, places).allSatisfy { abs(Double($0) - $1) <= 0.52 }, "\(shown)")
  }

  /// The burst is at 0.64 s of the clip, which t² reaches at 0.8 s, and which lies 0.96 s from its end.
  @Test(arguments: [("speed: 2 * time", 0.8), ("reverse: true", 0.96)])
  func itsSoundKeepsInStep(keys: String, time: Double) throws {
    let burst = sound("0.5*sin(2000*PI*t)*exp(-pow((t-0.64)*40,2))", seconds: 1.6)
    let space = try Workspace(making: "\(counter()) \(burst) -qp 0 -c:a pcm_s16le clip.mov")
    try space.write("{video: {file: clip.mov, \(keys)}}")
    let heard = try space.heard(in: "out.wav")
    let middle = heard.indices.reduce(0) { $0 + Double($1) * heard[$1] * heard[$1] } / heard.reduce(0) { $0 + $1 * $1 }
    #expect(abs(middle / 48_000 - time) < 0.02)
    // A millisecond is a whole wave, if the pitch has stayed.
    #expect((Int(middle) - 200..<Int(middle) + 200).allSatisfy { abs(heard[$0] - heard[$0 + 48]) < 0.1 })
    #expect(abs(Double(heard.count) / 48_000 - (time == 0.8 ? 1.6.squareRoot() : 1.6)) < 0.04)
  }
}
