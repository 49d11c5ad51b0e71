import CPNG
import FlipbookCore
import Testing

@testable import FlipbookOutput

struct EncoderTests {
  @Test(arguments: [(1, 1), (3, 5), (257, 2), (1, 70_000), (640, 360)])
  func libpngReadsBackEveryByte(width: Int, height: Int) throws {
    let frame = Frame.noise(width: width, height: height, seed: UInt64(width))
    var (image, decoded) = (png_image(), Frame(width: width, height: height))
    image.version = UInt32(PNG_IMAGE_VERSION)
    encodePNG(frame).withUnsafeBytes { file in
      withUnsafeMutablePointer(to: &image) { image in
        #expect(png_image_begin_read_from_memory(image, file.baseAddress, file.count) == 1)
        #expect(png_image_finish_read(image, nil, &decoded.pixels, 0, nil) == 1)
      }
    }
    #expect(image.warning_or_error == 0)
    let isEqual = decoded == frame
    #expect(isEqual)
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

  @Test func flatColoursAndTheirEdgesAreNotDithered() {
    var frame = Frame(width: 128, height: 16) { x, _ in x < 46 ? [10, 20, 30, 255] : [200, 90, 40, 255] }
    let encoded = EncodedFrame()
    YUVEncoder().encode(&frame, into: encoded)
    #expect(Set(encoded.bytes).count == 6, "two values in each of three planes")
  }
}
