import FlipbookCore
import Testing

struct LimitTests {
  private static func lines(_ count: Int, _ line: (Int) -> String) -> String {
    (0..<count).map(line).joined(separator: "\n") + "\n"
  }

  private static func nest(_ core: String, in open: String, _ close: String, times: Int) -> String {
    String(repeating: open, count: times) + core + String(repeating: close, count: times)
  }

  private static let excessive: [String: String] = [
    "nesting": "body: " + nest("spacer", in: "{vstack: [", "]}", times: 5000),
    "aliases": "params:\n  a0: &a0 [1]\n" + lines(40) { "  a\($0 + 1): &a\($0 + 1) [*a\($0), *a\($0)]" },
    "brackets": "body: " + probe(nest("1", in: "(", ")", times: 5000)),
    "params": "body: spacer\nparams:\n  p3000: 1\n" + lines(3000) { "  p\($0): ${p\($0 + 1)}" },
    "lists in lists": "body: spacer\nparams:\n  p0: 1\n" + lines(300) { "  p\($0 + 1): ['${p\($0)}']" },
    "names": "body:\n  text: a\n  let:\n    n0: time\n" + lines(5000) { "    n\($0 + 1): n\($0) + 1" },
    "components": "body: c0\ncomponents:\n" + lines(300) { "  c\($0): {body: c\($0 + 1)}" } + "  c300: {body: spacer}",
    "range": "body: " + probe("count(range(1e12))"),
    "shared text": "params: {long: \(String(repeating: "a", count: 500_000))}\nbody: "
      + probe("[long for i in range(1e5)]"),
    "pixels": "canvas: {width: 10000, height: 10, scale: 2}\nbody: spacer",
    "frames": "body: {text: a, show: {at: 1e9}}",
  ]

  @Test(arguments: excessive.keys.sorted())
  func excessIsAnErrorThatNamesTheLimit(kind: String) throws {
    let first = try #require(try lint(Self.excessive[kind] ?? "").first)
    #expect(first.severity == .error && first.message.contains("limit"), "\(first.message)")
  }

  @Test func chainsOfComparisonsDoNotDouble() throws {
    let findings = try lint("body: " + probe(Self.nest("true", in: "(true == ", " == true)", times: 40)))
    #expect(findings.map(\.rule) == ["expression-syntax"])
  }

  @Test func damagedScenesGiveLocatedFindingsAndNoCrash() throws {
    let scene = Array(
      """
      canvas: {width: 20, height: 20, fps: 2, duration: 2s}
      params: {rows: [{v: 1}, {v: 2}], tint: {type: color, default: "#f00"}}
      state: {n: 0}
      timeline: [{at: 1s, set: {n: n + 1}, animation: {spring: {bounce: 0.3}}}]
      components: {bar: {params: {v: 1}, body: {circle: tint, modifiers: [{blur: v}]}}}
      body:
        vstack:
          - forEach: {in: rows, key: item.v, view: {bar: item.v * n}}
          - {color: {initial: red, keyframes: [{spring: blue}]}, show: {at: 1}, id: "${rows[n].v}"}
      """)
    var generator = SeededGenerator(seed: 5)
    for _ in 0..<300 {
      var damaged = scene
      let place = Int.random(in: scene.indices, using: &generator)
      let slip = ["", "-", "0", "[]", " #", "\n", "'", "é", "/0", "&a ", ": "].randomElement(using: &generator) ?? ""
      damaged.replaceSubrange(place...place, with: slip)
      for finding in try lint(String(damaged)) {
        #expect(finding.span != nil && finding.rule != "internal-error", "\(finding.message)")
      }
    }
  }
}
