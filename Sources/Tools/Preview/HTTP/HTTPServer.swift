import CHTTP
import FlipbookCore
import FlipbookPlatform

/// Answers requests on the loopback address, each connection on a thread of its own, for as long as it lives.
final class HTTPServer {
  static let connectionLimit: Int = 64
  private static let idleSeconds: Int = 30
  /// For a request's line and headers. Params travel in the query.
  private static let requestBytes: Int = 256 << 10

  private final class Responder: Sendable {
    let library: Microhttpd
    let respond: @Sendable (Request) -> Response

    init(library: Microhttpd, respond: @escaping @Sendable (Request) -> Response) {
      self.library = library
      self.respond = respond
    }

    func answer(_ method: String, _ path: String, on connection: OpaquePointer?) -> MHD_Result {
      guard let headers = library.fields(.HEADER_KIND, of: connection),
        let query = library.fields(.GET_ARGUMENT_KIND, of: connection)
      else { return library.send(Refusal(.badRequest, "the request is not UTF-8 text").response, on: connection) }
      let request = Request(
        method: method, path: path, headers: headers.map { ($0.name.lowercased(), $0.value) }, query: query)
      return library.send(respond(request), on: connection)
    }
  }

  let port: Int
  private let responder: Responder
  private let daemon: OpaquePointer

  init(ports: ClosedRange<Int>, respond: @escaping @Sendable (Request) -> Response) throws {
    let responder = Responder(library: try Microhttpd(), respond: respond)
    let socket = try LoopbackSocket(ports: ports)
    let settings: [(MHD_OPTION, Int)] = [
      (.LISTEN_SOCKET, Int(socket.descriptor)), (.CONNECTION_LIMIT, Self.connectionLimit),
      (.CONNECTION_TIMEOUT, Self.idleSeconds), (.CONNECTION_MEMORY_LIMIT, Self.requestBytes),
      (.END, 0),
    ]
    let options = settings.map { MHD_OptionItem(option: $0.0, value: $0.1, ptr_value: nil) }
    let handler: MHD_AccessHandlerCallback = { context, connection, path, method, _, _, bodySize, progress in
      guard let context, let path, let method, let progress, bodySize?.pointee == 0 else { return .NO }
      // An answer to the first call, which comes before any body, closes the connection.
      if progress.pointee == nil, strcmp(method, "GET") == 0 {
        progress.pointee = context
        return .YES
      }
      return Unmanaged<Responder>.fromOpaque(context).takeUnretainedValue()
        .answer(String(cString: method), String(cString: path), on: connection)
    }
    let context = Unmanaged.passUnretained(responder).toOpaque()
    guard let daemon = HTTPStart(responder.library.startDaemon, handler, context, options) else {
      throw Diagnostic(
        rule: "out-of-resources", "cannot start the server", hint: "raise the limits on open files and processes")
    }
    port = socket.port
    self.responder = responder
    self.daemon = daemon
  }

  /// Waits for the answers that are under way.
  deinit { responder.library.stopDaemon(daemon) }
}
