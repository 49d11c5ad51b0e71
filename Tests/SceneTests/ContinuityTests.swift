import FlipbookCore
import Testing

/// Motion that carries over from one view to another.
struct ContinuityTests {
  @Test(
    arguments: [
      "show: {at: 1, animation: none}", "show: {at: 0.5, animation: none}", "if: total > 0",
      "if: total > 0 and time % 9 > 0.9",
    ], ["{linear: 2}", "bouncy"])
  func aLateViewSeesANumberAsAnEarlyOneDoes(presence: String, animation: String) throws {
    func bar(_ tag: String, _ keys: String) -> String {
      "{color: red, \(keys), modifiers: [{frame: {width: 1 + animated(total)}}, {tag: \(tag)}, {transition: identity}]}"
    }
    let stage = try Stage(
      "{zstack: [\(bar("early", "if: true")), \(bar("late", presence))]}",
      "state: {total: 0}\ntimeline: [{at: 0.5, set: {total: 100}, animation: \(animation)}]")
    for time in [1, 1.2, 2, 3] {
      #expect(try isClose([stage.rect("late", at: time).width], [stage.rect("early", at: time).width]))
    }
    #expect(try stage.rect("late", at: 1).width != 101)
  }

  @Test(arguments: [
    ("30 if on else 0", "{animation: {curve: {linear: 2}, value: on}}"), ("30 if on else 0", "{animation: none}"),
    ("{initial: 0, trigger: on, keyframes: [{linear: {to: 30, duration: 1.5}}]}", ""),
  ])
  func aTextRenderersModifiersMoveAsTheViewsOwnWould(shift: String, around: String) throws {
    let offset = "{offset: {x: \(shift)}}"
    let stages = try ["{textRenderer: {progress: 1, modifiers: [\(offset)]}}", offset].map {
      try Stage("{text: Hi, modifiers: [\($0), \(around)]}", canvas: "duration: 5", toggling(at: 1))
    }
    for time in [0.5, 1.5, 2.2, 4] {
      try expectPicture(
        stages[0].frame(at: time), toMatch: stages[1].frame(at: time), named: "renderer-motion", levels: 2)
    }
  }

  @Test func keyframesInATransitionTakeATrigger() throws {
    let track = "{initial: 0, trigger: on, keyframes: [{linear: {to: 30, duration: 1}}]}"
    let stage = try Stage(
      box("a", 10, 10, more: "{transition: nudge}", keys: "show: {at: 0, animation: {linear: 4}}"),
      toggling(at: 1) + "\ntransitions: {nudge: {modifiers: [{offset: {x: \(track)}}]}}")
    #expect(try isClose([0.5, 1.5, 2.5].map { try stage.rect("a", at: $0).minX }, [95, 110, 125]))
  }

  @Test func aLateViewWithoutAnimationShowsItsTarget() throws {
    let late =
      "{color: red, if: on, modifiers: [{frame: {width: animated(50 if on else 0)}}, {tag: late}, {animation: none}]}"
    #expect(try Stage(late, toggling(at: 1)).rect("late", at: 1.5).width == 50)
  }

  private func hero(_ modifiers: String) -> String {
    "{color: black, modifiers: [{matchedGeometry: hero}, \(modifiers)]}"
  }

  /// What a plain square with these modifiers looks like.
  private func square(_ modifiers: String) throws -> Frame {
    try Stage("{color: black, modifiers: [\(modifiers)]}").frame()
  }

  @Test func aHeroCrossesFromOneSlideToTheNext() throws {
    func place(_ x: Int, _ side: Int) -> String { "{frame: {width: \(side), height: \(side)}}, {position: [\(x), 50]}" }
    let slides = [place(40, 20), place(160, 60)].map { "{duration: 1.5, view: \(hero($0))}" }
    let stage = try Stage("{sequence: {animation: {linear: 1}, slides: [\(slides.joined(separator: ", "))]}}")
    for (time, x, side) in [(1.5, 40, 20), (2, 100, 40), (2.25, 130, 50), (2.5, 160, 60)] {
      try expectPicture(stage.frame(at: time), toMatch: square(place(x, side)), named: "hero", levels: 2)
    }
  }

  @Test func aMatchInsideAGrowingPanelNeverSwells() throws {
    let place = "{frame: {width: 20, height: 20}}, {transition: {scale: 1}}"
    let panel = "{zstack: [{group: \(hero(place)), if: on}], modifiers: [{scaleEffect: 1 if on else 0.2}]}"
    let stage = try Stage("{zstack: [{group: \(hero(place)), if: not on}, \(panel)]}", toggling(at: 1))
    try expectPicture(stage.frame(at: 1.5), toMatch: square(place), named: "panel", levels: 2)
  }

  @Test func aMirroredMatchFlipsWithoutTurning() throws {
    func place(_ scale: Double) -> String {
      "{frame: {width: 80, height: 20}}, {scaleEffect: [\(scale), 1]}, {transition: {scale: 1}}"
    }
    let stage = try Stage("{group: \(hero(place(1))), if: on, else: \(hero(place(-1)))}", toggling(at: 1))
    try expectPicture(stage.frame(at: 1.25), toMatch: square(place(0.5)), named: "mirror", levels: 2)
  }

  @Test func aMatchFollowsTheScaleAndTurnAroundItsViews() throws {
    func place(scale: Double, turn: Double, x: Double) -> String {
      "{frame: {width: 20, height: 20}}, {scaleEffect: \(scale)}, {rotationEffect: \(turn)}, {position: [\(x), 50]}"
    }
    let views = [place(scale: 3, turn: 40, x: 50), place(scale: 1, turn: 0, x: 150)].map {
      hero($0 + ", {transition: {scale: 1}}")
    }
    let stage = try Stage("{group: \(views[1]), if: on, else: \(views[0])}", toggling(at: 1))
    for share in [0, 0.25, 0.75] {
      let expected = try square(place(scale: 3 - 2 * share, turn: 40 * (1 - share), x: 50 + 100 * share))
      // The two draw the same edge on top of each other.
      try expectPicture(stage.frame(at: 1 + share), toMatch: expected, named: "turning-hero", levels: 70)
    }
  }
}
