import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Rotation3DEffect: ViewBehavior {
  private static let components: [Parameter<Double>] = ["x", "y", "z"].map {
    Parameter($0, .number, default: "0", "A component.")
  }
  private static let axis: Parameter<SIMD3<Double>> = Parameter(
    "axis",
    .either(
      .choice([("x", [1, 0, 0]), ("y", [0, 1, 0]), ("z", [0, 0, 1])]),
      or: Form(.either(.tuple(components.map(\.descriptor.type)), .record(components.map(\.descriptor)))) {
        SIMD3($0.vector)
      },
      isFirst: { $0.string != nil }), default: "y",
    "`x`, `y`, `z` or `[x, y, z]`. About `x`, a positive angle tips the top away.")
  private static let anchorZ: Parameter<Double> = Parameter(
    "anchorZ", .number, default: "0", "How far toward the viewer the axis lies.")
  private static let perspective: Parameter<Double> = Parameter(
    "perspective", .number, default: "1", "The view's longer side over the viewer's distance; 0 for none.")

  var declaration: Declaration {
    Declaration(
      .modifier, "rotation3DEffect", "Turns the picture in space. Layout is unchanged.",
      example: "rotation3DEffect: {angle: 45, axis: [0, 1, 0]}",
      parameters: [RotationEffect.angle, Self.axis, ScaleEffect.anchor, Self.anchorZ, Self.perspective])
  }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    inherited[Image.mayBeEnlarged] = true
  }

  var movesContent: Bool { true }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    perspective(view.arguments, in: view.rect).map { .perspective($0, children[0]) } ?? children[0]
  }

  func perspective(_ arguments: Arguments, in rect: Rect) -> Homography? {
    let direction = arguments[Self.axis]
    let turn = Affine.rotation(degrees: arguments[RotationEffect.angle])
    let length = (direction * direction).sum().squareRoot()
    guard length > 0, turn != .identity, !rect.isEmpty else { return nil }

    let axis = direction / length
    let cosine = turn.a
    let sine = turn.b
    let pivot = rect.point(at: arguments[ScaleEffect.anchor])
    let depth = arguments[Self.anchorZ]
    // One row of Rodrigues' matrix, as a function of the plane's (x, y, 1).
    func row(_ index: Int, cross: SIMD3<Double>) -> SIMD3<Double> {
      var row = axis * (axis[index] * (1 - cosine)) + cross * sine
      row[index] += cosine
      return SIMD3(row.x, row.y, -(row * SIMD3(pivot.x, pivot.y, depth)).sum())
    }
    let z = row(2, cross: [-axis.y, axis.x, 0]) + SIMD3(0, 0, depth)
    let w = SIMD3(0, 0, 1) - z * (arguments[Self.perspective] / max(rect.width, rect.height))
    let x = row(0, cross: [0, -axis.z, axis.y]) + w * pivot.x
    let y = row(1, cross: [axis.z, 0, -axis.x]) + w * pivot.y
    return Homography(x: x, y: y, w: w)
  }
}
