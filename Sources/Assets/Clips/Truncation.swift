import FlipbookCore
import FlipbookPlatform

/// Where a media file breaks off, and what shows that it does.
package struct Truncation: Sendable {
  private static let complaints: [String] = [
    "partial file", "ended prematurely", "Packet corrupt", "Truncating packet", "filesize and duration do not match",
  ]
  /// In seconds: containers keep their streams about this close to each other.
  private static let interleaving: Double = 2

  private let sign: String
  /// In the file's time, rounded down to the hundredths that a message can show.
  package let intactLength: Double

  /// `nil` for a file that is whole. `origin` is where its time starts, by its own clock.
  init?(of file: OpenFile, _ report: ProbeReport, origin: Double) throws {
    guard let sign = try Self.sign(in: file, report) else { return nil }
    // The last packet may be a fragment, and no picture that is missing shows before that one is decoded.
    let ends = ["video", "audio"].compactMap { kind -> Double? in
      guard let (facts, _, packets) = report.stream(ofKind: kind), let tick = facts.ratio("time_base") else {
        return nil
      }
      let last = packets.last.flatMap { $0.decodingStamp ?? $0.stamp }
      return Double(last ?? packets.dropLast().reduce(0) { $0 &+ $1.duration }) * tick
    }
    let end = ends.filter { $0 > (ends.max() ?? 0) - Self.interleaving }.min() ?? origin
    self.sign = sign
    intactLength = max(0, ((min(end, Self.firstCorruption(in: report) ?? end) - origin) * 100).rounded(.down) / 100)
  }

  package func error(ofFile path: String) -> Diagnostic {
    .unreadableMedia(
      path, "it is damaged or cut short after \(intactLength.secondsText()) (\(sign))",
      hint: "export or copy it again"
        + (intactLength > 0 ? ", or play its intact part with `trim: [0, \(intactLength.plainText)]`" : ""))
  }

  /// The first of ffprobe's complaints that is about damage.
  static func complaint(in report: ProbeReport) -> String? {
    report.complaints.first { complaints.contains(where: $0.holds) }
  }

  /// What follows the last whole packet may be padding, but not the start of another.
  private static func hasWholePackets(_ file: OpenFile, _ head: ArraySlice<UInt8>) throws -> Bool {
    let (sizes, mark) = head.has("G") ? ([188, 204], 0) : head.has("G", at: 4) ? ([192], 4) : ([1], 0)
    guard !sizes.contains(where: file.size.isMultiple) else { return true }
    return try !file.bytes(in: file.size - file.size % sizes[0]..<file.size)[...].has("G", at: mark)
  }

  private static func sign(in file: OpenFile, _ report: ProbeReport) throws -> String? {
    let head = try file.bytes(in: 0..<8)[...]
    let statedSize = head.has("RIFF") ? head.littleEndian(at: 4, size: 4) + 8 : file.size
    // A program that streams a WAV cannot go back to its header, so it states a size near 0, 2 GB or 4 GB.
    let isPlaceholder = statedSize <= 128 || (statedSize > 1_000_000_000 && statedSize > 2 * file.size)
    if report.container == "wav", head.has("RIFF"), isPlaceholder { return nil }
    if let complaint = complaint(in: report) {
      // MPEG-TS files that were joined break its count of packets, and lose nothing.
      let isJoined = try report.container == "mpegts" && hasWholePackets(file, head) && report.decodesCleanly()
      return isJoined ? nil : complaint
    }
    // ffprobe reads these as far as they go, and says nothing.
    switch report.container {
    case "ogg": return try hasLastPage(file, report) ? nil : "its last page is missing"
    case "avi": return statedSize > file.size + 1 && !isPlaceholder ? "it is smaller than its header says" : nil
    case "mpegts": return try hasWholePackets(file, head) ? nil : "it ends inside a packet"
    case "flac", "aiff", "wv", "tta":
      guard let stated = Double(report.format["duration"]), let found = try SoundStream(report, origin: nil)?.duration
      else { return nil }
      // ffmpeg keeps the old header when it trims a FLAC file without encoding it again.
      guard stated - found > 0.1, try report.container != "flac" || !report.decodesCleanly() else { return nil }
      return "its header says \(stated.secondsText())"
    case "asf":
      let header = try file.bytes(in: 0..<1 << 20)
      let properties = header.firstRange(of: [0xA1, 0xDC, 0xAB, 0x8C, 0x47, 0xA9, 0xCF, 0x11])?.lowerBound
      let size = properties.map { header[$0...].littleEndian(at: 40, size: 7) } ?? 0
      return size > file.size ? "it is smaller than its header says" : nil
    case "gif":
      return try file.bytes(in: max(0, file.size - 1024)..<file.size).last { $0 != 0 } == 0x3B
        ? nil : "it has no end mark"
    default: return nil
    }
  }

  /// Whether the last page of an Ogg file is whole, and is marked as the last. Voice messages in Opus lack the mark.
  private static func hasLastPage(_ file: OpenFile, _ report: ProbeReport) throws -> Bool {
    guard let page = try file.lastOggPage() else { return true }
    return page.isMarkedLast
      ? page.spareBytes >= 0 : report.streams.allSatisfy { $0["codec_name"] == "opus" } && page.spareBytes == 0
  }

  /// By the file's own clock, from a complaint such as `Packet corrupt (stream = 0, dts = 2400).`
  private static func firstCorruption(in report: ProbeReport) -> Double? {
    report.complaints.filter { $0.hasPrefix("Packet corrupt") }.compactMap { complaint in
      let numbers = complaint.split { !$0.isNumber && $0 != "-" }.compactMap { Int($0) }
      guard numbers.count == 2, let stream = report.streams.first(where: { $0.integer("index") == numbers[0] }) else {
        return nil
      }
      return stream.ratio("time_base").map { Double(numbers[1]) * $0 }
    }.min()
  }
}

extension OpenFile {
  /// `spareBytes` follow it, and are negative if it is cut short.
  func lastOggPage() throws -> (isMarkedLast: Bool, spareBytes: Int, serial: Int)? {
    let (largestPage, headerSize, endMark) = (65_307, 27, 4)
    let tail = try bytes(in: max(0, size - 2 * largestPage)..<size)
    guard let start = tail.indices.last(where: { tail[$0...].has("OggS\0") }) else { return nil }
    let page = tail[start...]
    let segments = page.byte(at: headerSize - 1)
    let length = headerSize + segments + page.part(at: headerSize, count: segments).reduce(0) { $0 + Int($1) }
    return (page.byte(at: 5) & endMark != 0, page.count - length, page.littleEndian(at: 14, size: 4))
  }
}
