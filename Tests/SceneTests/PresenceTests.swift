import FlipbookCore
import Testing

/// Views that arrive, leave and move. Unless said otherwise, a change takes one second at one speed.
struct PresenceTests {
  @Test(arguments: [
    ("opacity", [80.0, 40, 0.25], [80.0, 40, 0.75]),
    ("{move: bottom}", [80, 55, 1], [80, 45, 1]),
    ("slide", [50, 40, 1], [90, 40, 1]),
    ("{push: top}", [80, 25, 0.25], [80, 45, 0.75]),
    ("{offset: [8, -4]}", [86, 37, 1], [82, 39, 1]),
    ("[opacity, {move: leading}]", [50, 40, 0.25], [70, 40, 0.75]),
    ("{asymmetric: {insertion: opacity, removal: {move: top}}}", [80, 40, 0.25], [80, 35, 1]),
    ("{opacity: {animation: {linear: 0.5}}}", [80, 40, 0.5], [80, 40, 0.5]),
  ])
  func aQuarterOfTheWay(transition: String, arriving: [Double], leaving: [Double]) throws {
    let stage = try Stage(box("a", 40, 20, more: "{transition: \(transition)}", keys: "if: on"), toggling(at: 0, 2))
    for (time, expected) in [(0.25, arriving), (2.25, leaving)] {
      let view = try #require(stage.inspect(at: time).tags["a"])
      #expect(isClose([view.frame.minX, view.frame.minY, view.opacity], expected))
    }
    #expect(try stage.opacity("a", at: 3) == nil)
  }

  @Test func identityIsInstant() throws {
    let stage = try Stage(box("a", 40, 20, more: "{transition: identity}", keys: "if: on"), toggling(at: 1, 3))
    #expect(try [0.9, 1, 2.9, 3].map { try stage.opacity("a", at: $0) } == [nil, 1, 1, nil])
  }

  @Test func onlyTheOutermostTransitionPlays() throws {
    let stage = try Stage("{zstack: [\(box("a", 40, 20, more: "{transition: slide}"))], if: on}", toggling(at: 0))
    #expect(try stage.rect("a", at: 0.5).minX == 80 && stage.opacity("a", at: 0.5) == 0.5)
  }

  @Test func aViewLeavesFromWhereItWasWhileItsSiblingsCloseTheGap() throws {
    let children = "\(box("a", 40, 20, keys: "if: not on")), \(box("b", 40, 20))"
    let stage = try Stage("{hstack: {spacing: 0, children: [\(children)]}}", toggling(at: 0))
    #expect(try stage.rect("a", at: 0.5).minX == 60 && stage.rect("b", at: 0.5).minX == 90)
  }

  @Test func aViewThatTurnsBackRetracesItsWay() throws {
    let stage = try Stage(box("a", 40, 20, more: "{transition: slide}", keys: "if: not on"), toggling(at: 0, 0.5))
    // The removal runs on beneath the insertion: 0.75 × (1 − 0.25) of the way at 0.75 s.
    #expect(isClose(try [0.5, 0.75, 1.5].map { try stage.rect("a", at: $0).minX }, [100, 102.5, 80]))
  }

  @Test func aViewThatLeavesBeforeItHasArrivedPlaysItsRemoval() throws {
    let sliding = try Stage(box("a", 40, 20, more: "{transition: slide}", keys: "if: on"), toggling(at: 0, 0.5))
    // From where the insertion has got to, −10 and then 0, toward the trailing side at 40.
    #expect(isClose(try [0.5, 0.75, 1.25].map { try sliding.rect("a", at: $0).minX - 80 }, [-20, 2.5, 30]))
    let fading = try Stage(box("a", 40, 20, keys: "if: on"), toggling(at: 0, 0.5))
    #expect(isClose(try [0.5, 0.75].compactMap { try fading.opacity("a", at: $0) }, [0.5, 0.5625]))
  }

  /// A spring runs on for a while after it seems to have stopped.
  @Test func theTailOfASpringDoesNotChooseTheNextTransition() throws {
    let view = box("a", 40, 20, more: "{transition: {push: leading}}", keys: "if: on")
    let stage = try Stage(view, toggling(at: 0, 0.9, 1.8, with: "default"))
    let shifts = try [0.1, 1, 1.9].map { try stage.rect("a", at: $0).minX - 80 }
    #expect(isClose(shifts, [-25.69, 14.31, -25.69], within: 0.02))
  }

  /// Late plans are not worked out from the very first entry, which must not show.
  @Test func endlessTurningBackRepeatsExactly() throws {
    let timeline = "[{forEach: {in: range(600), at: item / 4, set: {on: not on}, animation: {linear: 1}}}]"
    let view = box("a", 40, 20, more: "{transition: slide}", keys: "if: on")
    let stage = try Stage(view, "state: {on: false}\ntimeline: \(timeline)")
    let places = try stride(from: 10.1, to: 150, by: 12.5).map { try stage.rect("a", at: $0).minX }
    #expect(isClose(places, places.map { _ in places[0] }))
  }

  @Test func aLeavingViewKeepsItsStateButItsClockRuns() throws {
    let modifiers = "{frame: {width: 10 + 10 * time, height: 50 if on else 20}}, {tag: a}"
    let stage = try Stage("{color: red, if: not on, modifiers: [\(modifiers)]}", toggling(at: 1))
    #expect(isClose(try stage.rect("a", at: 1.5).numbers, [87.5, 40, 25, 20]))
  }

  /// Black is in front of red, whichever of them stays, arrives or leaves.
  @Test(arguments: [("true", "not on"), ("not on", "true"), ("on", "not on"), ("not on", "on"), ("not on", "not on")])
  func paintOrderIsSourceOrder(back: String, front: String) throws {
    let still = "{transition: {offset: [0, 0]}}"
    let views = [
      box("a", 40, 40, color: "#f00", more: still, keys: "if: \(back)"),
      box("b", 40, 40, more: still, keys: "if: \(front)"),
    ]
    #expect(try Stage("{zstack: [\(views[0]), \(views[1])]}", toggling(at: 0)).frame(at: 0.5)[100, 50] == [0, 0, 0])
  }

  @Test func aBranchOrAnIdentityThatChangesCrossFades() throws {
    let branches = try Stage(box("a", 9, 9, keys: "if: on, else: \(box("b", 9, 9))"), toggling(at: 0))
    #expect(try branches.opacity("a", at: 0.25) == 0.25 && branches.opacity("b", at: 0.25) == 0.75)
    let renamed = try Stage(box("a", 9, 9, keys: "id: on"), toggling(at: 0))
    #expect(try renamed.inspect(at: 0.25).views.map(\.opacity) == [0.75, 0.25])
  }

  @Test func keyedViewsMove() throws {
    let view = "{color: red, modifiers: [{tag: '${item}'}]}"
    let loop = "{forEach: {in: \"['q', 'p'] if on else ['p', 'q']\", key: item, view: \(view)}}"
    let stage = try Stage("{hstack: {spacing: 0, children: [\(loop)]}}", toggling(at: 0))
    #expect(try stage.rect("p", at: 0.25).minX == 25 && stage.opacity("p", at: 0.25) == 1)
  }

  @Test(arguments: [("", 140.0), ("geometryGroup, ", 115)])
  func aNewcomerMovesOnlyWithAGeometryGroup(group: String, x: Double) throws {
    let children = "\(box("b", 40, 40)), \(box("a", 20, 20, keys: "if: on"))"
    let stage = try Stage(
      "{zstack: [\(children)], modifiers: [\(group){offset: {x: 50 if on else 0}}]}", toggling(at: 0))
    #expect(try stage.rect("a", at: 0.5).minX == x)
  }

  @Test(arguments: [0.0, 30]) func matchedViewsShareOneRectangle(scrolled: Double) throws {
    func card(_ tag: String, side: Int, if condition: String) -> String {
      let modifiers = "{tag: \(tag)}, {matchedGeometry: card}, {frame: {width: \(side), height: \(side)}}"
      return "{color: red, if: \(condition), modifiers: [\(modifiers)]}"
    }
    let list =
      "{scrollView: {offset: \(scrolled), content: [\(card("a", side: 20, if: "not on")), \(box("c", 20, 500))]}}"
    let stage = try Stage("{zstack: [\(list), \(card("b", side: 60, if: "on"))]}", toggling(at: 0, 2))
    for (time, share) in [(0, 0), (0.25, 0.25), (2, 1), (2.25, 0.75)] {
      let expected = zip([90, -scrolled, 20, 20], [70, 20, 60, 60]).map { mix($0, $1, share) }
      for tag in ["a", "b"] { #expect(isClose(try stage.rect(tag, at: time).numbers, expected), "\(tag) at \(time)") }
    }
  }

  @Test func showMayKeepItsSpace() throws {
    let shown = box("a", 40, 20, keys: "show: {at: 1, until: 3, animation: {linear: 1}, keepSpace: true}")
    let stage = try Stage("{hstack: {spacing: 0, children: [\(shown), \(box("b", 40, 20))]}}")
    #expect(try [0, 1.5, 3.75, 4].map { try stage.opacity("a", at: $0) } == [nil, 0.5, 0.25, nil])
    #expect(try stage.rect("b", at: 0) == stage.rect("b", at: 2.5))
  }

  @Test func aSlideArrivesOverTheOneBeforeAndHasItsOwnClock() throws {
    let slides = ["a", "b"].map { "{duration: 2, view: \(box($0, 20, 20, more: "{offset: {x: 10 * time}}"))}" }
    let stage = try Stage(
      "{sequence: {transition: opacity, animation: {linear: 1}, slides: [\(slides[0]), \(slides[1])]}}")
    #expect(try stage.rect("a", at: 2.5).minX == 115 && stage.rect("b", at: 2.5).minX == 95)
    #expect(try stage.opacity("a", at: 2.5) == 1 && stage.opacity("b", at: 2.5) == 0.5)
    #expect(try stage.opacity("a", at: 3) == nil && stage.compiled.frameCount == 120)
  }

  @Test func geometryIsReadWithinTheScrollView() throws {
    let row = box("a", 20, 20, more: "{opacity: geometry.scroll.minY / geometry.scroll.height}")
    let column = "{vstack: {spacing: 0, children: [\(box("b", 20, 40)), \(row)]}}"
    let stage = try Stage("{scrollView: {offset: 10 * time, content: \(column)}, modifiers: [{frame: {height: 50}}]}")
    #expect(isClose(try [0, 2].compactMap { try stage.opacity("a", at: $0) }, [0.8, 0.4]))
  }
}
