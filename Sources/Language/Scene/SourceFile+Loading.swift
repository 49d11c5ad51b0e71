import FlipbookCore
import FlipbookPlatform

extension SourceFile {
  /// `root` is for a path that the user names.
  package static func load(_ path: String, root: Root = .anywhere) throws(Diagnostic) -> SourceFile {
    try root.admit(path)
    return try decode(readFile(at: path, limit: Limit.sourceBytes.most), path: path)
  }
}
