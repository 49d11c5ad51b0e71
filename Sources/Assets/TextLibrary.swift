import FlipbookCore
import FlipbookPlatform

/// The source files and documents that a scene shows. Each is read once, and is only ever text.
package final class TextLibrary: Sendable {
  private let files: Memo<SourceFile>

  package init(after earlier: TextLibrary? = nil) { files = Memo(after: earlier?.files) }

  package var loadedPaths: [String] { files.names }

  package func file(at path: String) throws(Diagnostic) -> SourceFile {
    try files.value(for: path) { () throws(Diagnostic) in
      try .decode(readFile(at: path, limit: Limit.textBytes.most), path: path)
    }
  }
}
