import FlipbookCore
import FlipbookLocale

extension Table {
  /// A sheet of an `.xlsx` file: the one of that name or number, or else the first that is not hidden.
  package init(workbook bytes: [UInt8], path: String, sheet: String?) throws(Diagnostic) {
    let file = SourceFile(path: path, text: "")
    let grid: CellTable?
    do { grid = try ZipArchive.open(bytes) { try Workbook(in: $0, file: file).grid(ofSheet: sheet) } } catch {
      throw error as? Diagnostic ?? Workbook.damage(to: file)
    }
    guard let grid else { throw Workbook.damage(to: file) }
    try self.init(grid, separator: nil, in: file)
  }
}

/// What the sheets of an `.xlsx` file share, as ECMA-376 lays it out.
final class Workbook {
  let file: SourceFile
  private(set) var strings: [String] = []
  /// By a cell's style.
  private(set) var formats: [CellFormat] = []
  private(set) var countsFrom1904: Bool = false
  private let archive: ZipArchive
  private var sheets: [(name: String, path: String, isHidden: Bool)] = []
  /// Of XML and of cells' text, both of which a small file can multiply.
  private var unpackedBytes: Int = 0

  static func damage(to file: SourceFile) -> Diagnostic {
    Diagnostic(
      rule: "unreadable-data", "cannot read `\(file.path)`: it is damaged, or is an archive but no `.xlsx` workbook",
      hint: "save it as `.xlsx` or as CSV")
  }

  init(in archive: ZipArchive, file: SourceFile) throws {
    self.archive = archive
    self.file = file
    var parts: [(id: String, kind: Substring, path: String)] = []
    try read("xl/_rels/workbook.xml.rels") { event in
      guard case .start("Relationship", let keys) = event, let id = keys["Id"], let path = keys["Target"] else {
        return
      }
      parts.append(
        (
          id, keys["Type"]?.split(separator: "/").last ?? "",
          path.hasPrefix("/") ? String(path.dropFirst()) : "xl/" + path
        ))
    }
    try read("xl/workbook.xml") { [self] event in
      if case .start("workbookPr", let keys) = event, let flag = keys["date1904"] {
        countsFrom1904 = flag == "1" || flag == "true"
      }
      guard case .start("sheet", let keys) = event, let part = parts.first(where: { $0.id == keys["id"] }),
        part.kind == "worksheet"
      else { return }
      sheets.append((keys["name"] ?? "", part.path, (keys["state"] ?? "visible") != "visible"))
    }
    if let part = parts.first(where: { $0.kind == "sharedStrings" }) { try readStrings(at: part.path) }
    if let part = parts.first(where: { $0.kind == "styles" }) { try readFormats(at: part.path) }
  }

  func grid(ofSheet name: String?) throws -> CellTable {
    let numbered = name.flatMap { Int($0) }.flatMap { $0 > 0 ? sheets.dropFirst($0 - 1).first : nil }
    guard
      let sheet = sheets.first(where: { sheet in
        name.map { $0.lowercased() == sheet.name.lowercased() } ?? !sheet.isHidden
      }) ?? numbered
    else {
      guard let name else { throw Self.damage(to: file) }
      throw Diagnostic(
        rule: "unreadable-data", "`\(file.path)` has no sheet `\(name)`",
        hint: spellingHint(for: name, in: sheets.map(\.name), otherwise: "give a sheet's name, or its number from 1"))
    }
    var reader = SheetReader(of: self)
    try read(sheet.path) { try reader.take($0) }
    return reader.grid
  }

  func count(bytes: Int) throws(Diagnostic) {
    unpackedBytes += bytes
    guard unpackedBytes > Limit.workbookBytes.most else { return }
    throw Limit.workbookBytes.passed(by: "unpacked, `\(file.path)`", hint: "save the sheet as CSV")
  }

  private func read(_ path: String, visit: @escaping (XMLReader.Event) throws -> Void) throws {
    let reader = XMLReader(visit: visit)
    var isFirst = true
    let isRead = try archive.read(path) { piece in
      try count(bytes: piece.count)
      guard try reader.read(piece.dropFirst(isFirst && piece.has("\u{FEFF}") ? 3 : 0)) else {
        throw Self.damage(to: file)
      }
      isFirst = false
    }
    guard isRead, reader.finish() else { throw Self.damage(to: file) }
  }

  private func readStrings(at path: String) throws {
    var text = CellText()
    try read(path) { [self] event in
      if case .end("si") = event { strings.append(text.finish()) } else { text.take(event) }
    }
  }

  private func readFormats(at path: String) throws {
    var custom = [Int: CellFormat]()
    var isInCells = false
    try read(path) { [self] event in
      switch event {
      case .start("numFmt", let keys):
        guard let id = keys["numFmtId"].flatMap({ Int($0) }), custom[id] == nil else { break }
        custom[id] = CellFormat(keys["formatCode"] ?? "")
      case .start("cellXfs", _): isInCells = true
      case .end("cellXfs"): isInCells = false
      case .start("xf", let keys) where isInCells:
        let id = keys["numFmtId"].flatMap { Int($0) } ?? 0
        formats.append(custom[id] ?? CellFormat(builtIn: id))
      default: break
      }
    }
  }
}

/// Gathers the text of a cell or a shared string from its runs, without the readings that Japanese text carries.
struct CellText {
  private var text: String = ""
  private var isInText: Bool = false
  private var isInReading: Bool = false

  mutating func take(_ event: XMLReader.Event) {
    switch event {
    case .start("rPh", _): isInReading = true
    case .end("rPh"): isInReading = false
    case .start("t", _), .start("v", _): isInText = !isInReading
    case .text(let more): if isInText { text += more }
    default: isInText = false
    }
  }

  /// Excel spells a carriage return `_x000D_`.
  mutating func finish() -> String {
    defer { text = "" }
    return
      (text.utf8.contains(UInt8(ascii: "_"))
      ? text.replacing("_x000D_", with: "").replacing("_x005F_", with: "_") : text).trimmed
  }
}
