import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene
import Synchronization

struct PathShape: ShapeElement {
  private static let data: Parameter<Value?> = Parameter(
    "data", .optional(Form(.value(.string)) { $0 }),
    "SVG path data. Its holes can read `size`, and its numbers animate."
  ) { text, _ in _ = try parse(text.text) }
  private static let segments: Parameter<[Arguments]?> = Parameter(
    "segments", .optional(.list(.record(PathSegment.parameters))), "In place of `data`: each has one of these keys.")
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
      parameters: [Self.data, Self.viewBox, Self.fillRule, Self.segments])
  }

  var leadsWithFill: Bool { false }

  func size(_ arguments: Arguments, in proposal: Proposal) -> Size {
    arguments[Self.viewBox].map { proposal.filled(ideal: $0.size) } ?? proposal.filled()
  }

  func validate(_ arguments: Arguments) throws {
    guard (arguments[Self.data] == nil) == (arguments[Self.segments] == nil) else { return }
    throw Diagnostic(
      rule: arguments[Self.data] == nil ? "missing-key" : "conflicting-keys",
      "a `path` needs either `data` or `segments`",
      hint: "write `path: M0 0 L10 10`")
  }

  /// Data that follows the state becomes a record of its points, named after its commands. So it moves if only its
  /// numbers change.
  func derive(_ arguments: inout WrittenArguments) {
    guard arguments[Self.data].dependencies.contains(.state) else { return }
    arguments[Self.data] = arguments[Self.data].map(.any) { text in
      let path = try Self.parse(text.text)
      return .record(Record(names: [path.commands], values: [.list(path.points.map(Value.point))]))
    }
  }

  func outlineAppearance(_ arguments: Arguments) -> DigestAppearance? {
    let data = arguments[Self.data]
    let build = data?.record?.names[0] ?? data?.string ?? PathSegment.build(of: arguments[Self.segments] ?? [])
    return DigestAppearance(Digest().adding(build))
  }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) throws -> Path {
    var path: Path
    if let record = arguments[Self.data]?.record {
      path = Path(commands: record.names[0], points: record.values[0].list?.compactMap(\.point) ?? [])
    } else {
      path =
        try arguments[Self.data].map { try Self.parse($0.text) } ?? PathSegment.path(of: arguments[Self.segments] ?? [])
    }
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
