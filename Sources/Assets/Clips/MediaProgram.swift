import FlipbookCore
import FlipbookPlatform

/// One run of ffprobe or ffmpeg on a media file, whose output we read. Use it from one thread.
final class MediaProgram {
  /// ffmpeg's words for errors that lie in a file. Any other failure is its own.
  private static let signsOfDamage: [String] = [
    "Invalid data found", "End of file", "corrupt", "moov atom not found", "partial file", "ended prematurely",
    "error reading header", "EBML", "Error while decoding", "error while decoding", "Failed to read frame size",
    "Failed to find two consecutive MPEG audio frames", "Decoding error", "Error submitting packet to decoder",
  ]

  private let program: String
  private let path: String
  private let process: Subprocess
  /// The first and the last lines of its standard error that nobody has claimed.
  private(set) var complaints: [String] = []

  /// `options` apply to the input, and `output` follows it.
  init(_ program: String, options: [String], reading path: String, output: [String] = []) throws(Diagnostic) {
    self.program = program
    self.path = path
    do {
      // `file:` keeps a name from being read as an option or a protocol.
      let input = ["-protocol_whitelist", "file", "-format_whitelist", Container.readable, "-i", "file:" + path]
      process = try Subprocess(
        program, arguments: options + input + output, flow: .fromProgram, until: Cancellation.bySignalOnly)
    } catch var failure {
      failure.hint = "clips and sound need ffmpeg and ffprobe (`apt install ffmpeg`)"
      throw failure
    }
  }

  /// Fewer than `count` only at the end.
  func read(count: Int) throws -> [UInt8] { try process.read(count: count) }

  /// Raw frames have no timestamps, so these filters send each one's ahead of it on standard error.
  static func stampFilters(named name: String) -> String {
    "\(name)=add:key=frame:value=1,\(name)=print:key=frame:direct=1:file='pipe\\:2'"
  }

  /// What `stampFilters` have printed since the last call. `claim` is offered every line first, with the number of
  /// stamps before it.
  func takeStamps(claim: (String, _ stampCount: Int) -> Bool = { _, _ in false }) -> [Int] {
    var stamps: [Int] = []
    readErrors { line in
      guard !claim(line, stamps.count) else { return true }
      let words = line.split(separator: " ")
      guard words.last?.hasPrefix("pts_time:") == true else { return line.hasSuffix("frame=1") }
      stamps += words.compactMap { $0.hasPrefix("pts:") ? Int($0.dropFirst(4)) : nil }
      return true
    }
    return stamps
  }

  /// Offers each new line of standard error to `claim`, and keeps the others as complaints.
  private func readErrors(claim: (String) -> Bool) {
    complaints += process.takeErrorLines().filter { !claim($0) }
    if complaints.count > 128 { complaints.removeSubrange(64..<complaints.count - 64) }
  }

  /// Call it at the end of the output.
  func finish() throws {
    let ending = try process.finish()
    _ = takeStamps()
    guard ending != .exited(status: 0) else { return }
    if let refusal = complaints.lazy.compactMap({ Container.refusal(of: self.path, after: $0) }).first { throw refusal }
    if case .exited = ending, let sign = complaints.last(where: { Self.signsOfDamage.contains(where: $0.holds) }) {
      throw Diagnostic.damagedMedia(path, plain(sign))
    }
    let words = complaints.suffix(4).map { "\n" + plain($0) }.joined()
    throw Diagnostic.failedDecoder(path, "\(program) \(ending)" + words, hint: ending.hint)
  }

  /// Without the name of the file or of ffmpeg's part that speaks.
  func plain(_ complaint: String) -> String {
    let name = "file:\(path): "
    if complaint.hasPrefix(name) { return String(complaint.dropFirst(name.count)) }
    return String(complaint.hasPrefix("[") ? complaint.drop { $0 != "]" }.dropFirst(2) : complaint[...])
  }
}

extension Diagnostic {
  package static func unreadableMedia(_ path: String, _ reason: String, hint: String) -> Diagnostic {
    Diagnostic(rule: "unreadable-media", "cannot play `\(path)`: \(reason)", hint: hint)
  }

  /// A failure of ffmpeg or ffprobe that says nothing against the file.
  static func failedDecoder(_ path: String, _ event: String, hint: String? = nil) -> Diagnostic {
    Diagnostic(
      rule: "program-failed", "cannot play `\(path)`: \(event)",
      hint: hint ?? "check the free memory, and run `flipbook doctor`; clips and sound need ffmpeg 5.1 or later")
  }

  static func damagedMedia(_ path: String, _ sign: String) -> Diagnostic {
    unreadableMedia(
      path, "it is damaged, cut short or in no format that ffmpeg reads (\(sign))",
      hint: [".lottie", ".json"].contains(where: path.hasSuffix)
        ? "play a Lottie file with `lottie`" : "export or copy it again")
  }
}
