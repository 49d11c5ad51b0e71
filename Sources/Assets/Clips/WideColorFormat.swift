import FlipbookCore

/// Ten-bit planes in video range, 4:2:0 or 4:4:4, in which HDR, wide-gamut and deep clips come.
struct WideColorFormat: PlanarFormat {
  let width: Int
  let height: Int
  let isSubsampled: Bool
  let hasAlpha: Bool
  let matrix: YUVFormat.Matrix
  let converter: ColorConverter

  /// ffmpeg's name for it.
  var name: String { "yuv\(hasAlpha ? "a" : "")\(isSubsampled ? 420 : 444)p10le" }
  var byteCount: Int { 2 * (width * height * (hasAlpha ? 2 : 1) + 2 * chromaWidth * chromaHeight) }

  private var chromaWidth: Int { isSubsampled ? (width + 1) / 2 : width }
  private var chromaHeight: Int { isSubsampled ? (height + 1) / 2 : height }

  func rgba(of planes: [UInt8]) -> [UInt8] {
    precondition(planes.count == byteCount)
    var grid = PixelGrid(width: width, height: height)
    planes.withUnsafeBytes { bytes in
      let samples = bytes.assumingMemoryBound(to: UInt16.self)
      var tints = [SIMD4<Float>](repeating: .zero, count: chromaWidth + 1)
      grid.withPixels { pixels in
        tints.withUnsafeMutableBufferPointer { tints in
          for y in 0..<height { convert(row: y, of: samples, through: tints, into: pixels) }
        }
      }
    }
    if hasAlpha { grid.premultiply() }
    return grid.bytes
  }

  /// A tint is what chroma adds to red, green and blue. Subsampled chroma lies on the left column, between two rows.
  private func convert(
    row: Int, of samples: UnsafeBufferPointer<UInt16>, through tints: UnsafeMutableBufferPointer<SIMD4<Float>>,
    into pixels: UnsafeMutableBufferPointer<UInt32>
  ) {
    let (red, blue) = matrix.weights
    let perBlue = SIMD4<Float>(0, -blue / (1 - red - blue), 1, 0) * ((1 - blue) / 448)
    let perRed = SIMD4<Float>(1, -red / (1 - red - blue), 0, 0) * ((1 - red) / 448)
    let count = chromaWidth
    let planeSize = chromaWidth * chromaHeight
    let shift = isSubsampled ? 1 : 0
    let otherRow = isSubsampled ? (row / 2 + (row % 2 == 0 ? -1 : 1)).clamped(to: 0...chromaHeight - 1) : row
    let near = width * height + (row >> shift) * count
    let far = width * height + otherRow * count
    @inline(__always) func chroma(_ x: Int) -> Float {
      Float(samples[near &+ x]) * 0.75 + Float(samples[far &+ x]) * 0.25 - 512
    }
    for x in 0..<count { tints[x] = perBlue * chroma(x) + perRed * chroma(x &+ planeSize) }
    tints[count] = tints[count - 1]

    let line = pixels.extracting(row * width..<(row + 1) * width)
    let start = row * width
    let alpha = start + width * height + 2 * planeSize
    for x in line.indices { line[x] = !hasAlpha ? 0xFF00_0000 : UInt32(samples[alpha &+ x] &>> 2) &<< 24 }
    converter.convert(line) { x in
      let tint: SIMD4<Float> = (tints[x &>> shift] + tints[(x &+ shift) &>> shift]) * 0.5
      return tint + (Float(samples[start &+ x]) - 64) / 876
    }
  }
}
