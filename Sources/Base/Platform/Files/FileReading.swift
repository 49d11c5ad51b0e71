import FlipbookCore

/// The whole of a regular file. A pipe or device is refused, since reading one may never end.
package func readFile(at path: String, limit: Int = 1 << 30) throws(Diagnostic) -> [UInt8] {
  func failure(_ reason: String, hint: String) -> Diagnostic {
    Diagnostic(rule: "unreadable-file", "cannot read `\(path)`: \(reason)", hint: hint)
  }
  FileWatch.note(.contents(path: path))
  let descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
  guard descriptor >= 0 else {
    throw failure(String(cString: strerror(errno)), hint: "check the name, the folder and the file's permissions")
  }
  defer { close(descriptor) }
  var status = stat()
  guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
    throw failure("it is not a regular file", hint: "name a file, not a folder, pipe or device")
  }
  guard status.st_size <= limit else {
    throw failure("it is larger than the limit of \(limit >> 20) MB", hint: "use a smaller file")
  }
  var bytes = [UInt8](repeating: 0, count: Int(status.st_size))
  var filled = 0
  while filled < bytes.count {
    let count = bytes[filled...].withUnsafeMutableBytes { read(descriptor, $0.baseAddress, $0.count) }
    if count == 0 { break }
    if count < 0, errno != EINTR { throw failure(String(cString: strerror(errno)), hint: "check the disk") }
    filled += max(count, 0)
  }
  bytes.removeLast(bytes.count - filled)
  return bytes
}

/// `path` as seen from the folder that holds `file`.
package func resolvePath(_ path: String, besideFile file: String) -> String {
  guard !path.hasPrefix("/"), let slash = file.lastIndex(of: "/") else { return path }
  return file[...slash] + path
}

/// The one name of a file, with links followed; `nil` if it does not exist.
package func canonicalPath(_ path: String) -> String? {
  guard let resolved = realpath(path, nil) else { return nil }
  defer { free(resolved) }
  return String(cString: resolved)
}
