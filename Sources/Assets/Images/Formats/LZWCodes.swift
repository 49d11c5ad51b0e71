/// The packed palette indices of one frame of a GIF.
struct LZWCodes {
  let rootSize: Int
  let blocks: ArraySlice<UInt8>
  /// Of pixels.
  let count: Int

  /// Takes time by the size of the file, not by the number of pixels.
  var areWhole: Bool { unpack(into: nil) }

  var unpacked: [UInt8] {
    var indices = [UInt8](repeating: 0, count: count)
    _ = indices.withUnsafeMutableBufferPointer { unpack(into: $0.baseAddress) }
    return indices
  }

  private func unpack(into output: UnsafeMutablePointer<UInt8>?) -> Bool {
    guard (1...8).contains(rootSize) else { return count == 0 }
    let clearCode = 1 << rootSize
    let endCode = 1 << rootSize + 1
    // Each code stands for a stretch of the output: what the code before it gave, and one index more.
    var table = [(start: Int, length: Int)](repeating: (0, 0), count: 4096)
    var size = rootSize + 1
    var nextCode = endCode + 1
    var written = 0
    var position = blocks.startIndex
    var blockEnd = blocks.startIndex
    var bits = 0
    var bitCount = 0
    while written < count {
      while bitCount < size {
        if position == blockEnd {
          guard blocks[position] > 0 else { return false }
          blockEnd = position + 1 + Int(blocks[position])
          position += 1
        }
        bits |= Int(blocks[position]) &<< bitCount
        position = position + 1
        bitCount = bitCount + 8
      }
      let code = bits & (1 &<< size - 1)
      bits = bits &>> size
      bitCount = bitCount - size
      if code == clearCode {
        size = rootSize + 1
        nextCode = endCode + 1
        continue
      }
      guard code != endCode, code < nextCode else { return false }
      let (start, length) = code < clearCode ? (start: 0, length: 1) : table[code]
      if let output {
        if code < clearCode {
          output[written] = UInt8(code)
        } else {
          // Index by index, since the newest stretch ends in its own first index.
          for offset in 0..<min(length, count - written) { output[written &+ offset] = output[start &+ offset] }
        }
      }
      if nextCode < table.count {
        table[nextCode] = (written, length + 1)
        if nextCode >= 1 &<< size { size += 1 }
        nextCode += 1
      }
      written += length
    }
    return true
  }
}
