import FlipbookCore
import FlipbookPlatform

/// Lines of words, as Docs/cluster.md describes them. Every later release must read what this one writes.
extension Manifest {
  private static let signature: [String] = ["flipbook", "manifest"]
  private static let version: Int = 1
  static let lastLine: String = "end\n"

  var text: String {
    var lines = [Self.signature + [String(Self.version)], ["scene", scene], ["arguments"] + arguments]
    if let shard { lines.append(["shard", String(shard.number), String(shard.count)]) }
    lines.append(["frames", String(frames.lowerBound), String(frames.upperBound - 1)])
    lines += settings.sorted { $0.key < $1.key }.map { ["setting", $0.key] + $0.value }
    lines += inputs.sorted { $0.key < $1.key }.map { ["read"] + $0.value.words + [$0.key] }
    let body = lines.map(Self.line).joined() + products.sorted { $0.key < $1.key }.map(Self.line(ofProduct:_:)).joined()
    return isFinished ? body + Self.line(Self.check(of: Array(body.utf8)[...])) + Self.lastLine : body
  }

  static func line(ofProduct name: String, _ stamp: FileChecksum) -> String { line(["made"] + stamp.words + [name]) }

  func write(to path: String) throws { try writeFile(Array(text.utf8), to: path, followingLink: false) }

  /// `nil` if there is no such file, or it is no manifest.
  init?(at path: String) throws {
    guard case .regular = fileKind(at: path) else { return nil }
    try self.init(bytes: try readFile(at: path), path: path)
  }

  init?(bytes: [UInt8], path: String) throws(Diagnostic) {
    // A kill may have cut the last line short.
    let lines = bytes.split(separator: 10, omittingEmptySubsequences: false).dropLast()
    guard let header = lines.first.map(Self.words), header.starts(with: Self.signature), header.count > 2,
      let version = Int(header[2])
    else { return nil }
    guard version <= Self.version else {
      throw Diagnostic(
        rule: "newer-manifest",
        "`\(path)` is from a newer release of flipbook: its format is \(version), and this one reads \(Self.version)",
        hint: "use that release, or delete the file and render again")
    }
    self.init()
    for line in lines.dropFirst() {
      let words = Self.words(in: line)
      let isSound =
        words[0] == "check"
        ? words == Self.check(of: bytes[..<line.startIndex]) : take(words[0], Array(words.dropFirst()))
      guard isSound else { return nil }
    }
    guard !frames.isEmpty else { return nil }
  }

  private mutating func take(_ key: String, _ words: [String]) -> Bool {
    switch (key, words.count) {
    case ("scene", 1): scene = words[0]
    case ("arguments", _): arguments = words
    case ("shard", 2): shard = Shard(words.joined(separator: "/"))
    case ("frames", 2):
      guard let first = Int(words[0]), let last = Int(words[1]), 0 <= first, first <= last, last < 1 << 24 else {
        return false
      }
      frames = first..<last + 1
    case ("setting", 1...): settings[words[0]] = Array(words.dropFirst())
    case ("read", 3), ("made", 3):
      guard let stamp = FileChecksum(size: words[0], checksum: words[1]) else { return false }
      if key == "read" { inputs[words[2]] = stamp } else { products[words[2]] = stamp }
    case ("end", 0): isFinished = true
    default: return false
    }
    return true
  }

  private static func check(of bytes: ArraySlice<UInt8>) -> [String] {
    ["check", String(checksum(of: bytes), radix: 16)]
  }

  private static func line(_ words: [String]) -> String {
    words.map { word in
      word.unicodeScalars.map { $0 <= " " || $0 == "%" ? "%" + String(256 + $0.value, radix: 16).dropFirst() : "\($0)" }
        .joined()
    }.joined(separator: " ") + "\n"
  }

  private static func words(in line: ArraySlice<UInt8>) -> [String] {
    line.split(separator: 32, omittingEmptySubsequences: false).map { word in
      var rest = word
      var bytes = [UInt8]()
      while let byte = rest.popFirst() {
        let escaped = byte == 37 ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
        bytes.append(escaped ?? byte)
        if escaped != nil { rest = rest.dropFirst(2) }
      }
      return String(decoding: bytes, as: UTF8.self)
    }
  }
}
