import FlipbookCore

/// How two frames differ in premultiplied levels, since the colour of a pixel that is nearly clear means little.
package struct Difference: CustomStringConvertible {
  package private(set) var greatest: Int = 0
  private var place: Int = 0
  private var meanSquare: Double = 0
  private let width: Int

  package init(_ a: Frame, _ b: Frame) {
    width = a.width
    var squares = 0
    a.pixels.withUnsafeBufferPointer { a in
      b.pixels.withUnsafeBufferPointer { b in
        for index in a.indices where a[index] != b[index] || a[index | 3] != b[index | 3] {
          let weights = index & 3 == 3 ? (255, 255) : (Int(a[index | 3]), Int(b[index | 3]))
          let gap = (abs(Int(a[index]) * weights.0 - Int(b[index]) * weights.1) + 127) / 255
          squares += gap * gap
          if gap > greatest { (greatest, place) = (gap, index / 4) }
        }
      }
    }
    meanSquare = Double(squares) / Double(max(a.pixels.count, 1))
  }

  package var decibels: Double { 10 * log10(255 * 255 / meanSquare) }
  /// The mean would hide a missing glyph, so the greatest difference counts too.
  package var isSlight: Bool { decibels >= 48 && greatest <= 4 }

  package var description: String {
    "PSNR \(decibels.printed(as: "%.1f")) dB, and \(greatest) levels at (\(place % width), \(place / width))"
  }
}
