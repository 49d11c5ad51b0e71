import FlipbookRaster
import FlipbookShaderIR

// Values in the form in which both engines hold them.

extension ShaderInvocation {
  var isAxisAligned: Bool { !program.kind.isStage && position.b == 0 && position.c == 0 }

  /// For an operation that reads the call alone.
  func bits(of parameter: Operation) -> UInt32 {
    switch parameter {
    case .uniform(_, let index): arguments.uniform(index)
    case .textureSize(let texture, let isHeight):
      UInt32(clamping: Textures<NativeLanes>(self).size(of: texture)[isHeight ? 1 : 0])
    case .input(.progress): progress.bitPattern
    case .input(.ratio): ratio.bitPattern
    case .input(.xPerColumn): Float(position.a).bitPattern
    case .input(.yPerColumn): Float(position.b).bitPattern
    case .input(.xPerRow): Float(position.c).bitPattern
    case .input(.yPerRow): Float(position.d).bitPattern
    default: 0
    }
  }

  /// Never empty.
  func table(buffer index: Int) -> [UInt32] { arguments.buffer(index).isEmpty ? [0] : arguments.buffer(index) }
}

extension ScalarType {
  /// Booleans are masks.
  func word(_ bits: UInt32) -> UInt32 { self == .bool && bits != 0 ? .max : bits }
}

extension Input {
  /// For a channel of the source pixel.
  var plane: Int? { [.red, .green, .blue, .alpha].firstIndex(of: self) }
}
