/// A kind of file that ffmpeg writes for us.
package struct VideoFormat: Equatable, Sendable {
  let fileExtension: String
  /// What ffmpeg is fed: `rgba` or `yuv420`.
  let encoding: FrameEncoding
  /// Those that go between ffmpeg's input and its output's name.
  let arguments: [String]

  static let all: [VideoFormat] = [
    VideoFormat(
      fileExtension: "mp4", encoding: .yuv420,
      // Mode 3 of adaptive quantisation spends bits on dark, smooth areas, where lost dither would show as bands.
      arguments: bt709Tags + [
        "-c:v", "libx264", "-pix_fmt", "yuv420p", "-crf", "16", "-x264-params", "aq-mode=3",
        "-movflags", "+faststart+write_colr", "-f", "mp4",
      ])
  ]

  /// These only describe what `YUVEncoder` has made; ffmpeg converts nothing.
  private static let bt709Tags: [String] = [
    "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv",
    "-chroma_sample_location", "center",
  ]
}
