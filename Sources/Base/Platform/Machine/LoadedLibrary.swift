import FlipbookCore

/// A shared library that was loaded from memory, so it needs no folder that allows running programs. It is unloaded
/// with the last reference to it.
package final class LoadedLibrary: @unchecked Sendable {
  private let handle: UnsafeMutableRawPointer
  /// Stays open: the loader knows libraries by their paths, and would take a later one with this number for this one.
  private let descriptor: Int32

  package init(_ bytes: [UInt8]) throws {
    func failure(_ reason: String) -> Diagnostic {
      Diagnostic(rule: "unloadable-code", "cannot load compiled code: \(reason)", hint: "check that /proc is mounted")
    }
    // Swift's Glibc module leaves out GNU's extensions.
    typealias Create = @convention(c) (UnsafePointer<CChar>, UInt32) -> Int32
    guard let create = dlsym(nil, "memfd_create") else { throw failure("the system has no files in memory") }
    let closesOnExec: UInt32 = 1
    let descriptor = unsafeBitCast(create, to: Create.self)("flipbook", closesOnExec)
    guard descriptor >= 0 else { throw failure(errorText(errno)) }
    do {
      try OutputStream(descriptor: descriptor, name: "compiled code to memory").write(bytes)
      guard let handle = dlopen("/proc/self/fd/\(descriptor)", RTLD_NOW | RTLD_LOCAL) else {
        throw failure(dlerror().map { String(cString: $0) } ?? "the loader gives no reason")
      }
      (self.handle, self.descriptor) = (handle, descriptor)
    } catch {
      close(descriptor)
      throw error
    }
  }

  deinit {
    dlclose(handle)
    close(descriptor)
  }

  package func address(of symbol: String) -> UnsafeMutableRawPointer? { dlsym(handle, symbol) }
}
