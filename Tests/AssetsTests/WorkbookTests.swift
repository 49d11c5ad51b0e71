import FlipbookAssets
import FlipbookCore
import Testing

struct WorkbookTests {
  private func row(_ cells: String...) -> String { "<row>" + cells.joined() + "</row>" }
  private func word(_ text: String) -> String { "<c t='inlineStr'><is><t>\(text)</t></is></c>" }

  private func table(_ writer: WorkbookWriter, sheet: String? = nil) throws -> Table {
    try Table(workbook: writer.file, path: "t.xlsx", sheet: sheet)
  }

  @Test func cellsKeepTheirPlacesAndTheirText() throws {
    let rows = """
      <row r='3'><c r='B3' t='s'><v>0</v></c><c r='C3' t='s'><v>1</v></c><c r='D3' t='str'><f>A1</f><v>ok</v></c></row>
      <row r='7'><c r='B7' t='s'><v>2</v></c><c r='C7'/><c r='D7' t='b'><v>1</v></c></row>
      """
    let strings = ["<t>R&amp;D</t>", "<r><t>a</t></r><r><t>b</t></r>", "<t>東京</t><rPh><t>トウキョウ</t></rPh>"]
    let read = try table(WorkbookWriter(sheets: [("name='A'", rows)], strings: strings))
    #expect(read.columns == ["R&D", "ab", "ok"] && read.cells == [["東京", "", "TRUE"]] && read.line(ofRow: 0) == 7)
  }

  /// The texts are those that ECMA-376 gives for such formats.
  @Test(arguments: [
    ("General", "0.30000000000000004", "0.3"), ("0.0%", "0.1234", "12.3%"), ("#,##0.00 \"€\"", "1234.5", "1,234.50 €"),
    ("#,##0;[Red](#,##0)", "-1234", "(1,234)"), ("00000", "7", "00007"), ("0.0,,\"M\"", "12200000", "12.2M"),
    ("[$$-409]0.00", "-2", "-$2.00"), ("0.00E+00", "12200000", "1.22E+07"), ("0", "2.5", "3"),
    ("d mmm yyyy", "45306", "15 Jan 2024"), ("m/d/yy h:mm AM/PM", "45306.75", "1/15/24 6:00 PM"),
    ("[h]:mm:ss", "1.5", "36:00:00"),
  ])
  func aNumberShowsAsItsFormatHasIt(format: String, number: String, text: String) throws {
    let rows = row(word("a")) + row("<c s='1'><v>\(number)</v></c>")
    #expect(try table(WorkbookWriter(sheets: [("name='A'", rows)], formats: [format])).cells == [[text]])
  }

  @Test func aCellKeepsItsExactValue() throws {
    let rows = row(word("a"), word("b")) + row("<c s='1'><v>1.26</v></c>", "<c s='2'><v>0</v></c>")
    let read = try table(
      WorkbookWriter(sheets: [("name='A'", rows)], formats: ["0", "yy"], properties: "date1904='1'"))
    guard case .number(let number) = read.storedValue(inRow: 0, column: 0),
      case .date(let date) = read.storedValue(inRow: 0, column: 1)
    else { throw CancellationError() }
    #expect(number == 1.26 && date.text == "1904-01-01")
  }

  @Test func theFirstVisibleSheetIsReadUnlessOneIsNamed() throws {
    let sheets = [("name='Old' state='hidden'", "x"), ("name='Sales'", "y"), ("name='2024'", "z")]
    let writer = WorkbookWriter(sheets: sheets.map { ($0, row(word($1))) })
    #expect(try [nil, "old", "2024", "3"].flatMap { try table(writer, sheet: $0).columns } == ["y", "x", "z", "z"])
    #expect(#expect(throws: Diagnostic.self) { try table(writer, sheet: "Sale") }?.hint?.contains("Sales") == true)
  }

  @Test func aFormulaWithoutAResultIsNamed() {
    let writer = WorkbookWriter(sheets: [("name='A'", row(word("a")) + row("<c><f>1+1</f><v/></c>"))])
    #expect(#expect(throws: Diagnostic.self) { try table(writer) }?.span?.line == 2)
  }

  @Test func aFileCutShortIsAnError() {
    let file = WorkbookWriter(sheets: [("name='A'", row(word("a")))]).file
    for length in stride(from: 4, to: file.count, by: 37) {
      #expect(throws: Diagnostic.self) { try Table(workbook: Array(file[..<length]), path: "t.xlsx", sheet: nil) }
    }
  }

  @Test func aSmallFileCannotUnpackWithoutEnd() {
    let text = "<t>" + String(repeating: "a", count: 1 << 18) + "</t>"
    let rows = String(repeating: row("<c t='s'><v>0</v></c>"), count: Limit.workbookBytes.most >> 18)
    let error = #expect(throws: Diagnostic.self) {
      try table(WorkbookWriter(sheets: [("name='A'", rows)], strings: [text]))
    }
    #expect(error?.message.contains(Limit.workbookBytes.description) == true)
  }
}
