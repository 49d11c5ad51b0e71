import FlipbookCore
import FlipbookPlatform

extension SourceFile {
  /// The text of a data or subtitle file. `declaration` is how the user would declare an encoding for it.
  package static func decodeData(
    _ bytes: [UInt8], path: String, encoding: TextEncoding? = nil,
    declaration: String = "`encoding: windows-1252` beside `file`"
  ) throws(Diagnostic) -> SourceFile {
    if bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      throw Diagnostic(
        rule: "unreadable-data", "cannot read `\(path)`: it is an old workbook, or one with a password",
        hint: "save it as `.xlsx` without a password, or as CSV")
    }
    let file = try decode(
      bytes, path: path, declared: encoding, remedy: "save it as UTF-8, or name its encoding, as in " + declaration)
    guard file.text.utf8.starts(with: "```".utf8) else { return file }
    throw file.error(
      "the file starts with a code fence of Markdown", hint: "delete the first and the last line", line: 1)
  }

  package func error(_ message: String, hint: String, line: Int) -> Diagnostic {
    Diagnostic(rule: "unreadable-data", message, hint: hint, at: SourceSpan(file: self, line: line, column: 1))
  }
}
