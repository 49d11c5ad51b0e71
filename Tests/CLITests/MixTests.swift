import Foundation
import Testing

private let picture: String = "{color: teal}"
/// Syllables of a fifth of a second from 1 s to 3 s, with a pause of 0.6 s in the middle, and again from 6 s to 6.5 s.
private let speech: String = sound(
  "0.2*sin(2*PI*300*t)*lt(mod(t,0.25),0.2)*(between(t,1,1.7)+between(t,2.25,3)+between(t,6,6.5))", seconds: 8)

@Suite struct MixTests {
  @Test(arguments: [
    "audio: [{file: voice.wav, name: voice, pan: 1}, MUSIC]",
    "audio: [MUSIC]\ntimeline: [{at: 0, sound: {file: voice.wav, name: voice, pan: 1}}]",
  ])
  func musicMakesWayBeforeAVoiceAndStaysDownBetweenItsWords(tracks: String) throws {
    let space = try Workspace(making: "\(speech) voice.wav", "\(sound("0.4")) music.wav")
    try space.write(
      picture, tracks.replacing("MUSIC", with: "{file: music.wav, loop: true, duck: {under: voice, by: 12}}"))
    let heard = try space.heard(in: "out.wav")
    let lowered = 0.4 * pow(10, -12.0 / 20)
    #expect(heard.count == 8 * 48_000 && heard[48_000..<144_000].allSatisfy { abs($0 - lowered) < 1e-3 })
    for (time, level) in [(0.6, 0.4), (0.98, lowered), (4.5, 0.4), (6.2, lowered), (7.6, 0.4)] {
      #expect(abs(heard[Int(time * 48_000)] - level) < 1e-3, "\(time)")
    }
    #expect(zip(heard.dropFirst(300), heard.dropFirst(301).dropLast(300)).allSatisfy { abs($0 - $1) < 2e-4 })
    #expect(try space.heard(in: "part.wav", options: "--frames 57..61") == Array(heard[91_200..<99_200]))
  }

  @Test(arguments: [(-14.0, "out.mp4"), (-14, "out.webm"), (-23, "out.wav")])
  func theMixReachesItsLoudnessUnderItsCeiling(target: Double, output: String) throws {
    let spiky = sound("(0.05*sin(2*PI*220*t)*(1+sin(3*t))+0.3*sin(2*PI*11900*t)*exp(-300*mod(t,0.7)))", seconds: 6)
    let space = try Workspace(making: "\(spiky) a.wav")
    try space.write(picture, canvas: "loudness: \(target)", "audio: a.wav")
    let whole = try space.heard(in: output)
    let words = try space.succeed("sh -c 'ffmpeg -nostats -i \(output) -vn -af ebur128=peak=true -f null - 2>&1'").text
      .split(whereSeparator: \.isWhitespace)
    let (loudness, peak) = try ["I:", "Peak:"].map {
      try #require(words.lastIndex(of: $0[...]).flatMap { Double(words[$0 + 1]) })
    }.pair
    #expect(abs(loudness - target) <= 0.5 && peak < -1)
    if output == "out.wav" {
      #expect(try space.heard(in: "part.wav", options: "--frames 30..59") == Array(whole[48_000..<96_000]))
    }
  }

  @Test func timelineEntriesPlayEffectsAndAPanTurnsTheFarSideDown() throws {
    let space = try Workspace(making: "\(sound("0.5*eq(n,480)", seconds: 0.5)) tick.wav")
    let slides =
      "[{duration: 1, view: \(picture)}, {duration: 1, view: \(picture), timeline: [{at: 0.25, sound: {file: tick.wav, pan: -0.5}}]}]"
    try space.write(
      "{sequence: \(slides)}", canvas: "duration: 2",
      "timeline: [{forEach: {in: [0.1, 0.2], at: item, sound: tick.wav}}]")
    let right = try space.heard(in: "out.wav", channel: 1)
    #expect(right.indices.filter { right[$0] != 0 } == [5280, 10_080, 60_480])
    #expect(try abs(right[60_480] - 0.5 * sin(.pi / 4)) < 1e-4 && space.heard(in: "out.wav")[60_480] == 0.5)
  }

  @Test func aSlideLastsAsLongAsItsSoundOrClip() throws {
    let space = try Workspace(making: "\(sound("0.1", seconds: 0.7)) line.wav", "\(counter(frames: 12)) -qp 0 clip.mp4")
    let slides = """
      [{audio: {file: line.wav, at: 0.1}, view: {color: black}}, {view: {video: {file: clip.mp4, speed: 0.5}}}, \
      {audio: {file: line.wav}, duration: "mediaDuration('line.wav') + 0.5s", view: {color: black}}]
      """
    try space.write("{sequence: {slides: \(slides), animation: none}}")
    let frames = try space.shownFrames()
    #expect(frames.count == 24 + 24 + 36 && Array(frames[24..<48]) == (0..<24).map { $0 / 2 })
  }

  /// A sine at -20 dB is halfway, and 1 kHz lies in band log(25) / log(400) × 8 of 8.
  @Test func levelAndSpectrumFollowTheTrackInTheScenesTime() throws {
    let space = try Workspace(making: "\(sound("if(lt(t,1),0.1,1)*sin(2000*PI*t)", seconds: 2)) a.wav")
    let bars = (["level('a')"] + (3...5).map { "spectrum('a', 8)[\($0)]" }).map {
      "{color: black, modifiers: [{opacity: \"\($0)\"}]}"
    }
    try space.write(
      "{zstack: [{hstack: {spacing: 0, children: [\(bars.joined(separator: ", "))]}}, {sequence: [{duration: 0.5, view: spacer}, {duration: 3, view: spacer, audio: {file: a.wav, name: a, volume: 0}}]}]}",
      canvas: "fps: 4")
    let levels = try [2, 6, 10, 14].map { x in try space.colors(x: x).map { 1 - Double($0[0]) / 255 } }
    #expect(zip([1, 4, 8, 12].map { levels[0][$0] }, [0, 0.5, 1, 0]).allSatisfy { abs($0 - $1) < 0.02 })
    #expect(levels[2][8] > 0.9 && levels[1][8] < 0.2 && levels[3][8] < 0.2)
  }

  @Test(arguments: [96.0, 128])
  func beatsAreFoundAndCanCutSlides(tempo: Double) throws {
    let drum = sound(
      "gte(t,0.2)*(0.6*sin(400*t)*exp(-14*mod(t-0.2,60/\(tempo)))+0.05*random(0)*exp(-70*mod(t-0.2+30/\(tempo),60/\(tempo))))+0.05*sin(2000*t)",
      seconds: 6)
    let space = try Workspace(making: "\(drum) a.flac")
    let slides =
      "{forEach: {in: \"slice(beats('music'), 0, 8)\", duration: \"item - (beats('music')[index - 1] if index > 0 else 0)\", view: {color: white if index % 2 == 0 else black}}}"
    try space.write(
      "{sequence: {animation: none, slides: [\(slides)]}}", canvas: "fps: 100",
      "audio: {file: a.flac, name: music, at: 0.1}")
    let colors = try space.colors()
    let cuts = colors.indices.dropFirst().filter { colors[$0] != colors[$0 - 1] }.map { Double($0) / 100 }
    #expect(
      cuts.count == 7 && cuts.enumerated().allSatisfy { abs($1 - 0.3 - Double($0) * 60 / tempo) < 0.025 }, "\(cuts)")
  }

  @Test(arguments: [
    ("audio: {file: a.wav, duck: {under: voise}}", "no track or clip has the name `voise`"),
    ("audio: {file: a.wav, name: a, duck: a}", "under itself"),
    ("let: {l: \"level('b')\"}\ntimeline: [{at: \"mediaDuration('b.wav')\", sound: a.wav}]", "b.wav"),
  ])
  func aFaultNamesItsLine(rest: String, message: String) throws {
    let space = try Workspace(making: "\(sound("0.1")) a.wav")
    try space.write(picture, rest)
    let outcome = try space.run("flipbook render scene.yaml -o out.wav")
    #expect(
      outcome.status == 1 && outcome.errors.contains(message) && outcome.errors.hasPrefix("scene.yaml:"),
      "\(outcome.errors)")
  }

  @Test(arguments: ["a.wav", "a.flac", "a.ogg", "a.mp3"])
  func aShortSoundNeedsNoFFmpegAndIsWhatFFmpegHears(name: String) throws {
    let space = try Workspace(making: "\(sound("0.4*sin(2000*t)|0.2*sin(5000*t)", rate: 44_100)) \(name)")
    try space.succeed("ffmpeg -v error -i \(name) -ar 48000 -c:a pcm_f32le long.w64")
    try space.write(picture, "audio: long.w64")
    let expected = try space.heard(in: "long.wav", channel: 1)
    try space.write(picture, "audio: \(name)")
    try space.succeed("sh -c 'PATH=/none $(command -v flipbook) render scene.yaml -o bare.wav'")
    #expect(
      try zip(space.heard(in: "out.wav", channel: 1), expected).dropFirst(200).prefix(47_000).allSatisfy {
        abs($0 - $1) < 2e-3
      })
  }
}

extension [Double] {
  fileprivate var pair: (Double, Double) { (self[0], self[1]) }
}
