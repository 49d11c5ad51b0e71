import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct VanishEffect: ViewBehavior {
  private static let progress: Parameter<Double> = Parameter(
    "progress", .number(in: 0...1), "0 is the plain view, and at 1 nothing is left.")
  private static let particleSize: Parameter<Double> = Parameter(
    "particleSize", .number(in: .positive), default: "2", "The side of a cell, in points.")
  private static let direction: Parameter<Double> = Parameter(
    "direction", .angle, default: "-35", "Where they fly, clockwise from the right.")
  private static let directionSpread: Parameter<Double> = Parameter(
    "directionSpread", .angle, default: "55", "The width of their fan.")
  private static let travelDistance: Parameter<Double> = Parameter(
    "travelDistance", .number, default: "105", "How far they fly, in points.")
  private static let travelVariation: Parameter<Double> = Parameter(
    "travelVariation", .number(in: 0...1), default: "0.35", "The share by which that varies.")
  private static let rotation: Parameter<Double> = Parameter(
    "rotation", .angle, default: "260", "The most that one turns, either way.")
  private static let stagger: Parameter<Double> = Parameter(
    "stagger", .number(in: 0...1), default: "0.38", "The share of the whole over which their starts are spread.")
  private static let gravity: Parameter<Double> = Parameter(
    "gravity", .number, default: "18", "How far they have sunk by the end.")
  private static let turbulence: Parameter<Double> = Parameter(
    "turbulence", .number, default: "28", "How far they stray sideways on the way.")
  private static let endScale: Parameter<Double> = Parameter(
    "endScale", .number(in: 0...100), default: "0.18", "Their scale at the end.")
  private static let waveDirection: Parameter<Double> = Parameter(
    "waveDirection", .angle, default: "0", "The way in which the break-up sweeps.")
  private static let seed: Parameter<Int> = Parameter(
    "seed", .count(in: -1e15...1e15), default: "42", stage: .structure, "The same seed gives the same flight.")
  private static let maximumCount: Parameter<Int> = Parameter(
    "maximumParticleCount", .count(in: 1...4e6), default: "60000", stage: .structure, "Cells grow to stay within it.")

  /// All but `progress`.
  static let settings: [any AnyParameter] = [
    particleSize, direction, directionSpread, travelDistance, travelVariation, rotation, stagger, gravity, turbulence,
    endScale,
    waveDirection, seed, maximumCount,
  ]

  var declaration: Declaration {
    Declaration(
      .modifier, "vanishEffect",
      "Breaks the view into particles that fly off, and retrace their way when progress falls.",
      example: "vanishEffect: {progress: 0.4}", parameters: [Self.progress] + Self.settings)
  }

  func readsWholePicture(_ arguments: Arguments) -> Bool { arguments[Self.progress] > 0 }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    guard view[Self.progress] > 0 else { return children[0] }
    guard view[Self.progress] < 1 else { return .empty }
    let field = ParticleField(
      progress: view[Self.progress], particleSize: view[Self.particleSize], direction: view[Self.direction],
      directionSpread: view[Self.directionSpread], travelDistance: view[Self.travelDistance],
      travelVariation: view[Self.travelVariation],
      rotation: view[Self.rotation], stagger: view[Self.stagger], gravity: view[Self.gravity],
      turbulence: view[Self.turbulence],
      endScale: view[Self.endScale], waveDirection: view[Self.waveDirection], seed: view[Self.seed],
      maximumCount: view[Self.maximumCount])
    return .particles(field, children[0])
  }
}
