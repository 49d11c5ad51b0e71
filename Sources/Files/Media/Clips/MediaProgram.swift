import FlipbookCore
import FlipbookPlatform

/// One run of ffprobe or ffmpeg on a media file, whose output we read. Use it from one thread.
final class MediaProgram {
  private let path: String
  private let process: Subprocess
  /// The last lines of its standard error that nobody has claimed.
  private(set) var complaints: [String] = []

  /// `options` apply to the input, and `output` follows it.
  init(_ program: String, options: [String], reading path: String, output: [String] = []) throws(Diagnostic) {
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

  func forEachLine(_ visit: (ArraySlice<UInt8>) throws -> Void) throws {
    var pending: [UInt8] = []
    while case let bytes = try read(count: 1 << 16), !bytes.isEmpty {
      pending += bytes
      let end = pending.lastIndex(of: 10).map { $0 + 1 } ?? 0
      try pending[..<end].split(separator: 10).forEach(visit)
      pending.removeFirst(end)
    }
  }

  /// Offers each new line of standard error to `claim`, and keeps the others as complaints.
  func readErrors(claim: (String) -> Bool = { _ in false }) {
    complaints = (complaints + process.takeErrorLines().filter { !claim($0) }).suffix(64)
  }

  /// Call it at the end of the output.
  func finish() throws {
    let ending = try process.finish()
    readErrors()
    guard ending != .exited(status: 0) else { return }
    if let refusal = complaints.lazy.compactMap({ Container.refusal(of: self.path, after: $0) }).first { throw refusal }
    if case .exited = ending, let last = complaints.last { throw Diagnostic.damagedMedia(path, plain(last)) }
    throw Diagnostic.unreadableMedia(
      path, "its decoder \(ending)", hint: ending.hint ?? "check the free memory, and the file")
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

  static func damagedMedia(_ path: String, _ sign: String) -> Diagnostic {
    unreadableMedia(
      path, "it is damaged, cut short or in no format that ffmpeg reads (\(sign))", hint: "export or copy it again")
  }
}
