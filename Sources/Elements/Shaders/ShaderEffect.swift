import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene
import FlipbookShaderIR

/// `colorEffect`, `distortionEffect` and `layerEffect`.
struct ShaderEffect: ViewBehavior, ShaderElement {
  private static let reach: Parameter<Point> = Parameter(
    "maxSampleOffset", .numberOrPoint, default: "0",
    "How far it draws beyond the view, across and down. It may read further.")
  private static let isEnabled: Parameter<Bool> = Parameter(
    "isEnabled", .bool, default: "true", "When false, the view is left as it is.")

  static let color: ShaderEffect = ShaderEffect(
    .color, "Runs a Metal function that gives each pixel a new colour.",
    example: "function: tinted, args: {tint: orange}")
  static let distortion: ShaderEffect = ShaderEffect(
    .distortion, "Runs a Metal function that says where each pixel is read from.",
    example: "function: leaning, args: {slope: 0.3}, maxSampleOffset: [40, 0]")
  static let layer: ShaderEffect = ShaderEffect(
    .layer, "Runs a Metal function that may read the view's picture anywhere.",
    example: "function: echoed, args: {step: [10, 6]}, maxSampleOffset: [10, 6]")

  let declaration: Declaration
  let use: ShaderUse

  private init(_ kind: ShaderKind, _ summary: String, example: String) {
    let name = kind.rawValue + "Effect"
    use = ShaderUse(kind)
    declaration = Declaration(
      .modifier, name, summary, example: "\(name): {shader: Example.metal, \(example)}",
      parameters: use.parameters + [Self.reach, Self.isEnabled])
  }

  func readsWholePicture(_ arguments: Arguments) -> Bool { use.kind != .color && arguments[Self.isEnabled] }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard view[Self.isEnabled] else { return children[0] }
    let reach = Size(width: abs(view[Self.reach].x), height: abs(view[Self.reach].y))
    return .effect(try use.call(view.arguments, in: view.rect, view.painter.sceneContext), reach: reach, children[0])
  }
}

extension ShaderUse {
  func call(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) throws -> ShaderCall {
    let (program, packed) = try call(arguments, assets: setting.assets)
    return ShaderCall(program: program, arguments: packed, bounds: rect)
  }
}
