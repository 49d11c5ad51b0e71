/// Every value is one 32-bit scalar. Integers wrap, and the operation decides whether they are signed.
package enum ScalarType: Int, Hashable, Sendable {
  case float, int, bool
}

/// A value that is defined once. It can be used after its definition, in that block and those nested in it.
package struct Register: Hashable, Sendable {
  package let index: Int

  package init(_ index: Int) { self.index = index }
}

/// A pure computation. None traps, and each gives the same bits on every back end.
package enum Operation: Hashable, Sendable {
  /// A boolean is 0 or 1.
  case constant(ScalarType, bits: UInt32)
  case input(Input)
  /// One word of the arguments, the same for every pixel.
  case uniform(ScalarType, index: Int)
  /// One word of an array argument. The index is clamped, and an empty buffer gives 0.
  case bufferWord(ScalarType, buffer: Int, index: Register)
  /// In pixels, as an integer.
  case textureSize(Texture, isHeight: Bool)
  /// The current value of an element of a variable. The index is clamped, and `nil` for a variable of one element.
  case load(variable: Int, index: Register?)
  case unary(Unary, Register)
  case binary(Binary, Register, Register)
  case select(Register, then: Register, else: Register)
}

package enum Input: Int, Hashable, Sendable {
  /// The pixel's centre, in points from the view's top left; for a transition, in 0...1 from the bottom left.
  case x, y
  /// The premultiplied source pixel of a colour effect.
  case red, green, blue, alpha
  /// A transition's progress, and its width over its height.
  case progress, ratio
  /// How x and y change from one pixel to the next on its right, and to the one below it.
  case xPerColumn, yPerColumn, xPerRow, yPerRow
}

package enum Unary: Int, Hashable, Sendable {
  case negate, abs, floor, ceil, truncate, roundToEven, sqrt
  case sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, exp, exp2, log, log2
  /// The change from one pixel to the next.
  case derivativeX, derivativeY
  case not, bitNot, countLeadingZeros, countOnes
  /// Toward zero and saturating; NaN gives 0.
  case floatToInt, floatToUnsigned
  case intToFloat, unsignedToFloat, floatToBits, bitsToFloat
}

package enum Binary: Int, Hashable, Sendable {
  /// `min` and `max` drop a NaN.
  case add, subtract, multiply, divide, min, max
  /// As in C, with a negative base allowed for whole exponents. `remainder` has the dividend's sign.
  case pow, atan2, remainder
  case less, lessOrEqual, equal, notEqual
  /// Dividing by zero gives 0, and so does its remainder. Shifts use the low five bits of their count.
  case intAdd, intSubtract, intMultiply, intDivide, intRemainder, unsignedDivide, unsignedRemainder
  case bitAnd, bitOr, bitXor, shiftLeft, shiftRight, unsignedShiftRight
  case intLess, unsignedLess, intEqual
  case and, or, xor
}

package enum Texture: Hashable, Sendable {
  /// The view's picture, or a transition's old one.
  case layer
  /// A transition's new picture.
  case destination
  /// An image argument, by its place among the images.
  case image(Int)
}

package struct Sampler: Hashable, Sendable {
  package enum Coordinates: Int, Hashable, Sendable {
    /// From the view's top left. Only for the layer.
    case points
    /// 0...1 over the image or the view, from its top left.
    case normalized
    case pixels
  }

  package enum Address: Int, Hashable, Sendable {
    case clampToZero, clampToEdge, `repeat`, mirroredRepeat
  }

  package var coordinates: Coordinates
  package var address: Address
  package var isLinear: Bool

  package init(coordinates: Coordinates, address: Address, isLinear: Bool) {
    self.coordinates = coordinates
    self.address = address
    self.isLinear = isLinear
  }
}
