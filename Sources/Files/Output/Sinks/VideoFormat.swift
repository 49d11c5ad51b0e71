import FlipbookCore

/// A kind of file that ffmpeg writes for us.
package struct VideoFormat: Equatable, Sendable {
  /// What ffmpeg is given.
  enum Feed: Equatable {
    /// We convert it, with dither. Alpha stays only if the format and the canvas both have it.
    case yuv420(isEvenSized: Bool, holdsAlpha: Bool)
    case rgba
    /// Twice: to choose a palette, and to use it.
    case twoPasses
  }

  /// Also the name of ffmpeg's muxer.
  let fileExtension: String
  let feed: Feed
  var filter: String?
  /// `nil` if the container carries no sound.
  var audioCodec: String?
  var audioBitRate: String?
  let arguments: String
  var argumentsByQuality: [Quality: String] = [:]

  static let all: [VideoFormat] = [
    VideoFormat(
      fileExtension: "mp4", feed: .yuv420(isEvenSized: true, holdsAlpha: false), audioCodec: "aac",
      audioBitRate: "256k",
      // Mode 3 of adaptive quantisation spends bits on dark, smooth areas, where lost dither would show as bands.
      arguments: "\(bt709Tags) -c:v libx264 -pix_fmt yuv420p -x264-params aq-mode=3 -movflags +faststart+write_colr",
      argumentsByQuality: [.draft: "-crf 23 -preset veryfast", .standard: "-crf 16", .best: "-crf 10 -preset slow"]),
    VideoFormat(
      fileExtension: "webm", feed: .yuv420(isEvenSized: false, holdsAlpha: true), audioCodec: "libopus",
      audioBitRate: "160k",
      // Here mode 1 keeps the dither. Without `bitexact` the file gets random identifiers.
      arguments: "\(bt709Tags) -c:v libvpx-vp9 -b:v 0 -row-mt 1 -fflags +bitexact",
      argumentsByQuality: [
        .draft: "-crf 30 -deadline realtime -cpu-used 7", .standard: "-crf 20 -aq-mode 1 -cpu-used 4",
        .best: "-crf 10 -aq-mode 1 -cpu-used 2",
      ]),
    VideoFormat(
      fileExtension: "mov", feed: .rgba,
      filter: "scale=out_color_matrix=bt709:out_range=tv,"
        + "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv",
      audioCodec: "pcm_s16le", arguments: "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le -movflags +write_colr",
      argumentsByQuality: [.draft: "-qscale:v 9", .standard: "-qscale:v 4", .best: "-qscale:v 1"]),
    VideoFormat(fileExtension: "gif", feed: .twoPasses, arguments: "-loop 0"),
    VideoFormat(
      fileExtension: "webp", feed: .rgba, arguments: "-c:v libwebp_anim -pix_fmt bgra -loop 0",
      // When it is lossless, `quality` is effort.
      argumentsByQuality: [
        .draft: "-quality 80", .standard: "-lossless 1 -quality 50", .best: "-lossless 1 -quality 100",
      ]),
    VideoFormat(
      fileExtension: "apng", feed: .rgba, arguments: "-plays 0",
      argumentsByQuality: [
        .draft: "-pred sub -compression_level 1", .standard: "-pred sub", .best: "-pred sub -compression_level 9",
      ]),
  ]

  /// Whether parts that were encoded apart make one file by copying. Those that loop hold one animation each.
  var canBeJoined: Bool { audioCodec != nil }

  package static var fileExtensions: [String] { all.map(\.fileExtension) }

  /// These only describe what `YUVEncoder` has made; ffmpeg converts nothing.
  private static let bt709Tags: String =
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -chroma_sample_location center"

  func encoding(isTransparent: Bool) -> FrameEncoding {
    switch feed {
    case .yuv420(let isEvenSized, let holdsAlpha):
      .yuv420(isEvenSized: isEvenSized, keepsAlpha: holdsAlpha && isTransparent)
    case .rgba: .rgba
    case .twoPasses: .cutOut(keepsAlpha: isTransparent)
    }
  }

  /// Those that follow ffmpeg's input and filters.
  func arguments(for quality: Quality) -> [String] {
    [arguments, argumentsByQuality[quality], audioCodec.map { "-c:a " + $0 }, "-f " + fileExtension]
      .flatMap { $0?.split(separator: " ").map(String.init) ?? [] }
  }
}
