import FlipbookCore

/// The weighted mean of frames of one size, premultiplied and rounded once. The weights add up to at most 256.
///
/// Sums are kept only for the runs of pixels that differ from the first frame, so what is still costs a comparison.
package final class FrameAverage {
  private static var run: Int { 64 }

  private let pixelCount: Int
  /// For each run: red, green and blue times alpha, then alpha, a plane of each. Written before it is read.
  private let sums: UnsafeMutablePointer<UInt32>
  /// For each run, the weight of the frames in its sums. The others were like the first.
  private var weights: [UInt32]

  package init(pixelCount: Int) {
    self.pixelCount = pixelCount
    weights = Array(repeating: 0, count: (pixelCount + Self.run - 1) / Self.run)
    sums = .allocate(capacity: weights.count * Self.run * 4)
  }

  deinit { sums.deallocate() }

  package func add(_ frame: Frame, weight: Int, toFirst first: Frame) {
    frame.withPixels { pixels in
      first.withPixels { first in
        guard let pixels = pixels.baseAddress, let first = first.baseAddress else { return }
        for index in weights.indices {
          let start = index * Self.run
          let count = min(Self.run, pixelCount - index * Self.run)
          guard memcmp(pixels + start, first + start, 4 * count) != 0 else { continue }
          if weights[index] == 0 { (sums + 4 * start).initialize(repeating: 0, count: 4 * Self.run) }
          Self.accumulate(pixels + start, count: count, weight: UInt32(weight), into: sums + 4 * start)
          weights[index] += UInt32(weight)
        }
      }
    }
  }

  /// Turns the first frame into the mean, and is ready for the next. `totalWeight` includes the first frame's.
  package func finish(in first: inout Frame, totalWeight: Int) {
    let total = UInt32(totalWeight)
    first.changePixels { first in
      guard let first = first.baseAddress else { return }
      for index in weights.indices where weights[index] > 0 {
        let start = index * Self.run
        let count = min(Self.run, pixelCount - index * Self.run)
        Self.accumulate(first + start, count: count, weight: total - weights[index], into: sums + 4 * start)
        Self.divide(sums + 4 * start, count: count, total: total, into: first + start)
        weights[index] = 0
      }
    }
  }

  private static func accumulate(
    _ pixels: UnsafePointer<UInt32>, count: Int, weight: UInt32, into sums: UnsafeMutablePointer<UInt32>
  ) {
    for i in 0..<count {
      let pixel = pixels[i]
      let alpha = (pixels[i] >> 24) &* weight
      sums[i] &+= (pixel & 255) &* alpha
      sums[run &+ i] &+= (pixel >> 8 & 255) &* alpha
      sums[2 * run &+ i] &+= (pixel >> 16 & 255) &* alpha
      sums[3 * run &+ i] &+= alpha
    }
  }

  private static func divide(
    _ sums: UnsafePointer<UInt32>, count: Int, total: UInt32, into pixels: UnsafeMutablePointer<UInt32>
  ) {
    // Vectors divide only floating-point numbers. Added to 2⁵², a quotient is rounded and left in the lowest bits.
    func quotient(_ a: UInt32, _ b: UInt32) -> UInt32 {
      UInt32(truncatingIfNeeded: (Double(Int32(bitPattern: a)) / Double(Int32(bitPattern: b)) + 0x1p52).bitPattern)
    }
    for i in 0..<count {
      let cover = sums[3 * run &+ i]
      let alpha = quotient(cover, total)
      let divisor = max(cover, 1)
      let color =
        quotient(sums[i], divisor) | quotient(sums[run &+ i], divisor) << 8
        | quotient(sums[2 * run &+ i], divisor) << 16
      pixels[i] = alpha == 0 ? 0 : color | alpha << 24
    }
  }
}
