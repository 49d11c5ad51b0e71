/// Eight-bit 4:2:0, which nearly all video is. Converting it here sends 3/8 of the bytes through the pipe, spares the
/// frames that are never shown, and uses every worker. ffmpeg's quick conversion also leaves colour edges in steps.
struct YUVFormat: Sendable {
  /// By swscale's names.
  enum Matrix: Sendable {
    case bt601, bt709, bt2020, smpte240m

    /// Players take an untagged clip for BT.709 if it is larger than television was.
    init(tag: String, isHighDefinition: Bool) {
      self =
        switch tag {
        case "bt709": .bt709
        case "bt470bg", "smpte170m", "fcc": .bt601
        case "bt2020nc", "bt2020c": .bt2020
        case "smpte240m": .smpte240m
        default: isHighDefinition ? .bt709 : .bt601
        }
    }

    fileprivate var weights: (red: Float, blue: Float) {
      switch self {
      case .bt601: (0.299, 0.114)
      case .bt709: (0.2126, 0.0722)
      case .bt2020: (0.2627, 0.0593)
      case .smpte240m: (0.212, 0.087)
      }
    }
  }

  let width: Int
  let height: Int
  let matrix: Matrix
  let isFullRange: Bool
  /// Whether a chroma sample lies between its two columns, instead of on the left one.
  let isChromaCentred: Bool

  private var chromaWidth: Int { (width + 1) / 2 }
  private var chromaHeight: Int { (height + 1) / 2 }
  var byteCount: Int { width * height + 2 * chromaWidth * chromaHeight }

  func rgba(of planes: [UInt8]) -> [UInt8] {
    precondition(planes.count == byteCount)
    let scratch = UnsafeMutablePointer<Float>.allocate(capacity: 5 * chromaWidth + 2)
    defer { scratch.deallocate() }
    let (blue, red, line) = (scratch, scratch + 2 * chromaWidth, scratch + 4 * chromaWidth)
    return [UInt8](unsafeUninitializedCapacity: width * height * 4) { bytes, count in
      planes.withUnsafeBufferPointer { planes in
        guard let luma = planes.baseAddress, let target = UnsafeMutableRawPointer(bytes.baseAddress) else { return }
        for y in 0..<height {
          enlargeChroma(luma + width * height, row: y, through: line, into: blue)
          enlargeChroma(luma + width * height + chromaWidth * chromaHeight, row: y, through: line, into: red)
          convert(luma + y * width, blue, red, into: target.assumingMemoryBound(to: UInt32.self) + y * width)
        }
      }
      count = width * height * 4
    }
  }

  /// Bilinear, and centred on zero. `line` has room for a row of the plane and a copy of each end.
  @inline(never) private func enlargeChroma(
    _ plane: UnsafePointer<UInt8>, row: Int, through line: UnsafeMutablePointer<Float>,
    into target: UnsafeMutablePointer<Float>
  ) {
    let count = chromaWidth
    let near = plane + row / 2 * count
    let far = plane + min(max(row / 2 + (row % 2 == 0 ? -1 : 1), 0), chromaHeight - 1) * count
    for x in 0..<count { line[x &+ 1] = Float(Int32(near[x]) &* 3 &+ Int32(far[x]) &- 512) * 0.25 }
    (line[0], line[count + 1]) = (line[1], line[count])
    let (fromLeft, fromRight): (Float, Float) = isChromaCentred ? (0.25, 0.25) : (0, 0.5)
    for x in 0..<count {
      let (left, own, right) = (line[x], line[x &+ 1], line[x &+ 2])
      target[2 &* x] = own + (left - own) * fromLeft
      target[2 &* x &+ 1] = own + (right - own) * fromRight
    }
  }

  @inline(never) private func convert(
    _ luma: UnsafePointer<UInt8>, _ blue: UnsafePointer<Float>, _ red: UnsafePointer<Float>,
    into target: UnsafeMutablePointer<UInt32>
  ) {
    let (black, lumaGain, gain): (Float, Float, Float) = isFullRange ? (0, 1, 2) : (16, 255 / 219, 255 / 112)
    let weights = matrix.weights
    let (redGain, blueGain) = (gain * (1 - weights.red), gain * (1 - weights.blue))
    let green = 1 - weights.red - weights.blue
    let (redInGreen, blueInGreen) = (redGain * weights.red / green, blueGain * weights.blue / green)
    // Adding 2²³ rounds to a whole number in the low bits, without the checks that keep a loop from being vectorised.
    @inline(__always) func byte(_ value: Float) -> UInt32 {
      let positive = value > 0 ? value : 0
      return ((positive < 255 ? positive : 255) + 0x1p23).bitPattern & 255
    }
    for x in 0..<width {
      let y = (Float(Int32(luma[x])) - black) * lumaGain
      let (r, g, b) = (y + red[x] * redGain, y - red[x] * redInGreen - blue[x] * blueInGreen, y + blue[x] * blueGain)
      target[x] = byte(r) | byte(g) &<< 8 | byte(b) &<< 16 | 0xFF00_0000
    }
  }
}
