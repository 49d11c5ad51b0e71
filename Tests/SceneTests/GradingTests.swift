import FlipbookCore
import Testing

struct GradingTests {
  private func graded(_ color: String, by table: String, amount: Double = 1) throws -> [Double] {
    let scratch = try Scratch()
    try scratch.write("a.cube", table)
    let source =
      "canvas: {width: 8, height: 8}\nbody: {color: '\(color)', modifiers: [{colorLookup: {file: a.cube, amount: \(amount)}}]}"
    return try Stage(source: source, path: scratch.path("scene.yaml")).frame()[4, 4]
  }

  /// Tetrahedra reproduce a linear map exactly, and the least of the channels too.
  @Test(arguments: 0..<8)
  func aCubeIsReadWithRedFastestAndByTetrahedra(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let rgb = (0..<3).map { _ in Double(random.number(0...255)) }
    func map(_ own: [Double]) -> [Double] { [own[2], (own[0] + own[1]) / 2, own.min() ?? 0] }
    let rows = (0..<27).map { (place: Int) -> String in
      let corner: [Double] = [place % 3, place / 3 % 3, place / 9].map { Double($0) / 2 }
      return map(corner).map { "\($0)" }.joined(separator: " ")
    }
    let table = "# Made up\r\nTITLE \"A b\"\r\nLUT_3D_SIZE 3\r\n\r\n" + rows.joined(separator: "\r\n")
    let color = "#" + rgb.map { String(256 + Int($0), radix: 16).dropFirst() }.joined()
    #expect(try isClose(graded(color, by: table), map(rgb), within: 1))
    #expect(
      try isClose(graded(color, by: table, amount: 0.25), zip(rgb, map(rgb)).map { mix($0, $1, 0.25) }, within: 1))
  }

  @Test func aCurveKeepsToItsDomain() throws {
    #expect(
      try isClose(
        graded("#3366ff", by: "LUT_1D_SIZE 2\nDOMAIN_MAX 0.4 0.8 0.5\n1 0 0\n0 1 0.2"), [127.5, 127.5, 51], within: 1))
  }

  @Test(arguments: [
    ("LUT_3D_SIZE 2\n0 0 0", "needs 8"), ("LUT_1D_SIZE 2\n0 0 0\n1,0 1 1", "a.cube:3"), ("", "no `LUT_3D_SIZE`"),
  ])
  func aFaultyTableIsAnError(table: String, message: String) throws {
    let scratch = try Scratch()
    try scratch.write("a.cube", table)
    let error = try firstError(
      in: "canvas: {width: 8, height: 8}\nbody: {color: red, modifiers: [{colorLookup: a.cube}]}",
      path: scratch.path("scene.yaml"))
    #expect(error.message.contains(message) && error.span?.line == 2)
  }

  @Test(arguments: [
    ("#00b140", "{}", [255.0, 255, 255]), ("#17572a", "{}", [255, 255, 255]), ("#d9a583", "{}", [217, 165, 131]),
    ("#000", "{}", [0, 0, 0]),
    ("#e0e000", "{}", [224, 224, 0]), ("#c0c8b0", "{}", [192, 192, 176]), ("#c0c8b0", "{spill: 0}", [192, 200, 176]),
    ("#2050d0", "{color: '#0047bb'}", [255, 255, 255]),
  ])
  func aKeyClearsTheScreenAndItsSpill(color: String, keys: String, expected: [Double]) throws {
    #expect(
      try isClose(Stage("{color: '\(color)', modifiers: [{chromaKey: \(keys)}]}").frame()[4, 4], expected, within: 1))
  }
}
