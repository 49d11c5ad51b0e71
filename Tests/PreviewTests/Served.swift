import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

@testable import FlipbookPreview

struct Reply {
  let status: Int
  let head: String
  let body: [UInt8]

  var json: Any { get throws { try JSONSerialization.jsonObject(with: Data(body)) } }
}

/// A connection to a preview that a test has started.
final class Connection {
  private let descriptor: Int32 = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)

  init?(port: Int) {
    var address = sockaddr_in()
    (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), UInt16(port).bigEndian)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    let code = withUnsafePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        connect(descriptor, $0, socklen_t(MemoryLayout<sockaddr_in>.size))
      }
    }
    guard code == 0 else { return nil }
  }

  deinit { close(descriptor) }

  /// `nil` if the server hangs up without an answer.
  func ask(_ target: String, method: String = "GET", headers: [String] = ["Host: 127.0.0.1"]) -> Reply? {
    let request = (["\(method) \(target) HTTP/1.1"] + headers + ["", ""]).joined(separator: "\r\n")
    send(descriptor, request, request.utf8.count, Int32(MSG_NOSIGNAL))
    var (received, chunk) = (Data(), [UInt8](repeating: 0, count: 65536))
    while case let count = read(descriptor, &chunk, chunk.count), count > 0 {
      received += chunk[..<count]
      guard let gap = received.range(of: Data("\r\n\r\n".utf8)) else { continue }
      let head = String(decoding: received[..<gap.lowerBound], as: UTF8.self)
      let length = head.firstMatch(of: /Content-Length: (\d+)/).flatMap { Int($0.1) } ?? 0
      guard received.count >= gap.upperBound + length else { continue }
      return Reply(status: Int(head.dropFirst(9).prefix(3)) ?? 0, head: head, body: Array(received[gap.upperBound...]))
    }
    return nil
  }
}

/// A preview of `scene.yaml` in a folder of its own.
struct Served {
  typealias Object = [String: Any]

  let files: Scratch
  let preview: Preview

  init(_ scene: String?, beside others: [String: String] = [:], options: SceneOptions = SceneOptions()) throws {
    let files = try Scratch()
    for (name, text) in others { try files.write(name, text) }
    if let scene { try files.write("scene.yaml", scene) }
    self.files = files
    preview = try onDeepStack { try Preview(scene: files.path("scene.yaml"), options: options, ports: 0...0) }
  }

  func ask(_ target: String, method: String = "GET", headers: [String] = ["Host: 127.0.0.1"]) throws -> Reply {
    try #require(Connection(port: preview.port)?.ask(preview.secret.prefix + target, method: method, headers: headers))
  }

  func object(_ target: String) throws -> Object { try #require(try ask(target).json as? Object) }
  func revision() throws -> String { try #require(try object("/status")["revision"] as? String) }
  func compiled(_ query: String = "") throws -> Object {
    try #require(try object("/scene?" + query)["movie"] as? Object)
  }

  func problems(_ query: String = "") throws -> [Object] {
    try #require(try object("/scene?" + query)["problems"] as? [Object])
  }

  func png(_ query: String = "frame=0&width=8&height=8") throws -> [UInt8] {
    let reply = try ask("/frame?" + query)
    try #require(reply.status == 200, "\(String(decoding: reply.body, as: UTF8.self))")
    return reply.body
  }
}
