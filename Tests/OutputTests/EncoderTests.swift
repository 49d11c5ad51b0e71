import CPNG
import FlipbookCore
import Testing

@testable import FlipbookOutput

struct EncoderTests {
  private func png(_ frame: Frame, by encoder: PNGEncoder) -> [UInt8] {
    var (frame, encoded) = (frame, EncodedFrame())
    encoder.encode(&frame, into: encoded)
    return encoded.bytes
  }

  private func expectLibpng(toRead file: [UInt8], as frame: Frame) {
    var (image, decoded) = (png_image(), Frame(width: frame.width, height: frame.height))
    image.version = UInt32(PNG_IMAGE_VERSION)
    file.withUnsafeBytes { file in
      withUnsafeMutablePointer(to: &image) { image in
        #expect(png_image_begin_read_from_memory(image, file.baseAddress, file.count) == 1)
        image.pointee.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
        #expect(png_image_finish_read(image, nil, &decoded.pixels, 0, nil) == 1)
      }
    }
    #expect(image.warning_or_error == 0)
    let isEqual = decoded == frame
    #expect(isEqual)
  }

  @Test(arguments: [(1, 1), (3, 5), (257, 2), (1, 140_000), (640, 360)], [false, true])
  func libpngReadsBackEveryByteFromAnyNumberOfThreads(size: (Int, Int), isOpaque: Bool) throws {
    var frame = Frame.noise(width: size.0, height: size.1, seed: UInt64(size.0))
    if isOpaque { frame.changePixels { $0.flatten() } }
    let file = encodePNG(frame)
    expectLibpng(toRead: file, as: frame)
    let (colorType, isSameOnThreads) = (file[25], png(frame, by: PNGEncoder(threads: 3)) == file)
    #expect(colorType == (isOpaque ? 2 : 6) && isSameOnThreads)
  }

  @Test func anOpaqueFrameOfAClearCanvasKeepsItsAlpha() {
    let frame = Frame(width: 5, height: 5) { _, _ in [1, 2, 3, 255] }
    #expect(png(frame, by: PNGEncoder(keepsAlpha: true))[25] == 6)
  }

  /// The patterns favour no filter, the left neighbour, the upper one, and both.
  @Test(arguments: 0..<4) func theBestQualityIsSmallerAndJustAsExact(pattern: Int) {
    func random(_ number: Int) -> Int { Int(scramble(UInt64(number + 1)) % 256) }
    let frame = Frame(width: 300, height: 60) { x, y in
      let level = [random(x + 999 * y) % 2 * 77, x * random(y), y * random(x), max(random(x), y * 4)][pattern]
      return [UInt8(level % 256), UInt8(level * 3 % 256), 9, pattern % 2 == 0 ? 255 : 200]
    }
    let file = png(frame, by: PNGEncoder(quality: .best))
    expectLibpng(toRead: file, as: frame)
    #expect(file.count < encodePNG(frame).count)
  }

  @Test func aPNGIsTaggedAndHasNoDate() {
    let file = encodePNG(Frame(width: 4, height: 4))
    var (offset, chunks) = (8, [String]())
    while offset < file.count {
      chunks.append(String(decoding: file[offset + 4..<offset + 8], as: UTF8.self))
      offset += 12 + file[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) }
    }
    #expect(chunks == ["IHDR", "sRGB", "gAMA", "IDAT", "IEND"])
  }

  @Test func aReusedEncoderGivesTheSameBytes() {
    let (encoder, encoded) = (PNGEncoder(), EncodedFrame())
    for seed: UInt64 in 1...6 {
      var frame = Frame.noise(width: 400, height: 300, seed: seed)
      frame.pixels = frame.pixels.map { $0 >> (seed + 1) }
      let fresh = encodePNG(frame)
      encoder.encode(&frame, into: encoded)
      let isEqual = encoded.bytes == fresh
      #expect(isEqual)
    }
  }

  @Test(arguments: [(1, 1), (2, 2), (37, 5), (70, 8)])
  func conversionFollowsBT709(width: Int, height: Int) {
    let original = Frame.noise(width: width, height: height, seed: 3)
    var (frame, encoded) = (original, EncodedFrame())
    YUVEncoder().encode(&frame, into: encoded)
    func sample(_ x: Int, _ y: Int) -> SIMD3<Double> {
      let pixel = original.pixels[((min(y, height - 1) * width + min(x, width - 1)) * 4)...].prefix(4).map(Double.init)
      let rgb = (SIMD3(pixel[0], pixel[1], pixel[2]) * pixel[3] / 255).rounded(.toNearestOrEven) / 255
      let luma = (rgb * [0.2126, 0.7152, 0.0722]).sum()
      return [16, 128, 128] + SIMD3(luma, (rgb.z - luma) / 1.8556, (rgb.x - luma) / 1.5748) * [219, 224, 224]
    }
    let (across, down) = ((width + 1) / 2, (height + 1) / 2)
    let luma = (0..<4 * across * down).map { sample($0 % (2 * across), $0 / (2 * across)).x }
    let blocks = (0..<across * down).map { index in
      let (x, y) = (index % across * 2, index / across * 2)
      return [sample(x, y), sample(x + 1, y), sample(x, y + 1), sample(x + 1, y + 1)].reduce(.zero, +) / 4
    }
    let expected = luma + blocks.map(\.y) + blocks.map(\.z)
    #expect(encoded.bytes.count == expected.count)
    #expect(zip(encoded.bytes, expected).allSatisfy { abs(Double($0) - $1) < 0.51 })
  }

  @Test(arguments: [(64, 4), (133, 9)], [false, true]) func vectorsGiveThePortableBytes(
    size: (Int, Int), keepsAlpha: Bool
  ) {
    var original = Frame.noise(width: size.0, height: size.1, seed: 8)
    // Rows of gentle slopes, of slopes just too steep, and of anything.
    original.pixels = original.pixels.enumerated().map { index, byte in
      index / (size.0 * 8) > 1 ? byte : index % 4 == 3 ? 255 : 100 + byte % (index < size.0 * 8 ? 16 : 18)
    }
    let results = [true, false].map { isVectorised in
      var (frame, encoded) = (original, EncodedFrame())
      YUVEncoder(isEvenSized: !keepsAlpha, keepsAlpha: keepsAlpha, isVectorised: isVectorised)
        .encode(&frame, into: encoded)
      return encoded.bytes
    }
    #expect(results[0] == results[1])
  }

  @Test(arguments: [[1, 1], [3, 1, 4, 8], [1, 254, 1]]) func anAverageIsPremultipliedAndRounded(weights: [Int]) {
    let (average, total) = (FrameAverage(pixelCount: 70 * 5), weights.reduce(0, +))
    for round: UInt64 in 0..<2 {
      var frames = weights.indices.map { Frame.noise(width: 70, height: 5, seed: 9 * round + UInt64($0)) }
      // Still in all the frames, and in the second only.
      for index in frames.indices {
        frames[index].pixels[..<(index == 1 ? 900 : 300)] = frames[0].pixels[..<(index == 1 ? 900 : 300)]
      }
      var mean = frames[0]
      for index in frames.indices.dropFirst() { average.add(frames[index], weight: weights[index], toFirst: mean) }
      average.finish(in: &mean, totalWeight: total)
      for index in mean.pixels.indices where mean.pixels[index | 3] > 0 || index % 4 == 3 {
        let covers = zip(frames, weights).map { Double($0.pixels[index | 3]) * Double($1) }
        let light = zip(frames, covers).reduce(0) { $0 + Double($1.0.pixels[index]) * $1.1 }
        let expected = index % 4 == 3 ? covers.reduce(0, +) / Double(total) : light / covers.reduce(0, +)
        #expect(abs(Double(mean.pixels[index]) - expected) <= 0.5)
      }
    }
  }

  @Test func flatColoursAndTheirEdgesAreNotDithered() {
    var frame = Frame(width: 128, height: 16) { x, _ in x < 46 ? [10, 20, 30, 255] : [200, 90, 40, 255] }
    let encoded = EncodedFrame()
    YUVEncoder().encode(&frame, into: encoded)
    #expect(Set(encoded.bytes).count == 6, "two values in each of three planes")
  }
}
