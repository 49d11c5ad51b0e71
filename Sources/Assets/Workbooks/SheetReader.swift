import FlipbookCore
import FlipbookLocale

/// Turns the XML of a worksheet into a grid. A cell shows as its format has it, and keeps its exact value.
struct SheetReader {
  private struct Cell {
    let kind: String?
    let style: Int
    var hasFormula: Bool = false
  }

  /// Excel's own limit.
  private static let mostColumns: Int = 16_384

  private(set) var grid: CellTable = CellTable()
  private let workbook: Workbook
  private var line: Int = 0
  /// How many cells of the row are in the grid, and where the one that is being read goes.
  private var filled: Int = 0
  private var column: Int = -1
  private var cell: Cell?
  private var text: CellText = CellText()

  init(of workbook: Workbook) { self.workbook = workbook }

  mutating func take(_ event: XMLReader.Event) throws {
    switch event {
    case .start("row", let keys):
      let number = keys["r"].flatMap { Int32($0) }.map { Int($0) } ?? line + 1
      // Rows that are left out are empty, and may set a title apart.
      if number > line + 1 { grid.endRow(line: line + 1) }
      line = number
      filled = 0
      column = -1
    case .end("row"):
      grid.endRow(line: line)
      try Table.requireRoom(in: grid, of: workbook.file)
    case .start("c", let keys):
      let letters = keys["r"]?.utf8.prefix(3).prefix { (65...90).contains($0) }
      column = letters.map { $0.reduce(0) { 26 * $0 + Int($1) - 64 } - 1 } ?? column + 1
      cell = Cell(kind: keys["t"], style: keys["s"].flatMap { Int($0) } ?? 0)
    case .start("f", _): cell?.hasFormula = true
    case .end("c"): if let cell = cell.take() { try add(cell, holding: text.finish()) }
    default: if cell != nil { text.take(event) }
    }
  }

  private mutating func add(_ cell: Cell, holding content: String) throws {
    guard (filled..<Self.mostColumns).contains(column) else { throw Workbook.damage(to: workbook.file) }
    if content.isEmpty, cell.hasFormula, cell.kind != "str" {
      throw workbook.file.error(
        "a formula in column \(column + 1) has no result, since the program that wrote it works none out",
        hint: "open the workbook in a spreadsheet, and save it again", line: line)
    }
    guard !content.isEmpty else { return }
    let (shown, value) = try meaning(of: content, in: cell)
    try workbook.count(bytes: shown.utf8.count + 4 * (column - filled))
    for _ in filled..<column { grid.endCell() }
    grid.append(shown.utf8)
    grid.endCell(holding: value)
    filled = column + 1
  }

  private func meaning(of content: String, in cell: Cell) throws -> (shown: String, value: Table.StoredValue?) {
    switch cell.kind {
    case "s":
      guard let index = Int(content), workbook.strings.indices.contains(index) else {
        throw Workbook.damage(to: workbook.file)
      }
      return (workbook.strings[index], nil)
    case "b": return (content == "0" ? "FALSE" : "TRUE", nil)
    case "d": return (WrittenDate(content)?.date(in: nil)?.text ?? content, nil)
    case nil, "n":
      guard let number = Double(content), number.isFinite else { return (content, nil) }
      let format = workbook.formats.indices.contains(cell.style) ? workbook.formats[cell.style] : CellFormat(builtIn: 0)
      let (text, value) = format.shown(number, from1904: workbook.countsFrom1904)
      return (text, value)
    default: return (content, nil)
    }
  }
}
