import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// Reshapes the proposal and reports the view's answer, so a rigid view is unaffected.
struct AspectRatio: LayoutModifier {
  private enum ContentMode: String, CaseIterable {
    case fit, fill
  }

  private static let ratio: Parameter<Double?> = Parameter(
    "ratio", .optional(.number(in: .positive)), stage: .layout, "Width over height; the view's own unless given.")
  private static let contentMode: Parameter<ContentMode> = Parameter(
    "contentMode", .choice, default: "fit", stage: .layout, "Whether it fits inside the room or covers it.")

  static let given: AspectRatio = AspectRatio(
    declaration: Declaration(
      .modifier, "aspectRatio", "Offers the view a size of one shape.",
      example: "aspectRatio: {ratio: 16 / 9, contentMode: fit}",
      parameters: [ratio, contentMode]), mode: nil)
  static let fit: AspectRatio = AspectRatio(
    declaration: Declaration(
      .modifier, "scaledToFit", "Fits the view into the room, keeping its shape.", example: "scaledToFit"), mode: .fit)
  static let fill: AspectRatio = AspectRatio(
    declaration: Declaration(
      .modifier, "scaledToFill", "Covers the room with the view, keeping its shape.", example: "scaledToFill"),
    mode: .fill)

  let declaration: Declaration
  private let mode: ContentMode?

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { box.child.size(in: offer(box, in: proposal)) }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    [Placement(origin: .zero, proposal: offer(box, in: proposal))]
  }

  private func offer(_ box: LayoutBox, in proposal: Proposal) -> Proposal {
    let ratio = box[Self.ratio] ?? { $0.width / $0.height }(box.child.size(in: Proposal()))
    let widths = [proposal.width, proposal.height.map { $0 * ratio }].compactMap { $0 }
    guard ratio > 0, ratio.isFinite, let width = (mode ?? box[Self.contentMode]) == .fit ? widths.min() : widths.max()
    else { return proposal }
    return Proposal(width: width, height: width / ratio)
  }

}
