import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Testing

/// Long lists cost what changes in them, and draw what they would without any short cut.
struct GrowthTests {
  @Test func theSignOfZeroTellsFramesApart() throws {
    let turn = "{rotationEffect: 'atan2(0 * (time - 1), item) / 4'}"
    let compiled = try Stage("{forEach: {in: [-1], view: {color: red, modifiers: [\(turn)]}}}", canvas: "duration: 3")
      .compiled
    #expect(try onDeepStack { try compiled.picture(at: .zero).digest != compiled.picture(at: Fraction(2)).digest })
  }

  @Test(arguments: [
    "clamp(time - 1, 0, 1)", "1 if time > 2.5 and time < 3 else 0", "floor(frame / 40)", "animated(1 if on else 0)",
    "{initial: 0, start: 1, keyframes: [{linear: {to: 1, duration: 1}}]}",
  ])
  func aFrameThatReadsTheClockButIsStillIsNotBuiltAgain(value: String) throws {
    let bar = "{color: red, modifiers: [{frame: {width: amount}}, {scaleEffect: 9}]}"
    let words = "{text: Hi, modifiers: [{textRenderer: {start: 1.2, totalDuration: 0.3}}]}"
    let slides =
      "{duration: 3.5, view: {let: {amount: \(value.first == "{" ? value : "\"\(value)\"")}, zstack: [\(bar), \(words)]}}, {duration: 1, view: \(words)}"
    let source = "canvas: {width: 40, height: 20}\n\(toggling(at: 1))\nbody: {sequence: [\(slides)]}"
    let stages = try [true, false].map { try Stage(source: source, isCaching: $0) }
    let digests = try stages.map { stage in
      try onDeepStack { try (0..<135).map { try stage.compiled.picture(at: Fraction($0, over: 30)).digest } }
    }
    #expect(digests[0] == digests[1])
    #expect(4 * stages[0].compiled.evaluator.viewsBuilt < 3 * stages[1].compiled.evaluator.viewsBuilt)
  }

  private static let dot: String =
    "{frame: {width: 4, height: 4}}, {position: [random(index) * 200, random(index + 0.5) * 100]}"

  private func viewsBuilt(_ body: String, _ rest: String = "", until time: Double, frames: Int) throws -> Int {
    let stage = try Stage(body, canvas: "duration: \(time + 1)", rest)
    for frame in 1...frames { _ = try stage.inspect(at: time * Double(frame) / Double(frames)) }
    return stage.compiled.evaluator.viewsBuilt
  }

  @Test(arguments: ["zstack", "vstack"]) func viewsThatArriveOneByOneAreBuiltAFewTimesEach(container: String) throws {
    for count in [100, 1000] {
      let show = "{at: index / \(count), animation: smooth, keepSpace: \(container == "vstack")}"
      let body =
        "{\(container): [{forEach: {in: range(\(count)), view: {circle: blue, show: \(show), modifiers: [\(Self.dot)]}}}]}"
      #expect((count..<24 * count).contains(try viewsBuilt(body, until: 1, frames: 2)))
    }
  }

  @Test func aFeedBuildsOnlyTheRowsThatShow() throws {
    let steps = try [100, 1000].map { count in
      let body =
        "{vstack: [{forEach: {in: range(\(count)), key: item, view: {color: red, if: item <= k and item > k - 6}}}]}"
      let rest = "state: {k: 0}\ntimeline: [{forEach: {in: range(\(count)), at: item, set: {k: item}}}]"
      return try viewsBuilt(body, rest, until: 50, frames: 50)
    }
    #expect(steps[0] == steps[1])
  }

  @Test func anIdleTriggerReplaysNothing() throws {
    let counts = try ["0", "{initial: 0, trigger: idle, keyframes: [{move: 1}]}"].map { offset in
      let rest =
        "state: {k: 0, idle: 0}\ntimeline: [{forEach: {in: range(2000), at: item, set: {k: item}, animation: {linear: 0.1}}}]"
      return try viewsBuilt(
        "{color: red, modifiers: [{opacity: k / 2000}, {offset: {x: \(offset)}}]}", rest, until: 1999, frames: 1)
    }
    #expect(counts.allSatisfy { (1..<10).contains($0) })
  }

  /// Without caches, every event is a diff of the whole scene.
  @Test(arguments: 1...24) func followingEntriesGivesWhatAWholeDiffGives(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let size = random.pick(["6", "4 + 20 * random(index + 0.2)", "4 + index / 3"])
    let show =
      "{at: 2 * random(index), animation: \(random.pick(["smooth", "{linear: 0.5}", "none"]))"
      + random.pick([
        "}", "}", ", keepSpace: true}", ", until: 2 * random(index) + 1.2}", ", until: 2.1, keepSpace: true}",
      ])
    let modifiers = random.pick([
      "", Self.dot, "{offset: {x: index}}", "{transition: slide}", "{layoutPriority: index % 2}",
      "{matchedGeometry: index % 7}",
    ])
    let leaf = random.pick(["circle: blue", "text: a", "zstack: [{color: red}, {text: b, show: {at: 1 + index / 50}}]"])
    let view = "{\(leaf), show: \(show), modifiers: [{frame: {width: \(size), height: \(size)}}, \(modifiers)]}"
    let container = random.pick([
      "zstack: {", "zstack: {", "zstack: {alignment: topLeading, ", "hstack: {alignment: firstTextBaseline, ",
      "grid: {columns: 8, ",
    ])
    let around = random.pick(["", "geometryGroup", "{animation: {linear: 0.3}}", "{background: yellow}"])
    let list = "{\(container)children: [{forEach: {in: range(40), view: \(view)}}]}, modifiers: [\(around)]}"
    let source =
      "canvas: {width: 200, height: 100, duration: 4}\n\(toggling(at: 0.9))\n"
      + "body: {vstack: [{text: Title, show: {at: 1.3}}, \(list), {text: '${on}'}]}"
    let (quick, plain) = (try Stage(source: source), try Stage(source: source, isCaching: false))
    for time in [0.8, 2.05, 1.5, 2.6] {
      #expect(try quick.inspect(at: time).json.text == plain.inspect(at: time).json.text, "\(source)")
    }
  }

  @Test(arguments: 1...30) func theIndexOfConditionsLosesNoView(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    func number() -> String {
      random.pick(["k", "k", "k - 3", "2 * k", "40 - k", "k / 2", "k * k", "k % 5", "20 / (k - 9.5)"])
    }
    func test() -> String {
      "\(random.pick(["", "not "]))(item \(random.pick(["<", "<=", ">", ">=", "==", "!="])) \(number()))"
    }
    let condition = "\(test()) \(random.pick(["and", "and", "or"])) \(test())"
    let values = (0..<12).map { seed % 2 == 0 ? 3 * $0 : random.number(0...40) }
    let rest = "state: {k: 0}\ntimeline: [{forEach: {in: \(values), at: index + 1, set: {k: item}, animation: none}}]"
    let stages = try [condition, "[\(condition)][0]"].map {
      try Stage(
        "{zstack: [{forEach: {in: range(40), key: item, view: {spacer: {}, if: '\($0)', modifiers: [{tag: '${item}'}]}}}]}",
        rest)
    }
    for time in 0...12 {
      let tags = try stages.map { Set(try $0.inspect(at: Double(time)).tags.keys) }
      #expect(tags[0] == tags[1], "\(condition) at \(time)")
    }
  }

  @Test(arguments: ["", "{scaleEffect: 0.4}", "{rotationEffect: 30}", "{foregroundStyle: red}, clipped"])
  func aRollDrawsWhatIsInSight(modifiers: String) throws {
    func roll(_ more: String) throws -> Stage {
      let line = "{text: 'Line ${item}', modifiers: [{offset: {y: -4000 if item == 250 else 0}}]}"
      return try Stage(
        "{vstack: [{forEach: {in: range(300), view: \(line)}}], modifiers: [\(more) fixedSize, "
          + "{frame: {height: 100, alignment: top}}, {offset: {y: time * -1000}}, \(modifiers)]}", canvas: "duration: 6"
      )
    }
    // A blur may spread anything, so all of that list is drawn.
    let (culled, whole) = (try roll(""), try roll("{blur: 0},"))
    for time in [0, 1.05, 3] {
      #expect(try culled.frame(at: time) == whole.frame(at: time) && !whole.frame(at: time).isFlat)
    }
    let pictures = try [culled, whole].map { stage in
      try onDeepStack { try stage.compiled.picture(at: .zero, marksViews: false).digest }
    }
    #expect(pictures[0] != pictures[1])
  }

  @Test(arguments: [
    ("color: red, modifiers: [{blur: 68 - item}]", "out-of-range"), ("text: '${range(69)[item]}'", "bad-index"),
  ])
  func aFaultOfOneSharedSlideIsFoundOnLoading(view: String, rule: String) throws {
    let source =
      "canvas: {width: 9, height: 9}\nbody: {sequence: [{forEach: {in: range(70), duration: 1, view: {\(view)}}}]}"
    #expect(
      try onDeepStack { try CompiledScene.load(SourceFile(path: "s.yaml", text: source)).diagnostics }.map(\.rule) == [
        rule
      ])
  }

  @Test func slidesThatShareATemplateAreThoseWrittenOut() throws {
    func deck(_ more: String) throws -> Stage {
      let view = "{vstack: [{barChart: {values: '[item, 7]'}}, {text: '${index}', show: {at: item / 200}}]}"
      return try Stage(
        "{sequence: [{forEach: {in: range(70), duration: 1 + item % 2, transition: {offset: {x: item}}, outgoing: {offset: {y: item}}, \(more) view: \(view)}}]}"
      )
    }
    let (shared, separate) = (try deck(""), try deck("state: {unused: 0},"))
    #expect(shared.compiled.frameCount == separate.compiled.frameCount)
    for time in [1.1, 60.1, 99.15, 103.1] { #expect(try shared.frame(at: time) == separate.frame(at: time)) }
    let long = try Stage(
      "{sequence: [{forEach: {in: range(5000), duration: 1, view: {barChart: {values: '[item, 7]'}}}}]}")
    #expect(try !long.frame(at: 4999.5).isFlat)
  }
}
