import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Foundation
import Testing

/// A dot at a point that an expression gives.
private func dot(_ point: String, tag: String = "dot") -> String {
  "{color: red, modifiers: [{frame: {width: 2, height: 2}}, {tag: \(tag)}, {position: \"\(point)\"}]}"
}

private func target(_ tag: String, x: Int, y: Int = 50, keys: String = "") -> String {
  box(tag, 20, 20, color: "clear", more: "{position: [\(x), \(y)]}", keys: keys)
}

extension Stage {
  fileprivate func center(_ tag: String = "dot", at time: Double = 0) throws -> [Double] {
    let point = try rect(tag, at: time).center
    return [point.x, point.y]
  }

  /// The rule and the line of the error that loading or showing the scene gives.
  static func failure(_ source: String) throws -> (rule: String?, line: Int?) {
    let loaded = try onDeepStack { try CompiledScene.load(SourceFile(path: "scene.yaml", text: source)) }
    guard let compiled = loaded.compiled else { return (loaded.diagnostics[0].rule, loaded.diagnostics[0].span?.line) }
    let error = #expect(throws: Diagnostic.self) { try onDeepStack { try compiled.agreedFrame(at: Fraction(0)) } }
    return (error?.rule, error?.span?.line)
  }
}

@Suite struct AnchorTests {
  @Test func aReaderFollowsAViewInFlightWhicheverComesFirst() throws {
    let moving = box("a", 20, 10, more: "{position: [150 if on else 50, 30]}")
    let reader = dot("rect('a').topTrailing")
    for body in ["[\(moving), \(reader)]", "[\(reader), \(moving)]"] {
      #expect(try isClose(Stage(body, toggling(at: 0)).center(at: 0.25), [85, 25]))
    }
  }

  @Test func aReaderMeetsItsTargetThroughAnyTransformsOfEither() throws {
    var random = SeededGenerator(seed: 20)
    func transforms() -> String {
      (0..<random.number(0...3)).map { _ in
        random.pick([
          "{rotationEffect: \(random.number(-180...180))}", "{scaleEffect: \(Double(random.number(7...14)) / 10)}",
          "{offset: {x: \(random.number(-20...20)), y: \(random.number(-20...20))}}",
          "{padding: \(random.number(0...9))}",
        ])
      }.joined(separator: ", ")
    }
    for _ in 0..<15 {
      let (first, second) = (transforms(), transforms())
      let inks = try [("black", "clear"), ("clear", "black")].map { colors in
        let reader = box("b", 20, 20, color: colors.1, more: "{position: \"rect('a').center\"}")
        let body = """
          [{hstack: [\(box("c", 30, 10, color: "clear")), \(box("a", 20, 10, color: colors.0))], modifiers: [\(first)]},
            {zstack: [\(reader)], modifiers: [\(second)]}]
          """
        return try Stage(body, width: 300, height: 300).frame().ink
      }
      #expect(isClose([inks[0].x, inks[0].y], [inks[1].x, inks[1].y], within: 0.1), "\(first) and \(second)")
    }
  }

  @Test func aChangeOfTargetTravelsByItsAnimation() throws {
    let body = "[\(target("a", x: 20)), \(target("b", x: 120)), \(dot("rect('b' if on else 'a').center"))]"
    let stage = try Stage(body, toggling(at: 1))
    #expect(try isClose([0, 1.3, 3].map { try stage.center(at: $0)[0] }, [20, 50, 120]))
  }

  @Test func aReaderShowsOnlyWhileItsTargetDoesAndFollowsItOut() throws {
    let leaving = "{group: [\(target("a", x: 20))], if: not on, modifiers: [{transition: {offset: {x: 100}}}]}"
    let stage = try Stage("[\(leaving), \(dot("rect('a').center"))]", toggling(at: 0))
    #expect(try isClose(stage.center(at: 0.5), [70, 50]))
    #expect(try stage.frame(at: 2).isFlat)
  }

  @Test func aLeavingViewYieldsToAnArrivingOne() throws {
    let swapped = target("a", x: 150, keys: "if: on, else: \(target("a", x: 20))")
    #expect(try Stage("[\(swapped), \(dot("rect('a').center"))]", toggling(at: 0)).center(at: 1.5) == [150, 50])
  }

  @Test func aSlideFindsItsOwnTagWhileAnotherShowsTheSame() throws {
    let slides = [(20, "first"), (150, "second")].map {
      "{duration: 2s, view: {zstack: [\(target("a", x: $0.0)), \(dot("rect('a').center", tag: $0.1))]}}"
    }
    let stage = try Stage("{sequence: {animation: {linear: 1}, slides: [\(slides.joined(separator: ", "))]}}")
    #expect(try stage.center("first", at: 2.5) == [20, 50])
    #expect(try stage.center("second", at: 2.5) == [150, 50])
  }

  @Test(arguments: [
    ("unknown-tag", target("a", x: 1), dot("rect('b').center")),
    ("ambiguous-tag", "{group: [\(target("a", x: 1)), \(target("a", x: 2))]}", dot("rect('a').center")),
    ("circular-anchor", "spacer", dot("rect('dot').center")),
  ])
  func aTagThatCannotBeFollowedIsAnErrorAtTheReader(rule: String, other: String, reader: String) throws {
    let failure = try Stage.failure("canvas: {width: 99, height: 99}\nbody:\n- \(other)\n- \(reader)")
    #expect(failure == (rule, 4))
  }

  @Test func whatChangesASizeCannotReadAnAnchor() throws {
    let source =
      "canvas: {width: 9, height: 9}\nbody:\n- \(target("a", x: 1))\n- {color: red, modifiers: [{frame: {width: rect('a').width}}]}"
    #expect(try Stage.failure(source) == ("wrong-stage", 4))
  }

  @Test(arguments: [1, 0.5]) func anArrowRunsFromGapToGap(progress: Double) throws {
    let arrow = "{arrow: {from: a, to: b, heads: none, gap: 5, lineWidth: 4, progress: \(progress)}}"
    let ink = try Stage("[\(arrow), \(target("a", x: 20)), \(target("b", x: 150))]").frame().ink
    let length = 100 * progress
    #expect(isClose([ink.area / 4, ink.x, ink.y], [length + .pi, 35 + length / 2, 50], within: 0.2))
  }

  @Test func aBentArrowBowsByItsShareOfTheWay() throws {
    let frame = try Stage("{arrow: {from: [50, 50], to: [150, 50], bend: 0.2, lineWidth: 4}}").frame()
    #expect(frame[100, 30] == [0, 0, 0] && frame[100, 50] == [255, 255, 255])
  }

  @Test func anElbowStepsHalfway() throws {
    let ends = "\(target("a", x: 20, y: 20)), \(target("b", x: 180, y: 80))"
    let frame = try Stage("[\(ends), {arrow: {from: a, to: b, elbow: true, lineWidth: 2}}]").frame()
    #expect([frame[60, 20], frame[100, 50], frame[140, 80]].allSatisfy { $0 == [0, 0, 0] })
  }

  @Test func aSpotlightDimsAllButItsView() throws {
    let light = "{highlight: {around: a, kind: spotlight, padding: 0, style: black}}"
    #expect(try isClose([Stage("[\(target("a", x: 20)), \(light)]").frame().ink.area], [200 * 100 - 20 * 20]))
  }

  @Test func aCameraFitsItsFocusAndZoomsByOneFactorInEachMoment() throws {
    let camera = "{camera: {focus: \"${'a' if on else ''}\", padding: 10}}"
    let view = box("a", 20, 20, more: "{position: [30, 20]}")
    let stage = try Stage("{zstack: [\(view)], modifiers: [\(camera)]}", toggling(at: 1))
    let inks = try [0, 1.25, 1.5, 2].map { try stage.frame(at: $0).ink }
    #expect(isClose(inks.map { $0.area.squareRoot() }, [20, 20 * pow(4, 0.25), 40, 80], within: 0.05))
    #expect(isClose([inks[0].x, inks[0].y, inks[3].x, inks[3].y], [30, 20, 100, 50]))
  }

  @Test func aCameraClosesInAsItsFocusArrives() throws {
    let late = box("a", 20, 20, color: "clear", keys: "show: {at: 1, animation: {linear: 1}}")
    let stage = try Stage("{zstack: [\(box("b", 10, 10)), \(late)], modifiers: [{camera: {focus: a, padding: 10}}]}")
    #expect(
      try isClose([0, 1.5, 2].map { try stage.frame(at: $0).ink.area.squareRoot() }, [10, 20, 40], within: 0.05))
  }

  @Test func anArrowEndsAtAPointOfAnAnchor() throws {
    let ends = try ["\"rect('a').top\"", "[150, 40]"].map {
      try Stage("[\(target("a", x: 150)), {arrow: {from: [10, 10], to: \($0)}}]").frame()
    }
    #expect(ends[0] == ends[1] && !ends[0].isFlat)
  }

  @Test func aLabelThatIsLongerThanItsArrowLeavesItWhole() throws {
    let frame = try Stage("{arrow: {from: [80, 50], to: [120, 50], lineWidth: 2, label: sends a request}}").frame()
    #expect((82..<115).allSatisfy { frame[$0, 50] == [0, 0, 0] })
  }

  @Test func aZoomedViewIsAsSharpAsOneDrawnThatLarge() throws {
    let zoomed = try Stage("{text: Ag, modifiers: [{font: {size: 8}}, {camera: {zoom: 8}}]}").frame()
    let large = try Stage("{text: Ag, modifiers: [{font: {size: 64}}]}").frame()
    #expect(isClose([zoomed.ink.spread], [large.ink.spread], within: 0.05))
    let greys = [zoomed, large].map { frame in Double(frame.darkness.count { $0 > 0.1 && $0 < 0.9 }) }
    #expect(greys[0] < 1.25 * greys[1])
  }
}
