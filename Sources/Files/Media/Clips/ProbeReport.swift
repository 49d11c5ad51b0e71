import FlipbookCore

/// What ffprobe says of a file. It reads every packet, which also finds a file that is cut short.
struct ProbeReport {
  /// One line of `key=value` pairs.
  struct Entry {
    private var values: [String: String] = [:]

    fileprivate init(_ line: ArraySlice<UInt8>) {
      for field in line.split(separator: UInt8(ascii: "|")) {
        guard let sign = field.firstIndex(of: UInt8(ascii: "=")) else { continue }
        values[field[..<sign].text] = field[(sign + 1)...].text
      }
    }

    subscript(key: String) -> String { values[key] ?? "" }

    /// `nil` also for one so large that sums of it might overflow.
    func integer(_ key: String) -> Int? { Int(self[key]).flatMap { $0.magnitude < 1 << 60 ? $0 : nil } }

    /// `nil` unless both parts are positive.
    func ratio(_ key: String) -> Double? {
      let parts = self[key].split { $0 == "/" || $0 == ":" }.compactMap { Int($0) }
      return parts.count == 2 && parts[0] > 0 && parts[1] > 0 ? Double(parts[0]) / Double(parts[1]) : nil
    }
  }

  /// Times are in its stream's ticks.
  struct Packet {
    let stamp: Int?
    let duration: Int
    let isKey: Bool
    /// An edit list hides it.
    let isDiscarded: Bool
    /// Samples of an encoder's padding, at its start and its end.
    let padding: (lead: Int, tail: Int)
  }

  private static let entries: String = [
    "format=format_name",
    "stream=index,codec_type,codec_name,width,height,pix_fmt,sample_aspect_ratio,color_range,color_space,"
      + "color_transfer,color_primaries,chroma_location,r_frame_rate,time_base,start_pts,duration_ts,channels,"
      + "sample_rate",
    "stream_tags=alpha_mode", "stream_disposition=attached_pic,default", "stream_side_data=rotation",
    "packet=stream_index,pts,duration,flags", "packet_side_data=skip_samples,discard_padding",
  ].joined(separator: ":")
  private static let signsOfDamage: [String] = [
    "partial file", "ended prematurely", "Packet corrupt", "Truncating packet", "filesize and duration do not match",
  ]

  let path: String
  /// ffmpeg's first name for the container, which is `mov` for an MP4 and `matroska` for a WebM.
  private(set) var container: String = ""
  private var streams: [Entry] = []
  private var packets: [Int: [Packet]] = [:]

  init(of path: String) throws {
    self.path = path
    let program = try MediaProgram(
      "ffprobe", options: ["-v", "warning", "-of", "compact", "-show_entries", Self.entries], reading: path)
    try program.forEachLine { add($0) }
    try program.finish()
    // A WAV that was written to a pipe does not know its length, and so always seems to end early.
    guard !program.complaints.contains(where: { $0.holds("Ignoring maximum wav data size") }) else { return }
    if let sign = program.complaints.first(where: { Self.signsOfDamage.contains(where: $0.holds) }) {
      throw Diagnostic.damagedMedia(path, program.plain(sign))
    }
  }

  /// The default one of its kind, or else the first. An album's cover is not video.
  func stream(ofKind kind: String) -> (facts: Entry, index: Int, packets: [Packet])? {
    let candidates = streams.filter { $0["codec_type"] == kind && $0["disposition:attached_pic"] != "1" }
    guard let facts = candidates.first(where: { $0["disposition:default"] == "1" }) ?? candidates.first,
      let index = facts.integer("index"), let packets = packets[index]
    else { return nil }
    return (facts, index, packets)
  }

  /// The timestamps of a stream whose packets do not tell them, which takes decoding all of it.
  func decodedStamps(ofStream index: Int) throws -> [Int?] {
    let options = ["-v", "error", "-of", "compact", "-select_streams", "\(index)"]
    let program = try MediaProgram(
      "ffprobe", options: options + ["-show_entries", "frame=best_effort_timestamp"], reading: path)
    var stamps: [Int?] = []
    try program.forEachLine { if $0.has("frame|") { stamps.append(Entry($0).integer("best_effort_timestamp")) } }
    try program.finish()
    return stamps
  }

  private mutating func add(_ line: ArraySlice<UInt8>) {
    let entry = Entry(line)
    if line.has("packet|"), let index = entry.integer("stream_index") {
      packets[index, default: []].append(
        Packet(
          stamp: entry.integer("pts"), duration: max(0, entry.integer("duration") ?? 0),
          isKey: entry["flags"].hasPrefix("K"), isDiscarded: entry["flags"].utf8.contains(UInt8(ascii: "D")),
          padding: (entry.integer("skip_samples") ?? 0, entry.integer("discard_padding") ?? 0)))
    } else if line.has("stream|"), !entry["disposition:default"].isEmpty {
      streams.append(entry)
    } else if line.has("format|") {
      container = String(entry["format_name"].prefix { $0 != "," })
    } else if let rotation = entry.integer("rotation"), !streams.isEmpty {
      // Each piece of a stream's side data after the first is on a line of its own.
      streams[streams.count - 1].note(rotation: rotation)
    }
  }
}

extension ProbeReport.Entry {
  fileprivate mutating func note(rotation: Int) { values["rotation"] = String(rotation) }
}

extension String {
  func holds(_ part: String) -> Bool { utf8.indices.contains { utf8[$0...].starts(with: part.utf8) } }
}
