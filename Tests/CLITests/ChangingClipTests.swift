import Foundation
import Testing

/// Recordings as cameras, tuners and calls make them.
@Suite struct ChangingClipTests {
  @Test(arguments: ["-c:v libx264 -crf 4 -g 6 a.mp4", "-c:v mpeg2video -q 1 -g 6 a.ts"])
  func anInterlacedClipHasNoCombWhereverItIsEntered(encoding: String) throws {
    let bar = "color=s=16x16:r=50:d=1.2,geq=lum='if(lt(mod(X+3*N,16),8),235,16)':cb=128:cr=128,interlace=lowpass=0"
    let space = try Workspace(making: "-f lavfi -i \"\(bar)\" -flags +ildct+ilme \(encoding)")
    try space.write("{video: \(encoding.suffix(5).drop { $0 == " " })}", canvas: "fps: 25")
    for x in [3, 8] {
      let (upper, lower) = (try space.colors(x: x, y: 8), try space.colors(x: x, y: 9))
      #expect(upper.count == 30 && zip(upper, lower).allSatisfy { abs(Int($0[0]) - Int($1[0])) < 60 })
    }
    let all = try space.colors(y: 9)
    for frame in [16, 22, 23] {
      #expect(try space.colors(y: 9, options: "-j 1 --frames \(frame)..\(frame)") == [all[frame]])
    }
  }

  @Test(arguments: [("h264", "s=16x32"), ("h264", "s=32x32,setsar=1/2"), ("ts", "s=16x32"), ("mkv", "s=16x32")])
  func aClipThatChangesShapeKeepsItsProportionsAndItsTime(format: String, second: String) throws {
    let part = format == "mkv" ? "h264" : format
    let space = try Workspace(
      making: "-f lavfi -i color=white:d=0.4:s=32x32 -c:v libx264 -bf 0 1.\(part)",
      "-f lavfi -i color=gray:d=0.4:\(second) -c:v libx264 -bf 0 2.\(part)")
    try space.succeed(
      "cat 1.\(part) 2.\(part) >a.\(part); [ -f a.\(format) ] || ffmpeg -i a.\(part) -c copy a.\(format)")
    try space.write("{video: {file: a.\(format), resizable: true}}", canvas: "fps: 25, background: black")
    let hidesAspect =
      try space.run(
        "ffmpeg -i a.\(format) -vf showinfo -f null - 2>&1 | grep -o 'sar:[0-9/]*' | uniq | sed 1d | grep -q ."
      ).status != 0
    try withKnownIssue("from 6.1, ffmpeg gives every frame the stream's pixel aspect") {
      for (x, later) in [(3, 0), (4, 128), (11, 128), (12, 0)] {
        let shown = try space.colors(x: x).map { Int($0[0]) }
        #expect(
          shown.count == 20 && shown.enumerated().allSatisfy { abs($1 - ($0 < 10 ? 255 : later)) < 4 }, "\(shown)")
      }
    } when: {
      second.contains("setsar") && hidesAspect
    }
  }

  @Test(arguments: ["aac", "mp3", "ts"]) func aSoundThatChangesItsRateKeepsItsPitchAndItsTime(format: String) throws {
    let options = format == "mp3" ? "-write_xing 0 -id3v2_version 0" : ""
    let space = try Workspace(
      making: sound("0.5*sin(2*PI*500*t)", seconds: 2) + " \(options) 1.\(format)",
      sound("0.5*sin(2*PI*1000*t)*gt(t,1)", seconds: 2, rate: 32_000) + " \(options) 2.\(format)")
    try space.succeed("cat 1.\(format) 2.\(format) >a.\(format)")
    try space.write("{color: red}", canvas: "fps: 10", "audio: {file: a.\(format), trim: [1, infinity]}")
    let heard = try space.heard()
    let onset = try #require(heard[72_000...].firstIndex { abs($0) > 0.2 })
    // The encoders' padding, which these formats do not declare, lies between the parts.
    try #require(
      (96_000...100_800).contains(onset) && (144_000...153_600).contains(heard.count), "\(onset), \(heard.count)")
    #expect(abs((110_400..<134_400).count { heard[$0] < 0 && heard[$0 + 1] >= 0 } - 500) <= 1)
  }

  @Test(arguments: ["\\x00\\x00\\x00\\x00", "\\xff\\xff\\xff\\x7f", "\\x00\\xf0\\xff\\x7f", "\\xff\\xff\\xff\\xff"])
  func aStreamedWAVPlays(size: String) throws {
    let space = try Workspace(making: sound("0.4*sin(3000*t)") + " -bitexact -map_metadata -1 a.wav")
    try space.write("{color: red}", canvas: "fps: 2", "audio: a.wav")
    let whole = try space.heard()
    try space.succeed("for at in 4 40; do printf '\(size)' | dd of=a.wav bs=1 seek=$at conv=notrunc; done")
    #expect(try whole.count == 48_000 && space.heard() == whole)
  }

  @Test(arguments: [0.1, 0.25, 0.5, 0.8, 1.5, 3]) func aBeepKeepsItsPlaceAndItsLevelAtAnySpeed(speed: Double) throws {
    let beeps = sound("0.5*sin(1900*t)*between(mod(t,0.437),0.2,0.3)", seconds: 1.3)
    let space = try Workspace(making: "\(counter(frames: 39)) \(beeps) -c:a pcm_s16le a.mov")
    try space.write("{video: {file: a.mov, speed: \(speed)}}", canvas: "fps: 1")
    let heard = try space.heard()
    let loud = heard.indices.filter { abs(heard[$0]) > 0.1 }
    let onsets = zip([-48_000] + loud, loud).filter { $1 - $0 > 480 }.map { Double($1) / 48_000 }
    #expect(onsets.count == 3, "\(onsets)")
    for (index, onset) in onsets.enumerated() { #expect(abs(onset - (0.2 + 0.437 * Double(index)) / speed) < 0.02) }
    let middle = heard[Int(0.25 / speed * 48_000) - 400..<Int(0.25 / speed * 48_000) + 400]
    #expect(abs(middle.reduce(0) { $0 + $1 * $1 } / 800 - 0.125) < 0.015)
  }
}
