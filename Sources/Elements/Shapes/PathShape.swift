import FlipbookCore
import FlipbookLayout
import FlipbookScene
import Synchronization

struct PathShape: ShapeElement {
  private static let data: Parameter<String> = Parameter("data", .string, stage: .structure, "SVG path data.") {
    text, _ in
    _ = try parse(text.text)
  }
  private static let viewBox: Parameter<Rect?> = Parameter(
    "viewBox", .optional(rect), stage: .layout,
    "`[x, y, width, height]` of the data's space, fitted and centred in the view. Without it, the data is in points.")
  private static let fillRule: Parameter<FillRule> = Parameter(
    "fillRule", .choice([("nonZero", .nonZero), ("evenOdd", .evenOdd)]), default: "nonZero", "Which parts are inside.")

  private static let rect: Form<Rect> = Form(
    .tuple([.value(.number), .value(.number), .value(.number, range: .positive), .value(.number, range: .positive)])
  ) {
    let numbers = $0.vector
    return Rect(x: numbers[0], y: numbers[1], width: max(numbers[2], 1e-6), height: max(numbers[3], 1e-6))
  }

  /// The same data is drawn in every frame.
  private static let parsed: Mutex<(paths: [String: Path], segments: Int)> = Mutex(([:], 0))

  var declaration: Declaration {
    Declaration(
      .shape, "path", "Any outline.", example: "path: {data: M0 10 L5 0 L10 10 Q5 6 0 10 Z, viewBox: [0, 0, 10, 10]}",
      parameters: [Self.data, Self.viewBox, Self.fillRule])
  }

  var leadsWithFill: Bool { false }

  func size(_ arguments: Arguments, in proposal: Proposal) -> Size {
    arguments[Self.viewBox].map { proposal.filled(ideal: $0.size) } ?? proposal.filled()
  }

  func outlineAppearance(_ arguments: Arguments) -> DigestAppearance? {
    DigestAppearance(Digest().adding(arguments[Self.data]))
  }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) throws -> Path {
    var path = try Self.parse(arguments[Self.data])
    path.fillRule = arguments[Self.fillRule]
    guard let box = arguments[Self.viewBox] else { return path.transformed(by: .translation(rect.origin)) }
    let room = rect.inset(by: inset)
    let scale = min(room.width / box.width, room.height / box.height)
    return path.transformed(
      by: Affine.translation(-box.center).then(.scale(x: scale, y: scale)).then(.translation(room.center)))
  }

  private static func parse(_ data: String) throws -> Path {
    if let known = parsed.withLock({ $0.paths[data] }) { return known }
    let path = try Path(svgData: data)
    parsed.withLock { cache in
      if cache.segments > 200_000 { cache = ([:], 0) }
      cache.paths[data] = path
      cache.segments += path.segments.count + 4
    }
    return path
  }
}
