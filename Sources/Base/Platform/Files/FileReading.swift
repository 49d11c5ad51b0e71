import FlipbookCore

/// The whole of a regular file.
package func readFile(at path: String, limit: Int = 1 << 30) throws(Diagnostic) -> [UInt8] {
  let file = try OpenFile(reading: path)
  guard file.size <= limit else {
    throw readFailure(path, "it is larger than the limit of \(limit >> 20) MB", hint: "use a smaller file")
  }
  return try file.bytes(in: 0..<file.size)
}

/// Waits for the next bytes. There are none at the end.
package func readStandardInput() -> [UInt8] {
  var bytes = [UInt8](repeating: 0, count: 1 << 16)
  var count: Int
  repeat { count = read(0, &bytes, bytes.count) } while count < 0 && errno == EINTR
  return Array(bytes.prefix(max(0, count)))
}

func readFailure(_ path: String, _ reason: String, hint: String) -> Diagnostic {
  Diagnostic(rule: "unreadable-file", "cannot read `\(path)`: \(reason)", hint: hint)
}

/// `path` as seen from the folder that holds `file`.
package func resolvePath(_ path: String, besideFile file: String) -> String {
  // By bytes, since a slash and a combining mark after it are one character.
  guard path.utf8.first != 47, let slash = file.utf8.lastIndex(of: 47) else { return path }
  return String(decoding: file.utf8[...slash], as: UTF8.self) + path
}

/// The one name of a file, with links followed; `nil` if it does not exist.
package func canonicalPath(_ path: String) -> String? {
  guard let resolved = realpath(path, nil) else { return nil }
  defer { free(resolved) }
  return String(cString: resolved)
}
