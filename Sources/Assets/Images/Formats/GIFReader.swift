import CImages
import FlipbookCore
import FlipbookPlatform

/// Reads the records of a GIF in turn, through giflib.
final class GIFReader {
  enum Record {
    case image(GIFImage)
    /// An extension's label and its blocks.
    case extra(label: Int, blocks: [ArraySlice<UInt8>])
    case padding
    case trailer
  }

  private final class Input {
    var rest: ArraySlice<UInt8>
    var hasRunOut: Bool = false

    init(_ bytes: ArraySlice<UInt8>) { rest = bytes }
  }

  private let file: ImageFile
  private let library: LoadedLibrary
  private let input: Input
  private let gif: UnsafeMutablePointer<GifFileType>
  private let closeFile: GIFClose

  /// It reads the file's header, and goes on at `start` if that is given.
  init(_ file: ImageFile, from start: Int? = nil) throws(Diagnostic) {
    self.file = file
    library = try LoadedLibrary(.gif)
    closeFile = try library.function("DGifCloseFile")
    input = Input(file.bytes[...])
    let openFile: GIFOpen = try library.function("DGifOpen")
    let supply: InputFunc = { gif, target, count in
      guard let pointer = gif?.pointee.UserData else { return 0 }
      let input = Unmanaged<Input>.fromOpaque(pointer).takeUnretainedValue()
      let taken = UnsafeMutableBufferPointer(start: target, count: Int(count))
        .initialize(fromContentsOf: input.rest.prefix(Int(count)))
      input.rest = input.rest.dropFirst(taken)
      if taken < count { input.hasRunOut = true }
      return Int32(taken)
    }
    guard let gif = openFile(Unmanaged.passUnretained(input).toOpaque(), supply, nil) else {
      throw file.damage(input.hasRunOut ? "it ends early" : "its header is malformed")
    }
    self.gif = gif
    if let start { input.rest = file.bytes[start...] }
  }

  deinit { _ = closeFile(gif, nil) }

  var screen: (width: Int, height: Int) { (Int(gif.pointee.SWidth), Int(gif.pointee.SHeight)) }
  var position: Int { input.rest.startIndex }

  func next() throws(Diagnostic) -> Record {
    let getType: GIFGetRecordType = try library.function("DGifGetRecordType")
    let isPadding = input.rest.first == 0
    var type = UNDEFINED_RECORD_TYPE
    try check(getType(gif, &type) == GIF_OK || isPadding, "a block is of no known kind")
    switch type {
    case IMAGE_DESC_RECORD_TYPE: return .image(try image())
    case EXTENSION_RECORD_TYPE: return try extra()
    default: return isPadding ? .padding : .trailer
    }
  }

  private func extra() throws(Diagnostic) -> Record {
    let getFirst: GIFGetExtension = try library.function("DGifGetExtension")
    var label: Int32 = 0
    var first: UnsafeMutablePointer<GifByteType>?
    try check(getFirst(gif, &label, &first) == GIF_OK, "an extension is malformed")
    return .extra(label: Int(label), blocks: first == nil ? [] : try blocks(after: first))
  }

  /// Reads a run of blocks to its end. `first` is the one that has just been read, if any has.
  private func blocks(after first: UnsafeMutablePointer<GifByteType>?) throws(Diagnostic) -> [ArraySlice<UInt8>] {
    let getNext: GIFGetNextBlock = try library.function("DGifGetExtensionNext")
    var block = first
    var blocks: [ArraySlice<UInt8>] = []
    repeat {
      if let length = block?.pointee { blocks.append(file.bytes[position - Int(length)..<position]) }
      try check(getNext(gif, &block) == GIF_OK, "a block is malformed")
    } while block != nil
    return blocks
  }

  private func image() throws(Diagnostic) -> GIFImage {
    let getImage: GIFGetImage = try library.function("DGifGetImageDesc")
    let getLine: GIFGetLine = try library.function("DGifGetLine")
    let flaw = "frame \(gif.pointee.ImageCount + 1) is malformed"
    try check(getImage(gif) == GIF_OK, flaw)
    let header = gif.pointee.Image
    let width = Int(header.Width)
    let height = Int(header.Height)
    try file.checkSize(width: max(width, 1), height: max(height, 1))
    guard let map = (header.ColorMap ?? gif.pointee.SColorMap)?.pointee else { throw file.damage(flaw) }
    let palette = UnsafeBufferPointer(start: map.Colors, count: Int(map.ColorCount)).map {
      UInt32($0.Red) | UInt32($0.Green) << 8 | UInt32($0.Blue) << 16
    }
    var indices = [UInt8](repeating: 0, count: width * height)
    if indices.isEmpty {
      _ = try blocks(after: nil)
    } else {
      try check(getLine(gif, &indices, Int32(width * height)) == GIF_OK, flaw)
    }
    return GIFImage(
      x: Int(header.Left), y: Int(header.Top), width: width, height: height, isInterlaced: header.Interlace,
      palette: palette, indices: indices)
  }

  private func check(_ isFine: Bool, _ flaw: String) throws(Diagnostic) {
    guard isFine else { throw file.damage(input.hasRunOut ? "it ends early" : flaw) }
  }
}

/// One frame of a GIF, with its rows in the order in which they are stored.
struct GIFImage {
  let x: Int
  let y: Int
  let width: Int
  let height: Int
  fileprivate let isInterlaced: Bool
  fileprivate let palette: [UInt32]
  fileprivate let indices: [UInt8]

  func pixels(clearIndex: Int?) -> PixelGrid {
    let colors: [UInt32] = (0..<256).map { $0 == clearIndex ? 0 : ($0 < palette.count ? palette[$0] : 0) | 0xFF00_0000 }
    let passes = isInterlaced ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
    let rows = passes.flatMap { stride(from: $0.0, to: height, by: $0.1) }
    var grid = PixelGrid(width: width, height: height)
    grid.withPixels { pixels in
      for (stored, row) in rows.enumerated() {
        for x in 0..<width { pixels[row * width + x] = colors[Int(indices[stored * width + x])] }
      }
    }
    return grid
  }
}
