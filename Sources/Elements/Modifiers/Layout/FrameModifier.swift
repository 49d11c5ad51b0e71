import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct FrameModifier: LayoutModifier {
  /// The parameters of one axis.
  private struct Dimension {
    let fixed: Parameter<Double?>
    let minimum: Parameter<Double?>
    let ideal: Parameter<Double?>
    let maximum: Parameter<Double?>

    init(_ name: String, _ suffix: String) {
      let length = Form<Double?>.optional(Form<Double>.number.map { max(0, $0) })
      fixed = Parameter(name, length, stage: .layout, "The exact \(name).")
      minimum = Parameter("min" + suffix, length, stage: .layout, "The least \(name).")
      ideal = Parameter("ideal" + suffix, length, stage: .layout, "The \(name) when none is proposed.")
      maximum = Parameter(
        "max" + suffix, .optional(Form<Double>.number(in: -1e15 ... .infinity).map { max(0, $0) }), stage: .layout,
        "The greatest \(name); `infinity` takes all that is offered.")
    }
  }

  private struct Bounds {
    var minimum: Double?
    var ideal: Double?
    var maximum: Double?
    var isFlexible: Bool = false

    init(_ dimension: Dimension, _ arguments: Arguments) {
      if let fixed = arguments[dimension.fixed] {
        minimum = fixed
        ideal = fixed
        maximum = fixed
      } else {
        minimum = arguments[dimension.minimum]
        ideal = arguments[dimension.ideal]
        maximum = arguments[dimension.maximum]
        isFlexible = minimum != nil || ideal != nil || maximum != nil
      }
    }

    func clamp(_ length: Double) -> Double { max(minimum ?? 0, min(length, maximum ?? .infinity)) }

    func offer(for proposed: Double?) -> Double? { (proposed ?? ideal).map(clamp) }

    func length(for proposed: Double?, child: Double) -> Double {
      guard let offer = offer(for: proposed) else { return clamp(child) }
      if proposed == nil { return offer }
      return switch (minimum, maximum) {
      case (nil, nil): child
      case (nil, _): clamp(max(offer, child))
      case (_, nil): clamp(min(offer, child))
      default: offer
      }
    }

    /// A flexible frame finally offers its own length, unless nothing has constrained the child.
    func finalOffer(for proposed: Double?, length: Double) -> Double? {
      proposed == nil && ideal == nil && length > minimum ?? -.infinity && length < maximum ?? .infinity ? nil : length
    }
  }

  private static let width: Dimension = Dimension("width", "Width")
  private static let height: Dimension = Dimension("height", "Height")
  private static let alignment: Parameter<Alignment> = Parameter(
    "alignment", .alignment, default: "center", stage: .layout, "Where the view sits in the frame.")

  var declaration: Declaration {
    let width = Self.width
    let height = Self.height
    return Declaration(
      .modifier, "frame", "Puts the view in a box of a fixed or a flexible size. A larger view overflows it.",
      example: "frame: {maxWidth: infinity, height: 120, alignment: topLeading}",
      parameters: [
        width.fixed, height.fixed, width.minimum, width.ideal, width.maximum, height.minimum, height.ideal,
        height.maximum, Self.alignment,
      ])
  }

  func validate(_ arguments: Arguments) throws {
    for dimension in [Self.width, Self.height] {
      let name = dimension.fixed.descriptor.name
      let flexible = [dimension.minimum, dimension.ideal, dimension.maximum]
      if arguments[dimension.fixed] != nil, let other = flexible.first(where: { arguments[$0] != nil }) {
        throw Diagnostic(
          rule: "conflicting-keys", "a frame has either `\(name)` or `\(other.descriptor.name)`",
          hint: "use two `frame` modifiers for both")
      }
      if let low = arguments[dimension.minimum], let high = arguments[dimension.maximum], low > high {
        throw Diagnostic(rule: "out-of-range", "the frame's least \(name) is more than its greatest", hint: "swap them")
      }
    }
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    try validate(arguments)
    return nil
  }

  func ignoresChildSizes(_ arguments: Arguments) -> Bool {
    arguments[Self.width.fixed] != nil && arguments[Self.height.fixed] != nil
  }

  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing {
    let inner = box.child.spacing(at: edge)
    let down = Bounds(Self.height, box.arguments)
    return edge.axis == .vertical && (down.isFlexible || down.ideal != nil) ? inner.withoutText : inner
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    if let width = box[Self.width.fixed], let height = box[Self.height.fixed] {
      return Size(width: width, height: height)
    }
    let across = Bounds(Self.width, box.arguments)
    let down = Bounds(Self.height, box.arguments)
    let child = box.child.size(in: firstOffer(box, in: proposal))
    return Size(
      width: across.length(for: proposal.width, child: child.width),
      height: down.length(for: proposal.height, child: child.height))
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    let across = Bounds(Self.width, box.arguments)
    let down = Bounds(Self.height, box.arguments)
    let offer =
      across.isFlexible || down.isFlexible
      ? Proposal(
        width: across.finalOffer(for: proposal.width, length: size.width),
        height: down.finalOffer(for: proposal.height, length: size.height))
      : firstOffer(box, in: proposal)
    return [box.child.placement(in: size, at: box[Self.alignment], proposal: offer)]
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    box.baselinesOfChildren(in: proposal, measuredWith: firstOffer(box, in: proposal), at: box[Self.alignment])
  }

  private func firstOffer(_ box: LayoutBox, in proposal: Proposal) -> Proposal {
    Proposal(
      width: Bounds(Self.width, box.arguments).offer(for: proposal.width),
      height: Bounds(Self.height, box.arguments).offer(for: proposal.height))
  }
}
