import FlipbookCore

/// The way from a folder to a file, which still leads there after both have moved together. If either folder is
/// missing, it is `path`.
package func relativePath(to path: String, fromFolder folder: String) -> String {
  guard let start = canonicalPath(folder), let end = canonicalPath(resolvePath(".", besideFile: path)) else {
    return path
  }
  let from = start.utf8.split(separator: 47)
  let to = end.utf8.split(separator: 47)
  let shared = zip(from, to).prefix { $0.elementsEqual($1) }.count
  return String(repeating: "../", count: from.count - shared)
    + to[shared...].map { String(decoding: $0, as: UTF8.self) + "/" }.joined() + fileName(of: path)
}

package func makeLink(at path: String, to file: String) throws(Diagnostic) {
  guard symlink(canonicalPath(file) ?? file, path) == 0 else { throw writeFailure("`\(path)`") }
}

/// The file of the running program.
package func ownProgramPath() -> String? { canonicalPath("/proc/self/exe") }

/// Sorted; none if there is no such folder.
package func fileNames(inFolder folder: String) throws(Diagnostic) -> [String] {
  var names: [String] = []
  if fileKind(at: folder) == .folder { try forEachName(inFolder: folder) { names.append($0) } }
  return names.sorted()
}

/// Removes those files of a folder, whose path ends in a slash, and then the folder if that leaves it empty.
package func removeFiles(inFolder folder: String, where isUnwanted: (_ name: String) -> Bool) throws(Diagnostic) {
  for name in try fileNames(inFolder: folder) where isUnwanted(name) { try removeFile(at: folder + name) }
  removeEmptyFolders([folder])
}
