/// Writes small PNG files from the specification, uncompressed, in forms that libpng's simple writer has not.
struct PNGWriter {
  var width: Int
  var height: Int
  var colorType: Int
  var depth: Int
  var isInterlaced: Bool = false
  var chunks: [(name: String, bytes: [UInt8])] = []

  /// `pixels` holds the samples of each pixel, row by row.
  func file(_ pixels: [[Int]]) -> [UInt8] {
    let header =
      bigEndian([width, height], size: 4) + bigEndian([depth, colorType, 0, 0, isInterlaced ? 1 : 0], size: 1)
    let all = [("IHDR", header)] + chunks + [("IDAT", stored(pixels.isEmpty ? [] : rows(pixels))), ("IEND", [])]
    return all.reduce([0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10]) { file, chunk in
      let body = Array(chunk.0.utf8) + chunk.1
      return file + bigEndian([chunk.1.count], size: 4) + body + bigEndian([crc(body)], size: 4)
    }
  }

  private func rows(_ pixels: [[Int]]) -> [UInt8] {
    let adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    var bytes: [UInt8] = []
    for (left, top, across, down) in isInterlaced ? adam7 : [(0, 0, 1, 1)] {
      for y in stride(from: top, to: height, by: down) {
        let samples = stride(from: left, to: width, by: across).flatMap { pixels[y * width + $0] }
        let bits = samples.flatMap { sample in (0..<depth).reversed().map { UInt8(sample >> $0 & 1) } }
        bytes.append(0)
        for (index, bit) in bits.enumerated() {
          if index % 8 == 0 { bytes.append(0) }
          bytes[bytes.count - 1] |= bit << (7 - index % 8)
        }
      }
    }
    return bytes
  }

  func stored(_ bytes: [UInt8]) -> [UInt8] {
    var (sum, sumOfSums) = (1, 0)
    for byte in bytes {
      sum = (sum + Int(byte)) % 65521
      sumOfSums = (sumOfSums + sum) % 65521
    }
    let lengths = Array(bigEndian([~bytes.count, bytes.count], size: 2).reversed())
    return [0x78, 1, 1] + lengths + bytes + bigEndian([sumOfSums, sum], size: 2)
  }
}
