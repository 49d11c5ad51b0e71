import FlipbookCore

// The output options that ffmpeg gets for a format, with the user's among them.
extension VideoFormat {
  /// Before version 7.1 an encoder takes its tags from the options. From then on it takes them from the frames, and
  /// ffmpeg converts frames whose tags differ from the options. So both state the same.
  private static let tagOptions: String = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
  private static let tagFilter: String = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
  private static let conversion: String = "scale=out_color_matrix=bt709:out_range=tv," + tagFilter

  /// The user's filters, within ours. Theirs may work in RGB, from which ffmpeg would return by another matrix.
  func filterArguments(with further: FurtherArguments) -> [String] {
    guard isBT709 else { return further.filter(before: nil) }
    guard case .yuv420 = feed else { return further.filter(before: Self.conversion) }
    let layout = further.value(of: "-pix_fmt") == nil ? ",format=yuv420p|yuva420p" : ""
    return further.filter(after: Self.tagFilter, before: further.hasFilters ? Self.conversion + layout : nil)
  }

  /// Those that follow the filters. The user's come last, and so win. A part is a shard that will be joined to others.
  func arguments(in context: SinkContext, isPart: Bool = false) -> [String] {
    let further = FurtherArguments(context.ffmpegArguments)
    var lines: [String?] = [
      arguments, argumentsByQuality[context.quality], audioCodec.map { "-c:a " + $0 }, "-f " + fileExtension,
    ]
    if isBT709 { lines.append(Self.tagOptions) }
    if case .yuv420 = feed { lines.append("-chroma_sample_location center") }
    if further.videoCodec == nil || further.videoCodec == "libx264" && fileExtension == "mp4" {
      lines.append(encoderArguments)
    }
    // Apple's players refuse HEVC under ffmpeg's default tag.
    if let codec = further.videoCodec, codec == "libx265" || codec.hasPrefix("hevc") { lines.append("-tag:v hvc1") }
    var words = lines.flatMap { $0?.split(separator: " ").map(String.init) ?? [] }
    // An encoder that has a rate factor ignores a bit rate.
    let setsRate = further.value(of: "-b:v", "-b", "-vb", "-qp", "-qp:v").map { $0 != "0" } ?? false
    if setsRate, let index = words.firstIndex(of: "-crf") { words.removeSubrange(index...index + 1) }
    if fileExtension == "mp4", further.videoCodec == nil, !setsRate, let level = Self.level(in: context, further) {
      let seconds = context.frameRate.time(ofFrame: context.frameCount).value
      // Told the level, x264 keeps a slow preset's reference frames within it. Another size or rate may need a higher one.
      if !further.hasFilters, further.value(of: "-s", "-s:v", "-r", "-r:v", "-filter_complex", "-lavfi") == nil {
        words += ["-level:v", level.name]
      }
      words += level.caps + (isPart ? ["-rc_init_occupancy:v", "\(level.initialBits(ofPartLasting: seconds))"] : [])
    }
    return words + further.others
  }

  private static func level(in context: SinkContext, _ further: FurtherArguments) -> H264Level? {
    further.value(of: "-level", "-level:v").flatMap(H264Level.named)
      ?? H264Level.fitting(width: context.width, height: context.height, frameRate: context.frameRate)
  }
}
