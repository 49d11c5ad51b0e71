/// The random first part of every path. Other users of the machine can reach the port, but do not know this.
struct Secret: Sendable {
  /// A slash and 128 bits from the system's generator, in hex.
  let prefix: String = "/" + (0..<32).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined()

  /// The request without the secret. Its path then starts with a slash.
  func admit(_ request: Request) throws(Refusal) -> Request {
    let wanted = Array((prefix + "/").utf8)
    let given = Array(request.path.utf8.prefix(wanted.count))
    // Every byte is compared, so the time of a refusal says nothing of how many were right.
    guard given.count == wanted.count, zip(given, wanted).reduce(0, { $0 | ($1.0 ^ $1.1) }) == 0 else {
      throw Refusal(.forbidden, "open the whole address that `flipbook preview` printed")
    }
    let path = String(decoding: request.path.utf8.dropFirst(prefix.utf8.count), as: UTF8.self)
    return Request(method: request.method, path: path, headers: request.headers, query: request.query)
  }
}
