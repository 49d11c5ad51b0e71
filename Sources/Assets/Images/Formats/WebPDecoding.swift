import CImages
import FlipbookCore
import FlipbookPlatform

func decodeWebP(_ file: ImageFile) throws(Diagnostic) -> LoadedImage {
  let container = try WebPContainer(file)
  let profile = try ColorProfile.reading(container.profile.map(Array.init), for: .rgb)
  let decoder = try WebPDecoder(file, profile: profile)
  let orientation = Orientation(exif: container.exif)
  guard container.isAnimated else { return .still(try decoder.pixels(of: file.bytes[...]).bitmap(turned: orientation)) }
  try file.checkSize(width: container.width, height: container.height)
  let frames = container.frames.map { header, data in
    AnimationFrame(
      x: Int(header.x_offset), y: Int(header.y_offset), width: Int(header.width), height: Int(header.height),
      delay: Double(header.duration) / 1000, blends: header.blend_method == WEBP_MUX_BLEND,
      disposal: header.dispose_method == WEBP_MUX_DISPOSE_NONE ? .keep : .clear
    ) { () throws(Diagnostic) in try decoder.pixels(of: data) }
  }
  return try AnimatedImage.picture(
    of: frames, width: container.width, height: container.height, plays: container.plays, orientation: orientation,
    in: file)
}

/// The parts of a WebP file, as libwebpdemux finds them.
private struct WebPContainer {
  private(set) var width: Int = 0
  private(set) var height: Int = 0
  private(set) var isAnimated: Bool = false
  private(set) var plays: Int = 0
  private(set) var profile: ArraySlice<UInt8>?
  private(set) var exif: ArraySlice<UInt8>?
  private(set) var frames: [(header: WebPIterator, data: ArraySlice<UInt8>)] = []

  init(_ file: ImageFile) throws(Diagnostic) {
    let library = try LoadedLibrary(.webPContainer)
    let openFile: WebPOpen = try library.function("WebPDemuxInternal")
    let closeFile: WebPClose = try library.function("WebPDemuxDelete")
    let getFeature: WebPGetFeature = try library.function("WebPDemuxGetI")
    let getFrame: WebPGetFrame = try library.function("WebPDemuxGetFrame")
    let getChunk: WebPGetChunk = try library.function("WebPDemuxGetChunk")
    let isWhole = file.bytes.withUnsafeBufferPointer { bytes in
      var data = WebPData(bytes: bytes.baseAddress, size: bytes.count)
      guard let start = bytes.baseAddress, let demuxer = openFile(&data, 0, nil, WEBP_DEMUX_ABI_VERSION) else {
        return false
      }
      defer { closeFile(demuxer) }
      func slice(_ part: WebPData) -> ArraySlice<UInt8> {
        file.bytes[...].part(at: part.bytes - start, count: part.size)
      }
      func chunk(_ name: String) -> ArraySlice<UInt8>? {
        var found = WebPChunkIterator()
        return getChunk(demuxer, name, 1, &found) == 0 ? nil : slice(found.chunk)
      }
      width = Int(getFeature(demuxer, WEBP_FF_CANVAS_WIDTH))
      height = Int(getFeature(demuxer, WEBP_FF_CANVAS_HEIGHT))
      isAnimated = getFeature(demuxer, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG.rawValue != 0
      plays = Int(getFeature(demuxer, WEBP_FF_LOOP_COUNT))
      profile = chunk("ICCP")
      exif = chunk("EXIF")
      var frame = WebPIterator()
      while getFrame(demuxer, Int32(frames.count + 1), &frame) != 0 { frames.append((frame, slice(frame.fragment))) }
      return true
    }
    guard isWhole else { throw file.damage("its chunks are malformed") }
  }
}

/// Reads a whole still file, or the data of one frame.
private struct WebPDecoder: Sendable {
  private let file: ImageFile
  private let profile: ColorProfile?
  private let readHeader: WebPReadHeader
  private let decode: WebPDecodeInto

  init(_ file: ImageFile, profile: ColorProfile?) throws(Diagnostic) {
    let library = try LoadedLibrary(.webP)
    self.file = file
    self.profile = profile
    readHeader = try library.function("WebPGetInfo")
    decode = try library.function("WebPDecodeRGBAInto")
  }

  private func size(of data: ArraySlice<UInt8>) throws(Diagnostic) -> (width: Int, height: Int) {
    var width: Int32 = 0
    var height: Int32 = 0
    guard data.withUnsafeBufferPointer({ readHeader($0.baseAddress, $0.count, &width, &height) }) != 0 else {
      throw file.damage("a header is malformed")
    }
    try file.checkSize(width: Int(width), height: Int(height))
    return (Int(width), Int(height))
  }

  /// Premultiplied.
  func pixels(of data: ArraySlice<UInt8>) throws(Diagnostic) -> PixelGrid {
    let (width, height) = try size(of: data)
    var grid = PixelGrid(width: width, height: height)
    let isWhole = data.withUnsafeBufferPointer {
      decode($0.baseAddress, $0.count, &grid.bytes, width * height * 4, Int32(width * 4)) != nil
    }
    guard isWhole else { throw file.damage("its pixels do not decode") }
    profile?.convert(&grid)
    grid.premultiply()
    return grid
  }
}
