import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// One scalar, read as an expression and as text with holes, and evaluated for each type of parameter.
struct ExpressionTarget: FuzzTarget {
  var words: [String] {
    Function.all.map { String($0.signature.prefix { $0 != "(" }) } + Names.values.keys.sorted()
      + """
      (0/0) infinity -infinity pi time frame duration size bounds geometry .scroll .count .x .red true '' [] {} ${ $${ }
      + - * / % == != < <= . , : ( ) [ ] ' " \\ s ms f deg rad turn red center .top '#fff' é 👩‍👧
      """.bySpaces + [" if ", " else ", " for ", " in ", " not ", " and ", " or "]
  }

  func seeds() -> [String] {
    Self.calls(with: "n") + [
      "1 + 2 * -n / 4 % 3 - 50%", "1.5s + 600ms + 12f", "0.25turn - 1rad", "1:30.5", "spot * 2 + [1, 2] / n",
      "'a' if n > 1 and not on or 2 in list else \"b\"", "[r.v * i for r in rows if r.v != 0 for i in list]",
      "[r.name for r in rows if r.v >= 0][n - 2]", "{a: 1, b: {c: list[-1]}}.b.c", "list + [1] == reverse(list)",
      "Hi ${word}, $${ ${tint.opacity(0.5)} ${spot.x}", "mix(red, tint, time / duration)", "geometry.scroll.midY",
      "word[0] + 'x' < word", "mix([1, 2], center, size.x)", "mixed[1]", "bounds[2] + frame",
    ]
  }

  /// Sound calls of every function, with `number` in each place that takes one, and in all of them.
  static func calls(with number: String) -> [String] {
    let spellings = [
      "list": "[#, 1, -#]", "spec": "'08,.2f'", "text": "'a #'", "separator": "' '", "color": "red", "field": "",
      "record": "{a: #}", "...": "", "language": "", "order": "'dmy'", "rows": "[{a: 1}, {a: #}]", "key": "{a: #}",
      "fallback": "#", "whole": "[#]", "old": "'a'", "new": "'b #'",
    ]
    // Tags and sounds need a scene.
    return Function.all.filter { own in !["(tag)", "(name", "(file", "(cues"].contains(where: own.signature.contains) }
      .flatMap { function in
        let parts = function.signature.split { "(), ".contains($0) }.map(String.init)
        let own =
          ["number": ["text": "#"], "date": ["text": "45000 + #"], "groupBy": ["field": "'a'"]][parts[0]] ?? [:]
        let arguments = parts.dropFirst().map { own[$0] ?? spellings[$0] ?? "#" }.filter { !$0.isEmpty }
        return (-1..<arguments.count).map { place in
          let filled = arguments.enumerated().map { $1.replacing("#", with: place < 0 || $0 == place ? number : "0.5") }
          return "\(parts[0])(\(filled.joined(separator: ", ")))"
        }
      }.withoutRepeats
  }

  func run(_ bytes: [UInt8]) throws {
    let text = String(decoding: bytes, as: UTF8.self)
    let node = Node(text: text, at: SourceSpan(file: SourceFile(path: "scene.yaml", text: text), line: 1, column: 1))
    let checker = ExpressionChecker(node, names: Names())
    _ = (checker.mentionedNames, try? checker.numberLiteral())
    let outcomes = [nil, ValueType.time, .point, .color, .choice(["top", "word"])].map { type in
      Result {
        let term = try type == nil && text.contains("$") ? checker.text() : checker.expression(expecting: type)
        let evaluation = Evaluation()
        (evaluation.time, evaluation.frame, evaluation.sceneDuration) = (0.5, 15, 2)
        let value = try term.converted(to: type ?? .any, in: .light).value(in: Scope(), evaluation)
        _ = (value.text, value.hashed(into: Digest()), value.mixed(with: value, by: 0.5), term.type.noun)
      }
    }
    try outcomes[0].get()
  }
}

/// A value of each type, none of which is known while checking.
private final class Names: Namespace {
  static let values: [String: Value] = [
    "n": .number(0.75), "on": .bool(true), "word": .string("two words"), "tint": .color(Color(hex: 0x336699)),
    "spot": .point(Point(x: 3, y: -4)), "list": .list([3, 1, 2].map(Value.number)),
    "mixed": .list([.number(1), .string("a"), .list([]), .bool(false)]),
    "rows": .list([1, 0].map { .record(Record(names: ["name", "v"], values: [.string("r"), .number($0)])) }),
  ]

  let colorScheme: ColorScheme = .light
  private var sites: Int = 0

  var knownNames: [String] { Self.values.keys.sorted() }

  func term(named name: String, expecting expected: ValueType?, at span: SourceSpan) -> Term? {
    Self.values[name].map { value in Term(value.type, at: span, reading: .state) { _, _ in value } }
  }

  func frameRate() -> Double { 30 }
  func spend(_ steps: Int, at span: SourceSpan) {}
  func field(_ field: String, of name: String, at span: SourceSpan) -> Term? { nil }
  func standIn(at span: SourceSpan) -> Term? { nil }
  func nested<Result>(at span: SourceSpan, _ body: () throws -> Result) throws -> Result { try body() }

  func newSite() -> Int {
    sites += 1
    return sites
  }
}
