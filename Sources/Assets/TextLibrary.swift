import FlipbookCore
import FlipbookPlatform

/// The source files and documents that a scene shows, and its colour tables. Each is read once.
package final class TextLibrary: Sendable {
  private let files: Memo<SourceFile>

  private let tables: Memo<ColorTable>

  package init(after earlier: TextLibrary? = nil) {
    (files, tables) = (Memo(after: earlier?.files), Memo(after: earlier?.tables))
  }

  package var loadedPaths: [String] { files.names + tables.names }

  package func colorTable(at path: String) throws(Diagnostic) -> ColorTable {
    try tables.value(for: path) { () throws(Diagnostic) in
      try ColorTable(SourceFile.decode(readFile(at: path, limit: Limit.dataBytes.most), path: path).text, path: path)
    }
  }

  package func file(at path: String) throws(Diagnostic) -> SourceFile {
    try files.value(for: path) { () throws(Diagnostic) in
      try .decode(readFile(at: path, limit: Limit.textBytes.most), path: path)
    }
  }
}
