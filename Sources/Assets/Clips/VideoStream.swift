import FlipbookCore

/// The pictures of a clip: their size, their colours, and how to have ffmpeg hand them over.
package struct VideoStream: Sendable {
  let index: Int
  /// As stored, but the right way up.
  let width: Int
  let height: Int
  /// In square pixels.
  package let size: Size
  let timing: FrameTiming
  /// Set if we convert the planes ourselves. Otherwise ffmpeg gives straight RGBA.
  let planes: (any PlanarFormat)?
  let decoderOptions: [String]
  /// A filter that needs the picture before the one that it works on.
  let deinterlacing: String?
  let conversion: String

  package var duration: Double { timing.duration }
  /// When its first picture shows, by the file's own clock.
  var origin: Double { timing.origin }
  var bytesPerFrame: Int { planes?.byteCount ?? width * height * 4 }
  /// Set for an ordinary clip that is larger than 1080p.
  var halvablePlanes: YUVFormat? {
    width * height > 1920 * 1088 && width.isMultiple(of: 2) && height.isMultiple(of: 2) ? planes as? YUVFormat : nil
  }

  /// Whether it can be converted at half its size, and then still has `pixels` across and down.
  package func coversWhenHalved(_ pixels: Size) -> Bool {
    halvablePlanes != nil && Double(width / 2) >= pixels.width - 1e-6 && Double(height / 2) >= pixels.height - 1e-6
  }

  init?(_ report: ProbeReport) throws {
    guard let (facts, index, _) = report.stream(ofKind: "video") else { return nil }
    let across = facts.integer("width") ?? 0
    let down = facts.integer("height") ?? 0
    guard !report.complaints.contains(where: { $0.hasPrefix("Unsupported codec") && $0.hasSuffix("stream \(index)") })
    else {
      throw Diagnostic.failedDecoder(
        report.path, "this ffmpeg has no decoder for its video", hint: "install a fuller build, or convert the clip")
    }
    guard across > 0, down > 0, !facts["pix_fmt"].isEmpty else {
      throw Diagnostic.damagedMedia(report.path, "no picture of its `\(facts["codec_name"])` video can be decoded")
    }
    guard max(across, down) <= Limit.canvasSide.most else {
      throw Diagnostic.unreadableMedia(
        report.path, "\(across)×\(down) is over the limit of \(Limit.canvasSide)", hint: "scale it down")
    }
    // ffmpeg turns the pictures itself.
    let isOnItsSide = abs(facts.integer("rotation") ?? 0) % 180 == 90
    let wide = Double(across) * (facts.ratio("sample_aspect_ratio") ?? 1)
    self.index = index
    width = isOnItsSide ? down : across
    height = isOnItsSide ? across : down
    size = isOnItsSide ? Size(width: Double(down), height: wide) : Size(width: wide, height: Double(down))
    timing = try FrameTiming(report)

    // ffmpeg's own VP8 and VP9 decoders drop the alpha.
    let hasSideAlpha = facts["alpha_mode"] == "1"
    let library = ["vp8": "libvpx", "vp9": "libvpx-vp9"][facts["codec_name"]].flatMap { hasSideAlpha ? $0 : nil }
    decoderOptions = library.map { ["-c:v", $0] } ?? []

    // DV says so only in each frame. The filter halves the tick, and leaves progressive frames alone.
    let isInterlaced = ["tt", "bb", "tb", "bt"].contains(facts["field_order"]) || facts["codec_name"] == "dvvideo"
    deinterlacing = isInterlaced ? "bwdif=mode=send_frame:deint=interlaced,settb=intb*2" : nil

    let format = facts["pix_fmt"]
    let (primaries, transfer) = Self.colors(of: facts)
    let isUntagged = ["", "unknown"].contains(facts["color_space"])
    let matrix = YUVFormat.Matrix(
      tag: isUntagged && transfer.isHDR ? "bt2020nc" : facts["color_space"],
      isHighDefinition: max(across, down) >= 1280 || down > 576)
    let isFullRange = facts["color_range"] == "pc" || format.hasPrefix("yuvj")
    // What ffmpeg assumes for a range or a matrix that is not stated differs between its versions.
    let range = isFullRange ? ":in_range=pc" : format.hasPrefix("yuv") ? ":in_range=tv" : ""
    // The filter prints each new shape that the pictures take, at the level of errors.
    let scale = "scale=w='\(width)+0*print(dar,16)':h=\(height):eval=frame" + range
    let exactly = "in_color_matrix=\(matrix):flags=bilinear+accurate_rnd+full_chroma_int"
    // ffmpeg's versions also differ in where they take 4:2:0 chroma to lie, so all of that comes as it is stored.
    let isSubsampled = ["yuv420", "yuvj420", "yuva420"].contains(where: format.hasPrefix)
    let isUsual = ["yuv420p", "yuvj420p"].contains(format) && library == nil
    if primaries != .sRGB || transfer.isHDR || (isSubsampled && !isUsual) {
      let wide = WideColorFormat(
        width: width, height: height, isSubsampled: isSubsampled,
        hasAlpha: library != nil || !format.hasPrefix("yuv") || format.hasPrefix("yuva"), matrix: matrix,
        converter: ColorConverter(from: primaries, transfer))
      planes = wide
      conversion = "\(scale):\(exactly):out_color_matrix=\(matrix):out_range=tv,format=\(wide.name)"
    } else if isUsual {
      planes = YUVFormat(
        width: width, height: height, matrix: matrix, isFullRange: isFullRange,
        isChromaCentred: facts["chroma_location"] == "center" || isOnItsSide)
      conversion = "\(scale):out_range=\(isFullRange ? "pc" : "tv"),format=\(format)"
    } else {
      planes = nil
      conversion = "\(scale):\(exactly),format=rgba"
    }
  }

  /// From a line that `conversion` has printed.
  static func aspectRatio(announcedBy line: String) -> Double? {
    let words = line.split(separator: " ")
    guard words.count == 1 || words.first == "[Eval" else { return nil }
    return words.last.flatMap { Double($0) }.flatMap { $0.isFinite && $0 > 0 ? $0 : nil }
  }

  /// The primaries of standard-definition video are near enough to sRGB's that players take them for those.
  private static func colors(of facts: ProbeReport.Entry) -> (Primaries, ColorConverter.Transfer) {
    let transfers: [String: ColorConverter.Transfer] = ["smpte2084": .pq, "arib-std-b67": .hlg, "iec61966-2-1": .sRGB]
    let gamuts: [String: Primaries] = [
      "bt709": .sRGB, "bt2020": .bt2020, "smpte431": .cinemaP3, "smpte432": .displayP3,
    ]
    let transfer = transfers[facts["color_transfer"]] ?? .video
    return (gamuts[facts["color_primaries"]] ?? (transfer.isHDR ? .bt2020 : .sRGB), transfer)
  }
}
