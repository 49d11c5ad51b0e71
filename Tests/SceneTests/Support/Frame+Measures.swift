import FlipbookCore

extension Frame {
  /// Red, green and blue.
  subscript(x: Int, y: Int) -> [Double] { pixels[((y * width + x) * 4)...].prefix(3).map(Double.init) }

  /// How much darker than white each pixel's green is, from 0 to 1.
  var darkness: [Double] { stride(from: 1, to: pixels.count, by: 4).map { 1 - Double(pixels[$0]) / 255 } }

  /// Black on white, as a distribution: its area, its centre, and its standard deviation across.
  var ink: (area: Double, x: Double, y: Double, spread: Double) {
    var (area, across, down, squares) = (0.0, 0.0, 0.0, 0.0)
    for (index, weight) in darkness.enumerated() where weight > 0 {
      let (x, y) = (Double(index % width) + 0.5, Double(index / width) + 0.5)
      area += weight
      across += weight * x
      down += weight * y
      squares += weight * x * x
    }
    return (area, across / area, down / area, (squares / area - across * across / (area * area)).squareRoot())
  }

  var isFlat: Bool { pixels.dropFirst(4).elementsEqual(pixels.dropLast(4)) }

  /// The largest difference of a channel, in levels.
  func distance(to other: Frame) -> Int {
    self == other ? 0 : zip(pixels, other.pixels).reduce(0) { max($0, abs(Int($1.0) - Int($1.1))) }
  }

  /// A contact sheet on grey, with cells as large as the largest frame.
  init(tiling frames: [Frame], columns: Int) {
    let (across, down) = ((frames.map(\.width).max() ?? 0) + 2, (frames.map(\.height).max() ?? 0) + 2)
    self.init(width: across * columns, height: down * ((frames.count + columns - 1) / columns))
    pixels = Array(repeatElement([128, 128, 128, 255], count: width * height).joined())
    for (index, frame) in frames.enumerated() {
      let length = frame.width * 4
      for row in 0..<frame.height {
        let start = ((index / columns * down + 1 + row) * width + index % columns * across + 1) * 4
        pixels.replaceSubrange(start..<start + length, with: frame.pixels[(row * length)...].prefix(length))
      }
    }
  }
}
