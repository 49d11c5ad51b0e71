import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct AlignmentGuide: InPlaceBehavior {
  private static let lines: Form<(axis: Axis, guide: Guide)> = .choice([
    ("leading", (.horizontal, .share(0))), ("horizontalCenter", (.horizontal, .share(0.5))),
    ("trailing", (.horizontal, .share(1))),
    ("top", (.vertical, .share(0))), ("verticalCenter", (.vertical, .share(0.5))), ("bottom", (.vertical, .share(1))),
    ("firstTextBaseline", (.vertical, .firstBaseline)), ("lastTextBaseline", (.vertical, .lastBaseline)),
  ])
  private static let guide: Parameter<(axis: Axis, guide: Guide)> = Parameter(
    "guide", lines, stage: .layout, "The line by which the container aligns the view.")
  private static let at: Parameter<(axis: Axis, guide: Guide)?> = Parameter(
    "at", .optional(lines), stage: .layout, "The line of the view that stands in for it.")
  private static let offset: Parameter<Double> = Parameter(
    "offset", .number, default: "0", stage: .layout, "Moves that line right or down, and so the view the other way.")

  var declaration: Declaration {
    Declaration(
      .modifier, "alignmentGuide", "Changes the line by which a stack, a frame or an overlay aligns the view.",
      example: """
        body:
          vstack:
            alignment: leading
            children: [{text: Before}, {text: after, modifiers: [{alignmentGuide: {guide: leading, at: trailing}}]}]
        """, parameters: [Self.guide, Self.at, Self.offset])
  }

  var onlyPlaces: Bool { true }

  func validate(_ arguments: Arguments) throws {
    guard let other = arguments[Self.at], other.axis != arguments[Self.guide].axis else { return }
    throw Diagnostic(
      rule: "wrong-type", "`guide` and `at` lie across each other", hint: "name two lines that run the same way")
  }

  func role(_ arguments: Arguments) -> Role {
    let (axis, guide) = arguments[Self.guide]
    return .guide(guide, axis, at: arguments[Self.at]?.guide ?? guide, offset: arguments[Self.offset])
  }
}
