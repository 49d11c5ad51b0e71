/// The checksum of PNG and ZIP files.
func crc(_ bytes: [UInt8]) -> Int {
  var value = 0xFFFF_FFFF
  for byte in bytes {
    value ^= Int(byte)
    for _ in 0..<8 { value = value >> 1 ^ (value & 1) * 0xEDB8_8320 }
  }
  return ~value
}

/// Writes `.xlsx` files from the specification, uncompressed. The other test targets that need it link to this file.
struct WorkbookWriter {
  /// Each sheet's attributes, and the XML of its rows.
  var sheets: [(attributes: String, rows: String)]
  /// The XML of each shared string.
  var strings: [String] = []
  /// The number formats of the styles from 1 on.
  var formats: [String] = []
  var properties: String = ""

  var file: [UInt8] {
    let kinds = sheets.map { _ in "worksheet" } + ["sharedStrings", "styles"]
    let relations = kinds.enumerated().map { "<Relationship Id='r\($0)' Type='x/\($1)' Target='\($0).xml'/>" }
    let names = sheets.enumerated().map { "<sheet \($1.attributes) r:id='r\($0)'/>" }
    let codes = formats.enumerated().map { "<numFmt numFmtId='\(164 + $0)' formatCode='\($1)'/>" }
    let styles = ([0] + formats.indices.map { 164 + $0 }).map { "<xf numFmtId='\($0)'/>" }
    var parts = sheets.map { "<worksheet><sheetData>\($0.rows)</sheetData></worksheet>" }
    parts.append("<sst>" + strings.map { "<si>\($0)</si>" }.joined() + "</sst>")
    parts.append("<styleSheet><numFmts>\(codes.joined())</numFmts><cellXfs>\(styles.joined())</cellXfs></styleSheet>")
    return Self.archive(
      [
        ("xl/_rels/workbook.xml.rels", "<Relationships>\(relations.joined())</Relationships>"),
        ("xl/workbook.xml", "<workbook><workbookPr \(properties)/><sheets>\(names.joined())</sheets></workbook>"),
      ] + parts.enumerated().map { ("xl/\($0).xml", $1) })
  }

  private static func archive(_ entries: [(name: String, text: String)]) -> [UInt8] {
    func numbers(_ values: Int..., size: Int) -> [UInt8] {
      values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
    }
    var (file, directory) = ([UInt8](), [UInt8]())
    for (name, text) in entries.map({ (Array($0.name.utf8), Array($0.text.utf8)) }) {
      var header = numbers(20, 0, 0, 0, 33, size: 2) + numbers(crc(text), text.count, text.count, size: 4)
      header += numbers(name.count, 0, size: 2)
      directory += [
        [0x50, 0x4B, 1, 2, 20, 0], header, numbers(0, 0, 0, 0, 0, size: 2), numbers(file.count, size: 4), name,
      ].joined()
      file += [[0x50, 0x4B, 3, 4], header, name, text].joined()
    }
    let end = numbers(0x4B50, 0x0605, 0, 0, entries.count, entries.count, size: 2)
    return Array([file, directory, end, numbers(directory.count, file.count, size: 4), [0, 0]].joined())
  }
}
