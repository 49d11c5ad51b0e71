import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

@testable import FlipbookShaderCPU

/// A surface that owns its memory.
final class Canvas {
  let surface: Surface
  private let memory: UnsafeMutableRawPointer

  init(_ bounds: PixelRect, word: (_ x: Int, _ y: Int, _ plane: Int) -> Int = { _, _, _ in 0 }) {
    let byteCount = Surface.byteCount(bounds, planes: 4)
    memory = .allocate(byteCount: byteCount, alignment: 64)
    // The padding holds nonsense, as the composer's does.
    memory.initializeMemory(as: UInt8.self, repeating: 0x7B, count: byteCount)
    surface = Surface(bounds, planes: 4, in: memory)
    for (x, y) in bounds.pixels {
      for plane in 0..<4 { surface[y].address(x, plane: plane).pointee = Int16(word(x, y, plane)) }
    }
  }

  deinit { memory.deallocate() }

  static func noise(_ bounds: PixelRect, seed: UInt64 = 1) -> Canvas {
    var generator = SeededGenerator(seed: seed)
    return Canvas(bounds) { _, _, _ in Int.random(in: 0...16384, using: &generator) }
  }

  subscript(x: Int, y: Int) -> [Int] { (0..<4).map { Int(surface[y].address(x, plane: $0).pointee) } }

  var words: [[Int]] { surface.bounds.pixels.map { self[$0, $1] } }
}

extension PixelRect {
  init(width: Int, height: Int = 1) { self.init(columns: 0..<width, rows: 0..<height) }

  var pixels: [(x: Int, y: Int)] { rows.flatMap { y in columns.map { ($0, y) } } }
}

extension Float {
  /// The same for all NaNs.
  var comparableBits: UInt32 { isNaN ? Float.nan.bitPattern : bitPattern }
}

extension ShaderInvocation {
  init(_ program: ShaderProgram, uniforms: [UInt32] = [], buffers: [[UInt32]] = [], at position: Affine = .identity) {
    var arguments = ShaderArguments()
    (arguments.uniforms, arguments.buffers) = (uniforms, buffers)
    self.init(program, arguments: arguments, position: position)
  }

  var bytecode: Bytecode { Assembler.assemble(LaneProgram(program, isAxisAligned: isAxisAligned)) }

  /// The interpreter's four outputs for each of the canvas's pixels, row by row, before they are clamped and rounded.
  func outputs<L: ShaderLanes>(on canvas: Canvas, lanes: L.Type = NativeLanes.self) throws -> [[Float]] {
    let (machine, area) = (Interpreter<L>(self, bytecode), canvas.surface.bounds)
    var outputs = [[Float]](repeating: [], count: area.width * area.height)
    try machine.shade(area, from: canvas.surface) {
      for (lane, x) in machine.columns.enumerated() {
        outputs[(machine.row - area.minY) * area.width + x - area.minX] = machine.bytecode.outputs.map {
          machine.memory.floats($0, at: lane & ~7)[lane & 7]
        }
      }
    }
    return outputs
  }

  func referenceOutputs(on canvas: Canvas) throws -> [[Float]] {
    var evaluator = ReferenceEvaluator(program, arguments: arguments)
    return try canvas.surface.bounds.pixels.map { x, y in
      let point = position.apply(to: Point(x: Double(x) + 0.5, y: Double(y) + 0.5))
      evaluator.inputs = [
        .x: Float(point.x), .y: Float(point.y), .xPerColumn: Float(position.a), .yPerColumn: Float(position.b),
        .xPerRow: Float(position.c), .yPerRow: Float(position.d), .progress: progress, .ratio: ratio,
      ]
      for (input, word) in zip([Input.red, .green, .blue, .alpha], canvas[x, y]) {
        evaluator.inputs[input] = Float(word) / 16384
      }
      return try evaluator.run()
    }
  }
}

/// Runs an operation on columns of operands, a row in each lane, and returns the bits of the results.
func interpret<L: ShaderLanes>(
  _ operands: [[UInt32]], of type: ScalarType = .float, lanes: L.Type = NativeLanes.self,
  _ operation: (ProgramBuilder, [Register]) -> Register
) throws -> [UInt32] {
  let program = ProgramBuilder.program { b in
    [operation(b, operands.indices.map { b.define(.bufferWord(type, buffer: $0, index: b.column)) })]
  }
  let canvas = Canvas(PixelRect(width: operands[0].count))
  return try ShaderInvocation(program, buffers: operands).outputs(on: canvas, lanes: lanes).map(\.[0].bitPattern)
}

enum Awkward {
  static let floats: [UInt32] = [
    0, 1, 0.5, 1.5, 2, 2.5, 3, 0.1, 7.25, 0x1p-133, .leastNormalMagnitude, 0x1p23, 0x1p31, 0x1.fffffep30, 3e9, 0x1p32,
    Float.greatestFiniteMagnitude, .infinity, .nan,
  ].flatMap { (value: Float) in [value.bitPattern, (-value).bitPattern] }

  static let ints: [UInt32] = [0, 1, 2, 3, 7, 16, 31, 32, 33, 65535, 16_777_217, 123_456_789, 0x7FFF_FFFF, 0x8000_0000]
    .flatMap { (value: UInt32) in [value, 0 &- value] }

  static func values(of type: ScalarType) -> [UInt32] { type == .float ? floats : type == .int ? ints : [0, 1] }

  /// Every pair, as two columns.
  static func pairs(of values: [UInt32]) -> [[UInt32]] {
    [values.flatMap { first in values.map { _ in first } }, values.flatMap { _ in values }]
  }
}

/// The primitive operations, by the type of their operands.
enum Primitives {
  static let unary: [(Unary, ScalarType)] =
    [.negate, .abs, .floor, .ceil, .truncate, .roundToEven, .sqrt, .floatToInt, .floatToUnsigned].map { ($0, .float) }
    + [.bitNot, .countLeadingZeros, .countOnes, .intToFloat, .unsignedToFloat, .bitsToFloat].map { ($0, .int) }
    + [(.not, .bool)]

  static let binary: [(Binary, ScalarType)] = onFloats.map { ($0, .float) } + onInts.map { ($0, .int) } + onBools

  private static let onFloats: [Binary] = [
    .add, .subtract, .multiply, .divide, .min, .max, .less, .lessOrEqual, .equal, .notEqual,
  ]
  private static let onInts: [Binary] = [
    .intAdd, .intSubtract, .intMultiply, .intDivide, .intRemainder, .unsignedDivide, .unsignedRemainder, .bitAnd,
    .bitOr, .bitXor, .shiftLeft, .shiftRight, .unsignedShiftRight, .intLess, .unsignedLess, .intEqual,
  ]
  private static let onBools: [(Binary, ScalarType)] = [(.and, .bool), (.or, .bool), (.xor, .bool)]
}
