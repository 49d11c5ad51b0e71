import FlipbookCore
import Testing

struct ExpressionTests {
  private static let pythonValues: [(String, Double)] = [
    ("1 + 2 * 3 - 4 / 8", 6.5),
    ("(1 + 2) * -3", -9.0),
    ("2 - 3 - 4", -5.0),
    ("64 / 4 / 2", 8.0),
    ("7 % 3", 1.0),
    ("-7 % 3", 2.0),
    ("7%-3", -2.0),
    ("5.5 % 2", 1.5),
    (".5 + 1e2", 100.5),
    ("1 if 2 < 3 <= 3 else 0", 1.0),
    ("1 if 1 < 3 < 2 else 2 if not 1 == 2 else 3", 2.0),
    ("1 if 1 > 2 and 1 > 2 or 2 > 1 else 0", 1.0),
    ("1 if 2 not in [1, 3] else 0", 1.0),
    ("sin(1) + cos(2)", 0.4253241482607541),
    ("sqrt(2) * pow(2, 0.25)", 1.6817928305074292),
    ("hypot(3, 4.5)", 5.408326913195984),
    ("floor(-1.5) + abs(-2)", 0.0),
    ("min(3, 1, 2) + max([4, 9])", 10.0),
    ("sum([x * x for x in range(2, 11, 3) if x != 5])", 68.0),
    ("sum(range(5, 0, -2))", 9.0),
    ("[[1, 2], [3, 4]][1][0]", 3.0),
    ("round(2.567, 2)", 2.57),
    ("sum([x * y for x in range(4) if x != 2 for y in range(x) if y != 1])", 6.0),
    ("count(unique([1, 2, 1, 3, 2])) + unique([5, 4, 5])[1]", 7.0),
    ("mean([1, 2, 6]) + runningSum([1, 2, 6])[1]", 6.0),
    ("sum([r.v for r in groupBy([{k: 'a', v: 1}, {k: 'b', v: 2}, {k: 'a', v: 4}], 'k')[0].items])", 5.0),
    ("lookup([{k: 1, v: 2}, {k: 3, v: 4}], {k: 3}).v + lookup([{k: 1, v: 2}], {k: 9}, {v: 10}).v", 14.0),
    ("count(replace('banana', 'an', '')) if contains('banana', 'nan') and not contains([1], 2) else 0", 2.0),
    (
      "sum([sum([r.v for r in [{k: i % 9, v: i} for i in range(99)] if r.k == k and r.v > 5]) for k in [0, 1]])", 1000.0
    ),
  ]

  private static let pythonFormats: [(String, String, String)] = [
    ("1234567.891", ",.1f", "1,234,567.9"),
    ("-1234.5", ",.2f", "-1,234.50"),
    ("0.125", ".2f", "0.12"),
    ("2.5", ".0f", "2"),
    ("7", "03d", "007"),
    ("-7", "04d", "-007"),
    ("1234567", "_d", "1_234_567"),
    ("1234", "08,d", "0,001,234"),
    ("0.256", ".0%", "26%"),
    ("0.256", ".1%", "25.6%"),
    ("3", "+d", "+3"),
    ("3", " d", " 3"),
    ("3.14159", "8.3f", "   3.142"),
    ("3", "*<5d", "3****"),
    ("3", "*^6d", "**3***"),
    ("-3", "=6d", "-    3"),
    ("12345.678", ".2e", "1.23e+04"),
    ("12345.678", ".3g", "1.23e+04"),
    ("1.234e-05", "g", "1.234e-05"),
    ("1234.5", ",", "1,234.5"),
    ("1.5", "f", "1.500000"),
    ("999.96", ",.1f", "1,000.0"),
  ]

  @Test(arguments: pythonValues)
  func valuesAreThoseOfPython(expression: String, expected: Double) throws {
    #expect(abs(try #require(Double(try evaluate(expression))) - expected) < 1e-10)
  }

  @Test(arguments: pythonFormats)
  func formatsAreThoseOfPython(number: String, spec: String, expected: String) throws {
    #expect(try evaluate("format(\(number), '\(spec)')") == expected)
  }

  @Test(arguments: [
    ("50%", "0.5"), ("50% - 3", "-2.5"), ("50% if true else 1", "0.5"), ("50%3", "2"), ("600ms + 1s + 12f", "2"),
    ("0.25turn + 45deg", "135"), ("sin(90deg)", "1"), ("cos(0.5turn)", "-1"), ("0.1 + 0.2", "0.3"), ("-0", "0"),
    ("clamp(5, 0, 2)", "2"), ("mix(10, 20, 0.25)", "12.5"), ("smoothstep(0, 4, 1)", "0.15625"), ("round(-2.5)", "-3"),
    ("remap(3, 2, 6, 10, 30)", "15"), ("remap(9, 2, 6, 10, 30)", "30"), ("remap(3, 6, 2, 0, 1)", "0.75"),
    ("range(0, 0.9, 0.3)", "[0, 0.3, 0.6]"), ("range(3, 1)", "[]"), ("keys({b: 1, a: 2})", "[b, a]"),
    ("reverse(split('a b  c'))", "[c, b, a]"),
    ("split('a,,b', ',')", "[a, , b]"), ("count('👨‍👩‍👧é')", "2"), ("sum([])", "0"), ("[1] + [2]", "[1, 2]"),
    ("[r.n for r in sort([{n: 'a', v: 2}, {n: 'b', v: 1}, {n: 'c', v: 2}], 'v')]", "[b, a, c]"),
    ("rgb(1, 0.2, 0)", "#ff3300"), ("hsb(0.5, 1, 1)", "#00ffff"), ("white.opacity(0.2)", "#ffffff33"),
    ("#f80", "#ff8800"), ("canvas.width", "100"), ("reduceMotion", "false"), ("false and [1][5] > 0", "false"),
    ("1 if true else [1][5]", "1"), ("format(-0.01, '.1f')", "0.0"),
  ])
  func theLanguagesOwnSpellingsAndFunctions(expression: String, expected: String) throws {
    #expect(try evaluate(expression) == expected)
  }

  @Test func namesAreLookedUpFromTheInsideOut() throws {
    let scene = """
      params: {x: 1, time: 2, red: 3, count: 4}
      body: {let: {y: x * 10, x: x + 1}, group: [\(probe("[x, y, time, red, .red, count([count]), [x for x in [7]]]"))]}
      """
    #expect(try compiled(scene).tags() == ["[2, 20, 2, 3, #ff3b30, 1, [7]]"])
  }

  @Test func textKeepsWhatWasTypedAroundItsHoles() throws {
    let tags = ["No", "1.10", "'$${a} costs $${1 + 1}'", "'$5 is ${50 * 2}%, ${''}''}'"]
    let scene = "body: {color: red, modifiers: [\(tags.map { "{tag: \($0)}" }.joined(separator: ", "))]}"
    #expect(try compiled(scene).tags() == ["$5 is 100%, }", "${a} costs ${1 + 1}", "1.10", "No"])
  }

  @Test func listsAddAsPointsWhereAPointIsWanted() throws {
    let box = try compiled("body: {color: red, modifiers: [{tag: box}, {offset: '[1, 2] + [3, 4] * 2'}]}").box()
    #expect([box.minX, box.minY] == [7, 10])
  }

  @Test func randomIsSplitMix64AndNoisePassesThroughIt() throws {
    // The first output of SplitMix64 from seed 0.
    #expect(
      abs(try #require(Double(try evaluate("random(0)"))) - Double(0xE220_A839_7B1D_CDAF as UInt64) / 0x1p64) < 1e-11)
    #expect(try evaluate("[i for i in range(-50, 50) if noise(i) != random(i) or not 0 <= noise(i / 7) < 1]") == "[]")
    #expect(try evaluate("max([abs(noise(i / 100) - noise((i + 1) / 100)) for i in range(500)]) < 0.02") == "true")
  }

  /// Only the brackets that precedence needs are written. `time`, which is 0, keeps some terms from being folded.
  @Test func randomArithmeticAgreesWithSwift() throws {
    var generator = SeededGenerator(seed: 2)
    func tree(depth: Int) -> (text: String, rank: Int, value: Double) {
      let (choice, number) = (Int.random(in: 0..<5, using: &generator), Int.random(in: 1...9, using: &generator))
      guard depth > 0 else { return (choice == 0 ? "(time + \(number))" : "\(number)", 3, Double(number)) }
      let (a, b) = (tree(depth: depth - 1), tree(depth: .random(in: 0..<depth, using: &generator)))
      func join(_ sign: String, _ rank: Int, _ value: Double) -> (String, Int, Double) {
        ("\(a.rank < rank ? "(\(a.text))" : a.text) \(sign) \(b.rank <= rank ? "(\(b.text))" : b.text)", rank, value)
      }
      switch choice {
      case 0: return join("+", 1, a.value + b.value)
      case 1: return join("*", 2, a.value * b.value)
      case 2 where b.value != 0: return join("/", 2, a.value / b.value)
      case 3: return (a.rank < 3 ? "-(\(a.text))" : "-" + a.text, 3, -a.value)
      default: return join("-", 1, a.value - b.value)
      }
    }
    let trees = (0..<200).map { _ in tree(depth: 5) }
    let values = try evaluate("join([\(trees.map(\.text).joined(separator: ", "))], ' ')").split(separator: " ")
    try #require(values.count == trees.count)
    for (tree, value) in zip(trees, values) {
      #expect(abs((Double(value) ?? .nan) - tree.value) <= 1e-10 * max(1, abs(tree.value)), "\(tree.text)")
    }
  }

  @Test func anyCallGivesFiniteTextOrALocatedError() throws {
    let functions = "sin round clamp mix remap min sum count sort range slice split join format rgb hsb noise animated"
    let operands = [
      "0", "-1", "2.5", "1e308", "infinity", "0 / time", "90deg", "''", "'a'", "'d'", "[]", "[1, 2]", "[1, 'a']", "red",
      "{a: 1}", "true", "[[1], 2][frame]",
    ]
    var generator = SeededGenerator(seed: 3)
    let views = (0..<1500).map { _ in
      let arguments = (0..<Int.random(in: 1...3, using: &generator)).map { _ in
        operands.randomElement(using: &generator) ?? ""
      }
      let name = functions.split(separator: " ").randomElement(using: &generator) ?? ""
      return "    - " + probe("\(name)(\(arguments.joined(separator: ", ")))")
    }
    func scene(_ views: [String]) -> String { "body:\n  zstack:\n" + views.joined(separator: "\n") }
    // Few enough at a time to stay within the limit on errors.
    let sound = try stride(from: 0, to: views.count, by: 300).flatMap { start -> [String] in
      let some = Array(views[start..<start + 300])
      let faultyLines = Set(try lint(scene(some)).map { try #require($0.span?.line) })
      return some.enumerated().filter { !faultyLines.contains($0.offset + 3) }.map(\.element)
    }
    try #require(sound.count > 50)
    #expect(try compiled(scene(sound)).tags().allSatisfy { !$0.contains("NaN") && !$0.contains("inf") })
  }
}

/// Worked out for each of its readers, the list would pass the limit on a frame's steps.
@Test func aListThatReadsOnlyStateIsWorkedOutOnceForEachState() throws {
  let scene = """
    state: {n: 1}
    timeline: [{at: 1s, set: {n: 2}, animation: none}]
    components:
      total: {params: {of: {type: list}}, body: \(probe("sum([sum(of) for i in range(5000)]) / 5000"))}
    body: {total: {of: "[n for i in range(20000)]"}}
    """
  #expect(try [0, 1].flatMap(compiled(scene).tags) == ["20000", "40000"])
}
