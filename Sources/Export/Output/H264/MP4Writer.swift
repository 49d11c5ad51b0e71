import FlipbookCore
import FlipbookPlatform

/// Writes H.264 streams one after another as a silent MP4 (ISO/IEC 14496-12 and -15), with its index in front.
///
/// ffmpeg would do, but starting it and having it probe each segment takes longer than all the rest of a cached render.
struct MP4Writer {
  private let file: PendingFile
  private let settings: H264Settings
  /// The bytes before the first frame, in which the index will be.
  private let room: Int
  private var headers: H264Stream = H264Stream()
  private var samples: [H264Stream.Sample] = []
  /// One for each stream.
  private var chunks: [(offset: Int, firstSample: Int, count: Int)] = []
  private var end: Int

  /// Whether the index's numbers of 32 bits can hold such a video's times.
  static func canHold(frameCount: Int, at frameRate: Fraction) -> Bool {
    let (ticksPerSecond, ticksPerFrame) = clock(for: frameRate)
    return ticksPerSecond < 1 << 30 && ticksPerFrame < (1 << 31) / (frameCount + 8)
  }

  init(writing file: PendingFile, _ settings: H264Settings, frameCount: Int, streamCount: Int) throws {
    self.file = file
    self.settings = settings
    room = 1024 + 12 * frameCount + 24 * streamCount
    end = room
    try file.write([UInt8](repeating: 0, count: room))
  }

  mutating func append(_ stream: H264Stream) throws {
    let isAlike = (headers.sequenceHeader, headers.pictureHeader) == (stream.sequenceHeader, stream.pictureHeader)
    precondition(chunks.isEmpty || isAlike, "the streams of one video share their parameter sets")
    headers.sequenceHeader = stream.sequenceHeader
    headers.pictureHeader = stream.pictureHeader
    chunks.append((end, samples.count, stream.samples.count))
    samples += stream.samples
    end += stream.data.count
    try file.write(stream.data)
  }

  func finish() throws {
    let start = box("ftyp", Array("isom".utf8), words(512), Array("isomiso2avc1mp41".utf8)) + movie
    let size = end - room + 8
    let data =
      size < 1 << 32 ? words(size) + "mdat".utf8 : words(1) + "mdat".utf8 + (size + 8).bigEndian(size: 8)
    let padding = box("free", [UInt8](repeating: 0, count: room - start.count - data.count - 8))
    try file.write(start + padding + data, atStart: true)
  }

  /// Editors expect a fine clock, as ffmpeg gives them.
  private static func clock(for frameRate: Fraction) -> (ticksPerSecond: Int, ticksPerFrame: Int) {
    var factor = 1
    while frameRate.numerator * factor < 10_000 { factor *= 2 }
    return (frameRate.numerator * factor, frameRate.denominator * factor)
  }

  private var movie: [UInt8] {
    let (rate, tick) = Self.clock(for: settings.frameRate)
    let duration = samples.count * tick
    let one = 1 << 16
    let matrix = words(one, 0, 0, 0, one, 0, 0, 0, 1 << 30)
    let isEnabledAndInMovie = 3
    let undeterminedLanguage = 0x55C4 << 16
    let information = box(
      "minf", box("vmhd", words(1, 0, 0)), box("dinf", box("dref", words(0, 1), box("url ", words(1)))),
      sampleTable(tick: tick))
    let media = box(
      "mdia", box("mdhd", words(0, 0, 0, rate, duration, undeterminedLanguage)),
      box("hdlr", words(0, 0), Array("vide".utf8), words(0, 0, 0), Array("VideoHandler\0".utf8)), information)
    let track = box(
      "trak",
      box(
        "tkhd", words(isEnabledAndInMovie, 0, 0, 1, 0, duration, 0, 0, 0, 0), matrix,
        words(settings.width << 16, settings.height << 16)),
      // The first frame is shown one tick after it is decoded, and the video starts there.
      box("edts", box("elst", words(0, 1, duration, tick, one))), media)
    let header = box("mvhd", words(0, 0, 0, rate, duration, one, 1 << 24, 0, 0), matrix, words(0, 0, 0, 0, 0, 0, 2))
    return box("moov", header, track)
  }

  private func sampleTable(tick: Int) -> [UInt8] {
    func table(_ name: String, _ rows: [[UInt8]]) -> [UInt8] { box(name, words(0, rows.count), Array(rows.joined())) }
    var delays: [(count: Int, delay: Int)] = []
    for sample in samples {
      if delays.last?.delay == sample.delay {
        delays[delays.count - 1].count += 1
      } else {
        delays.append((1, sample.delay))
      }
    }
    let offsetSize = end < 1 << 32 ? 4 : 8
    return box(
      "stbl", table("stsd", [description]), table("stts", [words(samples.count, tick)]),
      table("stss", chunks.map { words($0.firstSample + 1) }),
      table("ctts", delays.map { words($0.count, $0.delay * tick) }),
      table("stsc", chunks.enumerated().map { words($0 + 1, $1.count, 1) }),
      box("stsz", words(0, 0, samples.count), samples.flatMap(\.size.bigEndian32)),
      table(offsetSize == 4 ? "stco" : "co64", chunks.map { $0.offset.bigEndian(size: offsetSize) }))
  }

  private var description: [UInt8] {
    let sequence = headers.sequenceHeader
    let picture = headers.pictureHeader
    // Lengths of four bytes and one set of each kind, and then 4:2:0 in 8 bits.
    let configuration = box(
      "avcC", [1] + sequence[1...3] + [0xFF, 0xE1], sequence.count.bigEndian(size: 2), sequence, [1],
      picture.count.bigEndian(size: 2), picture, [0xFD, 0xF8, 0xF8, 0])
    let bt709InVideoRange = box("colr", Array("nclx".utf8), [0, 1, 0, 1, 0, 1, 0])
    let dotsPerInch = 72 << 16
    return box(
      "avc1", words(0, 1, 0, 0, 0, 0, settings.width << 16 | settings.height, dotsPerInch, dotsPerInch, 0), [0, 1],
      [UInt8](repeating: 0, count: 32), [0, 24, 0xFF, 0xFF], configuration, bt709InVideoRange)
  }

  private func words(_ numbers: Int...) -> [UInt8] { numbers.flatMap(\.bigEndian32) }

  private func box(_ name: String, _ parts: [UInt8]...) -> [UInt8] {
    words(parts.reduce(8) { $0 + $1.count }) + name.utf8 + parts.joined()
  }
}
