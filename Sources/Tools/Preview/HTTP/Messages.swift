import FlipbookCore

struct Request: Sendable {
  typealias Field = (name: String, value: String)

  let method: String
  let path: String
  /// Their names are in lower case.
  let headers: [Field]
  let query: [Field]

  func values(ofHeader name: String) -> [String] { headers.filter { $0.name == name }.map(\.value) }
}

struct Response: Sendable {
  enum Status: UInt32 {
    case ok = 200
    case noContent = 204
    case badRequest = 400
    case forbidden = 403
    case notFound = 404
    case methodNotAllowed = 405
    case unprocessable = 422
    case serverError = 500
  }

  var status: Status = .ok
  var headers: [Request.Field]
  var body: [UInt8]

  init(_ body: [UInt8], type: String, status: Status = .ok) {
    self.status = status
    headers = [("Content-Type", type)]
    self.body = body
  }

  init(_ json: JSON, status: Status = .ok) {
    self.init(Array(json.text.utf8), type: "application/json", status: status)
  }
}

/// Why a request gets no answer.
struct Refusal: Error {
  let response: Response

  init(_ status: Response.Status, _ reason: String) {
    response = Response(Array((reason + "\n").utf8), type: "text/plain; charset=utf-8", status: status)
  }
}
