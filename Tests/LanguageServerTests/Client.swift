import FlipbookAssets
import FlipbookCore
import FlipbookPlatform
import FlipbookScene

@testable import FlipbookLanguageServer

/// An editor that talks to a server in this process.
final class Client: Sendable {
  let uri: String
  private let input = Monitor<[[UInt8]]>([])
  private let output = Monitor<[JSON]>([])

  init(path: String = "/nowhere/scene.yaml") throws {
    uri = SourceFile(path: path, text: "").uri
    try DeepThread.worker { [input, output] in
      let server = try? LanguageServer(options: SceneOptions(), version: "1") { text in
        let body = Array(text.utf8.drop { $0 != UInt8(ascii: "{") })
        output.update { $0.append((try? JSON(parsing: body, path: "")) ?? .null) }
      }
      _ = try? server?.run { input.update(when: { !$0.isEmpty }, then: { $0.removeFirst() }) }
    }.detach()
  }

  deinit { input.update { $0.append([]) } }

  func send(_ body: String) {
    let bytes = Array("Content-Length: \(body.utf8.count)\r\n\r\n\(body)".utf8)
    // A pipe may cut a message anywhere.
    input.update { $0 += [Array(bytes[..<9]), Array(bytes[9...])] }
  }

  func next(where isWanted: (JSON) -> Bool) throws -> JSON {
    let deadline = monotonicSeconds() + 120
    return try output.update { messages in
      guard monotonicSeconds() < deadline else { throw Interrupted() }
      return messages.contains(where: isWanted)
    } then: { messages in
      messages.firstIndex(where: isWanted).map { messages.remove(at: $0) } ?? .null
    }
  }

  func set(_ text: String, version: Int = 1) {
    let document = JSON(["uri": .string(uri), "version": JSON(version)])
    let params = JSON(["textDocument": document, "contentChanges": .array([JSON(["text": .string(text)])])])
    send(JSON(["method": .string("textDocument/didChange"), "params": params]).text)
  }

  /// The next that are published for a version.
  func findings(version: Int = 1) throws -> [JSON] {
    try next { $0["params"]["version"].int == version }["params"]["diagnostics"].items
  }

  func ask(_ method: String, line: Int, character: Int) throws -> JSON {
    let position = JSON(["line": JSON(line), "character": JSON(character)])
    let params = JSON([
      "textDocument": JSON(["uri": .string(uri)]), "position": position,
      "range": JSON(["start": position, "end": position]),
    ])
    send(JSON(["id": JSON(1), "method": .string("textDocument/" + method), "params": params]).text)
    return try next { $0["id"].int == 1 }["result"]
  }

  /// The cursor is at `¦`.
  func ask(_ method: String, in text: String) throws -> JSON {
    let lines = text.prefix { $0 != "¦" }.split(separator: "\n", omittingEmptySubsequences: false)
    set(text.filter { $0 != "¦" })
    return try ask(method, line: lines.count - 1, character: lines.last?.utf16.count ?? 0)
  }

  func labels(in text: String) throws -> [String] {
    try ask("completion", in: text).items.compactMap { $0["label"].string }
  }
}

extension JSON {
  /// Of a range: its first line, and its first and last column.
  var place: [Int?] { [self["start"]["line"].int, self["start"]["character"].int, self["end"]["character"].int] }
}
