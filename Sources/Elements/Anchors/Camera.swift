import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Camera: LayoutModifier {
  /// What the camera shows.
  private struct Shot {
    /// From the middle of the frame to the point of the content that is brought there.
    var center: Point = .zero
    var zoom: Double = 1
    var rotation: Double = 0

    var value: Value { .list([center.x, center.y, zoom, rotation].map(Value.number)) }

    /// The zoom changes by one factor in each moment, about the one point that both shots show in the same place.
    func mixed(with other: Shot, by progress: Double) -> Shot {
      let now = zoom * pow(other.zoom / zoom, progress)
      let share = abs(other.zoom / zoom - 1) < 1e-6 ? progress : (1 / now - 1 / zoom) / (1 / other.zoom - 1 / zoom)
      return Shot(
        center: center + (other.center - center) * share, zoom: now,
        rotation: FlipbookCore.mix(rotation, other.rotation, progress))
    }
  }

  /// Once it is checked, it holds the whole shot.
  private static let focus: Parameter<Value?> = Parameter(
    "focus", .optional(Form(.value(.string)) { $0 }),
    "The tag of the view to fit. While that is empty or absent, all of the wrapped view fits.", reading: .tag)
  private static let padding: Parameter<Double> = Parameter(
    "padding", .number, default: "0", "The room left around what is fitted, in the frame's points.")
  private static let center: Parameter<Point?> = Parameter(
    "center", .optional(.point), "The point of the wrapped view to look at, in points.")
  private static let zoom: Parameter<Double> = Parameter(
    "zoom", .number(in: .positive), default: "1", "Multiplies the scale.")
  private static let rotation: Parameter<Double> = Parameter(
    "rotation", .angle, default: "0", "Turns the picture clockwise.")

  var declaration: Declaration {
    Declaration(
      .modifier, "camera",
      "Pans and zooms over the view, and stays sharp. Its frame is all the room offered, or a smaller `frame` that it wraps.",
      example: """
        state: {target: ""}
        timeline: [{at: 0.2s, set: {target: dot}, animation: {easeInOut: 0.8s}}]
        body:
          hstack: [{text: Find the dot}, {circle: orange, modifiers: [{frame: {width: 12}}, {tag: dot}]}]
          modifiers: [{camera: {focus: "${target}", padding: 30}}]
        """, parameters: [Self.focus, Self.padding, Self.center, Self.zoom, Self.rotation])
  }

  var onlyPlaces: Bool { false }
  var movesContent: Bool { true }
  var mix: (@Sendable (Value, Value, Double) -> Value)? { { Self.shot($0).mixed(with: Self.shot($1), by: $2).value } }

  func role(_ arguments: Arguments) -> Role { .camera }
  func paintsInPlace(_ arguments: Arguments) -> Bool { false }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { nil }

  func derive(_ arguments: inout WrittenArguments) {
    let parameters: [any AnyParameter] = [Self.focus, Self.padding, Self.center, Self.zoom, Self.rotation]
    let written = parameters.map { arguments[$0] }
    for parameter in parameters { arguments[parameter] = Term(.none, at: arguments.span) }
    let descriptors = parameters.map(\.descriptor)
    arguments[Self.focus] = Term(
      .any, at: written[0].span, anchoredWith: written
    ) {
      try Self.shot(for: Arguments(descriptors, values: $0), $1).value
    }
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let content = box.child.size(in: proposal)
    let room = proposal.filled(ideal: content)
    var inner = box.child
    while inner.node.use.isModifier, !(inner.node.behavior is FrameModifier), inner.child.size(in: proposal) == content
    {
      inner = inner.child
    }
    guard inner.node.behavior is FrameModifier else { return room }
    return Size(width: min(room.width, content.width), height: min(room.height, content.height))
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    [box.child.placement(in: size, at: .center, proposal: proposal)]
  }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    inherited[Image.mayBeEnlarged] = true
  }

  func transform(_ arguments: Arguments, in rect: Rect) -> Affine {
    let shot = Self.shot(arguments[Self.focus] ?? .none)
    let turn = Affine.scale(x: shot.zoom, y: shot.zoom).then(.rotation(degrees: shot.rotation))
    return Affine.translation(-shot.center).then(turn.about(rect.center))
  }

  /// The transform is applied to what this returns, so the frame is cut out in the content's space.
  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    let toCanvas = view.painter.toCanvas
    let fillsCanvas =
      toCanvas.b == 0 && toCanvas.c == 0
      && toCanvas.bounds(of: view.rect).encloses(Rect(origin: .zero, size: view.canvas.size))
    guard !fillsCanvas, let back = transform(view.arguments, in: view.rect).inverse else { return children[0] }
    return .clip(Path(view.rect).transformed(by: back), children[0])
  }

  private static func shot(_ value: Value) -> Shot {
    guard case let numbers = value.vector, numbers.count == 4 else { return Shot() }
    return Shot(
      center: Point(x: numbers[0], y: numbers[1]), zoom: numbers[2].clamped(to: 1e-6...1e6), rotation: numbers[3])
  }

  private static func shot(for arguments: Arguments, _ source: any AnchorSource) throws -> Shot {
    let (frame, whole) = source.rects
    let name = arguments[focus]?.text ?? ""
    let target = name.isEmpty ? nil : try source.anchor(tagged: name, atRest: true)
    let room = frame.inset(by: arguments[padding]).size
    func fit(_ size: Size) -> Double {
      size.width > 0 || size.height > 0 ? min(max(room.width, 1) / size.width, max(room.height, 1) / size.height) : 1
    }
    let point = arguments[center].map { whole.origin + $0 }
    let overflows = point == nil && (whole.width > frame.width + 0.5 || whole.height > frame.height + 0.5)
    func shot(of center: Point, scale: Double) -> Shot {
      Shot(center: (point ?? center) - frame.center, zoom: scale * arguments[zoom], rotation: arguments[rotation])
    }
    let wide = shot(of: whole.center, scale: overflows ? fit(whole.size) : 1)
    return target.map { wide.mixed(with: shot(of: $0.rect.center, scale: fit($0.rect.size)), by: $0.presence) } ?? wide
  }
}
