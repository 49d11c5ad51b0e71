import FlipbookCore
import Testing

struct PathDataTests {
  private func expectBounds(of data: String, _ expected: Rect) throws {
    let found = try Path(svgData: data).exactBounds
    #expect(zip(found.corners, expected.corners).allSatisfy { ($0 - $1).length < 0.01 }, "\(data) gave \(found)")
  }

  @Test func readsEachKindOfSegment() throws {
    let p = stride(from: 0.0, to: 14, by: 2).map { (x: Double) in Point(x: x, y: x + 1) }
    let path = try Path(svgData: "M0 1 L2 3 Q4 5 6 7 C8 9 10 11 12 13 Z")
    #expect(path.segments == [.move(p[0]), .line(p[1]), .quadratic(p[2], p[3]), .cubic(p[4], p[5], p[6]), .close])
    #expect(try Path(svgData: " \n").segments.isEmpty)
  }

  @Test(arguments: [
    ("m1 2 3 4 5 6", "M1 2 L4 6 L9 12"),
    ("M1,2\t3 , 4h1 1v-2H0V9", "M1 2 L3 4 L4 4 L5 4 L5 2 L0 2 L0 9"),
    ("M.5.5-1e2+2.E-1", "M0.5 0.5 L-100 0.2"),
    ("M1 1c1 0 2 1 2 2s1 2 2 2", "M1 1 C2 1 3 2 3 3 C3 4 4 5 5 5"),
    ("M0 0q1 1 2 0t2 0 2 0", "M0 0 Q1 1 2 0 Q3 -1 4 0 Q5 1 6 0"),
    ("M0 0Q1 1 2 0S3 3 4 0T6 0", "M0 0 Q1 1 2 0 C2 0 3 3 4 0 Q4 0 6 0"),
    ("M1 1h4zl0 3z m1 1h1", "M1 1 L5 1 Z M1 1 L1 4 Z M2 2 L3 2"),
    ("M0 0a5 5 0 016 0", "M0 0 A5 5 0 0 1 6 0"),
    ("M0 0A-5 -5 0 1 0 6 0", "M0 0 A5 5 0 1 0 6 0"),
    ("M0 0A0 5 0 0 0 6 0A5 5 0 0 0 6 0", "M0 0 L6 0"),
  ])
  func shorthandMeansItsLongForm(short: String, long: String) throws {
    #expect(try Path(svgData: short) == Path(svgData: long))
  }

  /// A chord of 6 lies 4 from the centre of a circle of radius 5.
  @Test func flagsChooseAmongTheFourArcs() throws {
    try expectBounds(of: "M0 0A5 5 0 0 1 6 0", Rect(x: 0, y: -1, width: 6, height: 1))
    try expectBounds(of: "M0 0A5 5 0 0 0 6 0", Rect(x: 0, y: 0, width: 6, height: 1))
    try expectBounds(of: "M0 0A5 5 0 1 1 6 0", Rect(x: -2, y: -9, width: 10, height: 9))
    try expectBounds(of: "M0 0A5 5 0 1 0 6 0", Rect(x: -2, y: 0, width: 10, height: 9))
  }

  @Test func radiiThatCannotReachGrow() throws {
    try expectBounds(of: "M0 0A1 2 0 0 1 10 0", Rect(x: 0, y: -10, width: 10, height: 10))
  }

  @Test func boundsIgnoreControlPoints() throws {
    try expectBounds(of: "M0 0Q1 4 2 0", Rect(x: 0, y: 0, width: 2, height: 2))
    try expectBounds(of: "M0 0C0 4 2 4 2 0M9 9", Rect(x: 0, y: 0, width: 2, height: 3))
  }

  @Test func arcsStayOnTheirEllipse() throws {
    var random = SeededGenerator(seed: 5)
    for _ in 0..<200 {
      let n = [1.0...50, 1...50, -360...360, 0...6, 0.1...6.1].map { Double.random(in: $0, using: &random) }
      let stretch = Affine.scale(x: n[0], y: n[1]).then(.rotation(degrees: n[2]))
      let ends = [n[3], n[3] + n[4]].map { stretch.apply(to: Point(x: cos($0), y: sin($0))) }
      let arc = "A\(n[0]) \(n[1]) \(n[2]) \(n[4] > .pi ? 1 : 0) 1 \(ends[1].x) \(ends[1].y)"
      let circle = try Path(svgData: "M\(ends[0].x) \(ends[0].y)" + arc).transformed(by: #require(stretch.inverse))
      var from = Point(x: cos(n[3]), y: sin(n[3]))
      #expect(circle.segments.count > 1)
      for case .cubic(let first, let second, let end) in circle.segments {
        let quarter = (from * 27 + first * 27 + second * 9 + end) * (1.0 / 64)
        #expect(abs(quarter.length - 1) < 5e-6)
        from = end
      }
    }
  }

  @Test(arguments: [
    ("L1 1", 1), ("M1", 3), ("M1 1 X", 6), ("M1 1 L2,,3", 9), ("M1 1,L2 2", 6), ("M0 0Z 1", 7), ("M1e 2", 4),
    ("M0 1e999", 4), ("M0 nan", 4), ("M0 0A1 1 0 2 0 1 1", 12), ("M0 0 L−1 0", 7), ("M0 0\0", 5),
  ])
  func errorsNameTheCharacter(data: String, position: Int) {
    let error = #expect(throws: Diagnostic.self) { try Path(svgData: data) }
    #expect(error?.message.hasPrefix("at character \(position) ") == true)
  }

  @Test func refusesMoreThanAMillionSegments() throws {
    let data = "M0 0" + String(repeating: "h1", count: 999_999)
    #expect(try Path(svgData: data).segments.count == 1_000_000)
    #expect(throws: Diagnostic.self) { try Path(svgData: data + "z") }
  }

  @Test func extremeArcsStayFinite() throws {
    var random = SeededGenerator(seed: 6)
    let numbers = ["0", "1", "-1e15", "1e15", "1e-300", "5e-324", "1e-150", "1e-9"]
    for _ in 0..<3000 {
      let n = (0..<5).map { _ in numbers[.random(in: numbers.indices, using: &random)] }
      let data = "M0 0a\(n[0]) \(n[1]) \(n[2]) \(random.next() & 1) \(random.next() & 1) \(n[3]) \(n[4])"
      for case .cubic(let first, let second, let end) in try Path(svgData: data).segments {
        #expect((first + second + end).length.isFinite, "\(data)")
      }
    }
  }
}
