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
  let planes: YUVFormat?
  let decoderOptions: [String]
  let conversion: String

  package var duration: Double { timing.duration }
  /// When its first picture shows, by the file's own clock.
  var origin: Double { timing.origin }
  var bytesPerFrame: Int { planes?.byteCount ?? width * height * 4 }

  init?(_ report: ProbeReport) throws {
    guard let (facts, index, _) = report.stream(ofKind: "video") else { return nil }
    let (across, down) = (facts.integer("width") ?? 0, facts.integer("height") ?? 0)
    guard across > 0, down > 0, facts["pix_fmt"] != "unknown" else {
      throw Diagnostic.damagedMedia(report.path, "no picture of its `\(facts["codec_name"])` video can be decoded")
    }
    guard max(across, down) <= Limit.canvasSide.most else {
      throw Diagnostic.unreadableMedia(
        report.path, "\(across)×\(down) is over the limit of \(Limit.canvasSide)", hint: "scale it down")
    }
    // ffmpeg turns the pictures itself.
    let isOnItsSide = abs(facts.integer("rotation") ?? 0) % 180 == 90
    let wide = Double(across) * (facts.ratio("sample_aspect_ratio") ?? 1)
    (self.index, width, height) = (index, isOnItsSide ? down : across, isOnItsSide ? across : down)
    size = isOnItsSide ? Size(width: Double(down), height: wide) : Size(width: wide, height: Double(down))
    timing = try FrameTiming(report)

    // ffmpeg's own VP8 and VP9 decoders drop the alpha.
    let hasSideAlpha = facts["tag:alpha_mode"] == "1" || facts["tag:ALPHA_MODE"] == "1"
    let library = ["vp8": "libvpx", "vp9": "libvpx-vp9"][facts["codec_name"]].flatMap { hasSideAlpha ? $0 : nil }
    decoderOptions = library.map { ["-c:v", $0] } ?? []

    let (format, scale) = (facts["pix_fmt"], "scale=\(width):\(height)")
    let matrix = YUVFormat.Matrix(tag: facts["color_space"], isHighDefinition: max(across, down) >= 1280 || down > 576)
    let isFullRange = facts["color_range"] == "pc" || format.hasPrefix("yuvj")
    let widePrimaries = ["bt2020", "smpte432"].first { $0 == facts["color_primaries"] }
    if ["smpte2084", "arib-std-b67"].contains(facts["color_transfer"]) {
      // 203 nits is the white of a page in HDR. What is brighter rolls off.
      planes = nil
      conversion =
        "zscale=t=linear:npl=203:pin=2020:min=2020_ncl,format=gbrpf32le,zscale=pin=2020:p=709,tonemap=mobius:desat=0,"
        + "zscale=t=iec61966-2-1,format=gbrp,\(scale),format=rgba"
    } else if ["yuv420p", "yuvj420p"].contains(format), library == nil, widePrimaries == nil {
      planes = YUVFormat(
        width: width, height: height, matrix: matrix, isFullRange: isFullRange,
        isChromaCentred: facts["chroma_location"] == "center" || isOnItsSide)
      conversion = "\(scale),format=\(format)"
    } else {
      let range = isFullRange ? ":in_range=pc" : ""
      let gamut = widePrimaries.map { "format=gbrap,zscale=pin=\($0):tin=bt709:p=bt709:t=bt709," } ?? ""
      planes = nil
      conversion =
        "\(scale):in_color_matrix=\(matrix)\(range):flags=bilinear+accurate_rnd+full_chroma_int,\(gamut)format=rgba"
    }
  }
}
