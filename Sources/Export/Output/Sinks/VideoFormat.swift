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
  /// Whether it holds BT.709 in video range, and says so.
  var isBT709: Bool = false
  /// `nil` if the container carries no sound.
  var audioCodec: String?
  var audioBitRate: String?
  let arguments: String
  /// Those that only our own choice of encoder understands.
  var encoderArguments: String = ""
  var argumentsByQuality: [Quality: String] = [:]

  static let all: [VideoFormat] = [
    VideoFormat(
      fileExtension: "mp4", feed: .yuv420(isEvenSized: true, holdsAlpha: false), isBT709: true, audioCodec: "aac",
      audioBitRate: "256k", arguments: "-c:v libx264 -pix_fmt yuv420p -movflags +faststart+write_colr",
      // Mode 3 of adaptive quantisation spends bits on dark, smooth areas, where lost dither would show as bands.
      encoderArguments: "-x264-params aq-mode=3",
      // The five reference frames of `slow` would need level 5 at 1080p.
      argumentsByQuality: [
        .draft: "-crf 23 -preset veryfast", .standard: "-crf 16", .best: "-crf 10 -preset slow -refs 4",
      ]),
    VideoFormat(
      fileExtension: "webm", feed: .yuv420(isEvenSized: false, holdsAlpha: true), isBT709: true, audioCodec: "libopus",
      audioBitRate: "160k",
      // Here mode 1 keeps the dither. Without `bitexact` the file gets random identifiers.
      arguments: "-c:v libvpx-vp9 -b:v 0 -row-mt 1 -fflags +bitexact",
      argumentsByQuality: [
        .draft: "-crf 30 -deadline realtime -cpu-used 7", .standard: "-crf 20 -aq-mode 1 -cpu-used 4",
        .best: "-crf 10 -aq-mode 1 -cpu-used 2",
      ]),
    VideoFormat(
      fileExtension: "mov", feed: .rgba, isBT709: true, audioCodec: "pcm_s16le",
      arguments: "-c:v prores_ks -movflags +write_colr", encoderArguments: "-profile:v 4444 -pix_fmt yuva444p10le",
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

  func encoding(isTransparent: Bool) -> FrameEncoding {
    switch feed {
    case .yuv420(let isEvenSized, let holdsAlpha):
      .yuv420(isEvenSized: isEvenSized, keepsAlpha: holdsAlpha && isTransparent)
    case .rgba: .rgba
    case .twoPasses: .cutOut(keepsAlpha: isTransparent)
    }
  }
}
