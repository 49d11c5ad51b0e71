import FlipbookCore
import FlipbookElements
import FlipbookScene
import Testing

/// The built-in effects and shader transitions.
struct EffectTests {
  private static let effects: [String] = Registry.standard.entries.compactMap {
    $0.element is BuiltInDefinition && $0.declaration.kind == .modifier ? $0.declaration.name : nil
  }
  private static let shaderTransitions: [String] = Registry.standard.entries.compactMap {
    ($0.element as? BuiltInDefinition)?.shader != nil && $0.declaration.kind == .transition ? $0.declaration.name : nil
  }

  private func card(_ modifier: String, scale: Double = 1, keys: String = "", _ rest: String = "") throws -> Stage {
    let picture =
      "zstack: [{linearGradient: {colors: [indigo, orange], start: leading, end: trailing}}, {circle: {diameter: 30, fill: teal}}]"
    return try Stage(
      "{\(picture), modifiers: [\(modifier)], \(keys)}", width: 96, height: 64, canvas: "scale: \(scale), duration: 9",
      rest)
  }

  private func flat(_ color: String, _ modifier: String) throws -> Frame {
    try Stage("{color: '\(color)', modifiers: [\(modifier)]}", width: 60, height: 40).frame()
  }

  /// The mean difference of a channel between a frame and one three times as large, reduced.
  private func difference(_ small: Frame, _ large: Frame) -> Double {
    var total = 0.0
    for (x, y) in (0..<small.width * small.height).map({ ($0 % small.width, $0 / small.width) }) {
      for channel in 0..<3 {
        let sum = (0..<9).reduce(0) {
          $0 + Int(large.pixels[((3 * y + $1 / 3) * large.width + 3 * x + $1 % 3) * 4 + channel])
        }
        total += abs(Double(sum) / 9 - Double(small.pixels[(y * small.width + x) * 4 + channel]))
      }
    }
    return total / Double(small.width * small.height * 3)
  }

  @Test(arguments: effects) func showsWithoutArgumentsAndIsTheSameAtAnyScale(name: String) throws {
    let time = name == "symbolEffect" ? 0.15 : 0.8
    let screen = name == "chromaKey" ? "{padding: 8}, {background: '#00b140'}, " : ""
    let (frame, plain) = (try card(screen + name).frame(at: time), try card(screen).frame())
    #expect(frame.distance(to: plain) > 10)
    #expect(try difference(frame, card(screen + name, scale: 3).frame(at: time)) < 2.5)
  }

  @Test(arguments: shaderTransitions + ["vanish"]) func aTransitionStartsWholeAndEndsEmpty(name: String) throws {
    let stage = try card("{transition: \(name)}", keys: "show: {until: 1, animation: {linear: 1}}")
    #expect(try stage.frame(at: 1 + 1e-7).distance(to: stage.frame()) <= 1 || name == "pixellate")
    #expect(try stage.frame(at: 1.9999).darkness.allSatisfy { $0 < 0.02 })
    #expect(try !stage.frame(at: 1.5).isFlat && stage.frame(at: 1.5).distance(to: stage.frame()) > 50)
  }

  @Test func dissolveOnlyFadesUnderReduceMotion() throws {
    var options = SceneOptions()
    options.reduceMotion = true
    let source =
      "canvas: {width: 40, height: 40}\nbody: {color: black, show: {until: 1, animation: {linear: 1}}, modifiers: [{transition: dissolveShader}]}"
    let frame = try Stage(source: source, options: options).frame(at: 1.2)
    #expect(frame.isFlat && frame[0, 0] == [51, 51, 51])
  }

  @Test func colorShiftTurnsTheHue() throws {
    #expect(try flat("#ff0000", "colorShift")[5, 5] == [0, 255, 0])
    #expect(try flat("#c86432", "{colorShift: 180}")[5, 5] == [50, 150, 200])
    #expect(try flat("#32c864", "{colorShift: -1turn}")[5, 5] == [50, 200, 100])
  }

  @Test func colourEffectsFollowTheirFormulas() throws {
    #expect(try flat("#102030", "invertColors")[5, 5] == [239, 223, 207])
    #expect(try flat("#000", "infrared")[5, 5] == [0, 0, 255] && flat("#fff", "infrared")[5, 5] == [255, 0, 0])
    #expect(try flat("#333", "{gradientMap: {shadowColor: '#00f', highlightColor: '#f00'}}")[5, 5] == [51, 0, 204])
    let grain = try flat("#808080", "{filmGrain: 0.4}").darkness
    #expect(abs(grain.reduce(0, +) / Double(grain.count) - 127 / 255) < 0.01 && Set(grain).count > 50)
  }

  @Test(arguments: ["wave", "water", "chromaticAberration", "colorPlanes", "emboss", "{pixelate: 7}"])
  func aViewThatFillsTheCanvasKeepsItsEdges(modifier: String) throws {
    #expect(try flat("#336699", modifier).distance(to: flat("#336699", "")) <= 1)
  }

  @Test func edgesSwayWhenTheyAreNotHeld() throws {
    #expect(try !flat("#336699", "{wave: {holdsEdges: false}}").isFlat)
  }

  @Test func blackInkGetsFringesAndABevel() throws {
    let square = "{frame: {width: 20, height: 20}}, "
    // The square starts at x = 20, and red is read from two points further right.
    #expect(try flat("#000", square + "chromaticAberration")[19, 20] == [0, 255, 255])
    let relief = try flat("#000", square + "emboss")
    #expect(relief[20, 20][0] > 100 && relief[30, 20] == [0, 0, 0])
  }

  /// A black edge at x = 100, seen along the row through the origin, shows where the formula pushes the lookup.
  @Test(arguments: [0.2, 0.3, 0.45, 0.6]) func rippleDisplacesByItsFormula(time: Double) throws {
    let ripple = "{ripple: {origin: [0, 10.5], amplitude: 8, decay: 2, speed: 400, time: \(time)}}"
    let frame = try Stage(
      "{hstack: {spacing: 0, children: [{color: black}, {color: clear}]}, modifiers: [\(ripple)]}", height: 21
    ).frame()
    for x in 80..<120 {
      let age = max(0, time - (Double(x) + 0.5) / 400)
      let source = Double(x) + 0.5 + 8 * sin(15 * age) * exp(-2 * age)
      #expect(abs(frame[x, 10][1] - 255 * (source - 99.5).clamped(to: 0...1)) <= 2, "at x = \(x)")
    }
  }

  @Test func vanishRetracesItsWayAndFollowsItsSeed() throws {
    let rest =
      "state: {gone: 0}\ntimeline: [{at: 0, set: {gone: 1}, animation: {linear: 1}}, {at: 2, set: {gone: 0}, animation: {linear: 1}}]"
    let stage = try card("{vanishEffect: {progress: gone}}", rest)
    #expect(try stage.frame(at: 0.25) == stage.frame(at: 2.75) && stage.frame(at: 1.5).isFlat)
    #expect(try stage.frame(at: 4) == card("").frame())
    #expect(try stage.frame(at: 0.25) == card("{vanishEffect: {progress: 0.25, seed: 42}}").frame())
    #expect(try stage.frame(at: 0.25) != card("{vanishEffect: {progress: 0.25, seed: 43}}").frame())
  }
}
