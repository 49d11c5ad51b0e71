/// Pictures that ffmpeg hands over as planes, and that we convert.
protocol PlanarFormat: Sendable {
  var byteCount: Int { get }

  /// Premultiplied.
  func rgba(of planes: [UInt8]) -> [UInt8]
}

/// Eight-bit 4:2:0, which nearly all video is. Converting it here sends 3/8 of the bytes through the pipe, spares the
/// frames that are never shown, and uses every worker. ffmpeg's quick conversion also leaves colour edges in steps.
struct YUVFormat: PlanarFormat {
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

    var weights: (red: Float, blue: Float) {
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
    let scratch = UnsafeMutablePointer<Int16>.allocate(capacity: 5 * chromaWidth + 2)
    defer { scratch.deallocate() }
    let blue = scratch
    let red = scratch + 2 * chromaWidth
    let line = scratch + 4 * chromaWidth
    return [UInt8](unsafeUninitializedCapacity: width * height * 4) { bytes, count in
      planes.withUnsafeBufferPointer { planes in
        guard let luma = planes.baseAddress, let target = UnsafeMutableRawPointer(bytes.baseAddress) else { return }
        for y in 0..<height {
          enlargeChroma(luma + width * height, row: y, through: line, into: blue)
          enlargeChroma(luma + width * height + chromaWidth * chromaHeight, row: y, through: line, into: red)
          convert(luma + y * width, blue, red, into: target.assumingMemoryBound(to: Int16.self) + 2 * y * width)
        }
      }
      count = width * height * 4
    }
  }

  /// Returns the picture at half its size, at which each pixel has a chroma sample of its own. Both sides are even.
  func halvedRGBA(of planes: [UInt8]) -> [UInt8] {
    precondition(planes.count == byteCount)
    let half = YUVFormat(
      width: chromaWidth, height: chromaHeight, matrix: matrix, isFullRange: isFullRange, isChromaCentred: true)
    let count = half.width
    let chroma = UnsafeMutablePointer<Int16>.allocate(capacity: 2 * count)
    let line = UnsafeMutablePointer<UInt8>.allocate(capacity: count)
    defer {
      chroma.deallocate()
      line.deallocate()
    }
    return [UInt8](unsafeUninitializedCapacity: width * height) { bytes, filled in
      planes.withUnsafeBufferPointer { planes in
        guard let luma = planes.baseAddress, let target = UnsafeMutableRawPointer(bytes.baseAddress) else { return }
        for y in 0..<half.height {
          average(luma + 2 * y * width, into: line)
          for plane in 0..<2 {
            centreChroma(luma + width * height + (plane * half.height + y) * count, into: chroma + plane * count)
          }
          half.convert(line, chroma, chroma + count, into: target.assumingMemoryBound(to: Int16.self) + 2 * y * count)
        }
      }
      filled = width * height
    }
  }

  @inline(never) private func average(_ upper: UnsafePointer<UInt8>, into line: UnsafeMutablePointer<UInt8>) {
    let above = UnsafeRawPointer(upper)
    let below = above + width
    for x in 0..<chromaWidth {
      let a = above.loadUnaligned(fromByteOffset: 2 &* x, as: UInt16.self)
      let b = below.loadUnaligned(fromByteOffset: 2 &* x, as: UInt16.self)
      line[x] = UInt8(truncatingIfNeeded: ((a & 255) &+ (a >> 8) &+ (b & 255) &+ (b >> 8) &+ 2) >> 2)
    }
  }

  /// Moves each sample to the middle of its two columns, centred on zero and in 256ths.
  @inline(never) private func centreChroma(_ row: UnsafePointer<UInt8>, into target: UnsafeMutablePointer<Int16>) {
    let last = chromaWidth - 1
    let fromRight: Int16 = isChromaCentred ? 0 : 64
    for x in 0..<last {
      target[x] = (Int16(row[x]) &- 128) &* 256 &+ (Int16(row[x &+ 1]) &- Int16(row[x])) &* fromRight
    }
    target[last] = (Int16(row[last]) &- 128) &* 256
  }

  /// Bilinear, centred on zero and in 256ths. `line` has room for a row of the plane and a copy of each end.
  @inline(never) private func enlargeChroma(
    _ plane: UnsafePointer<UInt8>, row: Int, through line: UnsafeMutablePointer<Int16>,
    into target: UnsafeMutablePointer<Int16>
  ) {
    let count = chromaWidth
    let near = plane + row / 2 * count
    let far = plane + min(max(row / 2 + (row % 2 == 0 ? -1 : 1), 0), chromaHeight - 1) * count
    for x in 0..<count { line[x &+ 1] = (Int16(near[x]) &* 3 &+ Int16(far[x]) &- 512) &* 16 }
    (line[0], line[count + 1]) = (line[1], line[count])
    let (fromLeft, fromRight): (Int16, Int16) = isChromaCentred ? (1, 1) : (0, 2)
    for x in 0..<count {
      let left = line[x]
      let own = line[x &+ 1]
      let right = line[x &+ 2]
      target[2 &* x] = own &* 4 &+ (left &- own) &* fromLeft
      target[2 &* x &+ 1] = own &* 4 &+ (right &- own) &* fromRight
    }
  }

  @inline(never) private func convert(
    _ luma: UnsafePointer<UInt8>, _ blue: UnsafePointer<Int16>, _ red: UnsafePointer<Int16>,
    into target: UnsafeMutablePointer<Int16>
  ) {
    let (black, lumaGain, gain): (Int16, Int16, Float) = isFullRange ? (0, 16_384, 2) : (16, 19_077, 255 / 112)
    let weights = matrix.weights
    let green = 1 - matrix.weights.red - matrix.weights.blue
    func fixed(_ factor: Float) -> Int16 { Int16((factor * gain * 8192).rounded()) }
    let redGain = fixed(1 - weights.red)
    let redInGreen = fixed((1 - weights.red) * weights.red / green)
    let blueGain = fixed(1 - weights.blue)
    let blueInGreen = fixed((1 - weights.blue) * weights.blue / green)
    // Each product is in 32nds of a level. Sixteen bits throughout let the loop run eight pixels at a time.
    @inline(__always) func product(_ a: Int16, _ b: Int16) -> Int16 {
      Int16(truncatingIfNeeded: (Int32(a) &* Int32(b)) &>> 16)
    }
    @inline(__always) func byte(_ value: Int16) -> Int16 { min(max(value &>> 5, 0), 255) }
    for x in 0..<width {
      let y = product((Int16(luma[x]) &- black) &* 128, lumaGain) &+ 16
      let cb = blue[x]
      let cr = red[x]
      let g = byte(y &- product(cr, redInGreen) &- product(cb, blueInGreen))
      target[2 &* x] = byte(y &+ product(cr, redGain)) | g &<< 8
      target[2 &* x &+ 1] = byte(y &+ product(cb, blueGain)) | -256
    }
  }
}
