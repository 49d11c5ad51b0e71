import FlipbookCore
import FlipbookLayout
import FlipbookMedia
import FlipbookRenderTree
import FlipbookScene

struct Image: ViewBehavior {
  private struct Loaded: Appearance {
    let bitmap: Bitmap

    var digest: Digest { bitmap.digest }
    var stretches: Bool { true }
  }

  private static let file: Parameter<String> = Parameter("file", .file, stage: .structure, "A PNG file.") {
    path, assets in
    _ = try assets.images.image(at: path.text)
  }
  private static let resizable: Parameter<Bool> = Parameter(
    "resizable", .bool, default: "false", stage: .layout,
    "Whether it stretches over all it is offered; add `scaledToFit` to keep its shape.")
  private static let scale: Parameter<Double> = Parameter(
    "scale", .number(in: .positive), default: "1", stage: .layout, "Pixels per point.")

  var declaration: Declaration {
    Declaration(
      .view, "image", "A picture from a file.",
      example: "{image: {file: photo.png, resizable: true}, modifiers: [scaledToFit]}",
      parameters: [Self.file, Self.resizable, Self.scale])
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    try context.blaming(Self.file) { Loaded(bitmap: try context.setting.assets.images.image(at: arguments[Self.file])) }
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    guard let bitmap = (box.node.content as? Loaded)?.bitmap else { return .zero }
    let natural = Size(width: Double(bitmap.width) / box[Self.scale], height: Double(bitmap.height) / box[Self.scale])
    return box[Self.resizable] ? proposal.filled(ideal: natural) : natural
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    (view.placed.appearance as? Loaded).map { .image($0.bitmap, view.rect) } ?? .empty
  }
}
