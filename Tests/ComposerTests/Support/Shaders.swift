import FlipbookCore
import FlipbookRenderTree
import FlipbookShaderIR

/// Small programs, written straight in the IR.
struct Shaders {
  private var body: [Statement] = []
  private var count: Int = 0

  /// One colour everywhere, premultiplied.
  static func flat(_ kind: ShaderKind, _ color: SIMD4<Double>) -> ShaderProgram {
    program(kind) { code in color.indices.map { code.number(color[$0]) } }
  }

  static func identity(_ kind: ShaderKind) -> ShaderProgram {
    kind == .color ? program(kind) { $0.inputs(.red, .green, .blue, .alpha) } : shifted(kind, by: .zero)
  }

  /// Reads the layer at its position plus `shift`.
  static func shifted(_ kind: ShaderKind, by shift: Point) -> ShaderProgram {
    program(kind) { code in
      let place = zip(code.inputs(.x, .y), [shift.x, shift.y]).map { code.apply(.add, $0, code.number($1)) }
      return kind == .distortion ? place : code.sample(.layer, .points, .clampToZero, place[0], place[1])
    }
  }

  /// Alpha less each colour.
  static var inverted: ShaderProgram {
    program(.color) { code in
      let color = code.inputs(.red, .green, .blue, .alpha)
      return color.prefix(3).map { code.apply(.subtract, color[3], $0) } + [color[3]]
    }
  }

  /// Red is x / 64, and green y / 64.
  static var position: ShaderProgram {
    program(.style) { code in
      code.inputs(.x, .y).map { code.apply(.divide, $0, code.number(64)) } + [code.number(0), code.number(1)]
    }
  }

  /// Red is x, green y, and blue progress times ratio.
  static var transitionInputs: ShaderProgram {
    program(.transition) { code in
      let factors = code.inputs(.progress, .ratio)
      return code.inputs(.x, .y) + [code.apply(.multiply, factors[0], factors[1]), code.number(1)]
    }
  }

  /// The new picture in the top half; in the bottom half the old one, read `progress` further right.
  static var push: ShaderProgram {
    program(.transition) { code in
      let input = code.inputs(.x, .y, .progress)
      let down = code.apply(.subtract, code.number(1), input[1])
      let old = code.sample(.layer, .normalized, .clampToEdge, code.apply(.add, input[0], input[2]), down)
      let new = code.sample(.destination, .normalized, .clampToEdge, input[0], down)
      let isLow = code.apply(.less, input[1], code.number(0.5))
      return zip(old, new).map { code.define(.select(isLow, then: $0, else: $1)) }
    }
  }

  static var endless: ShaderProgram {
    program(.color) { code in
      code.body.append(
        .loop(label: 0, [], SourceSpan(file: SourceFile(path: "a.metal", text: "for"), line: 1, column: 1)))
      return code.inputs(.red, .green, .blue, .alpha)
    }
  }

  private static func program(_ kind: ShaderKind, _ write: (inout Shaders) -> [Register]) -> ShaderProgram {
    var code = Shaders()
    let outputs = write(&code)
    return ShaderProgram(name: "test", kind: kind, variables: [], body: code.body, outputs: outputs)
  }

  private mutating func fresh() -> Register {
    count += 1
    return Register(count - 1)
  }

  private mutating func define(_ operation: FlipbookShaderIR.Operation) -> Register {
    let register = fresh()
    body.append(.define(register, operation))
    return register
  }

  private mutating func number(_ value: Double) -> Register { define(.constant(.float, bits: Float(value).bitPattern)) }
  private mutating func inputs(_ inputs: Input...) -> [Register] { inputs.map { define(.input($0)) } }
  private mutating func apply(_ rule: Binary, _ a: Register, _ b: Register) -> Register { define(.binary(rule, a, b)) }

  private mutating func sample(
    _ texture: Texture, _ coordinates: Sampler.Coordinates, _ address: Sampler.Address, _ x: Register, _ y: Register
  ) -> [Register] {
    let color = (0..<4).map { _ in fresh() }
    body.append(
      .sample(color, texture, Sampler(coordinates: coordinates, address: address, isLinear: true), x: x, y: y))
    return color
  }
}

extension ShaderProgram {
  func call(_ bounds: Rect) -> ShaderCall { ShaderCall(program: self, arguments: ShaderArguments(), bounds: bounds) }

  func effect(on content: RenderNode, bounds: Rect, reach: Double = 0) -> RenderNode {
    .effect(call(bounds), reach: Size(width: reach, height: reach), content)
  }
}
