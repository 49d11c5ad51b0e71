import CX264
import FlipbookCore
import FlipbookPlatform

/// One run of libx264, which turns frames of planar YUV into slices.
final class X264Encoder {
  /// One coded picture. They come in the order of decoding.
  struct Packet {
    /// A single NAL unit, after its length in four bytes.
    let bytes: [UInt8]
    /// The one that its picture was given.
    let time: Int
    let isReference: Bool
  }

  static let isInstalled: Bool = (try? LoadedLibrary(.x264)) != nil

  /// The sequence's and the picture's parameter sets, without their lengths.
  private(set) var headers: (sequence: [UInt8], picture: [UInt8]) = ([], [])
  private let handle: OpaquePointer
  private let width: Int
  private let height: Int
  private var picture: x264_picture_t = x264_picture_t()
  private let encodePicture: X264Encode
  private let countDelayed: X264CountDelayed
  private let closeEncoder: X264Close

  /// `options` are as x264's command line names them, and later ones win. Times are counted in frames.
  init(width: Int, height: Int, frameRate: Fraction, preset: String, options: [(String, String)]) throws(Diagnostic) {
    let library = try LoadedLibrary(.x264)
    let setPreset: X264SetPreset = try library.function("x264_param_default_preset")
    let setOption: X264SetOption = try library.function("x264_param_parse")
    let openEncoder: X264Open = try library.function("x264_encoder_open_\(X264_BUILD)")
    let getHeaders: X264GetHeaders = try library.function("x264_encoder_headers")
    let initPicture: X264InitPicture = try library.function("x264_picture_init")
    encodePicture = try library.function("x264_encoder_encode")
    countDelayed = try library.function("x264_encoder_delayed_frames")
    closeEncoder = try library.function("x264_encoder_close")
    self.width = width
    self.height = height

    var settings = x264_param_t()
    guard setPreset(&settings, preset, nil) == 0 else { throw Self.failure("lacks the preset \(preset)") }
    for (name, value) in options where setOption(&settings, name, value) != 0 {
      throw Self.failure("refuses \(name)=\(value)")
    }
    settings.i_log_level = X264_LOG_NONE
    settings.i_width = Int32(width)
    settings.i_height = Int32(height)
    settings.i_fps_num = UInt32(frameRate.numerator)
    settings.i_fps_den = UInt32(frameRate.denominator)
    settings.i_timebase_num = settings.i_fps_den
    settings.i_timebase_den = settings.i_fps_num
    settings.b_vfr_input = 1
    settings.b_annexb = 0
    settings.b_repeat_headers = 0
    // Opening fills tables that all encoders share.
    guard let handle = Self.opening.update({ _ in openEncoder(&settings) }) else {
      throw Self.failure("did not start")
    }
    self.handle = handle
    initPicture(&picture)
    var units: UnsafeMutablePointer<x264_nal_t>?
    var count: Int32 = 0
    guard getHeaders(handle, &units, &count) > 0, count >= 2, let units else { throw Self.failure("gave no headers") }
    headers = (Array(units[0].bytes.dropFirst(4)), Array(units[1].bytes.dropFirst(4)))
  }

  deinit { closeEncoder(handle) }

  /// Takes the picture that starts at `time`, and returns an earlier one if that is ready. A picture lasts until the
  /// next, and gets more bits the longer that is. One that `isAnchor` is a reference, and is predicted from earlier ones alone.
  func encode(_ planes: [UInt8], at time: Int, isAnchor: Bool) throws(Diagnostic) -> Packet? {
    precondition(planes.count == width * height * 3 / 2)
    picture.i_pts = Int64(time)
    picture.i_type = isAnchor && time > 0 ? X264_TYPE_P : X264_TYPE_AUTO
    picture.img.i_csp = X264_CSP_I420
    picture.img.i_plane = 3
    picture.img.i_stride = (Int32(width), Int32(width / 2), Int32(width / 2), 0)
    return try planes.withUnsafeBufferPointer { planes throws(Diagnostic) in
      let luma = UnsafeMutablePointer(mutating: planes.baseAddress)
      picture.img.plane = (luma, luma?.advanced(by: width * height), luma?.advanced(by: width * height * 5 / 4), nil)
      return try packet(after: &picture)
    }
  }

  /// Returns the next of the pictures that it still holds, and `nil` after the last.
  func drain() throws(Diagnostic) -> Packet? {
    while countDelayed(handle) > 0 { if let packet = try packet(after: nil) { return packet } }
    return nil
  }

  private func packet(after input: UnsafeMutablePointer<x264_picture_t>?) throws(Diagnostic) -> Packet? {
    var units: UnsafeMutablePointer<x264_nal_t>?
    var count: Int32 = 0
    var output = x264_picture_t()
    let size = encodePicture(handle, &units, &count, input, &output)
    guard size >= 0 else { throw Self.failure("failed on a frame") }
    guard size > 0, let slice = units?[Int(count) - 1] else { return nil }
    return Packet(bytes: slice.bytes, time: Int(output.i_pts), isReference: slice.i_ref_idc != 0)
  }

  private static let opening: Monitor<Void> = Monitor(())

  private static func failure(_ event: String) -> Diagnostic {
    Diagnostic(
      rule: "encoder-failed", "libx264 \(event)",
      hint: "check the free memory, or set \(SegmentCodec.variable)=ffmpeg to encode through ffmpeg")
  }
}

extension x264_nal_t {
  fileprivate var bytes: [UInt8] { Array(UnsafeBufferPointer(start: p_payload, count: Int(i_payload))) }
}

extension InstalledLibrary {
  /// Its structures differ from one build to the next, so only the one that we were compiled against serves.
  package static let x264: Self = Self("H.264", files: ["libx264.so.\(X264_BUILD)"], in: "libx264-\(X264_BUILD)")
}
