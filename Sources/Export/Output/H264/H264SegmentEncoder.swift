import FlipbookCore

/// Encodes one segment. x264 sees each picture once, and its repeats become frames in which every block is skipped.
struct H264SegmentEncoder {
  /// The stream would pass its level's caps.
  struct OverRate: Error {}

  /// A picture gets more bits the longer it lasts, up to this many frames. More would buy nothing that shows.
  private static let longestHold: Int = 20
  /// Without it, ffmpeg can take the length of a small first frame for a start code.
  private static let delimiter: [UInt8] = [0, 0, 0, 2, 9, 0x10]
  /// A slice in which every block is skipped, as x264 makes it. It serves after any picture.
  private static let repeats: LRUCache<H264Settings, [UInt8]> = LRUCache(budget: 8)

  private let settings: H264Settings
  private let encoder: X264Encoder
  private let numbering: SliceNumbering
  private var buffer: H264Level.Buffer
  private var stream: H264Stream = H264Stream()
  private var frameCount: Int = 0
  /// The time that x264 is told, and by that time, the frames that each picture lasts.
  private var clock: Int = 0
  private var runs: [Int: Range<Int>] = [:]
  private var references: Int = 0
  /// The repeats of the last reference. They wait until the B frames that are shown before it have been decoded.
  private var waiting: Range<Int> = 0..<0

  /// `initialBits` are in the decoder's buffer at the start.
  init(_ settings: H264Settings, initialBits: Int) throws(Diagnostic) {
    self.settings = settings
    encoder = try settings.makeEncoder()
    numbering = SliceNumbering(sequenceHeader: encoder.headers.sequence)
    buffer = H264Level.Buffer(of: settings.level, frameRate: settings.frameRate, bits: initialBits)
    (stream.sequenceHeader, stream.pictureHeader) = encoder.headers
  }

  mutating func add(_ planes: [UInt8], lasting count: Int, isLast: Bool) throws {
    runs[clock] = frameCount..<frameCount + count
    try take(encoder.encode(planes, at: clock, isAnchor: count > 1))
    frameCount += count
    clock += min(count, Self.longestHold)
    // x264 learns how long a picture lasts from the next one. This one is dropped again.
    if isLast, count > 1 { try take(encoder.encode(planes, at: clock, isAnchor: true)) }
  }

  mutating func finish() throws -> H264Stream {
    while let packet = try encoder.drain() { try take(packet) }
    try addRepeats()
    return stream
  }

  private mutating func take(_ packet: X264Encoder.Packet?) throws {
    guard let packet, let frames = runs[packet.time] else { return }
    if packet.isReference {
      try addRepeats()
      waiting = frames.dropFirst()
    }
    try append(packet.bytes, shownAt: frames.lowerBound, isReference: packet.isReference)
  }

  private mutating func addRepeats() throws {
    guard !waiting.isEmpty else { return }
    let slice = try Self.repeats.value(for: settings) { [settings] in try Self.makeRepeat(settings) }
    for frame in waiting { try append(slice, shownAt: frame, isReference: true) }
    waiting = 0..<0
  }

  private mutating func append(_ slice: [UInt8], shownAt frame: Int, isReference: Bool) throws {
    var bytes = frame == 0 ? Self.delimiter + slice : slice
    if frame > 0 { numbering.renumber(&bytes, references: references, frame: frame) }
    if isReference { references += 1 }
    guard buffer.take(bytes: bytes.count) || settings.cappedFrom != nil else { throw OverRate() }
    stream.append(bytes, shownAt: frame)
  }

  /// Mid-grey is what a decoder predicts from nothing, so its second frame has nothing at all to correct.
  private static func makeRepeat(_ settings: H264Settings) throws -> [UInt8] {
    let encoder = try settings.makeEncoder()
    let grey = [UInt8](repeating: 128, count: settings.width * settings.height * 3 / 2)
    var packets = try (0..<2).compactMap { try encoder.encode(grey, at: $0, isAnchor: true) }
    while let packet = try encoder.drain() { packets.append(packet) }
    return packets[1].bytes
  }
}
