import CHTTP
import FlipbookCore
import FlipbookPlatform

/// The functions of libmicrohttpd. Linking it, and GnuTLS with it, would slow the start of every other command.
struct Microhttpd: @unchecked Sendable {
  let startDaemon: UnsafeMutableRawPointer
  let stopDaemon: HTTPStopDaemon
  let getValues: HTTPGetValues
  let createResponse: HTTPCreateResponse
  let addHeader: HTTPAddHeader
  let queueResponse: HTTPQueueResponse
  let destroyResponse: HTTPDestroyResponse

  init() throws {
    let library = try LoadedLibrary(.http)
    startDaemon = try library.function("MHD_start_daemon")
    stopDaemon = try library.function("MHD_stop_daemon")
    getValues = try library.function("MHD_get_connection_values_n")
    createResponse = try library.function("MHD_create_response_from_buffer")
    addHeader = try library.function("MHD_add_response_header")
    queueResponse = try library.function("MHD_queue_response")
    destroyResponse = try library.function("MHD_destroy_response")
  }

  /// `nil` if one is not UTF-8 or holds a NUL.
  func fields(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> [Request.Field]? {
    var fields: [Request.Field]? = []
    withUnsafeMutablePointer(to: &fields) { fields in
      _ = getValues(
        connection, kind,
        { context, _, name, nameSize, value, valueSize in
          guard let fields = context?.assumingMemoryBound(to: [Request.Field]?.self) else { return .NO }
          guard let name = text(name, count: nameSize), let value = text(value, count: valueSize) else {
            fields.pointee = nil
            return .NO
          }
          fields.pointee?.append((name, value))
          return .YES
        }, fields)
    }
    return fields
  }

  func send(_ response: Response, on connection: OpaquePointer?) -> MHD_Result {
    let made = response.body.withUnsafeBytes {
      createResponse($0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
    }
    guard let made else { return .NO }
    defer { destroyResponse(made) }
    for (name, value) in response.headers where addHeader(made, name, value) != .YES { return .NO }
    return queueResponse(connection, response.status.rawValue, made)
  }
}

private func text(_ start: UnsafePointer<CChar>?, count: Int) -> String? {
  let bytes = UnsafeRawBufferPointer(start: start, count: count)
  return bytes.contains(0) ? nil : String(validating: bytes, as: UTF8.self)
}
