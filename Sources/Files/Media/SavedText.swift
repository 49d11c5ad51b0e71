import CText
import FlipbookCore
import FlipbookPlatform

extension SourceFile {
  /// A data file in whatever encoding a spreadsheet or an editor gave it. Every line ends in `\n`.
  package static func loadSaved(_ path: String) throws(Diagnostic) -> SourceFile {
    try SourceFile(path: path, saved: readFile(at: path, limit: Limit.dataBytes.most))
  }

  package convenience init(path: String, saved bytes: [UInt8]) throws(Diagnostic) {
    func refusal(_ reason: String, hint: String) -> Diagnostic {
      Diagnostic(rule: "unreadable-data", "cannot read `\(path)`: \(reason)", hint: hint)
    }
    if bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      throw refusal("it is a workbook or an archive, not text", hint: "export the sheet as CSV")
    }
    let encoding = bytes.wideEncoding ?? (bytes.isWestern ? "WINDOWS-1252" : nil)
    guard var utf8 = encoding == nil ? bytes : encoding.flatMap(bytes.converted) else {
      throw refusal("it is neither UTF-8 nor whole \(encoding ?? "")", hint: "save it as UTF-8")
    }
    // Some exports pad text with zeros, and DOS ends it with Ctrl-Z.
    utf8.removeAll { $0 == 0 || $0 == 0x1A }
    utf8 = utf8.withPlainLineEnds
    // Files that were joined have a byte order mark in the middle too.
    let scalars = String(decoding: utf8, as: UTF8.self).unicodeScalars.filter { $0 != "\u{FEFF}" }
    self.init(path: path, text: String(scalars).withoutFence)
    guard String(validating: utf8, as: UTF8.self) == nil else { return }
    throw fault(
      "the text is neither UTF-8 nor Windows-1252", hint: "save the file as UTF-8",
      line: scalars.prefix { $0 != "\u{FFFD}" }.count { $0 == "\n" } + 1)
  }

  package func fault(_ message: String, hint: String, line: Int) -> Diagnostic {
    Diagnostic(rule: "unreadable-data", message, hint: hint, at: SourceSpan(file: self, line: line, column: 1))
  }
}

extension [UInt8] {
  /// Without a mark, the zero halves of commas, digits and line breaks tell.
  fileprivate var wideEncoding: String? {
    if starts(with: [0xFF, 0xFE, 0, 0]) || starts(with: [0, 0, 0xFE, 0xFF]) { return "UTF-32" }
    if starts(with: [0xFF, 0xFE]) || starts(with: [0xFE, 0xFF]) { return "UTF-16" }
    let zeros = indices.prefix(4096).filter { self[$0] == 0 }
    let isDense = 4 * zeros.count { $0 + 1 < count && self[$0 + 1] != 0 } > Swift.min(count, 4096)
    guard isDense || (zeros.count > 1 && String(validating: self, as: UTF8.self) == nil) else { return nil }
    return 2 * zeros.count { $0 % 2 == 1 } > zeros.count ? "UTF-16LE" : "UTF-16BE"
  }

  /// Any bytes pass for Windows-1252, so damaged UTF-8 and the long runs of high bytes in other scripts are ruled out.
  fileprivate var isWestern: Bool {
    guard String(validating: self, as: UTF8.self) == nil else { return false }
    let foreign = String(decoding: self, as: UTF8.self).unicodeScalars.filter { !$0.isASCII }
    return 2 * foreign.count { $0 == "\u{FFFD}" } > foreign.count
      && split { $0 < 0x80 }.allSatisfy { $0.count { $0 >= 0xC0 } < 4 }
  }

  fileprivate func converted(from encoding: String) -> [UInt8]? {
    var length: gsize = 0
    let result = g_convert(map(CChar.init(bitPattern:)), count, "UTF-8", encoding, nil, &length, nil)
    defer { g_free(result) }
    return result.map { [UInt8](UnsafeRawBufferPointer(start: $0, count: Int(length))) }
  }
}

extension String {
  /// Text that was copied from Markdown may bring its code fence. The lines keep their numbers.
  fileprivate var withoutFence: String {
    guard hasPrefix("```"), case let whole = trimmed, whole.hasSuffix("\n```") else { return self }
    return String(whole.dropLast(3).drop { $0 != "\n" })
  }
}

extension StringProtocol {
  package var trimmed: String {
    guard let last = lastIndex(where: { !$0.isWhitespace }) else { return "" }
    return String(self[...last].drop(while: \.isWhitespace))
  }
}
