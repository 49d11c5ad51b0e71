import FlipbookCore
import FlipbookShaderIR

/// What the host of a GL transition supplies.
extension Lowerer {
  func transitionInput(_ name: String) -> Operand? {
    switch name {
    case "progress": return Operand(.float, ir.fixed(.input(.progress))).with(.constant)
    case "ratio": return Operand(.float, ir.fixed(.input(.ratio))).with(.constant)
    case "gl_FragCoord":
      let pixel = zip([Input.x, .y], size(of: .layer)).map {
        ir.multiply(ir.fixed(.input($0)), ir.apply(.intToFloat, $1))
      }
      return Operand(Numeric(.float, 4), pixel + [ir.real(0.5), ir.real(1)])
    default: return nil
    }
  }

  func transitionFunction(_ name: String, _ arguments: [Operand]) throws -> Operand? {
    switch name {
    case "getFromColor", "getToColor":
      guard arguments.count == 1 else { throw typeError("`\(name)` takes one `vec2`", hint: "write `\(name)(uv)`") }
      return try lookUp(name == "getFromColor" ? .layer : .destination, at: arguments[0])
    case "texture2D", "texture", "texture2DLod", "textureLod":
      guard (2...3).contains(arguments.count), case .texture = arguments[0].type else {
        throw typeError("`\(name)` takes a `sampler2D` and a `vec2`", hint: "write `\(name)(image, uv)`")
      }
      return try lookUp(texture(of: arguments[0]), at: arguments[1])
    default: return nil
    }
  }

  private func lookUp(_ texture: Texture, at uv: Operand) throws -> Operand {
    let point = try scalars(of: uv, as: .of(.float, 2))
    let sampler = Sampler(coordinates: .normalized, address: .clampToEdge, isLinear: true)
    return Operand(Numeric(.float, 4), ir.sample(texture, sampler, x: point[0], y: ir.subtract(ir.real(1), point[1])))
  }
}
