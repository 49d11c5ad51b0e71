import FlipbookCore
import FlipbookExpression
import FlipbookOutput
import FlipbookPlatform
import FlipbookScene

/// An output's name with `{column}` holes. A cell fills in a part of one name, and can never lead to another folder.
struct OutputPattern {
  private enum Piece {
    case text(String)
    case hole(String)
  }

  private static let longestName: Int = 255

  private(set) var text: String
  private var pieces: [Piece] = []

  /// `{{` and `}}` are braces.
  init(_ text: String) throws(UsageError) {
    self.text = text
    var rest = text.unicodeScalars[...]
    while let scalar = rest.popFirst() {
      if scalar == "{", rest.first != "{" {
        guard let end = rest.firstIndex(of: "}") else {
          throw UsageError(
            "a `{` in the output `\(text)` is never closed", hint: "write `{column}`, or `{{` for a brace")
        }
        pieces.append(.hole(String(rest[..<end])))
        rest = rest[end...].dropFirst()
      } else {
        if scalar == "{" || scalar == "}", rest.first == scalar { rest.removeFirst() }
        pieces.append(.text(String(scalar)))
      }
    }
  }

  /// Outside a batch there is only one hole, and any other brace is itself.
  init(_ text: String, withOnlyHole name: String) {
    self.text = text
    let parts = text.split(separator: "{\(name)}", omittingEmptySubsequences: false)
    pieces = Array(parts.flatMap { [Piece.hole(name), .text(String($0))] }.dropFirst())
  }

  /// As it would be typed for a batch.
  var written: String {
    pieces.map { piece in
      switch piece {
      case .text(let text): text.replacing("{", with: "{{").replacing("}", with: "}}")
      case .hole(let column): "{\(column)}"
      }
    }.joined()
  }

  func filling(_ name: String, with word: String) -> OutputPattern {
    var copy = self
    copy.pieces = pieces.map { if case .hole(name) = $0 { .text(word) } else { $0 } }
    copy.text = copy.written
    return copy
  }

  var columns: [String] { pieces.compactMap { if case .hole(let name) = $0 { name } else { nil } } }

  /// With a harmless word in each hole.
  var sample: String { filled { _ in "_" } }

  func output(for row: DataRow) throws(Diagnostic) -> String {
    guard !columns.isEmpty else { return sample }
    func refusal(_ message: String, hint: String) -> Diagnostic {
      Diagnostic(rule: "bad-output-name", message, hint: hint, at: row.span)
    }
    for column in columns {
      guard let flaw = Self.flaw(of: row.record[column] ?? .string("")) else { continue }
      throw refusal(
        "`\(column)` cannot name an output: it \(flaw)", hint: "correct it, or name outputs by another column")
    }
    let path = filled { row.record[$0]?.text ?? "" }
    for (name, model) in zip(path.utf8.split(separator: 47), sample.utf8.split(separator: 47)) {
      if name.count > Self.longestName {
        throw refusal("the output's name passes the limit of \(Self.longestName) bytes", hint: "shorten the cell")
      }
      if name.first == 46, model.first != 46 {
        throw refusal("the output `\(path)` would be hidden", hint: "start the cell with something other than a dot")
      }
    }
    // The pattern says what kind of output it is: a cell picks the format only in a hole of its own after the dot.
    let isFileWanted = sample.hasSuffix("._") || Self.namesFile(sample)
    guard isFileWanted == Self.namesFile(path) else {
      throw isFileWanted
        ? refusal("`\(path)` is no file that flipbook writes", hint: "use a format such as `mp4`, `mov` or `png`")
        : refusal(
          "the cell would turn the folder `\(path)` into a file",
          hint: "end the output with its format, as in `{name}.mp4`, or with `/` for a folder of frames")
    }
    return isFileWanted || path.hasSuffix("/") ? path : path + "/"
  }

  private static func namesFile(_ path: String) -> Bool { Destination.file(named: path) != nil }

  private static func flaw(of cell: Value) -> String? {
    let scalars = cell.text.unicodeScalars
    if cell.list != nil || cell.record != nil { return "is not text" }
    if cell.text.allSatisfy(\.isWhitespace) { return "is empty" }
    if cell.text == "." || cell.text == ".." { return "is `\(cell.text)`" }
    if scalars.contains("/") { return "holds a `/`" }
    return scalars.contains { $0.properties.generalCategory == .control } ? "holds a control character" : nil
  }

  private func filled(with cell: (String) -> String) -> String {
    pieces.map { piece in
      switch piece {
      case .text(let text): text
      case .hole(let column): cell(column)
      }
    }.joined()
  }
}
