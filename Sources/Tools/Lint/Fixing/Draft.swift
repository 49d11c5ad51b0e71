import FlipbookCore
import FlipbookPlatform
import FlipbookSyntax

/// A file's text while it is edited, with all that is needed to write it back as it was stored.
struct Draft {
  /// An edit, found in the text.
  struct Change: Equatable {
    let range: Range<Int>
    let text: [Unicode.Scalar]
  }

  /// Every line ends in `\n` here.
  let source: SourceText
  /// How each line ends in the file.
  private let lineBreaks: [String]
  private let encoding: TextEncoding

  /// `nil` if the bytes are not text that can be written back unchanged.
  init?(bytes: [UInt8], path: String) {
    guard let file = try? SourceFile.decode(bytes, path: path) else { return nil }
    source = SourceText(file)
    encoding = TextEncoding(of: bytes)
    lineBreaks = Self.lineBreaks(in: encoding.decode(bytes).utf8)
    guard self.bytes == bytes else { return nil }
  }

  private init(source: SourceText, lineBreaks: [String], encoding: TextEncoding) {
    self.source = source
    self.lineBreaks = lineBreaks
    self.encoding = encoding
  }

  var bytes: [UInt8] {
    let lines = source.scalars.split(separator: "\n", omittingEmptySubsequences: false)
    return encoding.encode(zip(lines, lineBreaks + [""]).map { String(scalars: $0) + $1 }.joined()) ?? []
  }

  func change(for edit: Diagnostic.Edit) -> Change? {
    source.range(replacedBy: edit).map { Change(range: $0, text: Array(edit.new.unicodeScalars)) }
  }

  /// The changes must not overlap. `written` is where their text stands in the result.
  func applying(_ changes: [Change]) -> (draft: Draft, written: [Range<Int>]) {
    var scalars: [Unicode.Scalar] = []
    var breaks: [String] = []
    var written: [Range<Int>] = []
    var position = 0
    var line = 0
    func lineCount(_ text: some Sequence<Unicode.Scalar>) -> Int { text.count { $0 == "\n" } }
    for change in changes.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      let kept = source.scalars[position..<change.range.lowerBound]
      scalars += kept
      breaks += lineBreaks[line..<line + lineCount(kept)]
      line += lineCount(kept)
      written.append(scalars.count..<scalars.count + change.text.count)
      scalars += change.text
      // New lines end as the one that they replace or split.
      let ending = lineBreaks[line...].first ?? lineBreaks.last ?? "\n"
      breaks += repeatElement(ending, count: lineCount(change.text))
      line += lineCount(source.scalars[change.range])
      position = change.range.upperBound
    }
    let file = SourceFile(path: source.file.path, text: String(scalars: scalars + source.scalars[position...]))
    return (Draft(source: SourceText(file), lineBreaks: breaks + lineBreaks[line...], encoding: encoding), written)
  }

  private static func lineBreaks(in utf8: [UInt8]) -> [String] {
    utf8.indices.compactMap { index in
      switch utf8[index] {
      case 10: index > 0 && utf8[index - 1] == 13 ? "\r\n" : "\n"
      case 13: utf8[(index + 1)...].first == 10 ? nil : "\r"
      default: nil
      }
    }
  }
}
