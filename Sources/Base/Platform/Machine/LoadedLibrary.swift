import FlipbookCore

/// A shared library that was loaded while the program runs.
package final class LoadedLibrary: @unchecked Sendable {
  private let handle: UnsafeMutableRawPointer
  /// Stays open: the loader knows libraries by their paths, and would take a later one with this number for this one.
  private let descriptor: Int32?

  /// From memory, so it needs no folder that allows running programs. It is unloaded with the last reference to it.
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
        throw failure(Self.lastFailure)
      }
      self.handle = handle
      self.descriptor = descriptor
    } catch {
      close(descriptor)
      throw error
    }
  }

  /// It stays loaded until the process ends.
  package init(_ library: InstalledLibrary) throws(Diagnostic) {
    guard let handle = library.files.lazy.compactMap({ dlopen($0, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE) }).first else {
      throw Diagnostic(
        rule: "missing-library", "cannot load a library: \(Self.lastFailure)",
        hint: "install the Debian package `\(library.source)`")
    }
    self.handle = handle
    descriptor = nil
  }

  deinit {
    dlclose(handle)
    if let descriptor { close(descriptor) }
  }

  package func address(of symbol: String) -> UnsafeMutableRawPointer? { dlsym(handle, symbol) }

  /// `Function` must be the C function's type.
  package func function<Function>(_ name: String) throws(Diagnostic) -> Function {
    guard let address = address(of: name) else {
      throw Diagnostic(
        rule: "missing-library", "cannot use a library: \(Self.lastFailure)", hint: "install a newer one")
    }
    return unsafeBitCast(address, to: Function.self)
  }

  private static var lastFailure: String { dlerror().map { String(cString: $0) } ?? "the loader gives no reason" }
}
