import Foundation
import Testing

/// What a player gets.
@Suite struct DeliveryTests {
  private func probe(_ entries: String, of name: String, in space: Workspace) throws -> String {
    let answer = try space.succeed("ffprobe -v error -select_streams v -show_entries \(entries) -of csv=p=0 \(name)")
    return answer.text.trimmingCharacters(in: [",", "\n"])
  }

  /// `lutrgb` changes nothing, but takes the picture through RGB.
  @Test(arguments: ["a.mp4", "a.webm", "a.mov"], ["", "--ffmpeg '-vf lutrgb'"])
  func theStoredValuesAreBT709sAndAreTaggedSo(name: String, options: String) throws {
    let space = try Workspace(scene: "")
    try space.write("{color: '#00c040'}", canvas: "duration: 2f")
    try space.succeed("flipbook render scene.yaml -o \(name) \(options)")
    #expect(try probe("stream=color_space,color_transfer,color_primaries", of: name, in: space) == "bt709,bt709,bt709")
    let planes = try space.succeed("ffmpeg -v error -i \(name) -frames 1 -f rawvideo -pix_fmt yuv444p -").bytes
    let luma = (0.7152 * 192 + 0.0722 * 64) / 255
    let wanted = [16 + 219 * luma, 128 + 224 * (64 / 255 - luma) / 1.8556, 128 - 224 * luma / 1.5748]
    for (plane, value) in wanted.enumerated() { #expect(abs(Double(planes[plane * 256 + 136]) - value) < 2) }
  }

  @Test(arguments: [
    ("draft", 30, 41), ("standard", 60, 42), ("best", 30, 41), ("best", 60, 42),
    ("best --ffmpeg '-preset veryslow'", 60, 42),
  ])
  func fullHDHasALevelThatPhonesPlay(quality: String, rate: Int, level: Int) throws {
    let space = try Workspace(
      scene: "canvas: {width: 1920, height: 1080, fps: \(rate), duration: 1f}\nbody: {color: red}")
    try space.succeed("flipbook render scene.yaml -o a.mp4 --quality \(quality)")
    #expect(try probe("stream=level", of: "a.mp4", in: space) == "\(level)")
  }

  /// The decoder's buffer of level 1.2 in High profile holds 1,250 kbit, and fills at 480 kbit/s.
  @Test(arguments: [1, 4]) func noiseNeverEmptiesTheDecodersBuffer(shards: Int) throws {
    let space = try Workspace(making: "-f lavfi -i color=gray:s=128x96:d=4:r=25,noise=alls=90:allf=t noise.y4m")
    try space.files.write("scene.yaml", "canvas: {width: 128, height: 96, fps: 25}\nbody: {video: noise.y4m}")
    let render = "flipbook render scene.yaml -o a.mp4 --ffmpeg '-level 1.2'"
    try space.succeed(
      shards == 1 ? render : "for i in $(seq \(shards)); do \(render) --shard $i/\(shards); done; flipbook merge a.mp4")
    #expect(try probe("stream=level", of: "a.mp4", in: space) == "12")
    var (fullness, lowest) = (1_250_000.0, Double.infinity)
    for size in try probe("packet=size", of: "a.mp4", in: space).split(whereSeparator: { !$0.isNumber }) {
      fullness -= 8 * (try #require(Double(size)))
      lowest = min(lowest, fullness)
      fullness = min(1_250_000, fullness + 480_000 / 25)
    }
    #expect(lowest >= 0 && lowest.isFinite)
  }

  @Test(arguments: ["a.mp4", "a.mov"]) func anotherCodecGetsNoneOfOurProfileOrCaps(name: String) throws {
    let space = try Workspace(scene: "canvas: {width: 64, height: 64, duration: 2f}\nbody: {color: red}")
    try space.succeed("flipbook render scene.yaml -o \(name) --ffmpeg '-c:v libx265 -crf 22 -pix_fmt yuv420p'")
    #expect(try probe("stream=codec_name,codec_tag_string", of: name, in: space) == "hevc,hvc1")
    #expect(!(try space.files.text(name)).contains("vbv-maxrate"))
  }

  @Test func aBitRateTakesThePlaceOfOurRateFactor() throws {
    let space = try Workspace(scene: "canvas: {width: 64, height: 64, duration: 2f}\nbody: {color: red}")
    try space.succeed("flipbook render scene.yaml -o a.mp4 --ffmpeg '-b:v 300k'")
    #expect(try space.files.text("a.mp4").contains("rc=abr"))
  }

  @Test(arguments: ["out.mp4", "out.webm"], ["2*random(0)-1", "0.99*sgn(sin(900*t))", "0.9*sin(700*t)*mod(9*t,1)"])
  func aLoudMixDecodesWithinFullScale(output: String, formula: String) throws {
    let space = try Workspace(making: sound(formula) + " a.wav")
    try space.write("{color: red}", canvas: "fps: 2", "audio: [a.wav, a.wav]")
    #expect(try #require(try space.heard(in: output).map(abs).max()) <= 1)
    let dense = try space.succeed("ffmpeg -v error -i \(output) -map 0:a -ar 192000 -f f32le -").bytes
    let truePeak = dense.withUnsafeBytes { $0.assumingMemoryBound(to: Float.self).map(abs).max() }
    #expect((0.8...1.01).contains(try #require(truePeak)))
  }

  @Test func anOutputIsOnTheDiskBeforeItHasItsName() throws {
    let space = try Workspace(scene: "canvas: {width: 8, height: 8, duration: 2f}\nbody: {color: red}")
    for output in ["a.png", "a.mp4", "frames/"] {
      try space.succeed("strace -f -y -o calls -e trace=fsync,rename flipbook render scene.yaml -o \(output)")
      var (synced, renamed) = (Set<Substring>(), 0)
      for call in try space.files.text("calls").matches(of: /(fsync|rename)\([^,\n]*?(\.flipbook-[-\w]+\.tmp)/) {
        if call.1 == "fsync" { synced.insert(call.2) } else { renamed += 1 }
        #expect(synced.contains(call.2), "\(output)")
      }
      #expect(renamed > 0)
    }
  }
}
