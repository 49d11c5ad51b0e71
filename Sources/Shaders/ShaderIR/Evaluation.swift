import FlipbookCore

// What each operation means, on the bits of one value. Booleans are 0 or 1. Which NaN comes out is left open.

extension Unary {
  /// The transcendental functions are the C library's, which `Mathematics` follows to a few units in the last place.
  package func apply(to bits: UInt32) -> UInt32 {
    let a = Float(bitPattern: bits)
    func library(_ function: (Double) -> Double) -> UInt32 { Float(function(Double(a))).bitPattern }
    func whole(in range: ClosedRange<Int>) -> UInt32 {
      UInt32(truncatingIfNeeded: Int(saturating: Double(a)).clamped(to: range))
    }
    return switch self {
    case .negate: bits ^ 0x8000_0000
    case .abs: bits & 0x7FFF_FFFF
    case .floor: a.rounded(.down).bitPattern
    case .ceil: a.rounded(.up).bitPattern
    case .truncate: a.rounded(.towardZero).bitPattern
    case .roundToEven: a.rounded(.toNearestOrEven).bitPattern
    case .sqrt: a.squareRoot().bitPattern
    case .sin: library(FlipbookCore.sin)
    case .cos: library(FlipbookCore.cos)
    case .tan: library(FlipbookCore.tan)
    case .asin: library(FlipbookCore.asin)
    case .acos: library(FlipbookCore.acos)
    case .atan: library(FlipbookCore.atan)
    case .sinh: library(FlipbookCore.sinh)
    case .cosh: library(FlipbookCore.cosh)
    case .tanh: library(FlipbookCore.tanh)
    case .exp: library(FlipbookCore.exp)
    case .exp2: library(FlipbookCore.exp2)
    case .log: library(FlipbookCore.log)
    case .log2: library(FlipbookCore.log2)
    // One value alone does not change from pixel to pixel.
    case .derivativeX, .derivativeY: 0
    case .not: bits ^ 1
    case .bitNot: ~bits
    case .countLeadingZeros: UInt32(bits.leadingZeroBitCount)
    case .countOnes: UInt32(bits.nonzeroBitCount)
    case .floatToInt: whole(in: Int(Int32.min)...Int(Int32.max))
    case .floatToUnsigned: whole(in: 0...Int(UInt32.max))
    case .intToFloat: Float(Int32(bitPattern: bits)).bitPattern
    case .unsignedToFloat: Float(bits).bitPattern
    case .floatToBits, .bitsToFloat: bits
    }
  }
}

extension Binary {
  package func apply(to left: UInt32, _ right: UInt32) -> UInt32 {
    let a = Float(bitPattern: left)
    let b = Float(bitPattern: right)
    let i = Int(Int32(bitPattern: left))
    let j = Int(Int32(bitPattern: right))
    return switch self {
    case .add: (a + b).bitPattern
    case .subtract: (a - b).bitPattern
    case .multiply: (a * b).bitPattern
    case .divide: (a / b).bitPattern
    case .min: a < b || b.isNaN ? left : right
    case .max: a > b || b.isNaN ? left : right
    case .pow: Float(FlipbookCore.pow(Double(a), Double(b))).bitPattern
    case .atan2: Float(FlipbookCore.atan2(Double(a), Double(b))).bitPattern
    case .remainder: a.truncatingRemainder(dividingBy: b).bitPattern
    case .less: a < b ? 1 : 0
    case .lessOrEqual: a <= b ? 1 : 0
    case .equal: a == b ? 1 : 0
    case .notEqual: a != b ? 1 : 0
    case .intAdd: left &+ right
    case .intSubtract: left &- right
    case .intMultiply: left &* right
    case .intDivide: j == 0 ? 0 : UInt32(truncatingIfNeeded: i / j)
    case .intRemainder: j == 0 ? 0 : UInt32(truncatingIfNeeded: i % j)
    case .unsignedDivide: right == 0 ? 0 : left / right
    case .unsignedRemainder: right == 0 ? 0 : left % right
    case .bitAnd, .and: left & right
    case .bitOr, .or: left | right
    case .bitXor, .xor: left ^ right
    case .shiftLeft: left &<< right
    case .shiftRight: UInt32(bitPattern: Int32(bitPattern: left) &>> Int32(bitPattern: right))
    case .unsignedShiftRight: left &>> right
    case .intLess: i < j ? 1 : 0
    case .unsignedLess: left < right ? 1 : 0
    case .intEqual: left == right ? 1 : 0
    }
  }
}

/// The element that an index picks among `count`: it is signed, and clamped.
package func element(at index: UInt32, of count: Int) -> Int {
  max(0, min(Int(Int32(bitPattern: index)), count - 1))
}

extension ShaderVariable {
  package func initialBits(at element: Int) -> UInt32 { element < initial.count ? initial[element] : 0 }
}

extension ShaderArguments {
  package func uniform(_ index: Int) -> UInt32 { uniforms.indices.contains(index) ? uniforms[index] : 0 }

  package func buffer(_ index: Int) -> [UInt32] { buffers.indices.contains(index) ? buffers[index] : [] }
}
