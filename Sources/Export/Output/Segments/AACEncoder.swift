import FlipbookCore
import FlipbookPlatform

/// Has ffmpeg encode a mix as AAC in chunks, side by side, and takes those that it can from the cache.
///
/// Each chunk is encoded with some sound before and after it, whose packets are dropped. The encoder then chooses the
/// windows at a seam as it would in one run, so the packets on its two sides overlap without a click.
struct AACEncoder: Sendable {
  private struct Chunk: Sendable {
    /// As ADTS.
    var packets: [UInt8]
    /// When it is decoded; 0 if that was not asked for.
    var peak: Double
    var diagnostics: [Diagnostic] = []
  }

  private static let packetSamples: Int = 1024
  /// The encoder's rate control takes about a second to settle.
  private static let leadPackets: Int = 64
  private static let tailPackets: Int = 16

  /// Stereo samples of 16 bits.
  let mix: String
  let sampleCount: Int
  let sampleRate: Int
  let bitRate: String
  /// The output, as the user knows it.
  let path: String
  let context: SinkContext
  let cache: DiskCache?
  /// Half a minute, against which starting ffmpeg is little.
  var chunkPackets: Int = 1408

  /// They name the packets in `file` as an input. ADTS has no times, so they also hide the encoder's delay of one packet
  /// and the padding of the last.
  func arguments(reading file: PendingFile) -> [String] {
    let share = "min(1\\,\(sampleCount)/\(Self.packetSamples)-N+1)"
    return ["-f", "aac", "-i", "file:" + file.temporaryPath]
      + ["-bsf:a", "aac_adtstoasc,setts=ts=(N-1)*DURATION:duration=DURATION*" + share]
  }

  /// Returns the highest decoded level if it `measures`.
  @discardableResult func write(to file: PendingFile, options: [String], measures: Bool) throws -> Double {
    let count = max(1, (sampleCount / Self.packetSamples + chunkPackets / 2) / chunkPackets)
    let threads = min(count, Machine.coreCount)
    var peak = 0.0
    try OrderedWork<Chunk>(
      numbers: 0..<count, threadCount: threads, window: 2 * threads, cancellation: context.cancellation
    )
    .run {
      { try chunk($0, isLast: $0 == count - 1, options: options, measures: measures) }
    } consume: { _, chunk in
      chunk.diagnostics.forEach(context.report)
      peak = max(peak, chunk.peak)
      try file.write(chunk.packets)
    }
    cache?.trim()
    return peak
  }

  private func chunk(_ index: Int, isLast: Bool, options: [String], measures: Bool) throws -> Chunk {
    let lead = min(index * chunkPackets, Self.leadPackets)
    let kept = lead..<(isLast ? .max : lead + chunkPackets)
    let start = (index * chunkPackets - lead) * Self.packetSamples
    let end =
      isLast ? sampleCount : min(sampleCount, start + (kept.upperBound + Self.tailPackets) * Self.packetSamples)
    let samples = try OpenFile(reading: mix).bytes(in: 4 * start..<4 * end)
    let encoding =
      ["-f", "s16le", "-ar", "\(sampleRate)", "-ac", "2", "-i", "pipe:0", "-c:a", "aac", "-b:a", bitRate] + options
    let key = encoding.reduce(context.ffmpegIdentity) { $0.adding($1) }.adding(buildIdentity ?? Digest())
      .adding(kept.lowerBound).adding(kept.upperBound).adding(measures ? 1 : 0).adding(bytes: samples)
    if let known = cache?.bytes(for: key) {
      let peak = Float(bitPattern: UInt32(truncatingIfNeeded: Int(bigEndian: known.prefix(4))))
      return Chunk(packets: Array(known.dropFirst(4)), peak: Double(peak))
    }
    let chunk = try encode(samples, as: encoding, keeping: kept, measures: measures)
    cache?.keep(Int(Float(chunk.peak).bitPattern).bigEndian32 + chunk.packets, for: key, trims: false)
    return chunk
  }

  private func encode(_ samples: [UInt8], as encoding: [String], keeping kept: Range<Int>, measures: Bool) throws
    -> Chunk
  {
    var diagnostics: [Diagnostic] = []
    var own = context
    own.report = { diagnostics.append($0) }
    let file = try PendingFile(replacing: path, followingLink: true)
    defer { file.discard() }
    let encoder = try FFmpeg(encoding + ["-f", "adts"], writing: file, for: path, context: own)
    try encoder.write(samples)
    try encoder.finish()
    let all = try OpenFile(reading: file.temporaryPath).allBytes()
    var starts = [0]
    while let start = starts.last, start + 7 <= all.count {
      // The length of a packet, with its header of seven bytes, is 13 bits of that header.
      starts.append(min(all.count, start + max(7, Int(bigEndian: all[start + 3..<start + 6]) >> 5 & 0x1FFF)))
    }
    let packets = kept.clamped(to: 0..<starts.count - 1)
    let heard = packets.lowerBound * Self.packetSamples..<packets.upperBound * Self.packetSamples
    return Chunk(
      packets: Array(all[starts[packets.lowerBound]..<starts[packets.upperBound]]),
      peak: measures ? try Headroom.decodedPeak(of: file, as: "aac", in: heard, name: path, context: own) : 0,
      diagnostics: diagnostics)
  }
}
