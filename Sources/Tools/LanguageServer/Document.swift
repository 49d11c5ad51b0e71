import FlipbookAssets
import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import FlipbookScene

/// A file that is open in the editor, with what has been found in it.
struct Document: Sendable {
  private(set) var file: SourceFile
  /// The editor's number for the text.
  private(set) var version: JSON = .null
  /// Set if the text cannot be a file's.
  private(set) var error: Diagnostic?
  /// Those that were published last.
  var findings: [Diagnostic] = []
  /// What only the last full lint found.
  var slowFindings: [Diagnostic] = []
  /// Of the last check that succeeded. Saving drops them, so that files are read again.
  var assets: Assets?

  init(uri: String) {
    // A buffer that was never saved has no folder, and takes the current one.
    let path = uri.hasPrefix("file://") ? String(uri.dropFirst(7).drop { $0 != "/" }).percentDecoded : "untitled.yaml"
    file = SourceFile(path: path, text: "")
  }

  /// An editor may send all its YAML files. One that has just been begun is taken for a scene.
  var isScene: Bool { Selection.looksLikeScene(file) || !file.text.contains(":") }

  mutating func setText(_ text: String, version: JSON) {
    self.version = version
    let old = file
    do throws(Diagnostic) {
      file = try SourceFile.decode(Array(text.utf8), path: old.path)
      error = nil
    } catch {
      file = SourceFile(path: old.path, text: text)
      self.error = error
    }
    slowFindings = moved(slowFindings, from: old)
  }

  /// Keeps those on lines before and after the edit, so that they do not flicker while the full lint runs again.
  private func moved(_ findings: [Diagnostic], from old: SourceFile) -> [Diagnostic] {
    guard !findings.isEmpty else { return [] }
    let before = old.text.split(separator: "\n", omittingEmptySubsequences: false)
    let after = file.text.split(separator: "\n", omittingEmptySubsequences: false)
    let head = zip(before, after).prefix { $0 == $1 }.count
    let tail = zip(before[head...].reversed(), after[head...].reversed()).prefix { $0 == $1 }.count
    return findings.compactMap { finding in
      guard let span = finding.span?.authored, span.file.path == file.path else { return finding }
      guard span.line <= head || span.line > before.count - tail else { return nil }
      var moved = finding
      let line = span.line <= head ? span.line : span.line + after.count - before.count
      moved.span = SourceSpan(file: file, line: line, column: span.column, length: span.length)
      moved.fix = []
      return moved
    }
  }
}
