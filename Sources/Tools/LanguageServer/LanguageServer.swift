import FlipbookAssets
import FlipbookCore
import FlipbookScene
import FlipbookSyntax
import Synchronization

/// Answers one editor. Checking recurses deeply, so run it on a deep stack.
package final class LanguageServer {
  private let workspace: Workspace
  private let send: @Sendable (JSON) -> Void
  private let version: String
  private var isShutDown: Bool = false

  /// `write` is given whole messages, one at a time.
  package init(options: SceneOptions, version: String, write: @escaping @Sendable (String) -> Void) throws {
    let turn = Mutex(())
    let send: @Sendable (JSON) -> Void = { message in
      let body = JSON.object([("jsonrpc", .string("2.0"))] + message.members).text
      turn.withLock { _ in write("Content-Length: \(body.utf8.count)\r\n\r\n" + body) }
    }
    self.send = send
    self.version = version
    workspace = try Workspace(options: options) {
      send(JSON(["method": .string("textDocument/publishDiagnostics"), "params": $0]))
    }
  }

  /// Serves until `exit` or the end of the input, and returns whether `shutdown` came first.
  package func run(reading read: @escaping () -> [UInt8]) throws -> Bool {
    var reader = MessageReader(read: read)
    while let bytes = try reader.next() {
      guard let message = try? JSON(parsing: bytes, path: "a message") else {
        fail(.null, code: -32700, "the message is not JSON")
        continue
      }
      guard let method = message["method"].string else { continue }
      if method == "exit" { break }
      if message["id"].isNull {
        take(notification: method, message["params"])
      } else if let result = answer(to: method, message["params"]) {
        send(JSON(["id": message["id"], "result": result]))
      } else {
        fail(message["id"], code: -32601, "there is no method `\(method)`")
      }
    }
    return isShutDown
  }

  private func fail(_ id: JSON, code: Int, _ message: String) {
    send(JSON(["id": id, "error": JSON(["code": JSON(code), "message": .string(message)])]))
  }

  private func take(notification method: String, _ params: JSON) {
    let document = params["textDocument"]
    let uri = document["uri"].string ?? ""
    switch method {
    case "textDocument/didOpen", "textDocument/didChange":
      guard let text = (params["contentChanges"].items.last ?? document)["text"].string else { return }
      workspace.setText(text, of: uri, version: document["version"])
    case "textDocument/didClose": workspace.close(uri)
    case "textDocument/didSave", "workspace/didChangeWatchedFiles": workspace.lintAllAgain()
    default: break
    }
  }

  /// `nil` for a method that it does not have.
  private func answer(to method: String, _ params: JSON) -> JSON? {
    switch method {
    case "initialize": return capabilities
    case "shutdown":
      isShutDown = true
      return .null
    case "textDocument/completion": return query(params)?.completions ?? .null
    case "textDocument/hover": return query(params)?.hover ?? .null
    case "textDocument/definition": return query(params)?.definition ?? .null
    case "textDocument/codeAction": return .array(codeActions(params))
    default: return nil
    }
  }

  private var capabilities: JSON {
    let offered = JSON([
      "textDocumentSync": JSON(["openClose": .bool(true), "change": JSON(1), "save": .bool(true)]),
      "completionProvider": JSON(["triggerCharacters": .array([".", "{", "(", "'"].map(JSON.string))]),
      "hoverProvider": .bool(true), "definitionProvider": .bool(true),
      "codeActionProvider": JSON(["codeActionKinds": .array([.string("quickfix")])]),
    ])
    return JSON([
      "capabilities": offered, "serverInfo": JSON(["name": .string("flipbook"), "version": .string(version)]),
    ])
  }

  private func query(_ params: JSON) -> Query? {
    guard let document = workspace[params["textDocument"]["uri"].string ?? ""], document.error == nil, document.isScene
    else { return nil }
    let source = SourceText(document.file)
    return Query(
      source: source, offset: source.offset(at: params["position"]), options: workspace.options(for: document))
  }

  /// For the findings on the lines of the range.
  private func codeActions(_ params: JSON) -> [JSON] {
    guard let uri = params["textDocument"]["uri"].string, let document = workspace[uri] else { return [] }
    let source = SourceText(document.file)
    let start = source.line(at: source.offset(at: params["range"]["start"])).lowerBound
    let end = source.line(at: source.offset(at: params["range"]["end"])).upperBound
    return document.findings.map { Finding(diagnostic: $0, source: source) }
      .filter { $0.range.upperBound >= start && $0.range.lowerBound <= end }.compactMap { $0.codeAction(for: uri) }
  }
}
