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
    let (clearCode, endCode) = (1 << rootSize, 1 << rootSize + 1)
    // Each code stands for a stretch of the output: what the code before it gave, and one index more.
    var table = [(start: Int, length: Int)](repeating: (0, 0), count: 4096)
    var (size, nextCode, written) = (rootSize + 1, endCode + 1, 0)
    var (position, blockEnd, bits, bitCount) = (blocks.startIndex, blocks.startIndex, 0, 0)
    while written < count {
      while bitCount < size {
        if position == blockEnd {
          guard blocks[position] > 0 else { return false }
          blockEnd = position + 1 + Int(blocks[position])
          position += 1
        }
        bits |= Int(blocks[position]) &<< bitCount
        (position, bitCount) = (position + 1, bitCount + 8)
      }
      let code = bits & (1 &<< size - 1)
      (bits, bitCount) = (bits &>> size, bitCount - size)
      if code == clearCode {
        (size, nextCode) = (rootSize + 1, endCode + 1)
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
