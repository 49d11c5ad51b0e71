import FlipbookCore

/// Writes a valid scene with a random tree and timeline.
struct RandomScene {
  private static let animations: [String] = [
    "default", "bouncy", "{linear: 0.4}", "{easeInOut: 1}", "{spring: {duration: 0.3, bounce: 0.7}}",
    "{easeOut: {delay: 0.2}}", "{smooth: {delay: 0.1, speed: 2}}", "interpolatingSpring",
  ]
  private static let transitions: [String] = [
    "opacity", "scale", "slide", "{push: top}", "blurFade", "iris", "textAppear", "[opacity, {move: bottom}]",
    "{asymmetric: {insertion: scale, removal: slide}}",
  ]

  /// The times of the timeline's entries.
  private(set) var times: [Double] = []
  private(set) var source: String = ""
  private var random: SeededGenerator
  /// Adds extreme numbers and all that cuts. Without it, no view may ever jump.
  private let isWild: Bool
  private var viewCount: Int = 0

  init(seed: UInt64, isWild: Bool) {
    (random, self.isWild) = (SeededGenerator(seed: seed), isWild)
    var (entries, milliseconds) = ([String](), 0)
    for _ in 0..<6 {
      // Never round, so that no animation ends at the very moment of an entry.
      milliseconds += 100 * random.number(1...6) + 7
      times.append(Double(milliseconds) / 1000)
      let change = random.pick(["on: not on", "n: \(random.number(0...4))", "on: not on, n: (n + 1) % 5"])
      let animation = random.pick(Self.animations + (isWild ? ["none", "{linear: {repeat: forever}}"] : []))
      entries.append("- {at: \(milliseconds)ms, set: {\(change)}, animation: \(animation)}\n")
    }
    source = """
      canvas: {width: 96, height: 64, duration: 5}
      state: {on: false, n: 2}
      body: {vstack: [\(view(depth: 3)), \(view(depth: 2))]}
      timeline:
      \(entries.joined())
      """
  }

  private mutating func number() -> String {
    let tame = ["\(random.number(1...40))", "12.5", "8 * n", "30 if on else 5"]
    return random.pick(tame + (isWild ? ["0", "-20", "1e12", "1e-9", "40 * sin(3 * time)", "animated(n) * 9"] : []))
  }

  /// For parameters that refuse a fixed number below zero.
  private mutating func size() -> String { "'\(number()) + 0 * n'" }

  private mutating func view(depth: Int) -> String {
    viewCount += 1
    let tag = "{tag: v\(viewCount)}"
    let content = depth > 0 && random.number(0...4) > 0 ? container(depth: depth) : leaf()
    let modifiers = (0..<random.number(0...3)).map { _ in modifier(depth: depth) } + [tag]
    let cuts = isWild ? ["if: time % 1 < 0.5", "id: n", "if: on, else: {text: Else}", "show: {at: 0.5, until: 2}"] : []
    let presence = random.pick(["", "", "", "if: on", "if: not on", "if: n > 1"] + cuts)
    return "{\(content), modifiers: [\(modifiers.joined(separator: ", "))], \(presence)}"
  }

  private mutating func leaf() -> String {
    random.pick([
      "color: red if on else blue", "circle: teal", "spacer: \(number())", "divider: {}", "symbol: star",
      "text: 'Words to wrap ${n}'", "text: ''", "radialGradient: [red, clear]", "angularGradient: [red, blue]",
      "roundedRectangle: {cornerRadius: \(size()), strokeBorder: {lineWidth: \(size())}, trim: [0, n / 4]}",
      "meshGradient: {width: 2, height: 2, colors: [red, blue, green, yellow]}",
    ])
  }

  private mutating func container(depth: Int) -> String {
    let children = "[" + (0..<random.number(0...3)).map { _ in view(depth: depth - 1) }.joined(separator: ", ") + "]"
    let loops = [
      "hstack: [{forEach: {in: range(n), key: n - item, view: {group: \(children)}}}]",
      "sequence: {transition: push, slides: [{duration: 1, view: {zstack: \(children)}}, {duration: 1, view: {circle: red}}]}",
    ]
    return random.pick(
      [
        "hstack: \(children)", "vstack: {spacing: \(number()), children: \(children)}", "zstack: \(children)",
        "hstack: {alignment: lastTextBaseline, children: \(children)}", "grid: \(children)",
        "scrollView: {offset: \(number()), content: \(children)}",
      ] + (isWild ? loops : []))
  }

  private mutating func modifier(depth: Int) -> String {
    if depth > 0, random.number(0...9) == 0 {
      return "{\(random.pick(["overlay", "background", "mask"])): {content: \(view(depth: depth - 1))}}"
    }
    return random.pick(
      [
        "{frame: {width: \(number()), height: \(number())}}", "{frame: {maxWidth: infinity, minHeight: \(number())}}",
        "{padding: \(number())}", "scaledToFit", "scaledToFill", "fixedSize", "{layoutPriority: n - 2}",
        "{position: [\(number()), 9]}", "{offset: {x: \(number())}}", "geometryGroup", "{zIndex: n}", "clipped",
        "{scaleEffect: (\(number())) / 20}", "{rotationEffect: \(number())}", "{rotation3DEffect: \(number())}",
        "{opacity: 0.9 if on else 0.4}", "{blur: \(size())}", "{shadow: 3}", "{font: {size: \(size())}}",
        "{minimumScaleFactor: 0}", "{background: {material: thin}}", "{offset: {y: geometry.minX / 9}}",
        "{transition: \(random.pick(Self.transitions))}", "{transition: \(random.pick(Self.transitions))}",
        "{animation: {curve: \(random.pick(Self.animations)), value: n}}",
      ] + (isWild ? ["{matchedGeometry: m}", "{matchedGeometry: m}", "{textRenderer: word}"] : []))
  }
}
