import FlipbookCore
import Testing

@Suite struct PhaseTests {
  private func places(_ stage: Stage, _ tag: String = "a", at times: Double...) throws -> [Double] {
    try times.map { try stage.rect(tag, at: $0).center.x - 100 }
  }

  private func animator(_ keys: String) -> String {
    let view = box("a", 10, 10, more: "{offset: {x: phase}}")
    return "{phaseAnimator: {phases: [0, 40, 60], animation: {linear: 1}, view: \(view), \(keys)}}"
  }

  @Test func phasesFollowEachOtherAndComeRound() throws {
    let stage = try Stage(animator(""), canvas: "duration: 9s")
    #expect(try isClose(places(stage, at: 0.5, 1.5, 2.5, 3.5), [20, 50, 30, 20]))
  }

  @Test func aTriggerPlaysThePhasesOnce() throws {
    let stage = try Stage(animator("trigger: on"), canvas: "duration: 9s", toggling(at: 2))
    #expect(try isClose(places(stage, at: 1, 2.5, 4.5, 5.5), [0, 20, 30, 0]))
  }

  @Test func aRepeatRestsAfterEachLap() throws {
    let animation = "{linear: {duration: 1, repeat: 3, autoreverses: false, pause: 0.5s}}"
    let stage = try Stage(box("a", 10, 10, more: "{offset: {x: 40 if on else 0}}"), toggling(at: 0, with: animation))
    #expect(try isClose(places(stage, at: 0.5, 1.25, 1.75, 3.5), [20, 40, 10, 20]))
  }

  @Test func eachUseOfAComponentHasItsOwnStateAndTimeline() throws {
    let component = """
      components:
        mover:
          params: {name: '', at: 0s}
          state: {moved: false}
          timeline: [{at: at, set: {moved: true}, animation: {linear: 1}}]
          body: \(box("'${name}'", 10, 10, more: "{offset: {x: 40 if moved else 0}}"))
      """
    let stage = try Stage("{zstack: [{mover: {name: a, at: 1s}}, {mover: {name: b, at: 1.5s}}]}", component)
    #expect(try isClose(places(stage, "a", at: 1.75) + places(stage, "b", at: 1.75), [30, 10]))
  }

  @Test(arguments: ["bounce", "pulse", "wiggle"]) func aSymbolEffectPlaysOnceForAChange(effect: String) throws {
    let modifiers = "{font: {size: 60}}, {symbolEffect: {effect: \(effect), value: on}}"
    let stage = try Stage("{symbol: bell.fill, modifiers: [\(modifiers)]}", toggling(at: 1))
    let rest = try stage.frame()
    #expect(try [0.5, 1.3, 2.5].map { try stage.frame(at: $0) == rest } == [true, false, true])
  }
}
