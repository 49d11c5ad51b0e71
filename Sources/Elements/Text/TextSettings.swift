import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// What text inherits before layout.
struct TextSettings: Sendable {
  static let key: Inherited.Key<TextSettings> = Inherited.Key(default: TextSettings())

  var font: FontChoice = FontChoice()
  /// The share of the spare width that goes before a line; `nil` follows the line's direction.
  var alignment: Double?
  var lineLimit: Int?
  var lineSpacing: Double = 0
  var tracking: Double = 0
  var minimumScale: Double = 1
  var imageScale: Double = 1
  var language: Language?
  var isUnderlined: Bool = false
  var isStruck: Bool = false
  var transition: ContentTransition.Kind = .opacity
}

/// The modifiers that each change one of the settings.
struct TextSetting: ViewBehavior {
  static let alignment: TextSetting = TextSetting(
    "multilineTextAlignment", "How the lines of a text line up.", example: "center",
    Parameter(
      "alignment", .choice([("leading", 0.0), ("center", 0.5), ("trailing", 1)]), stage: .layout,
      "Unless given, lines start where they are read from.")
  ) { $0.alignment = $1 }

  static let lineLimit: TextSetting = TextSetting(
    "lineLimit", "Ends text with an ellipsis after this many lines.", example: "1",
    Parameter("count", .count(in: 1...1e6), stage: .layout, "The most lines.")
  ) { $0.lineLimit = $1 }

  static let lineSpacing: TextSetting = TextSetting(
    "lineSpacing", "Adds room between lines.", example: "8", Parameter("length", .number, stage: .layout, "In points.")
  ) { $0.lineSpacing = $1 }

  static let tracking: TextSetting = TextSetting(
    "tracking", "Adds room between characters, except in joined scripts.", example: "3",
    Parameter("length", .number, stage: .layout, "In points.")
  ) { $0.tracking = $1 }

  static let minimumScaleFactor: TextSetting = TextSetting(
    "minimumScaleFactor", "Lets text shrink before it is cut off.", example: "0.5",
    Parameter("factor", .number(in: 0...1), stage: .layout, "The smallest share of its size.")
  ) { $0.minimumScale = $1 }

  static let imageScale: TextSetting = TextSetting(
    "imageScale", "The size of symbols beside the font's.", example: "large",
    Parameter("scale", .choice([("small", 0.8), ("medium", 1), ("large", 1.3)]), stage: .layout, "A step.")
  ) { $0.imageScale = $1 }

  static let language: TextSetting = TextSetting(
    "language", "Says which language text is in, which decides its direction and the forms of its letters.",
    example: "zh-Hant",
    Parameter("tag", .string, stage: .layout, "Such as `he`, `ja`, `zh-Hant` or `pt-BR`.") { tag, _ in
      guard Language(tag: tag.text) == nil else { return }
      throw Diagnostic(
        rule: "wrong-type", "`\(tag.text.prefix(40))` is no language tag",
        hint: "write one such as `he`, `ja`, `zh-Hant` or `pt-BR`")
    }
  ) { $0.language = Language(tag: $1) }

  static let underline: TextSetting = TextSetting(
    "underline", "Draws a line under the text inside.", example: "true",
    Parameter("isActive", .bool, default: "true", stage: .layout, "Whether it does.")
  ) { $0.isUnderlined = $1 }

  static let strikethrough: TextSetting = TextSetting(
    "strikethrough", "Draws a line through the text inside.", example: "true",
    Parameter("isActive", .bool, default: "true", stage: .layout, "Whether it does.")
  ) { $0.isStruck = $1 }

  static let monospacedDigit: TextSetting = TextSetting(
    declaration: Declaration(
      .modifier, "monospacedDigit", "Makes all digits equally wide, so that counters keep still.",
      example: "monospacedDigit", traits: [.actsOnText, .isInherited])
  ) { settings, _ in settings.font.hasMonospacedDigits = true }

  let declaration: Declaration
  let change: @Sendable (inout TextSettings, Arguments) -> Void

  func inherit(_ arguments: Arguments, into inherited: inout Inherited) {
    change(&inherited[TextSettings.key], arguments)
  }

  /// Spacing below zero can shrink a text's rectangle far within its letters.
  func paintsInPlace(_ arguments: Arguments) -> Bool { arguments.values.allSatisfy { $0.number ?? 0 >= 0 } }
}

extension TextSetting {
  private init<Content>(
    _ name: String, _ summary: String, example: String, _ parameter: Parameter<Content>,
    change: @escaping @Sendable (inout TextSettings, Content) -> Void
  ) {
    self.init(
      declaration: Declaration(
        .modifier, name, summary, example: "\(name): \(example)", parameters: [parameter],
        traits: [.actsOnText, .isInherited])
    ) {
      change(&$0, $1[parameter])
    }
  }
}
