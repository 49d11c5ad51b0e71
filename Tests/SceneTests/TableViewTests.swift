import FlipbookCore
import FlipbookDriver
import Testing

struct TableViewTests {
  private let rows =
    "params: {rows: [{rank: 1, name: b, n: 1200.5}, {rank: 2, name: a, n: 7}, {rank: 3, name: c, n: 0.25}]}"

  private func stage(_ keys: String, _ rest: String = "") throws -> Stage {
    try Stage(
      "{table: {\(keys)}, modifiers: [{font: {size: 20}}]}", width: 300, height: 200, canvas: "duration: 3",
      rows + "\n" + rest)
  }

  @Test func numbersLineUpAtTheirUnits() throws {
    let stage = try stage("rows: [[n], ['1,200.5'], ['7'], ['0.25'], ['31%']], header: false")
    var ends: [Double] = []
    func visit(_ view: InspectedView) {
      if view.name == "text" { ends.append(view.frame.minX) }
      view.children.forEach(visit)
    }
    try stage.inspect().views.forEach(visit)
    let units = try ["1,200", "7", "0", "31"].map {
      try Stage("{text: '\($0)', modifiers: [{font: {size: 20}}, monospacedDigit, {tag: a}]}").rect("a").width
    }
    #expect(isClose(zip(ends, units).map(+), Array(repeating: ends[0] + units[0], count: 4), within: 1.5))
  }

  @Test func columnsAreChosenNamedAndFormatted() throws {
    let formatted = try stage("rows: rows, columns: [name, {field: n, title: Total, format: ',.1f'}]").frame()
    #expect(try formatted == stage("rows: [[name, Total], [b, '1,200.5'], [a, '7.0'], [c, '0.2']]").frame())
  }

  @Test func rowsTravelWhenTheyAreSortedAgain() throws {
    let stage = try stage(#"rows: "sort(rows, 'n' if on else 'rank')", tags: {first: b, last: c}"#, toggling(at: 1))
    let (top, bottom) = (try stage.rect("first").minY, try stage.rect("last").minY)
    #expect(
      isClose(
        try [1.25, 2.5].map { try stage.rect("first", at: $0).minY }, [mix(top, bottom, 0.25), bottom], within: 0.01))
  }

  @Test func longTextWrapsToTheWidthOffered() throws {
    let words = Array(repeating: "word", count: 14).joined(separator: " ")
    let rect = try stage("rows: [{a: \(words), b: 12345}], tags: {row: \(words)}").rect("row")
    #expect(rect.width <= 300 && rect.height > 3 * 20)
  }

  @Test(arguments: [
    ("rows: [{a: 1}], columns: [b]", "no field `b`"), ("rows: [{a: 1}, {a: 1}], key: a", "two rows have the key `1`"),
    ("rows: [1, 2]", "no row"), ("rows: [{a: x}], columns: [{field: a, format: .1f}]", "expected a number"),
  ])
  func aSlipIsAnErrorAtItsLine(keys: String, message: String) throws {
    let error = try firstError(in: "canvas: {width: 200, height: 100}\nbody: {table: {\(keys)}}")
    #expect(error.message.contains(message) && error.span?.line == 2, "\(error.message)")
  }
}
