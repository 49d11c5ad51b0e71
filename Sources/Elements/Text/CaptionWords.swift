import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// Dresses each word of a caption by whether it is still to come, spoken or past. The words are set first, so none moves another.
enum CaptionWords {
  private static let phases: [Variable] = [Variable(), Variable(), Variable()]
  private static let (index, count, base, accent): (Variable, Variable, Variable, Variable) = (
    Variable(), Variable(), Variable(), Variable()
  )
  private static let names: [(name: String, variable: Variable, type: ValueType)] =
    zip(["upcoming", "spoken", "past"], phases).map { ($0, $1, .bool) } + [
      ("index", index, .number), ("count", count, .number),
    ]

  private static let word: Parameter<[ElementTemplate]?> = Parameter(
    "word", .optional(.modifiers(binding: names)),
    "Modifiers for each word, which read `upcoming`, `spoken`, `past`, `index`, `count` and `size`.")
  private static let animation: Parameter<Animation> = Parameter(
    "wordAnimation", .animation, default: "{snappy: 0.18s}", "How they follow the voice.")

  private static let outline: String = "{textStroke: {style: black, lineWidth: size.height * 0.13}}"
  private static let presets: [Parameter<[ElementTemplate]>] = [
    (
      "pop",
      "{foregroundStyle: accent if spoken else base}, \(outline), {scaleEffect: '1 + min(0.16, 0.22 * size.height / size.width) if spoken else 1'}"
    ),
    (
      "pill",
      "{foregroundStyle: base}, {shadow: {color: black.opacity(0 if spoken else 0.8), radius: size.height * 0.05, y: size.height * 0.03}}, "
        + "{background: {content: accent.opacity(1 if spoken else 0), in: {roundedRectangle: size.height * 0.22}}}"
    ),
    ("karaoke", "{foregroundStyle: base if upcoming else accent}, \(outline)"),
    (
      "rise",
      "{foregroundStyle: accent if spoken else base}, \(outline), {offset: {y: size.height * 0.3 if upcoming else 0}}, {opacity: 0 if upcoming else 1}"
    ),
  ].map {
    Parameter(
      $0, .modifiers(binding: names + [("base", base, .color), ("accent", accent, .color)]), default: "[\($1)]", "",
      reading: .derived)
  }

  static let parameters: [any AnyParameter] = [word, animation, CaptionParameters.preset] + presets

  static func areDressed(in view: ShownView) -> Bool { view[word] != nil || view[CaptionParameters.preset] != nil }

  /// `spans` has each word's spans, and `time` is by the file's clock.
  static func draw(
    _ painter: TextPainter, in view: ShownView, words: [Subtitles.Word], spans: [Range<Int>], highlight: Style?,
    at time: Double
  ) throws -> RenderNode {
    let preset = presets.first { $0.descriptor.name == view[CaptionParameters.preset] }
    func color(_ style: Style?) -> Color? { if case .color(let color) = style { color } else { nil } }
    let outer = view.scope.binding(count, to: .number(Double(words.count))).binding(
      base, to: .color(color(view.inherited[ForegroundStyle.key]) ?? .white)
    )
    .binding(
      accent, to: .color(color(highlight) ?? Color(hex: preset?.descriptor.name == "pill" ? 0x6A3DF0 : 0xFFE14D)))
    let pace = view[animation]
    let scopes = words.enumerated().map { place, word in
      func bindings(_ phase: Int) -> [(variable: Variable, value: Value)] {
        phases.enumerated().map { ($1, .bool($0 == phase)) }
      }
      let edges = [word.start, word.end].filter { $0 <= time }
      let steps = edges.enumerated().reversed().prefix { time - $1 < pace.duration() }.map {
        Scope.Step(from: bindings($0), progress: pace.progress(at: time - $1))
      }
      return bindings(edges.count).reduce(outer.binding(index, to: .number(Double(place)))) {
        $0.binding($1.variable, to: $1.value)
      }.blending(steps)
    }
    // The spoken word goes beneath, so that its background covers no letter of its neighbours.
    let order = words.indices.sorted {
      abs(mix(words[$0].start, words[$0].end, 0.5) - time) < abs(mix(words[$1].start, words[$1].end, 0.5) - time)
    }
    return try painter.draw(
      order.map { (spans[$0], scopes[$0]) }, with: (preset.map { view[$0] } ?? []) + (view[word] ?? []))
  }
}
