import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// A font as scenes describe it. What is left out is inherited.
struct FontChoice: Sendable {
  struct TextStyle: Sendable {
    let size: Double
    /// From one baseline to the next; the font's own line height if `nil`.
    var pitch: Double?
    var weight: Int = 400
  }

  private struct Traits: Sendable {
    var weight: Int?
    var design: Font.Design?
    var family: String?
    var isItalic: Bool?

    func over(_ outer: Traits) -> Traits {
      Traits(
        weight: weight ?? outer.weight, design: design ?? outer.design,
        family: family ?? (design == nil ? outer.family : nil),
        isItalic: isItalic ?? outer.isItalic)
    }
  }

  private static let body: TextStyle = TextStyle(size: 17, pitch: 22)
  private static let styles: [(name: String, value: TextStyle)] = [
    ("largeTitle", TextStyle(size: 34, pitch: 41)), ("title", TextStyle(size: 28, pitch: 34)),
    ("title2", TextStyle(size: 22, pitch: 28)),
    ("title3", TextStyle(size: 20, pitch: 25)), ("headline", TextStyle(size: 17, pitch: 22, weight: 600)),
    ("body", body),
    ("callout", TextStyle(size: 16, pitch: 21)), ("subheadline", TextStyle(size: 15, pitch: 20)),
    ("footnote", TextStyle(size: 13, pitch: 18)),
    ("caption", TextStyle(size: 12, pitch: 16)), ("caption2", TextStyle(size: 11, pitch: 13)),
  ]
  private static let weights: [(name: String, value: Int)] = [
    ("ultraLight", 100), ("thin", 200), ("light", 300), ("regular", 400), ("medium", 500), ("semibold", 600),
    ("bold", 700), ("heavy", 800),
    ("black", 900),
  ]
  private static let sized: Form<TextStyle> = Form<Double>.number(in: 0...1e6).map { TextStyle(size: $0) }

  private static let style: Parameter<TextStyle?> = Parameter(
    "style", .optional(.either(.choice(styles), or: sized) { $0.string != nil }), stage: .layout,
    "One of iOS's text styles, or a size.")
  private static let size: Parameter<TextStyle?> = Parameter("size", .optional(sized), stage: .layout, "In points.")
  private static let weight: Parameter<Int?> = Parameter(
    "weight", .optional(.either(.choice(weights), or: .count(in: 1...1000)) { $0.string != nil }), stage: .layout,
    "A name, or 100 to 900.")
  private static let design: Parameter<Font.Design?> = Parameter(
    "design", .optional(.choice), stage: .layout, "One of the default families.")
  private static let family: Parameter<String?> = Parameter(
    "family", .optional(.string), stage: .layout, "An installed family, or one from `fonts`."
  ) { name, assets in
    var font = Font(size: 17)
    font.family = name.text
    try assets.fonts.check(font)
  }
  private static let italic: Parameter<Bool?> = Parameter(
    "italic", .optional(.bool), stage: .layout, "Slanted if the family has no italic.")

  static let parameters: [any AnyParameter] = [style, size, weight, design, family, italic]

  private var textStyle: TextStyle = body
  private var hasSize: Bool = false
  /// Given with the size, and replaced with it.
  private var own: Traits = Traits()
  /// Given without a size. These last through the fonts inside, like SwiftUI's `fontDesign` and `fontWeight`.
  private var lasting: Traits = Traits()
  var hasMonospacedDigits: Bool = false

  mutating func apply(_ arguments: Arguments) {
    let traits = Traits(
      weight: arguments[Self.weight], design: arguments[Self.design], family: arguments[Self.family],
      isItalic: arguments[Self.italic])
    guard var chosen = arguments[Self.size] ?? arguments[Self.style] else {
      own = traits.over(own)
      lasting = traits.over(lasting)
      return
    }
    chosen.weight = arguments[Self.style]?.weight ?? chosen.weight
    textStyle = chosen
    own = traits.over(lasting)
    hasSize = true
  }

  /// As a subtitle's markup asks. What is bold already becomes heavier.
  mutating func emphasise(italic: Bool, bold: Bool) {
    if italic { own.isItalic = true }
    if bold { own.weight = ((own.weight ?? textStyle.weight) + 200).clamped(to: 700...1000) }
  }

  /// Changes nothing once a `font` has given a style or a size.
  mutating func enlargeDefault(to size: Double) {
    if !hasSize, size > textStyle.size { textStyle = TextStyle(size: size) }
  }

  mutating func resize(to size: Double) {
    textStyle = TextStyle(size: size, weight: textStyle.weight)
    hasSize = true
  }

  mutating func embolden(to least: Int = 600) { own.weight = max(own.weight ?? textStyle.weight, least) }

  mutating func makeMonospaced() { own = Traits(design: .monospaced).over(own) }

  var resolved: (font: Font, pitch: Double?) {
    var font = Font(size: textStyle.size)
    font.weight = own.weight ?? textStyle.weight
    font.isItalic = own.isItalic ?? false
    font.design = own.design ?? .default
    font.family = own.family
    font.hasMonospacedDigits = hasMonospacedDigits
    return (font, textStyle.pitch)
  }
}
