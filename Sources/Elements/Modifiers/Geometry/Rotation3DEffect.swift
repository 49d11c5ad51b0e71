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

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    let direction = view[Self.axis]
    let turn = Affine.rotation(degrees: view[RotationEffect.angle])
    let length = (direction * direction).sum().squareRoot()
    guard length > 0, turn != .identity, !view.rect.isEmpty else { return children[0] }

    let axis = direction / length
    let cosine = turn.a
    let sine = turn.b
    let pivot = view.rect.point(at: view[ScaleEffect.anchor])
    let depth = view[Self.anchorZ]
    // One row of Rodrigues' matrix, as a function of the plane's (x, y, 1).
    func row(_ index: Int, cross: SIMD3<Double>) -> SIMD3<Double> {
      var row = axis * (axis[index] * (1 - cosine)) + cross * sine
      row[index] += cosine
      return SIMD3(row.x, row.y, -(row * SIMD3(pivot.x, pivot.y, depth)).sum())
    }
    let z = row(2, cross: [-axis.y, axis.x, 0]) + SIMD3(0, 0, depth)
    let w = SIMD3(0, 0, 1) - z * (view[Self.perspective] / max(view.rect.width, view.rect.height))
    let x = row(0, cross: [0, -axis.z, axis.y]) + w * pivot.x
    let y = row(1, cross: [axis.z, 0, -axis.x]) + w * pivot.y
    return .perspective(Homography(x: x, y: y, w: w), children[0])
  }
}
