/// A variable TrueType font, `Bar Test`, whose one letter, I, is a bar from x = 100 that is 700 units high.
/// At weight 400 the bar is 100 wide in an advance of 300; both grow evenly by 200 up to weight 900.
/// Its italic, if it has one, is a named instance that moves the top of the bar by 50.
/// With a COLRv1 `paint`, the letter is that paint over an empty outline, glyph 0 is the bar, and the palette is red and
/// blue.
func barFont(hasItalic: Bool = false, paint: [UInt8]? = nil) -> [UInt8] {
  func words(_ values: Int...) -> [UInt8] { bigEndian(values, size: 2) }
  let names = bigEndian("Bar TestItalic".utf16.map(Int.init), size: 2)
  let glyph = words(1, 100, 0, 200, 700, 3, 0) + [1, 1, 1, 1] + words(100, 0, 100, 0, 0, 700, 0, -700)
  // For all points: eight x deltas as words, of which the last four are the metrics, then eight zero y deltas.
  let bold: [UInt8] = [0, 0x47] + words(0, 0, 200, 200, 0, 200, 0, 0) + [0x87]
  let italic: [UInt8] = [0, 0x47] + words(0, 50, 50, 0, 0, 0, 0, 0) + [0x87]
  let variation = words(2, 20, bold.count, 0xA000, 0x4000, 0, italic.count, 0xA000, 0, -0x4000) + bold + italic
  let weightAxis = Array("wght".utf8) + words(400, 0, 400, 0, 900, 0, 0, 1)
  let slantAxis = Array("slnt".utf8) + words(-4, 0, 0, 0, 0, 0, 0, 256)
  var tables: [(tag: String, bytes: [UInt8])] = [
    ("cmap", words(0, 1, 3, 1, 0, 12, 6, 12, 0, 0x49, 1, 1)),
    ("fvar", words(1, 0, 16, 2, 2, 20, hasItalic ? 1 : 0, 12) + weightAxis + slantAxis + words(256, 0, 400, 0, -4, 0)),
    ("glyf", glyph),
    ("gvar", words(1, 0, 2, 0, 0, 26, 2, 0, 0, 26, 0, 0, variation.count / 2) + variation),
    ("head", words(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 200, 700, 0, 8, 2, 0, 0)),
    ("hhea", words(1, 0, 800, -200, 50, 500, 0, 0, 200, 1, 0, 0, 0, 0, 0, 0, 0, 2)),
    ("hmtx", words(500, 0, 300, 100)),
    ("loca", words(0, 0, glyph.count / 2)),
    ("maxp", words(1, 0, 2, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0)),
    ("name", words(0, 2, 30, 3, 1, 0x409, 1, 16, 0, 3, 1, 0x409, 256, 12, 16) + names),
  ]
  if let paint {
    tables.removeAll { ["fvar", "gvar", "hmtx", "loca"].contains($0.tag) }
    tables += [
      ("COLR", words(1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 10) + paint),
      ("CPAL", words(0, 2, 1, 2, 0, 14, 0) + [0, 0, 255, 255, 255, 0, 0, 255]), ("hmtx", words(300, 100, 300, 0)),
      ("loca", words(0, glyph.count / 2, glyph.count / 2)),
    ]
    tables.sort { $0.tag < $1.tag }
  }
  var (directory, body) = (words(1, 0, tables.count, 128, 3, 32), [UInt8]())
  for table in tables {
    directory +=
      Array(table.tag.utf8) + bigEndian([0, 12 + 16 * tables.count + body.count, table.bytes.count], size: 4)
    body += table.bytes + [UInt8](repeating: 0, count: -table.bytes.count & 3)
  }
  return directory + body
}
