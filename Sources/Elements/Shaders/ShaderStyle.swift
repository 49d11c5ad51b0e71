import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct ShaderStyle: StyleElement, ShaderElement {
  let use: ShaderUse = ShaderUse(.style)

  var declaration: Declaration {
    Declaration(
      .style, "shader", "Fills with the colour that a Metal function gives for each position.",
      example: "shader: {shader: Example.metal, function: stripes, args: {width: 12, first: teal, second: indigo}}",
      parameters: use.parameters)
  }

  func paint(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) throws -> Paint {
    .shader(try use.call(arguments, in: rect, setting))
  }
}
