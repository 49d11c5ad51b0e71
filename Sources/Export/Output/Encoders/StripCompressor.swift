import FlipbookCore

#if arch(x86_64) && !PORTABLE
  import _Builtin_intrinsics.intel
#endif

/// Some rows of a PNG, filtered and deflated.
struct Strip: Sendable {
  var blocks: [UInt8] = []
  var sum: Adler32 = Adler32()
}

/// One thread's buffers for making strips.
final class StripCompressor {
  private let deflater: Deflater = Deflater()
  private var lines: [UInt8] = []
  private var packedRows: [UInt8] = []

  func compress(rows: Range<Int>, of frame: Frame, channels: Int, quality: Quality) -> Strip {
    func strip(_ filter: PNGRowFilter, by deflate: (UnsafeMutableBufferPointer<UInt8>) -> [UInt8]) -> Strip {
      let size = fillLines(rows: rows, of: frame, channels: channels, filter: filter)
      return lines.withUnsafeMutableBufferPointer {
        Strip(blocks: deflate($0.extracting(..<size)), sum: Adler32(of: $0.extracting(..<size)))
      }
    }
    // `up` would break the repeats in a row of ordered dither, and `none` does badly on photos.
    guard quality == .best else { return strip(.sub, by: deflater.compressQuickly) }
    let trials = PNGRowFilter.allCases.map { (filter: $0, size: strip($0, by: deflater.compressQuickly).blocks.count) }
    return strip(trials.min { $0.size < $1.size }?.filter ?? .sub, by: deflater.compressTightly)
  }

  /// Each line is the filter's number, then the filtered row. Returns their size in all.
  private func fillLines(rows: Range<Int>, of frame: Frame, channels: Int, filter: PNGRowFilter) -> Int {
    // A row has zeros to its left, which the filters read, and room to its right for `pack` to run over.
    let rowSize = frame.width * channels
    let margin = 32
    let size = rows.count * (1 + rowSize)
    if lines.count < size { lines = [UInt8](repeating: 0, count: size) }
    packedRows = [UInt8](repeating: 0, count: 2 * (rowSize + 2 * margin))
    frame.pixels.withUnsafeBufferPointer { pixels in
      lines.withUnsafeMutableBufferPointer { lines in
        packedRows.withUnsafeMutableBufferPointer { packed in
          guard let pixels = pixels.baseAddress, let lines = lines.baseAddress, let packed = packed.baseAddress else {
            return
          }
          var row = packed + margin
          var above = packed + rowSize + 3 * margin
          for y in max(0, rows.lowerBound - 1)..<rows.upperBound {
            swap(&row, &above)
            pack(pixels + y * frame.width * 4, count: frame.width, channels: channels, into: row)
            guard y >= rows.lowerBound else { continue }
            let line = lines + (y - rows.lowerBound) * (1 + rowSize)
            line[0] = filter.rawValue
            filter.apply(to: row, above: above, step: channels, count: rowSize, into: line + 1)
          }
        }
      }
    }
    return size
  }
}

private typealias Bytes = UnsafePointer<UInt8>

/// Keeps the first three or all four channels. May write four bytes too many.
private func pack(_ pixels: Bytes, count: Int, channels: Int, into row: UnsafeMutablePointer<UInt8>) {
  guard channels == 3 else { return row.update(from: pixels, count: 4 * count) }
  let from = UnsafeRawPointer(pixels)
  let to = UnsafeMutableRawPointer(row)
  var done = 0
  #if arch(x86_64) && !PORTABLE
    let order = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1)
    for quad in 0..<count / 4 {
      let colors = _mm_shuffle_epi8((from + 16 &* quad).loadUnaligned(as: __m128i.self), order)
      (to + 12 &* quad).storeBytes(of: colors, as: __m128i.self)
    }
    done = count & ~3
  #endif
  for x in done..<count {
    (to + 3 &* x).storeBytes(of: (from + 4 &* x).loadUnaligned(as: UInt32.self), as: UInt32.self)
  }
}

/// PNG's ways to predict a byte from its neighbours. The loops are plain enough for the compiler to vectorise.
private enum PNGRowFilter: UInt8, CaseIterable {
  case none = 0
  case sub = 1
  case up = 2
  case paeth = 4

  func apply(to row: Bytes, above: Bytes, step: Int, count: Int, into line: UnsafeMutablePointer<UInt8>) {
    let left = row - step
    let corner = above - step
    switch self {
    case .none: line.update(from: row, count: count)
    case .sub: for i in 0..<count { line[i] = row[i] &- left[i] }
    case .up: for i in 0..<count { line[i] = row[i] &- above[i] }
    case .paeth:
      for i in 0..<count {
        let across = Int16(above[i]) &- Int16(corner[i])
        let down = Int16(left[i]) &- Int16(corner[i])
        let toLeft = across.magnitude
        let toAbove = down.magnitude
        let toCorner = (across &+ down).magnitude
        line[i] = row[i] &- (toLeft <= min(toAbove, toCorner) ? left[i] : toAbove <= toCorner ? above[i] : corner[i])
      }
    }
  }
}
