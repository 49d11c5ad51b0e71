import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Image: InPlaceBehavior {
  struct Loaded: Appearance {
    let picture: LoadedImage

    var digest: Digest { picture.digest }
    var stretches: Bool { true }
  }

  /// Set inside whatever may show a picture larger than its transforms say, as perspective and a pipeline do.
  static let mayBeEnlarged: Inherited.Key<Bool> = Inherited.Key(default: false)

  private static let file: Parameter<String> = Parameter(
    "file", .file, stage: .structure,
    "A PNG, JPEG, WebP, GIF, HEIC, AVIF, TIFF, BMP, SVG or PDF file. An animation plays by its slide's clock."
  ) { path, assets in
    _ = try assets.images.picture(at: path.text)
  }
  static let resizable: Parameter<Bool> = Parameter(
    "resizable", .bool, default: "false", stage: .layout,
    "Whether it stretches over all it is offered; add `scaledToFit` to keep its shape.")
  static let scale: Parameter<Double> = Parameter(
    "scale", .number(in: .positive), default: "1", stage: .layout, "Pixels per point.")
  private static let at: Parameter<Double> = Parameter(
    "at", .time(in: 0...1e9), default: "0s", stage: .state, "When an animation starts, in its slide's time.")
  private static let page: Parameter<Int> = Parameter(
    "page", .count(in: 1...1e6), default: "1", stage: .structure, "Of a PDF or a TIFF file.")

  var declaration: Declaration {
    Declaration(
      .view, "image", "A picture from a file.",
      example: "{image: {file: photo.png, resizable: true}, modifiers: [scaledToFit]}",
      parameters: [Self.file, Self.resizable, Self.scale, Self.at, Self.page])
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    try context.blaming(Self.file) {
      Loaded(
        picture: try context.sceneContext.assets.images.picture(at: arguments[Self.file], page: arguments[Self.page]))
    }
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    Self.size(of: (box.node.content as? Loaded)?.picture.size ?? .zero, box, in: proposal)
  }

  static func size(of pixels: Size, _ box: LayoutBox, in proposal: Proposal) -> Size {
    let natural = Size(width: pixels.width / box[Self.scale], height: pixels.height / box[Self.scale])
    return box[Self.resizable] ? proposal.filled(ideal: natural) : natural
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    switch (view.placed.appearance as? Loaded)?.picture {
    case nil: return .empty
    case .still(let bitmap): return .image(bitmap, view.rect)
    case .deferred(let image): return try Self.node(of: image, for: view)
    case .vector(let drawing): return try drawing.node(for: view)
    case .animated(let animation):
      let evaluation = view.painter.evaluation
      evaluation.noteMotion(until: view.scope.sceneTime(view[Self.at] + animation.duration))
      return .image(try animation.frame(at: view.scope.localTime(evaluation.time) - view[Self.at]), view.rect)
    }
  }

  private static func node(of image: DeferredImage, for view: ShownView) throws -> RenderNode {
    let divisor = view.inherited[mayBeEnlarged] ? 1 : image.divisor(toCover: view.coveredPixels)
    switch view.painter.pictureAccess {
    case .decode, .prefetch: return .image(try image.bitmap(dividedBy: divisor), view.rect)
    case .identify: return view.painter.standIn(for: image.digest.adding(divisor), in: view.rect, isFootage: false)
    case .verify:
      try image.verify()
      return .empty
    }
  }
}

extension ShownView {
  /// How many of the canvas's pixels lie along its width and its height.
  var coveredPixels: Size {
    let map = painter.toCanvas
    return Size(
      width: rect.width * hypot(map.a, map.b) * canvas.scale, height: rect.height * hypot(map.c, map.d) * canvas.scale)
  }
}
