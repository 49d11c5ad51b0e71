import FlipbookCore
import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

@testable import FlipbookPreview

private let scene: String = "canvas: {width: 8, height: 8, duration: 1s}\nparams: {n: 1}\nbody: {color: red}\n"

@Suite struct ServerTests {
  @Test func nothingIsAnsweredWithoutTheSecret() throws {
    let scene = "canvas: {width: 8, height: 8}\nbody: {color: red}"
    let (served, other) = (try Served(scene), try Served(scene))
    #expect(served.preview.address.hasSuffix(served.preview.secret.prefix + "/"))
    for prefix in ["", other.preview.secret.prefix, String(served.preview.secret.prefix.dropLast())] {
      for route in ["/", "/status", "/scene", "/main.js", "/frame?frame=0&width=1&height=1"] {
        #expect(Connection(port: served.preview.port)?.ask(prefix + route)?.status == 403)
      }
    }
    #expect(try served.ask("/status").status == 200)
  }

  @Test func answersOnlyItsOwnPage() throws {
    let served = try Served(scene)
    let own = "Host: localhost:9"
    for headers in [[own], ["Host: 127.0.0.1"], [own, "Origin: http://localhost:9", "Sec-Fetch-Site: same-origin"]] {
      #expect(try served.ask("/scene", headers: headers).status == 200, "\(headers)")
    }
    let foreign = [
      [], ["Host: other.test"], ["Host: localhost.other.test"], ["Host: localhost:9.other.test"], ["Host:"],
      [own, "Host: other.test"], [own, "Origin: http://other.test"], [own, "Origin: null"],
      [own, "Origin: http://localhost:10"], [own, "Sec-Fetch-Site: cross-site"], [own, "Sec-Fetch-Site: same-site"],
    ]
    for headers in foreign {
      #expect([400, 403].contains(try served.ask("/scene", headers: headers).status), "\(headers)")
    }
    #expect(try served.ask("/", headers: [own, "Sec-Fetch-Site: cross-site"]).status == 200)
    #expect(try served.ask("/scene", method: "POST").status == 405)
  }

  @Test func listensOnOneAddress() throws {
    let served = try Served(scene)
    let port = String(format: "%04X", served.preview.port)
    let lines = try String(contentsOfFile: "/proc/net/tcp", encoding: .utf8).split(separator: "\n")
    let sockets: [[Substring]] = lines.map { $0.split(separator: " ") }
    let listening = sockets.filter { $0[1].hasSuffix(":\(port)") && $0[3] == "0A" }
    withExtendedLifetime(served) { #expect(listening.map { String($0[1]) } == ["0100007F:" + port]) }
  }

  @Test func servesThePageAndNoOtherFile() throws {
    let served = try Served(scene)
    let folder = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../Sources/Tools/Preview/Page")
      .standardized
    let names = try FileManager.default.contentsOfDirectory(atPath: folder.path)
    #expect(names.contains("index.html"))
    for name in names {
      let reply = try served.ask(name == "index.html" ? "/" : "/" + name)
      #expect(try Data(reply.body) == Data(contentsOf: folder.appendingPathComponent(name)), "\(name)")
      #expect(reply.head.contains("Content-Security-Policy: default-src 'none';"))
    }
    for path in ["/scene.yaml", served.files.path("scene.yaml"), "/../scene.yaml", "/%2e%2e/scene.yaml"] {
      #expect(try served.ask(path).status == 404)
    }
  }

  @Test func refusesBadQueries() throws {
    let served = try Served(scene)
    let queries = [
      "", "frame=0", "frame=30&width=8&height=8", "frame=-1&width=8&height=8", "frame=nan&width=8&height=8",
      "frame=0&width=0&height=8", "frame=0&width=8&height=4097", "frame=0&width=99999999999999999999&height=8",
      "frame&width=8&height=8",
    ]
    let extras = ["frame=1", "path=a", "reduceMotion=2", "set.n=%ff", "set.n=%00"]
    for query in queries + extras.map({ "frame=0&width=8&height=8&" + $0 }) {
      #expect(try served.ask("/frame?" + query).status == 400, "\(query)")
    }
    #expect(try served.ask("/frame?frame=29&width=1&height=4096").status == 200)
  }

  @Test func outlivesRandomQueries() throws {
    let served = try Served(scene)
    var random = SeededGenerator(seed: 6)
    let names = ["frame", "width", "height", "set.n", "set.", "reduceMotion", ""]
    let values = [
      "0", "1", "7", "-1", "1e999", "nan", "", "%", "%5B", "$%7Bn%7D", "%F0%9F%98%80", "9223372036854775807",
    ]
    for _ in 0..<150 {
      let fields = names.filter { _ in Bool.random(using: &random) }.map {
        $0 + "=" + values.shuffled(using: &random)[0]
      }
      let target = ["/frame?", "/boxes?", "/scene?"].shuffled(using: &random)[0] + fields.joined(separator: "&")
      #expect([200, 400].contains(try served.ask(target).status), "\(target)")
    }
  }

  @Test func limitsConnections() throws {
    let served = try Served(scene)
    let open = (0..<HTTPServer.connectionLimit).compactMap { _ in Connection(port: served.preview.port) }
    #expect(
      open.compactMap { $0.ask(served.preview.secret.prefix + "/status")?.status } == Array(repeating: 200, count: 64))
    #expect(Connection(port: served.preview.port)?.ask("/status") == nil)
    #expect(open[0].ask(served.preview.secret.prefix + "/status")?.status == 200)
    withExtendedLifetime((served, open)) {}
  }

  @Test func takesTheNextPortOrSaysWhyNot() throws {
    let served = try Served(scene)
    let (path, port) = (served.files.path("scene.yaml"), served.preview.port)
    func start(_ ports: ClosedRange<Int>) throws -> Int {
      try onDeepStack { try Preview(scene: path, options: SceneOptions(), ports: ports).port }
    }
    #expect(try start(port...port + 50) > port)
    let error = #expect(throws: Diagnostic.self) { try start(port...port) }
    #expect(error?.message == "cannot listen on port \(port): Address already in use")
    withExtendedLifetime(served) {}
  }

  @Test func dropsAWaitingRequestForANewerOne() throws {
    let (renderers, outcomes) = (RendererPool(count: 1), Monitor<[Bool]>([]))
    let threads = try renderers.withEasel { _ in
      let threads = try (0..<3).map { _ in
        try DeepThread.worker {
          let wasDrawn = renderers.withEasel { _ in true } ?? false
          outcomes.update { $0.append(wasDrawn) }
        }
      }
      outcomes.update(when: { $0.count == 2 }, then: { _ in })
      return threads
    }
    for thread in threads ?? [] { thread.join() }
    #expect(outcomes.update { $0 } == [false, false, true])
  }
}
