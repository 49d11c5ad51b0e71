import FlipbookCore
import FlipbookPlatform

/// The frames that we have put in a folder: a header with the version, then the number, size and CRC-32 of each.
///
/// A line is appended before its frame appears, so the list holds even after a kill, and several runs can share a
/// folder. A file counts as ours only while its content matches a line.
struct FrameManifest {
  struct Entry: Hashable {
    var number: Int
    var stamp: FileChecksum

    fileprivate var line: String { ([String(number)] + stamp.words).joined(separator: " ") + "\n" }
  }

  static let fileName: String = ".flipbook-frames"
  private static let signature: String = "flipbook frames "
  private static let header: String = signature + "1\n"

  private let path: String
  private let journal: OutputStream
  /// What earlier runs wrote.
  let earlier: Set<Entry>

  init(inFolder folder: String) throws {
    path = folder + Self.fileName
    let bytes = fileKind(at: path) == nil ? [] : try readFile(at: path)
    let lines = bytes.split(separator: UInt8(ascii: "\n")).lazy.map { String(decoding: $0, as: UTF8.self) }
    if let first = lines.first, first.hasPrefix(Self.signature), Int(first.dropFirst(Self.signature.count)) ?? 1 > 1 {
      throw Diagnostic(
        rule: "newer-manifest", "`\(folder)` holds frames from a newer version of flipbook",
        hint: "render to another folder, or delete `\(path)`")
    }
    earlier = Set(lines.compactMap(Entry.init(line:)))
    journal = try OutputStream(appendingTo: path)
    do {
      // A full disk may have cut the last line short.
      try journal.write(bytes.isEmpty ? Self.header : bytes.last == UInt8(ascii: "\n") ? "" : "\n")
    } catch {
      try? journal.close()
      throw error
    }
  }

  /// Leaves out those that it has already.
  func append(_ entries: [Entry]) throws {
    try journal.write(entries.filter { !earlier.contains($0) }.map(\.line).joined())
  }

  func close() throws { try journal.close() }

  static func removeIfEmpty(inFolder folder: String) {
    guard let bytes = try? readFile(at: folder + fileName), header.utf8.starts(with: bytes) else { return }
    try? removeFile(at: folder + fileName)
  }

  func replace(with entries: [Entry]) throws {
    try writeFile(Array(entries.reduce(into: Self.header) { $0 += $1.line }.utf8), to: path, followingLink: false)
  }
}

extension FrameManifest.Entry {
  fileprivate init?(line: String) {
    let fields = line.split(separator: " ").map(String.init)
    guard fields.count == 3, let number = Int(fields[0]), let stamp = FileChecksum(size: fields[1], checksum: fields[2])
    else { return nil }
    self.init(number: number, stamp: stamp)
  }
}
