import FlipbookCore

/// A TCP socket that listens on 127.0.0.1. Whoever takes its descriptor closes it.
package struct LoopbackSocket: Sendable {
  package let descriptor: Int32
  package let port: Int

  /// Takes the first of `ports` that is free. Port 0 lets the system choose.
  package init(ports: ClosedRange<Int>) throws(Diagnostic) {
    var code: Int32 = 0
    for wanted in ports {
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue), 0)
      if descriptor >= 0, let port = Self.listen(descriptor, on: UInt16(clamping: wanted)) {
        self.descriptor = descriptor
        self.port = port
        return
      }
      code = errno
      close(descriptor)
      if code != EADDRINUSE { break }
    }
    let index = ports.count == 1 ? "port \(ports.lowerBound)" : "ports \(ports.lowerBound) to \(ports.upperBound)"
    throw Diagnostic(
      rule: "unavailable-port", "cannot listen on \(index): \(errorText(code))",
      hint: "choose another with `--port`; `--port 0` takes any free one")
  }

  private static func listen(_ descriptor: Int32, on port: UInt16) -> Int? {
    // Otherwise the port stays taken for a minute after we stop.
    var reuses: Int32 = 1
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &reuses, socklen_t(MemoryLayout<Int32>.size))
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = port.bigEndian
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, size) == 0 && Glibc.listen(descriptor, 128) == 0 && getsockname(descriptor, $0, &size) == 0
      }
    }
    return isListening ? Int(UInt16(bigEndian: address.sin_port)) : nil
  }
}
