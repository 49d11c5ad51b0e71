import FlipbookCore

/// What ffprobe says of a file. It reads every packet, which also finds a file that is cut short.
struct ProbeReport {
  /// A stream, a packet, a frame or the format, with the fields of its tags, disposition and side data among its own.
  struct Entry {
    fileprivate var values: [String: String] = [:]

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
    let decodingStamp: Int?
    let duration: Int
    let isKey: Bool
    /// An edit list hides it.
    let isDiscarded: Bool
    /// Samples of an encoder's padding, at its start and its end.
    let padding: (lead: Int, tail: Int)
  }

  private static let entries: String = [
    "format=format_name,duration",
    "stream=index,codec_type,codec_name,width,height,pix_fmt,sample_aspect_ratio,color_range,color_space,"
      + "color_transfer,color_primaries,chroma_location,field_order,r_frame_rate,time_base,start_pts,duration_ts,"
      + "nb_frames,channels,sample_rate",
    "stream_tags=alpha_mode", "stream_disposition=attached_pic,default", "stream_side_data=rotation",
    "packet=stream_index,pts,dts,duration,flags", "packet_side_data=skip_samples,discard_padding",
  ].joined(separator: ":")

  let path: String
  private(set) var format: Entry = Entry()
  /// ffprobe's warnings, without the name of the part that speaks.
  private(set) var complaints: [String] = []
  private(set) var streams: [Entry] = []
  private var packets: [Int: [Packet]] = [:]

  init(of path: String) throws {
    self.path = path
    complaints = try Self.ask(["-v", "warning", "-show_entries", Self.entries], about: path) { add($1, in: $0) }
    guard !container.isEmpty else { throw Diagnostic.failedDecoder(path, "ffprobe named no format") }
  }

  /// ffmpeg's first name for the container, which is `mov` for an MP4 and `matroska` for a WebM.
  var container: String { String(format["format_name"].prefix { $0 != "," }) }

  /// The default one of its kind, or else the first. An album's cover is not video.
  func stream(ofKind kind: String) -> (facts: Entry, index: Int, packets: [Packet])? {
    let candidates = streams.filter { $0["codec_type"] == kind && $0["attached_pic"] != "1" }
    guard let facts = candidates.first(where: { $0["default"] == "1" }) ?? candidates.first,
      let index = facts.integer("index"), let packets = packets[index]
    else { return nil }
    return (facts, index, packets)
  }

  /// The timestamps of a stream whose packets do not tell them, which takes decoding all of it.
  func decodedStamps(ofStream index: Int) throws -> [Int?] {
    var stamps: [Int?] = []
    let options = ["-v", "error", "-select_streams", "\(index)", "-show_entries", "frame=best_effort_timestamp"]
    _ = try Self.ask(options, about: path) { if $0 == "frames" { stamps.append($1.integer("best_effort_timestamp")) } }
    return stamps
  }

  /// Decodes all of it.
  func decodesCleanly() throws -> Bool {
    let program = try MediaProgram(
      "ffprobe", options: ["-v", "error", "-count_frames", "-show_entries", "format=size"], reading: path)
    _ = try program.read(count: 1 << 16)
    try program.finish()
    return program.complaints.isEmpty
  }

  /// In seconds, of a sound whose packets do not tell it. That takes decoding all of it.
  func decodedLength(ofStream index: Int) throws -> Double {
    let output = ["-map", "0:\(index)", "-ac", "1", "-ar", "\(Soundtrack.sampleRate)", "-f", "u8", "pipe:1"]
    let program = try MediaProgram("ffmpeg", options: ["-v", "error", "-nostdin"], reading: path, output: output)
    var count = 0
    while case let more = try program.read(count: 1 << 20).count, more > 0 { count += more }
    try program.finish()
    return Double(count) / Double(Soundtrack.sampleRate)
  }

  /// Runs ffprobe and returns its complaints. Of its formats only JSON has kept its keys from version to version.
  private static func ask(_ options: [String], about path: String, visit: (_ section: String, Entry) -> Void) throws
    -> [String]
  {
    let program = try MediaProgram("ffprobe", options: options + ["-of", "json=compact=1"], reading: path)
    var answer: [UInt8] = []
    while case let more = try program.read(count: 1 << 20), !more.isEmpty { answer += more }
    try program.finish()
    // A section is a list of entries, but the format is an entry itself.
    var depth = 0
    var section = ""
    var key = ""
    var entry = Entry()
    do {
      try JSONReader.read(answer) { token, _ in
        switch token {
        case .objectStart, .arrayStart: depth += 1
        case .key(let name): if depth == 1 { section = name } else { key = name.lowercased() }
        case .number(let text), .string(let text): entry.values[key] = text
        case .null, .bool: break
        case .end:
          depth -= 1
          guard depth == (section == "format" ? 1 : 2) else { break }
          visit(section, entry)
          entry.values.removeAll(keepingCapacity: true)
        }
      }
    } catch let error as JSONReader.SyntaxError {
      throw Diagnostic.failedDecoder(path, "ffprobe's answer is not JSON: \(error.reason)")
    }
    return program.complaints.map(program.plain)
  }

  private mutating func add(_ entry: Entry, in section: String) {
    if section == "format" { format = entry }
    if section == "streams" { streams.append(entry) }
    guard section == "packets", let index = entry.integer("stream_index") else { return }
    packets[index, default: []].append(
      Packet(
        stamp: entry.integer("pts"), decodingStamp: entry.integer("dts"),
        duration: max(0, entry.integer("duration") ?? 0), isKey: entry["flags"].hasPrefix("K"),
        isDiscarded: entry["flags"].utf8.contains(UInt8(ascii: "D")),
        padding: (entry.integer("skip_samples") ?? 0, entry.integer("discard_padding") ?? 0)))
  }
}

extension String {
  func holds(_ part: String) -> Bool { utf8.indices.contains { utf8[$0...].starts(with: part.utf8) } }
}
