import FlipbookCPU
import FlipbookCore
import FlipbookDriver
import FlipbookElements
import FlipbookMotion
import FlipbookPlatform
import FlipbookScene
import Testing

private let extreme: [String] = ["0", "-1", "1e-300", "2147483648", "1e15", "-1e15", "1e19", "1e300", "-1.7e308"]

/// Gives odd numbers to every parameter of every element. Each must lead to a picture or to an error with a line.
struct OddNumberTests {
  private let scratch: Scratch
  private let target: SceneTarget

  init() throws {
    scratch = try Scratch()
    target = try SceneTarget(in: scratch.root)
  }

  @Test func everyParameterTakesThem() throws {
    var (options, skipped) = (target.options, Set<String>())
    try onDeepStack {
      for (index, scene) in OpenScene.all.enumerated() {
        let numbers = ["1", "0/0"] + Self.turn(index, of: ["infinity", "-infinity"] + extreme)
        var drawn = try play(scene.source(byFrame: numbers), frames: numbers.indices, &options)
        if drawn == nil {
          drawn = try numbers.indices.filter { try play(scene.source(with: numbers[$0]), frames: [9], &options) == [9] }
        }
        #expect(drawn?.contains(1) == false, "NaN passes in\n\(scene.source(with: "0/0"))")
        if drawn == [], try play(scene.source(with: "400"), frames: [9], &options) != [9] { skipped.insert(scene.name) }
        let steps = Self.turn(index, of: ["1e15", "-1e15", "1.7e308", "-1.7e308", "0", "1e-300"])
        _ = try play(scene.source(steppingThrough: steps), frames: [3 * steps.count + 1], &options)
      }
    }
    // These need more than a number. Those that draw have scenes of their own.
    #expect(
      skipped == [
        "text.content", "pipeline.indices", "pipeline.passes", "forEach.key", "path.segments", "table.rows",
        "diagram.nodes", "diagram.edges", "diagram.groups", "chart.data", "chart.marks", "chart.yAxis", "map.points",
        "map.routes", "map.choropleth", "image.drawIn", "lottie.trim",
      ])
  }

  /// All of them take minutes in a debug build, so unless `FLIPBOOK_THOROUGH` is set the parameters take turns.
  private static func turn(_ index: Int, of numbers: [String]) -> [String] {
    environmentVariable("FLIPBOOK_THOROUGH") == "1"
      ? numbers : [2 * index, 2 * index + 1].map { numbers[$0 % numbers.count] }
  }

  /// Returns the frames that were drawn; `nil` if the scene is refused.
  private func play(_ source: String, frames: some Sequence<Int>, _ options: inout SceneOptions) throws -> [Int]? {
    func attempt(_ body: () throws -> Void) throws -> Bool {
      do { try body() } catch let error as Diagnostic {
        #expect(error.span != nil && error.hint != nil, "`\(error.message)` in\n\(source)")
        return false
      }
      return true
    }
    var compiled: CompiledScene?
    guard try attempt({ compiled = try target.load(Array(source.utf8), options: options) }), let compiled else {
      return nil
    }
    // So that built-in shaders are compiled once.
    options.earlierAssets = compiled.evaluator.sceneContext.assets
    let composer = Composer(cacheBudget: 0)
    return try frames.filter { frame in
      try attempt {
        // The most vertices that are allowed take seconds to draw.
        if !source.contains("{pipeline:") { try target.draw(compiled, frame: frame, with: composer, isThorough: true) }
        let views = try compiled.inspect(at: compiled.frameRate.time(ofFrame: frame)).views
        #expect(views.allSatisfy { $0.isFinite }, "frame \(frame) of\n\(source)")
      }
    }
  }

  @Test func everyFunctionTakesThem() throws {
    func accepts(_ text: String) throws -> Bool { try ExpressionTarget().accepts(Array("${\(text)}.".utf8)) }
    for call in ExpressionTarget.calls(with: "n") { #expect(try accepts(call), "\(call)") }
    for call in (["infinity", "-infinity"] + extreme).flatMap({ ExpressionTarget.calls(with: "(\($0) + 0 * n)") }) {
      _ = try accepts(call)
    }
    // Text refuses NaN, so a call that is accepted has lost it.
    let calls = ExpressionTarget.calls(with: "(0 * n / 0)").filter { $0.contains("/ 0") && !$0.contains("'a ") }
    let list = "[(0 * n / 0), 1, -(0 * n / 0)]"
    // To these it is only a key, or an item that is not the one wanted.
    let lost = try calls.filter(accepts).filter { !$0.hasPrefix("lookup") && !$0.hasPrefix("contains") }
    #expect(lost == ["count(\(list))", "keys({a: (0 * n / 0)})", "slice(\(list), 0.5, 0.5)"])
  }

  @Test(arguments: ["nan", "NaN", ".nan", "inf", ".inf", "infinity", "0/0", "1e999", "-1e999", "0x10", "1e999ms"])
  func setTakesOnlyFiniteNumbers(text: String) throws {
    for (type, fallback) in [("number", "1"), ("time", "1"), ("angle", "1"), ("point", "[1, 1]")] {
      let source =
        "canvas: {width: 9, height: 9}\nparams: {x: {type: \(type), default: \(fallback)}}\nbody: {text: '${x}'}"
      var options = target.options
      options.overrides = ["x": type == "point" ? "1, " + text : text]
      #expect(throws: UsageError.self) { try onDeepStack { try target.load(Array(source.utf8), options: options) } }
    }
  }

  /// Each number is finite, but not what layout or an animation makes of them.
  @Test(arguments: [
    "{color: teal, modifiers: [{rotationEffect: 1.7e308 if on else -1.7e308}]}",
    "{color: 'mix(red, teal, 1 / (time - 0.5))'}",
    "{color: teal, modifiers: ["
      + String(
        repeating: "{aspectRatio: {ratio: 1e15, contentMode: fill}}, {aspectRatio: {ratio: 1e-6, contentMode: fill}}, ",
        count: 24) + "]}",
  ])
  func overflowIsAnErrorWithLineAndTime(view: String) throws {
    let source = """
      canvas: {width: 9, height: 9, duration: 1}
      state: {on: false}
      timeline: [{at: 0.2, set: {on: true}}]
      body: \(view)
      """
    let error = try #require(throws: Diagnostic.self) {
      try onDeepStack {
        try target.load(Array(source.utf8), options: target.options).validateFrame(at: Fraction(1, over: 2))
      }
    }
    #expect(error.rule == "not-finite" && error.span?.line == 4 && error.message.hasSuffix(" s)"))
  }
}

extension InspectedView {
  fileprivate var isFinite: Bool {
    [frame.minX, frame.minY, frame.width, frame.height, opacity].allSatisfy(\.isFinite)
      && children.allSatisfy(\.isFinite)
  }
}
