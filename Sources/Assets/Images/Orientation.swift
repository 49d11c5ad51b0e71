/// What turns stored pixels the right way up: the flips come first, and then rows become columns.
struct Orientation: Equatable {
  var flipsX: Bool = false
  var flipsY: Bool = false
  var swapsAxes: Bool = false
}

extension Orientation {
  /// Upright unless the EXIF data says otherwise.
  init(exif: ArraySlice<UInt8>?) {
    self.init()
    guard let exif else { return }
    let tiff = exif.has("Exif\0\0") ? exif.dropFirst(6) : exif
    func number(at offset: Int, size: Int) -> Int {
      tiff.has("MM") ? tiff.bigEndian(at: offset, size: size) : tiff.littleEndian(at: offset, size: size)
    }
    let directory = number(at: 4, size: 4)
    let orientationTag = 0x112
    let longType = 4
    let entries = (0..<number(at: directory, size: 2)).lazy.map { directory + 2 + 12 * $0 }
    guard let entry = entries.first(where: { number(at: $0, size: 2) == orientationTag }) else { return }
    self.init(code: number(at: entry + 8, size: number(at: entry + 2, size: 2) == longType ? 4 : 2))
  }

  /// From 1 to 8, as TIFF and EXIF count them.
  init(code value: Int) {
    flipsX = [2, 3, 7, 8].contains(value)
    flipsY = [3, 4, 6, 7].contains(value)
    swapsAxes = (5...8).contains(value)
  }
}
