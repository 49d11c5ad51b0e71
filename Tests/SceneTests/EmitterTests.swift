import FlipbookCore
import Foundation
import Testing

@Suite struct EmitterTests {
  private func emitter(_ keys: String) throws -> Stage {
    let particle = "{color: black, modifiers: [{frame: {width: 6, height: 6}}]}"
    return try Stage("{emitter: {particle: \(particle), fadeOut: 0, \(keys)}}", canvas: "duration: 9s")
  }

  @Test func aParticleFliesAsAThrownStoneDoes() throws {
    let stage = try emitter("count: 1, spread: 0, variation: 0, direction: -45, speed: 60, gravity: 50")
    let (ink, way) = (try stage.frame(at: 1.5).ink, 1.5 * 60 / 2.0.squareRoot())
    #expect(isClose([ink.area / 36, ink.x, ink.y], [1, 100 + way, 50 - way + 25 * 1.5 * 1.5], within: 0.1))
    #expect(try stage.frame(at: 2.01).isFlat)
  }

  @Test(arguments: ["show: {at: 3, animation: none}", "if: on", "if: not on, else: spacer"])
  func aBurstStartsWhenItsViewArrives(presence: String) throws {
    let burst = "{particle: {color: black}, count: 1, spread: 0, variation: 0, direction: 0, speed: 40}"
    let changes = presence.contains("not") ? toggling(at: 1, 3) : toggling(at: 3)
    let stage = try Stage(
      "{group: [{emitter: {particle: spacer}}, {emitter: \(burst)}], \(presence)}", canvas: "duration: 9s", changes)
    #expect(try isClose([stage.frame(at: 4.25).ink.x], [150], within: 0.1))
  }

  @Test func anOriginInPointsIsRefused() throws {
    let source = "canvas: {width: 99, height: 99}\nbody: {emitter: {particle: circle, origin: [50, 50]}}"
    #expect(try Stage.failure(source) == ("out-of-range", 2))
  }

  @Test func dragSlowsAParticleExponentially() throws {
    let ink = try emitter("count: 1, spread: 0, variation: 0, direction: 0, speed: 100, drag: 2").frame(at: 1).ink
    let travel: Double = 50 * (1 - exp(-2.0))
    #expect(isClose([ink.x], [100 + travel], within: 0.1))
  }

  @Test func aStreamHoldsItsRateTimesItsLifetime() throws {
    let stage = try emitter("rate: 4, spread: 0, variation: 0, direction: 0, speed: 40")
    #expect(try isClose([stage.frame(at: 5.1).ink.area / 36], [8], within: 0.1))
  }

  @Test func aFrameDependsOnlyOnItsTimeAndTheSeed() throws {
    let keys = "rate: 200, spin: 300, tumble: 500, sway: 9, scale: [0.2, 2]"
    let played = try emitter(keys)
    for time in [0.5, 3, 1] { _ = try played.frame(at: time) }
    #expect(try played.frame(at: 2) == emitter(keys).frame(at: 2))
    #expect(try played.frame(at: 2) != emitter(keys + ", seed: 5").frame(at: 2))
  }
}
