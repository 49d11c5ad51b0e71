import FlipbookCore

package enum FileKind: Equatable, Sendable {
  case regular(size: Int)
  case folder
  /// A device, pipe or socket.
  case special
}

/// Links are followed; `nil` if nothing is there.
package func fileKind(at path: String) -> FileKind? {
  FileWatch.note(.kind(path: path))
  return fileStatus(path).map { status in
    switch status.st_mode & S_IFMT {
    case S_IFREG: .regular(size: Int(status.st_size))
    case S_IFDIR: .folder
    default: .special
    }
  }
}

package func isSymbolicLink(_ path: String) -> Bool {
  var status = stat()
  return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
}

/// Whether both exist and are one file, by whatever links they are reached.
package func isSameFile(_ a: String, _ b: String) -> Bool {
  guard let a = fileStatus(a), let b = fileStatus(b) else { return false }
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino
}

/// What follows the last slash.
package func fileName(of path: String) -> String {
  String(path.unicodeScalars.split(separator: "/", omittingEmptySubsequences: false).last ?? "".unicodeScalars[...])
}

/// Makes the folder and any missing above it. Returns those it made, outermost first.
@discardableResult
package func makeFolders(_ path: String) throws(Diagnostic) -> [String] {
  var folder = path.hasPrefix("/") ? "/" : ""
  var made = [String]()
  for name in path.unicodeScalars.split(separator: "/") {
    folder += String(name) + "/"
    guard fileKind(at: folder) != .folder else { continue }
    if mkdir(folder, 0o777) == 0 {
      made.append(folder)
    } else if case let code = errno, fileKind(at: folder) != .folder {
      removeEmptyFolders(made)
      throw writeFailure("in `\(folder)`", code: code == EEXIST ? ENOTDIR : code)
    }
  }
  return made
}

/// Undoes `makeFolders`, but for folders that have gained a file since.
package func removeEmptyFolders(_ outermostFirst: [String]) {
  for folder in outermostFirst.reversed() { rmdir(folder) }
}

/// A file that is already gone is no error.
package func removeFile(at path: String) throws(Diagnostic) {
  guard unlink(path) != 0, case let code = errno, code != ENOENT else { return }
  throw Diagnostic(
    rule: "unwritable-output", "cannot remove `\(path)`: \(errorText(code))", hint: "check the folder's permissions")
}

/// Visits the names in a folder, in no particular order.
package func forEachName(inFolder path: String, _ visit: (String) -> Void) throws(Diagnostic) {
  FileWatch.note(.names(folder: path))
  guard let folder = opendir(path) else {
    let reason = errorText(errno)
    throw Diagnostic(
      rule: "unreadable-file", "cannot list `\(path)`: \(reason)", hint: "check the folder's permissions")
  }
  defer { closedir(folder) }
  // An entry is only as long as its name, so the name is read in place rather than copied whole.
  let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
  while let entry = readdir(folder) {
    let name = String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))
    if name != ".", name != ".." { visit(name) }
  }
}

func fileStatus(_ path: String) -> stat? {
  var status = stat()
  return stat(path, &status) == 0 ? status : nil
}
