/// A closed run of H.264 frames, which starts with its only keyframe.
struct H264Stream: Sendable {
  /// One frame, in the order of decoding.
  struct Sample: Sendable {
    let size: Int
    /// How many frames later it is shown than decoded, where a frame in order has 1.
    let delay: Int
  }

  /// Without their lengths.
  var sequenceHeader: [UInt8] = []
  var pictureHeader: [UInt8] = []
  private(set) var samples: [Sample] = []
  private(set) var data: [UInt8] = []

  mutating func append(_ packet: [UInt8], shownAt frame: Int) {
    samples.append(Sample(size: packet.count, delay: frame - samples.count + 1))
    data += packet
  }
}

/// As it is kept in the cache, for this build alone.
extension H264Stream {
  var bytes: [UInt8] {
    let numbers = [sequenceHeader.count, pictureHeader.count, samples.count] + samples.flatMap { [$0.size, $0.delay] }
    return numbers.flatMap(\.bigEndian32) + sequenceHeader + pictureHeader + data
  }

  init(bytes: [UInt8]) {
    var rest = bytes[...]
    func take(_ count: Int) -> ArraySlice<UInt8> {
      defer { rest = rest.dropFirst(count) }
      return rest.prefix(count)
    }
    func number() -> Int { Int(bigEndian: take(4)) }
    let lengths = [number(), number()]
    samples = (0..<number()).map { _ in Sample(size: number(), delay: number()) }
    sequenceHeader = Array(take(lengths[0]))
    pictureHeader = Array(take(lengths[1]))
    data = Array(rest)
  }
}

extension Int {
  init(bigEndian bytes: ArraySlice<UInt8>) { self = bytes.reduce(0) { $0 << 8 | Int($1) } }

  var bigEndian32: [UInt8] { bigEndian(size: 4) }

  func bigEndian(size: Int) -> [UInt8] { (0..<size).reversed().map { UInt8(truncatingIfNeeded: self >> (8 * $0)) } }
}
