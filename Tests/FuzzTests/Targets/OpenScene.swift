import FlipbookCore
import FlipbookScene

/// A small scene in which `@` stands for a number. A change of state plays in its first second.
struct OpenScene {
  let name: String
  fileprivate let body: String
  fileprivate var canvas: String = "width: 48, height: 32, duration: 2"
  fileprivate var entry: String = "{at: 0, set: {on: true}, animation: {linear: 1}}"

  static let all: [OpenScene] = OpenElement.all.map { OpenScene(name: $0.name, body: $0.view) } + structures

  func source(with number: String) -> String { source(number: number, names: "", entries: []) }

  /// Frame n has the nth number.
  func source(byFrame numbers: [String]) -> String {
    source(number: "y", names: "y: '[\(numbers.joined(separator: ", "))][frame]'", entries: [])
  }

  /// State springs from 1 to each number in turn, three frames apart.
  func source(steppingThrough numbers: [String]) -> String {
    source(
      number: "x", names: "", entries: numbers.map { "{after: 3f, set: {x: \($0)}, animation: {bouncy: 0.2}}" })
  }

  private func source(number: String, names: String, entries: [String]) -> String {
    """
    canvas: {\(canvas)}
    state: {on: false, x: 1}
    timeline: [\(([entry] + entries).joined(separator: ", "))]
    body: {zstack: [\(body)], let: {\(names)}}
    """.replacing("@", with: number)
  }
}

// The numbers that belong to no element.
extension OpenScene {
  private static var structures: [OpenScene] {
    let moving = "{circle: teal, modifiers: [{offset: {x: 9 if on else time}}]}"
    let canvases = [
      "width: @, height: 32", "width: 48, height: 32, scale: @", "width: 48, height: 32, fps: @",
      "width: 48, height: 32, duration: @", "width: 48, height: 32, motionBlur: {shutterAngle: @}",
      "width: 48, height: 32, motionBlur: {samples: 2 * @}",
    ]
    let entries =
      ["at: @", "at: 0}, {set: {x: 2}, after: @"].map { "{set: {on: true}, \($0)}" }
      + ["delay: @", "speed: @", "repeat: @"].flatMap { option in
        ["linear", "spring"].map { "{at: 0, set: {on: true}, animation: {\($0): {duration: 1, \(option)}}}" }
      }
    let tracks = [
      "initial: @, keyframes: [{linear: {to: 1, duration: 1}}]", "initial: 0, start: @, keyframes: [{move: 1}]",
      "initial: 0, repeat: true, keyframes: [{linear: {to: 1, duration: @}}]",
      "initial: 0, keyframes: [{cubic: {to: @, duration: @}}, {cubic: {to: 1, duration: 1, endVelocity: @}}]",
      "initial: 0, repeat: true, keyframes: [{spring: {to: @, startVelocity: @}}]",
      "initial: 0, trigger: on, keyframes: [{spring: {to: 9, spring: {duration: @}}}]",
    ]
    let bodies =
      tracks.map { "{circle: teal, modifiers: [{blur: {radius: {\($0)}}}]}" } + [
        "{circle: teal, show: {at: @}}", "{circle: teal, show: {until: @}}",
        "{sequence: {slides: [{duration: @, view: {color: red}}, {duration: @, view: {text: '${time}'}}]}}",
        "{text: '${format(animated(@), \",.1f\")}'}", "{forEach: {in: range(@ % 9), view: {circle: teal}}}",
        "{text: [{text: a, font: {size: @}}, {text: b, font: {weight: 400 * @}}]}",
        "{path: {segments: [{arc: {center: [@, 1], radius: 9, to: @}}, {curve: {to: [9, 9], control: [@, @]}}]}}",
        "{pipeline: {shader: Example.metal, indices: [0, @, 2], args: {colors: [red, teal, pink]}}}",
        "{pipeline: {shader: Example.metal, passes: [{vertices: 3 * @, args: {colors: [red]}}]}}",
        "{table: {rows: '[{a: @, b: 1}]'}, modifiers: [{font: {size: abs(@)}}]}",
        "{code: {text: a b, window: true, focus: [1]}, modifiers: [{font: {size: abs(@)}}]}",
        "{chart: {marks: [{bar: {y: '[@, 1]'}}, {area: {y: '[1, @, 2]', smooth: true}}, {point: {x: '@', y: 1, size: abs(@)}}]}}",
        "{chart: {marks: [{function: {y: x * @, domain: [0, '@']}}, {rectangle: {x: 1, y: 1, value: '@'}}], yAxis: {domain: [-3, '@']}}}",
        "{chart: {marks: [{sector: {value: '[abs(@), 1]', series: [a, b]}}]}}",
        "{chart: {marks: [{bar: {x: '[@, 1]', y: [a, a], over: '[-7, @]'}}], progress: 0.5}}",
        "{map: {points: [{at: ['@', 0], size: abs(@)}], choropleth: {region: [Chad, Peru], value: [2, '@']}, focus: Chad}}",
        "{markdown: '- $x$', modifiers: [{font: {size: abs(@)}}]}",
        "{diagram: {nodes: [a, {id: b, view: {color: red, modifiers: [{frame: {width: abs(@)}}]}}], edges: [{from: a, to: b, gap: abs(@)}]}}",
        "{circle: teal, modifiers: [{colorEffect: {shader: Example.metal, function: tinted, args: ['mix(red, teal, @)']}}]}",
      ]
    let canvas = "width: 48, height: 32"
    return canvases.map { OpenScene(name: "canvas", body: moving, canvas: $0) }
      + entries.map { OpenScene(name: "timeline", body: moving, canvas: canvas, entry: $0) }
      + bodies.map { OpenScene(name: "structure", body: $0, canvas: canvas) }
  }
}

// Elements that meet.
extension OpenScene {
  /// Without a pipeline's counts, since the most that are allowed take seconds to draw.
  private static let elements: [Declaration.Kind: [OpenElement]] = Dictionary(
    grouping: OpenElement.all.filter { !$0.text.contains("instances: @") && !$0.text.contains("vertices: @") },
    by: \.kind)
  private static let numbers: [String] = "0 -1 1e-3 1e-9 1e-300 90 1000 1e6 2147483648 1e15 -1e15 1e300".bySpaces

  /// Views of random elements under random modifiers. A few of the numbers are extreme, and move.
  static func random(using random: inout SeededGenerator) -> String {
    func number() -> String {
      let extreme = numbers.randomElement(using: &random) ?? ""
      return ["1", "0.5", "2", "0.5", extreme + " + 0 * time", extreme + " * time", extreme + " if on else 1"]
        .randomElement(using: &random) ?? ""
    }
    func element(_ kind: Declaration.Kind) -> String {
      let element = elements[kind]?.randomElement(using: &random)
      let fixed = Bool.random(using: &random) ? "1" : ["1e-6", "0.1", "9", "1e6"].randomElement(using: &random) ?? ""
      return element?.text.replacing("@", with: element?.mayMove == true ? number() : fixed) ?? ""
    }
    func modifier() -> String {
      switch random.next() % 12 {
      case 0: "{clipShape: \(element(.shape))}"
      case 1: "{foregroundStyle: \(element(.style))}"
      case 2: "{transition: \(element(.transition))}"
      case 3: "{animation: \(element(.animation))}"
      case 4: "{scaleEffect: [\(number()), \(number())]}"
      case 5: "{rotation3DEffect: {angle: 50, perspective: \(number())}}"
      default: element(.modifier)
      }
    }
    func view(depth: Int) -> String {
      let children = depth == 0 ? [element(.view)] : (0...random.next() % 2).map { _ in view(depth: depth - 1) }
      let modifiers = (0..<random.next() % 4).map { _ in modifier() }.joined(separator: ", ")
      let stack = ["zstack", "hstack", "vstack", "group"].randomElement(using: &random) ?? ""
      let presence = ["", "", "if: on, ", "if: not on, "].randomElement(using: &random) ?? ""
      return "{\(stack): [\(children.joined(separator: ", "))], \(presence)modifiers: [\(modifiers)]}"
    }
    return OpenScene(name: "", body: view(depth: Int(random.next() % 2))).source(with: "")
  }
}
