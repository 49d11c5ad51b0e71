import FlipbookCore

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
    let structure = "ref=1 bframes=5 b-pyramid=none b-adapt=0 weightp=0 scenecut=0 keyint=infinite stitchable=1"
    // Without the pyramid, B frames cost more, and a higher rate has more of them.
    let factor =
      (quality == .draft ? 22 : hasFootage ? 14.9 : 14.45) + 1.5 * log2(frameRate.value / 30).clamped(to: 0...1)
    // Mode 3 of adaptive quantisation spends bits on dark, smooth areas, where lost dither would show as bands.
    var rate = "crf=\(factor) aq-mode=3 aq-strength=0.9 mbtree=1 rc-lookahead=32 psy=0"
    // A frame that is soon replaced would otherwise get very little.
    if quality != .draft, cappedFrom == nil { rate += " trellis=1 qpmax=27" }
    let search = hasFootage ? "bframes=2 subme=2" : "no-deblock=1"
    let color = "colorprim=bt709 transfer=bt709 colormatrix=bt709 fullrange=off chromaloc=1"
    // The bytes depend on the number of threads, so that is the same on every machine. Under caps, only one thread
    // gives the same bytes each time.
    let threads =
      "threads=\(cappedFrom == nil ? 4 : 1) lookahead-threads=1 cpu-independent=1 level=\(level.name)"
    let caps = cappedFrom.map { level.x264Caps(startingWith: $0) } ?? ""
    return [structure, rate, search, color, threads, caps].flatMap { $0.split(separator: " ") }.map { option in
      let parts = option.split(separator: "=").map(String.init)
      return (parts[0], parts[1])
    }
  }
}
