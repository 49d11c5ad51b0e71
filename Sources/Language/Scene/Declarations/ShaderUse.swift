import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookShaderIR

/// An element that runs a user's shader. The shader's own signature decides how its `args` are read.
package protocol ShaderElement: Element {
  var use: ShaderUse { get }
}

/// The parameters that choose an entry point and give its arguments.
package struct ShaderUse: Sendable {
  struct Compiled: Sendable {
    let program: ShaderProgram
    let parameters: [ShaderParameter]
  }

  package let kind: ShaderKind
  let source: Parameter<Value>
  /// A gl-transition has only one.
  let function: Parameter<Value?>?
  let values: Parameter<Value?>

  package init(_ kind: ShaderKind) {
    self.kind = kind
    let isMetal = kind != .transition
    source = Parameter(
      isMetal ? "shader" : "file", .custom("path"), stage: .constant,
      isMetal ? "A `.metal` file, a list of them, or a folder." : "A gl-transitions `.glsl` file.")
    function =
      isMetal
      ? Parameter(
        "function", .optional(.custom("name")), stage: .constant, "Needed only if there are several entry points.")
      : nil
    values = Parameter("args", .optional(.custom("mapping or list")), "The shader's arguments, by name or in order.")
  }

  package var parameters: [any AnyParameter] { [source] + (function.map { [$0] } ?? []) + [values] }

  /// The program, with the values packed as it reads them.
  package func call(_ arguments: Arguments, assets: Assets) throws -> (
    program: ShaderProgram, arguments: ShaderArguments
  ) {
    guard let compiled: Compiled = arguments[source].unwrapped() else {
      preconditionFailure("the checker compiles every shader")
    }
    var packed = ShaderArguments()
    for (parameter, value) in zip(compiled.parameters, arguments[values]?.list ?? []) {
      switch parameter.layout {
      case .numbers(let type, let count): packed.uniforms += Self.words(of: value, as: type, count: count)
      case .array(let type, let stride, let countsBytes):
        let items = value.list ?? []
        packed.buffers.append(items.flatMap { Self.words(of: $0, as: type, count: stride) })
        packed.uniforms.append(UInt32(clamping: items.count * (countsBytes ? 4 * stride : 1)))
      case .texture: packed.images.append(try assets.drawings.texture(at: value.text))
      }
    }
    return (compiled.program, packed)
  }

  /// Colours are premultiplied, unless there is no room for their alpha.
  static func words(of value: Value, as type: ScalarType, count: Int) -> [UInt32] {
    var numbers = value.bool.map { [$0 ? 1 : 0] } ?? value.vector
    if let color = value.color {
      let cover = count == 4 ? color.alpha : 1
      numbers = [color.red * cover, color.green * cover, color.blue * cover, color.alpha]
    }
    return numbers.prefix(count).map { number in
      switch type {
      case .float: Float(number).bitPattern
      case .int: UInt32(truncatingIfNeeded: Int(saturating: number.rounded()))
      case .bool: number != 0 ? 1 : 0
      }
    }
  }
}
