import Testing

private let picture: String = "{color: teal}"
/// One sample at 0.1 s.
private let click: String = sound("0.5*eq(n,4800)", seconds: 0.25)
private let level: String = sound("0.5")

/// A smooth burst of 1 kHz around that time, which survives lossy codecs and resampling.
private func burst(at time: Double) -> String { "0.5*cos(2000*PI*(t-\(time)))*exp(-pow((t-\(time))*400,2))" }

private func sample(atMillisecond time: Int) -> Int { time * 48 }

extension [Double] {
  fileprivate var clicks: [Int] { indices.filter { self[$0] > 0.1 } }
  fileprivate var loudest: Int { indices.max { self[$0] < self[$1] } ?? -1 }
  fileprivate var steepestStep: Double { zip(self, dropFirst() + [0]).map { abs($0 - $1) }.max() ?? 0 }

  fileprivate func has(_ levels: [(time: Double, level: Double)]) -> Bool {
    levels.allSatisfy { abs(self[Int($0.time * 48_000)] - $0.level) < 0.002 }
  }
}

@Suite struct SoundTests {
  @Test func tracksLandOnTheirSample() throws {
    let space = try Workspace(making: "\(click) a.wav")
    let slides = "[{duration: 1.01s, view: \(picture)}, {duration: 0.99s, view: \(picture), audio: a.wav}]"
    try space.write(
      "{sequence: \(slides)}", canvas: "duration: 2s",
      "audio: [a.wav, {file: a.wav, at: 0.333s, trim: [0.05, 0.2]}, {file: a.wav, at: 1.5s, loop: true}]")
    let heard = try space.heard()
    #expect(heard.count == 96_000)
    #expect(heard.clicks == [100, 383, 1110, 1600, 1850].map(sample(atMillisecond:)))
    #expect(heard.filter { $0 != 0 } == [0.5, 0.5, 0.5, 0.5, 0.5])
    #expect(try space.heard(options: "--frames 11..33") == Array(heard[17_600..<54_400]))
  }

  @Test(arguments: ["out.mp4", "out.webm"]) func lossyContainersStayInStep(output: String) throws {
    let space = try Workspace(making: "\(sound(burst(at: 0.3), rate: 44_100)) a.flac")
    try space.write(picture, "audio: {file: a.flac, at: 0.2s}")
    #expect(abs(try space.heard(in: output).loudest - 24_000) <= 1)
    let frames = try space.succeed("ffprobe -v error -select_streams v -show_entries packet=pts -of csv=p=0 \(output)")
    let stamps = frames.text.split(whereSeparator: \.isNewline).compactMap { Int($0.prefix { $0 != "," }) }
    #expect(stamps.count == 36 && stamps.min() == 0)
    #expect(try space.files.names() == ["a.flac", output, "scene.yaml"])
  }

  @Test(arguments: ["a.mp3", "a.m4a", "a.ogg", "a.opus"]) func anEncodersPaddingIsLeftOut(name: String) throws {
    let space = try Workspace(making: "\(sound(burst(at: 0.3), rate: 44_100)) \(name)")
    try space.write(picture, "audio: \(name)")
    let heard = try space.heard()
    #expect(heard.count == 48_000 && abs(heard.loudest - 14_400) <= 1, "\(heard.count), \(heard.loudest)")
  }

  @Test func aLoopIsStillInStepAfterTenMinutesAtNTSCRate() throws {
    let space = try Workspace(
      making: "\(counter(rate: "30000/1001", frames: 7)) \(click) -qp 0 -c:a pcm_s16le clip.mov")
    try space.write("{video: {file: clip.mov, loop: true}}", canvas: "fps: 29.97, duration: 601s")
    // A lap is 11,211.2 samples, and lap 2,570 starts with frame 17,990.
    let frames = "--frames 17990..18003"
    #expect(try space.heard(options: frames).clicks == [4800, 11_211 + 4800])
    #expect(try space.shownFrames(options: frames) == Array(0..<7) + Array(0..<7))
  }

  @Test func aClipsSoundKeepsItsPlaceBesideItsPictures() throws {
    let space = try Workspace(
      making: "\(counter()) -itsoffset 0.25 \(click) -c:a pcm_s16le -output_ts_offset 3 late.mkv",
      "\(counter()) \(sound("0.5*sin(2000*PI*t)*between(t,0.6,1)", seconds: 1.6)) tone.mp4")
    try space.write("{video: {file: late.mkv, at: 0.5s, trim: [0.2, 1]}}")
    #expect(try space.heard().clicks == [sample(atMillisecond: 650)])

    try space.write("{video: {file: tone.mp4, speed: 2}}")
    let heard = try space.heard()
    let (first, last) = (try #require(heard.clicks.first), try #require(heard.clicks.last))
    #expect(abs(first - 14_400) < 800 && abs(last - 24_000) < 800, "\(first), \(last)")
    let waves = (16_800..<21_600).filter { heard[$0] < 0 && heard[$0 + 1] >= 0 }.count
    #expect(abs(waves - 100) <= 1)
  }

  @Test func aClipIsHeardOnlyWhileItIsThereAndNeverClicks() throws {
    let space = try Workspace(making: "\(counter(frames: 30)) \(level) -c:a pcm_s16le clip.mov")
    try space.write(
      "{video: {file: clip.mov, volume: 0.5}, if: on}", canvas: "duration: 0.9s",
      """
      state: {on: false}
      timeline:
        - {at: 0.11s, set: {on: true}}
        - {at: 0.3s, set: {on: false}, animation: {linear: 0.2s}}
        - {at: 0.7s, set: {on: true}}
      """)
    let heard = try space.heard()
    #expect(heard.has([(0.109, 0), (0.115, 0.25), (0.49, 0.25), (0.501, 0), (0.69, 0), (0.89, 0.25)]))
    #expect(heard.steepestStep < 0.002)
  }

  @Test func fadesAndVolumesFollowTheirCurves() throws {
    let space = try Workspace(making: "\(level) a.wav")
    try space.write(picture, canvas: "duration: 0.8s", "audio: {file: a.wav, fadeIn: 0.2s, fadeOut: 0.4s}")
    #expect(try space.heard().has([(0.05, 0.125), (0.3, 0.5), (0.7, 0.125)]))
    try space.write(
      picture,
      """
      state: {speaks: false}
      timeline: [{at: 0.2s, set: {speaks: true}, animation: {linear: 0.2s}}]
      audio: {file: a.wav, volume: 0.2 if speaks else 1}
      """)
    #expect(try space.heard().has([(0.1, 0.5), (0.25, 0.4), (0.6, 0.1)]))
  }

  @Test func aSlidesSoundEndsWithItAndMusicDoesNotLengthenSlides() throws {
    let space = try Workspace(making: "\(level) a.wav")
    let first = "{duration: 0.2s, view: \(picture), audio: {file: a.wav, fadeOut: 0.1s}}"
    try space.write(
      "{sequence: [\(first), {duration: 0.7s, view: \(picture), animation: {linear: 0.1s}}]}",
      "audio: {file: a.wav, volume: 0.1}")
    let heard = try space.heard()
    #expect(heard.count == 43_200 && heard.has([(0.1, 0.55), (0.25, 0.3), (0.31, 0.05)]))
  }

  @Test(arguments: ["view: \(picture), audio: a.mov", "view: {video: a.mov}"])
  func aSlidesSoundFadesAsTheNextArrives(keys: String) throws {
    let space = try Workspace(making: "\(counter(frames: 30)) \(level) -c:a pcm_s16le a.mov")
    try space.write(
      "{sequence: [{duration: 0.2s, \(keys)}, {duration: 0.7s, view: \(picture), animation: {linear: 0.4s}}]}")
    #expect(try space.heard().has([(0.15, 0.5), (0.3, 0.375), (0.5, 0.125), (0.65, 0)]))
  }

  @Test func aClipLastsAsLongAsItsSound() throws {
    let space = try Workspace(making: "\(counter(frames: 6)) \(level) -c:a pcm_s16le a.mov")
    try space.write("{video: a.mov}")
    #expect(try space.heard().has([(0.9, 0.5)]) && space.shownFrames() == (0..<30).map { min($0, 5) })
  }

  @Test(arguments: ["a.webm", "-c:a libvorbis a.mkv", "a.mp4"]) func aClipsSoundStartsWithItsPictures(made: String)
    throws
  {
    let space = try Workspace(making: "\(counter(frames: 30)) \(sound(burst(at: 0.3))) \(made)")
    try space.write("{video: \(made.split(separator: " ").suffix(1).joined())}")
    #expect(try abs(space.heard().loudest - 14_400) <= 1)
  }

  @Test func joinedAndPaddedMP3FilesPlay() throws {
    let space = try Workspace(making: "\(level) a.mp3")
    try space.succeed("{ cat a.mp3 a.mp3; head -c 999 /dev/zero; } >b.mp3")
    try space.write(picture, "audio: b.mp3")
    let heard = try space.heard()
    #expect(heard.count > 96_000 && abs(heard[80_000] - 0.5) < 0.05)
  }

  @Test func surroundSoundIsFoldedIntoStereo() throws {
    let space = try Workspace(making: "\(sound("0.1|0|0.2|0.9|0|0.3", seconds: 0.2, rate: 8000)) a.wav")
    try space.write(picture, "audio: a.wav")
    let side = 0.5.squareRoot()
    #expect(try space.heard().has([(0.1, 0.1 + 0.2 * side)]))
    #expect(try space.heard(channel: 1).has([(0.1, 0.5 * side)]))
  }

  @Test func anOverloadIsTurnedDownSmoothlyWithAWarning() throws {
    let space = try Workspace(making: "\(sound("0.8*sin(200*PI*t)", seconds: 1.5)) a.wav")
    try space.write(picture, "audio:\n  - a.wav\n  - {file: a.wav, at: 0.8s, trim: [0, 0.4]}")
    let errors = try space.succeed("flipbook render scene.yaml -o a.mov").errors
    #expect(errors.hasPrefix("scene.yaml:5:") && errors.contains("4.1 dB over full scale"), "\(errors)")
    let heard = try space.heard()
    // Clipping would flatten the wave, which is at 1/√2 of its peak an eighth of a turn in.
    #expect(heard.has([(0.5025, 0.8), (1.0025, 1), (1.00125, 0.5.squareRoot()), (1.4025, 0.8)]))
    #expect(try space.heard(options: "--frames 23..36") == Array(heard[36_800..<59_200]))
  }

  @Test func anOutputWithoutSoundSaysSoAndASilentSceneHasNoTrack() throws {
    let space = try Workspace(making: "\(counter(frames: 3)) \(level) clip.mp4")
    try space.write("{video: clip.mp4}")
    for output in ["a.gif", "frames/"] {
      #expect(try space.succeed("flipbook render scene.yaml -o \(output)").errors.contains("[sound-lost]"))
    }
    try space.write("{video: {file: clip.mp4, volume: 0}}")
    let outcome = try space.succeed(
      "flipbook render scene.yaml -o a.mp4 && ffprobe -v error -show_entries stream=codec_type -of csv=p=0 a.mp4")
    #expect(outcome.text == "video\n" && outcome.errors.isEmpty)
  }

  @Test(arguments: [
    ("b.wav", "No such file"), ("cut.wav", "cut short"), ("{file: a.wav, trim: [2, 3]}", "lasts 1 s"),
    ("{file: a.wav, trim: [0.5, 0.2]}", "not after its start"),
  ])
  func aFaultyTrackIsAnErrorAtItsLine(track: String, message: String) throws {
    let space = try Workspace(making: "\(level) a.wav")
    try space.write(picture, "audio: [\(track)]")
    let outcome = try space.run("head -c 5000 a.wav >cut.wav; flipbook render scene.yaml -o a.mp4")
    #expect(outcome.status == 1 && outcome.errors.hasPrefix("scene.yaml:3:"), "\(outcome.errors)")
    #expect(outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try space.files.names() == ["a.wav", "cut.wav", "scene.yaml"])
  }
}
