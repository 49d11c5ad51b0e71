import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct GLTransition: PairTransition, ShaderElement {
  let use: ShaderUse = ShaderUse(.transition)

  var declaration: Declaration {
    Declaration(
      .transition, "gl",
      "Runs a gl-transitions file between two slides or two branches. For a view alone, the other picture is clear.",
      example: "gl: {file: example.glsl, args: {softness: 0.2}}", parameters: use.parameters)
  }

  func draw(
    _ arguments: Arguments, from old: RenderNode, to new: RenderNode, progress: Double, in rect: Rect,
    _ setting: SceneContext
  ) throws
    -> RenderNode
  {
    .transition(try use.call(arguments, in: rect, setting), progress: progress, from: old, to: new)
  }
}
