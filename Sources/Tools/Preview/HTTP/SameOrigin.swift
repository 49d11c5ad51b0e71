extension Request {
  /// Any site that the browser has open can send requests to the loopback address, so only our own page is answered.
  func requireSameOrigin() throws(Refusal) {
    // A site can make its own name stand for 127.0.0.1. The port is free, since a tunnel may change it.
    let hosts = values(ofHeader: "host")
    let parts = hosts.first?.lowercased().split(separator: ":", omittingEmptySubsequences: false) ?? []
    guard hosts.count == 1, (1...2).contains(parts.count), ["127.0.0.1", "localhost"].contains(parts[0]),
      parts.dropFirst().allSatisfy({ UInt16($0) != nil })
    else { throw Refusal(.forbidden, "open the preview at 127.0.0.1 or localhost") }

    // Images and scripts are fetched without `JobSource`. A link from elsewhere may still open the page.
    let isOwn = values(ofHeader: "sec-fetch-site").allSatisfy(["same-origin", "none"].contains)
    guard values(ofHeader: "origin").allSatisfy({ $0 == "http://" + hosts[0] }), isOwn || path == "/" else {
      throw Refusal(.forbidden, "the preview answers only its own page")
    }
  }
}

extension Response {
  private static let policy: String = [
    "default-src 'none'", "script-src 'self'", "style-src 'self'", "img-src 'self'", "connect-src 'self'",
    "base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'", "require-trusted-types-for 'script'",
  ].joined(separator: "; ")

  /// The page may load only our files and make no markup from text, and no other page may embed an answer.
  var confined: Response {
    var response = self
    response.headers += [
      ("Content-Security-Policy", Self.policy), ("Cross-Origin-Resource-Policy", "same-origin"),
      ("X-Content-Type-Options", "nosniff"), ("Referrer-Policy", "no-referrer"), ("Cache-Control", "no-store"),
    ]
    return response
  }
}
