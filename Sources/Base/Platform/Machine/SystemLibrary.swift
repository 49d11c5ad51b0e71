import FlipbookCore

/// An installed shared library that only some runs need. It stays loaded until the process ends.
package struct SystemLibrary {
  private let handle: UnsafeMutableRawPointer
  private let package: String

  /// `package` is the Debian package that holds it.
  package init(_ name: String, package: String) throws(Diagnostic) {
    guard let handle = dlopen(name, RTLD_NOW | RTLD_LOCAL) else { throw Self.failure(package: package) }
    (self.handle, self.package) = (handle, package)
  }

  /// `Function` must be the C function's type.
  package func function<Function>(_ name: String) throws(Diagnostic) -> Function {
    guard let address = dlsym(handle, name) else { throw Self.failure(package: package) }
    return unsafeBitCast(address, to: Function.self)
  }

  private static func failure(package: String) -> Diagnostic {
    Diagnostic(
      rule: "missing-library", "cannot load a library: " + (dlerror().map { String(cString: $0) } ?? "no reason given"),
      hint: "install the Debian package `\(package)`")
  }
}
