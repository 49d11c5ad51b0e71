import FlipbookCore

/// Splits a stream into the bodies of its messages, each of which follows a `Content-Length` header.
struct MessageReader {
  private let read: () -> [UInt8]
  private var buffer: [UInt8] = []

  /// `read` gives no bytes at the end of the stream.
  init(read: @escaping () -> [UInt8]) { self.read = read }

  /// `nil` at the end of the stream.
  mutating func next() throws(Diagnostic) -> [UInt8]? {
    let blankLine = Array("\r\n\r\n".utf8)
    var separator = buffer.firstRange(of: blankLine)
    while separator == nil {
      guard buffer.count < 4096 else { throw Self.badHeader }
      guard fill() else { return nil }
      separator = buffer.firstRange(of: blankLine)
    }
    guard let separator else { return nil }
    let fields = String(decoding: buffer[..<separator.lowerBound], as: UTF8.self).lowercased().split(separator: "\r\n")
    let name = "content-length:"
    guard let field = fields.first(where: { $0.hasPrefix(name) }),
      let length = UInt32(field.dropFirst(name.count).trimmed)
    else { throw Self.badHeader }
    let end = separator.upperBound + Int(length)
    while buffer.count < end { guard fill() else { return nil } }
    defer { buffer.removeFirst(end) }
    return Array(buffer[separator.upperBound..<end])
  }

  private mutating func fill() -> Bool {
    let bytes = read()
    buffer += bytes
    return !bytes.isEmpty
  }

  private static let badHeader: Diagnostic = Diagnostic(
    rule: "bad-message", "a message has no `Content-Length`",
    hint: "`flipbook lsp` is for an editor to start; `flipbook lint` checks a file")
}
