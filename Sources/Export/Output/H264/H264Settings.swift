import FlipbookCore
import FlipbookPlatform

/// What libx264 is told for one segment. All segments of a video get the same parameter sets, so that they join.
struct H264Settings: Hashable, Sendable {
  /// Even.
  let width: Int
  let height: Int
  let frameRate: Fraction
  let level: H264Level
  let quality: Quality
  /// Whether the segment shows a clip. Camera noise and motion need a closer search than graphics do.
  var hasFootage: Bool = false
  /// Set if x264 must keep to the level's caps itself, starting with this many bits in the decoder's buffer.
  var cappedFrom: Int?

  func makeEncoder() throws(Diagnostic) -> X264Encoder {
    try X264Encoder(width: width, height: height, frameRate: frameRate, preset: "superfast", options: options)
  }

  private var options: [(String, String)] {
    // One reference and no pyramid of B frames, so that a copy of a picture can stand in for it.
    let structure = "ref=1 bframes=3 b-pyramid=none b-adapt=0 weightp=0 scenecut=0 keyint=infinite stitchable=1"
    // Mode 3 of adaptive quantisation spends bits on dark, smooth areas, where lost dither would show as bands.
    let rate = "aq-mode=3 aq-strength=0.9 mbtree=1 rc-lookahead=40 crf=\(quality == .draft ? 22 : 15)"
    let search = hasFootage && quality != .draft ? "me=hex subme=4 partitions=p8x8,b8x8,i8x8,i4x4" : "no-deblock=1"
    let color = "colorprim=bt709 transfer=bt709 colormatrix=bt709 fullrange=off chromaloc=1"
    // The bytes depend on the number of threads, so that is the same on every machine. Under caps, only one thread
    // gives the same bytes each time.
    let threads = "threads=\(cappedFrom == nil ? 4 : 1) lookahead-threads=1 cpu-independent=1 level=\(level.name)"
    let caps = cappedFrom.map { level.x264Caps(startingWith: $0) } ?? ""
    let trial = (environmentVariable("X264") ?? "")
    return [structure, rate, search, color, threads, caps, trial].flatMap { $0.split(separator: " ") }.map { option in
      let parts = option.split(separator: "=").map(String.init)
      return (parts[0], parts[1])
    }
  }
}
