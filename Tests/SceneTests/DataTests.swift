import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene
import Testing

/// What an expression of the param `rows` shows as, or the message of its error.
private func shown(_ expression: String, of content: String, named name: String = "rows.csv", keys: String = "") throws
  -> String
{
  let folder = try Scratch()
  try folder.write(name, content)
  let path = try folder.write(
    "scene.yaml",
    "canvas: {width: 9, height: 9}\nparams:\n  rows: {file: \(name), \(keys)}\n  out: \"=${\(expression)}\"\nbody: {text: '${out}'}"
  )
  let (compiled, diagnostics) = try onDeepStack { try CompiledScene.load(path) }
  guard let compiled else {
    return diagnostics.map { "\($0.span?.line ?? 0): " + $0.message.replacing(folder.root + "/", with: "") }.joined()
  }
  #expect(diagnostics == [])
  return String(compiled.evaluator.sceneContext.scene.params[1].value.text.dropFirst())
}

private let table = """
  ID;First Name;Price (€);Share;Day;Guest
  007;${1 + 1};1.234,5;12%;2024-02-01;yes
  10;<b>Bo</b>;1,10;;2024-01-31;
  9;1984;2.000;5%;01/02/2024;FALSE
  """

@Test(arguments: [
  ("[r.id for r in rows]", "[007, 10, 9]"), ("[r.id + 1 for r in rows]", "[8, 11, 10]"),
  ("[r.price for r in sort(rows, 'price')]", "[1,10, 1.234,5, 2.000]"), ("sum([r.price for r in rows])", "3235.6"),
  ("[r.id for r in sort(rows, 'Share')]", "[10, 9, 007]"), ("max([r.share for r in rows if r.share != ''])", "0.12"),
  ("[rows[0].firstName, rows[1].first_name, rows[2]['First Name']]", "[${1 + 1}, <b>Bo</b>, 1984]"),
  ("[rows[0].id == 7, rows[0].id == '007', rows[0].id == '7', rows[0].id < rows[2].id]", "[true, true, false, true]"),
  ("[upper(r.firstName) + '!' for r in rows if not r.guest]", "[<B>BO</B>!, 1984!]"),
  ("[count(rows[0].id), slice(rows[0].id, 0, 2), '98' in rows[2].firstName, rows[0].id in [7]]", "[3, 00, true, true]"),
  ("[format(rows[0].price, ',.2f'), mix(rows[1].id, rows[2].id, 0.5), -rows[0].id]", "[1,234.50, 9.5, -7]"),
  ("rows[2].day", "01/02/2024"), ("rows[1].share * 2", "4: expected a number, found an empty cell at rows.csv:3"),
])
func aCellShowsAsTypedAndCountsAsANumber(expression: String, result: String) throws {
  #expect(try shown(expression, of: table) == result)
}

@Test func aNumberThatCouldBeEitherIsAnErrorOnlyAsANumber() throws {
  #expect(try shown("rows[0].b", of: "a;b\nx;1.234") == "1.234")
  #expect(try shown("rows[0].b * 1", of: "a;b\nx;1.234").hasPrefix("4: `1.234` at rows.csv:2 is ambiguous"))
  #expect(try shown("rows[0].b * 1", of: "a;b\n0.5;1.234") == "1.234")
  #expect(try shown("rows[0].b * 1", of: "a,b\nx,\"1,234\"") == "1234")
}

@Test func jsonAndSubtitlesLoadAsValues() throws {
  let json = #"{"All Items": [{"v": 1.10, "t": "${x} \ud83d\ude00", "n": null, "q": "5", "ok": true}]}"#
  #expect(
    try shown("[[i.v, i.v * 2, i.t, i.n == '', i.q * 2, i.ok] for i in rows.allItems]", of: json, named: "-é 1%:x.json")
      == "[[1.10, 2.2, ${x} 😀, true, 10, true]]")
  #expect(
    try shown("rows", of: "1\n00:00:01,000 --> 00:00:04,000\na bb", named: "t.srt")
      == "[{start: 1, end: 4, text: a bb, words: [{text: a, start: 1, end: 2}, {text: bb, start: 2, end: 4}]}]")
}

@Test func aBrokenFileIsBlamedOnTheSceneAndOnItsOwnLine() throws {
  #expect(try shown("rows", of: "a,b\n1,2\n3,4,5").hasPrefix("3: rows.csv:3: this row has 3 cells"))
  #expect(try shown("rows", of: "[\n1,\n2 3]", named: "r.json").hasPrefix("3: r.json:3: this is not valid JSON"))
}

@Test(arguments: [
  ["1/15/2024", "12/1/2023", "2/1/2024"], ["15.01.2024", "01.12.2023", "01.02.2024"],
  ["15 Jan 2024", "1 Dec 2023", "1 Feb 2024"],
  ["2024-01-15", "2023-12-01", "2024-02-01"], ["45306", "45261", "45323"],
])
func datesSortCompareAndSubtract(days: [String]) throws {
  let json = days.map { "{\"day\": \"\($0)\"}" }.joined(separator: "\n")
  for (content, name) in [("day\n" + days.joined(separator: "\n"), "a.csv"), (json, "a.jsonl")] {
    let expression =
      "[[r.day for r in sort(rows, 'day')], rows[2].day - rows[1].day, date(rows[0].day) < date('2024-01-16'), "
      + "format(rows[2].day, '%a %-d %B', 'de'), date(rows[0].day) + 17]"
    #expect(
      try shown(expression, of: content, named: name)
        == "[[\(days[1]), \(days[0]), \(days[2])], 62, true, Do. 1 Februar, 2024-02-01]")
  }
}

@Test(arguments: [
  "sort(rows, 'day')", "rows[0].day < rows[1].day", "format(rows[0].day, '%B')", "max([r.day for r in rows])",
])
func aDateThatCouldBeEitherIsAnErrorOnlyAsADate(expression: String) throws {
  let days = "day\n01/02/2024\n02/01/2024"
  #expect(try shown("rows[0].day", of: days) == "01/02/2024")
  #expect(try shown(expression, of: days).contains("rows.csv:"))
  #expect(
    try shown(expression, of: days, keys: "dateFormat: DD/MM/YYYY")
      != shown(expression, of: days, keys: "dateFormat: mdy"))
}

@Test func namesSortAsInADictionary() throws {
  #expect(
    try shown("[r.n for r in sort(rows, 'n')]", of: "n\nZoe\nÉmile\nadam\nEve\nBo") == "[adam, Bo, Émile, Eve, Zoe]")
}

@Test(arguments: ["Total", "TOTAL:", "Grand Total", "Gesamt", "合計", "Итого", "Total (all regions)", "Total sales"])
func aRowOfTotalsMustBeDroppedOrKept(label: String) throws {
  let (table, sum) = ("name,value\na,1\nb,2\n\(label),3\n", "sum([r.value for r in rows])")
  #expect(try shown(sum, of: table).hasPrefix("3: rows.csv:4: the row"))
  #expect(try ["drop", "keep"].map { try shown(sum, of: table, keys: "totals: " + $0) } == ["3", "6"])
}

@Test(arguments: ["c,3", "Total Recall,9"]) func otherLastRowsAreData(row: String) throws {
  #expect(try shown("count(rows)", of: "name,value\na,1\nb,2\n" + row, keys: "totals: drop") == "3")
}

@Test func thousandsBesideWholeNumbersAreAmbiguousInEitherSpelling() throws {
  for number in ["3,645", "3.645"] {
    #expect(try shown("rows[0].b * 1", of: "a;b\nx;\(number)\ny;330").contains("at rows.csv:2 is ambiguous"))
  }
  #expect(try shown("rows[0].b * 1", of: "a;b\nx;3,645\ny;330", keys: "decimalMark: point") == "3645")
}

@Test(arguments: ["sum([r.b for r in rows])", "max([r.b for r in rows])", "[r.b > 1 for r in rows]"])
func aBadCellIsNamed(expression: String) throws {
  #expect(try shown(expression, of: "a,b\nx,5\ny,12 kg\nz,7").contains("`12 kg` at rows.csv:3"))
}

@Test func jsonIsNotReadAsYAML() throws {
  let long = String(repeating: "k", count: 2000)
  let json = "[{\"a\": 0, \"a\":\t\"\u{7F}\u{85}\\/\", \"<<\": 1, \"\(long)\"\n: 2}]"
  #expect(try shown("[rows[0].a, rows[0]['<<']]", of: json, named: "a.json") == "[\u{7F}\u{85}/, 1]")
}

@Test func textBecomesNumbersAndDates() throws {
  #expect(
    try shown("[number('$1,200.50') * 2, date('3/4/2024', 'dmy') - date('1 March 2024')]", of: "a\n1") == "[2401, 33]")
}

@Test(arguments: [
  ["2005-06", "2011-12", "2012-13"], ["", "2023-12-01", "2024-01-15", "TBD"],
  ["2024/01/15 9:30:00 AM GMT+1", "2024/01/15 1:30:00 PM GMT+1"],
  ["12/15/2023 1:30 PM EST", "1/15/2024 1:30 p.m. PST"],
])
func columnsSortAsTheirReadersWould(cells: [String]) throws {
  let table = "n,d\n" + cells.reversed().map { "x,\($0)\n" }.joined()
  #expect(try shown("join([r.d for r in sort(rows, 'd')], '|')", of: table) == cells.joined(separator: "|"))
}

@Test(arguments: ["2/3/2023\n2/30/2024\n2/14/2024", "24/01/30\n24/01/31\n24/02/01", "15-Jan\n3-Dec", "Jan 15\nFeb 3"])
func datesThatCannotBeSortedAreNamed(cells: String) throws {
  #expect(try shown("sort(rows, 'd')", of: "d\n" + cells).contains(" at rows.csv:"))
}

@Test(arguments: ["EU,Total,3", "Total,,3\nAverage,,1.5"]) func aTotalIsFoundBesideOtherLabels(end: String) throws {
  #expect(try shown("count(rows)", of: "area,name,value\nEU,a,1\nEU,b,2\n" + end, keys: "totals: drop") == "2")
}
