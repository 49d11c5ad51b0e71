import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Testing

struct LimitTests {
  /// All that `render` would say up to its first frame.
  private func diagnostics(of source: String) throws -> [Diagnostic] {
    try onDeepStack {
      let (compiled, errors) = try CompiledScene.load(file(source), options: options(setting: [:]))
      do { _ = try compiled?.frame(at: .zero) } catch { return errors + [Diagnostic(error)] }
      return errors + (compiled?.takeWarnings() ?? [])
    }
  }

  @Test(arguments: Limit.allCases) func excessIsRefusedByNameWithAPlaceAndAHint(limit: Limit) throws {
    let excess = Excess(folder: try Scratch())
    // A small machine allows fewer layers.
    let words = limit == .layerBytes ? "pass the limit of" : limit.description
    for scene in try excess.scenes(passing: limit) {
      let found = try diagnostics(of: scene)
      let error = try #require(found.first { $0.message.contains(words) }, "\(found.prefix(3).map(\.message))")
      #expect(error.span != nil && error.hint != nil)
      #expect(error.severity == .error)
    }
    withExtendedLifetime(excess) {}
  }

  @Test(arguments: [(Limit.frameRate, "fps: N"), (.blurSamples, "motionBlur: {samples: N}")])
  func aRangeEndsAtItsLimit(limit: Limit, setting: String) throws {
    let rules = try [limit.most, limit.most + 1].map {
      try lint("canvas: {width: 9, height: 9, \(setting.replacing("N", with: String($0)))}\nbody: spacer").map(\.rule)
    }
    #expect(rules == [[], ["out-of-range"]])
  }

  @Test func cuesOverlapUpToTheirLimit() throws {
    let folder = try Scratch()
    let refusals = try [0, 1].map { surplus in
      let cues = lines(Limit.cuesAtOnce.most + surplus) { "\($0 + 1)\n00:00:00,000 --> 00:00:01,000\nHi\n" }
      return try diagnostics(of: "body: {captions: \(folder.write("cues.srt", cues))}").count { $0.severity == .error }
    }
    #expect(refusals == [0, 1])
  }

  @Test func lookingIntoALongListCostsNoMoreThanIntoAShortOne() throws {
    let reading = "sum([data.rows[i] + count(slice(data.rows, i, i + 1)) + count(data.rows) for i in range(9000)])"
    let total = try evaluate(reading, with: "params: {data: {rows: '${range(9000)}'}}")
    let count: Int = 9000
    let ofItems: Int = (count - 1) * count / 2
    #expect(Int(total) == ofItems + count * (1 + count))
  }

  @Test func typesOfRecordsDoNotDouble() throws {
    let chains = ["a", "b"].map { name in
      "    \(name)0: time\n" + lines(60) { "    \(name)\($0 + 1): '{x: \(name)\($0), y: \(name)\($0)}'" }
    }
    let scene = "body:\n  spacer: {}\n  let:\n" + chains.joined() + "    both: '[a60, b60]'"
    #expect(try diagnostics(of: scene).isEmpty)
  }

  /// Long lists are looked up in an index, which must find the views that a short list would show.
  @Test(arguments: ["loop", "list", "slides", "nested loops"]) func longListsShowWhatIsDue(form: String) throws {
    func view(_ place: String, shown: Bool = true) -> String {
      let show = "show: {at: (\(place)) * 7 % 300, until: (\(place)) * 7 % 300 + 2, animation: none}, "
      return "{color: red, \(shown ? show : "")modifiers: [{tag: '${\(place)}'}]}"
    }
    let body =
      switch form {
      case "loop": "{forEach: {in: range(300), view: \(view("item"))}}"
      case "list": "[" + (0..<300).map { view(String($0)) }.joined(separator: ", ") + "]"
      case "slides":
        "{sequence: {animation: none, slides: [{forEach: {in: range(300), duration: 1, view: \(view("item", shown: false))}}]}}"
      default:
        "{forEach: {in: range(3), as: row, view: {forEach: {in: range(100), view: \(view("row * 100 + item"))}}}}"
      }
    let compiled = try compiled("body: " + body)
    for second in [299, 0, 1, 15, 16, 17, 255, 256, 100] {
      let due = form == "slides" ? [second] : (0..<300).filter { (0...1).contains(second - $0 * 7 % 300) }
      for offset in [0, 0.5] {
        #expect(try compiled.tags(at: Double(second) + offset) == due.map(String.init).sorted())
      }
    }
  }

  @Test func chainsOfComparisonsDoNotDouble() throws {
    let findings = try lint("body: " + probe(nest("true", in: "(true == ", " == true)", times: 40)))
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
