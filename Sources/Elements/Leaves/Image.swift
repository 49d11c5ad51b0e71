import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene
import FlipbookVector

struct Image: InPlaceBehavior {
  struct Loaded: PartedAppearance {
    let picture: LoadedImage
    /// Of an SVG.
    let drawing: SVGDrawing?
    var parts: [String: Rect] = [:]

    init(_ picture: LoadedImage, _ assets: Assets) throws {
      self.picture = picture
      drawing = if case .markup(let document) = picture { try assets.drawings.drawing(of: document) } else { nil }
    }

    var size: Size { drawing?.size ?? picture.size }

    var digest: Digest { picture.digest }
    var stretches: Bool { true }
  }

  /// Set inside whatever may show a picture larger than its transforms say, as perspective and a pipeline do.
  static let mayBeEnlarged: Inherited.Key<Bool> = Inherited.Key(default: false)

  private static let file: Parameter<String> = Parameter(
    "file", .file, stage: .structure,
    "A PNG, JPEG, WebP, GIF, HEIC, AVIF, TIFF, BMP, SVG or PDF file. An animation plays by its slide's clock."
  ) { path, assets in
    _ = try Loaded(assets.images.picture(at: path.text), assets)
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

  static let ignoring: Parameter<[String]> = Parameter(
    "ignoring", .list(.string), default: "[]", stage: .structure,
    "Features or layers of the file that may be left out, as its error names them.")

  var declaration: Declaration {
    Declaration(
      .view, "image", "A picture from a file.",
      example: "{image: {file: photo.png, resizable: true}, modifiers: [scaledToFit]}",
      parameters: [
        Self.file, Self.resizable, Self.scale, Self.at, Self.page, SVGParts.parts, SVGParts.names, SVGParts.drawIn,
        Self.ignoring,
      ])
  }

  var tagsParts: Bool { true }

  func derive(_ arguments: inout WrittenArguments) { SVGParts.derive(&arguments) }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let (assets, path) = (context.sceneContext.assets, arguments[Self.file])
    var loaded = try context.blaming(Self.file) {
      let loaded = try Loaded(assets.images.picture(at: path, page: arguments[Self.page]), assets)
      try loaded.drawing?.check(path: path, ignoring: arguments[Self.ignoring], in: context)
      return loaded
    }
    loaded.parts = try context.blaming(SVGParts.parts) {
      let names = arguments[SVGParts.names]
      guard let drawing = loaded.drawing else {
        guard names.isEmpty, context.template?.argument(for: SVGParts.drawIn)?.constant == .number(1) else {
          throw Diagnostic(
            rule: "conflicting-keys", "`\(path)` is no SVG", hint: "only an SVG has `parts` and `drawIn`")
        }
        return [:]
      }
      return try drawing.bounds(ofParts: names, path: path)
    }
    return loaded
  }

  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    guard var loaded = box.node.content as? Loaded else { return nil }
    let shown = box.size(in: proposal)
    let map = Affine.scale(x: shown.width / loaded.size.width, y: shown.height / loaded.size.height)
    loaded.parts = loaded.parts.mapValues(map.bounds)
    return loaded
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    Self.size(of: (box.node.content as? Loaded)?.size ?? .zero, box, in: proposal)
  }

  static func size(of pixels: Size, _ box: LayoutBox, in proposal: Proposal) -> Size {
    let natural = Size(width: pixels.width / box[Self.scale], height: pixels.height / box[Self.scale])
    return box[Self.resizable] ? proposal.filled(ideal: natural) : natural
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let loaded = view.placed.appearance as? Loaded
    switch loaded?.picture {
    case nil: return .empty
    case .markup: return try loaded?.drawing?.node(for: view) ?? .empty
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
