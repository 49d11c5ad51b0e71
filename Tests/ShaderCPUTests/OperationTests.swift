import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR
import Testing

@testable import FlipbookShaderCPU

@Suite struct OperationTests {
  private func comparable(_ words: [UInt32], _ type: ScalarType) -> [UInt32] {
    words.map { type == .float ? Float(bitPattern: $0).comparableBits : type == .bool ? min($0, 1) : $0 }
  }

  @Test func edgeCasesAreDefined() {
    let (nan, one, minusOne) = (Float.nan.bitPattern, Float(1).bitPattern, UInt32.max)
    #expect(Binary.intDivide.apply(to: 7, 0) == 0)
    #expect(Binary.unsignedRemainder.apply(to: 7, 0) == 0)
    #expect(Binary.intDivide.apply(to: 0x8000_0000, minusOne) == 0x8000_0000)
    #expect(Binary.intRemainder.apply(to: 0 &- 7, 2) == minusOne)
    #expect(Binary.shiftLeft.apply(to: 1, 33) == 2)
    #expect(Binary.shiftRight.apply(to: 0x8000_0000, minusOne) == minusOne)
    #expect([Binary.min, .max].allSatisfy { $0.apply(to: nan, one) == one && $0.apply(to: one, nan) == one })
    #expect(Unary.floatToInt.apply(to: nan) == 0)
    #expect(Unary.floatToInt.apply(to: Float(1e20).bitPattern) == 0x7FFF_FFFF)
    #expect(Unary.floatToUnsigned.apply(to: Float(-3).bitPattern) == 0)
  }

  @Test(arguments: Primitives.unary) func unaryOperationsMatchTheirDefinition(unary: Unary, type: ScalarType) throws {
    let values = Awkward.values(of: type)
    let expected = comparable(values.map(unary.apply), unary.resultType)
    let native = try interpret([values], of: type) { $0(unary, $1[0]) }
    let portable = try interpret([values], of: type, lanes: PortableLanes.self) { $0(unary, $1[0]) }
    #expect(comparable(native, unary.resultType) == expected)
    #expect(comparable(portable, unary.resultType) == expected)
  }

  @Test(arguments: Primitives.binary) func binaryOperationsMatchTheirDefinition(binary: Binary, type: ScalarType) throws
  {
    let pairs = Awkward.pairs(of: Awkward.values(of: type))
    let expected = comparable(zip(pairs[0], pairs[1]).map(binary.apply), binary.resultType)
    let native = try interpret(pairs, of: type) { $0(binary, $1[0], $1[1]) }
    let portable = try interpret(pairs, of: type, lanes: PortableLanes.self) { $0(binary, $1[0], $1[1]) }
    #expect(comparable(native, binary.resultType) == expected)
    #expect(comparable(portable, binary.resultType) == expected)
  }

  @Test(arguments: Primitives.binary) func aConstantOperandChangesNoBit(binary: Binary, type: ScalarType) throws {
    let values = Awkward.values(of: type)
    for bits in values {
      let left = try interpret([values], of: type) { $0(binary, $0.define(.constant(type, bits: bits)), $1[0]) }
      let right = try interpret([values], of: type) { $0(binary, $1[0], $0.define(.constant(type, bits: bits))) }
      let expected = values.map { binary.apply(to: bits, $0) } + values.map { binary.apply(to: $0, bits) }
      #expect(comparable(left + right, binary.resultType) == comparable(expected, binary.resultType))
    }
  }

  @Test(arguments: FusionPattern.all.indices) func fusedInstructionsRoundLikeTheirParts(index: Int) throws {
    let (opcode, pattern) = FusionPattern.all[index]
    var generator = SeededGenerator(seed: 5)
    let buffers = (0..<4).map { _ in
      (0..<300).map {
        $0 < 150
          ? Awkward.floats.randomElement(using: &generator)! : Float.random(in: -9...9, using: &generator).bitPattern
      }
    }
    let program = ProgramBuilder.program { b in
      // The IR is untyped enough to read the same words as floats or as integers.
      let type: ScalarType = opcode == .andNot ? .bool : .float
      let operands = (0..<4).map { b.define(.bufferWord(type, buffer: $0, index: b.column)) }
      func build(_ pattern: FusionPattern) -> Register {
        switch pattern {
        case .operand(let index): operands[index]
        case .number(let value): b.float(value)
        case .unary(let unary, let a): b(unary, build(a))
        case .binary(let binary, let first, let second): b(binary, build(first), build(second))
        case .select(let a, let then, let other): b.define(.select(build(a), then: build(then), else: build(other)))
        }
      }
      return [type == .bool ? b.define(.select(build(pattern), then: b.float(1), else: b.float(0))) : build(pattern)]
    }
    #expect(ShaderInvocation(program).bytecode.instructions.contains { $0.opcode == opcode })
    let (call, canvas) = (ShaderInvocation(program, buffers: buffers), Canvas(PixelRect(width: 300)))
    let expected = try call.referenceOutputs(on: canvas).map(\.[0].comparableBits)
    #expect(try call.outputs(on: canvas).map(\.[0].comparableBits) == expected)
  }

  @Test func indicesAreClampedAndMissingArgumentsAreZero() throws {
    let program = ProgramBuilder.program { b in
      let index = b(.intMultiply, b(.intSubtract, b.column, b.int(1)), b.int(1_000_000_000))
      let table = b.variable(.float, count: 3, initial: [Float(4), 5, 6].map(\.bitPattern))
      return [
        b.define(.bufferWord(.float, buffer: 0, index: index)), b.define(.bufferWord(.float, buffer: 7, index: index)),
        b.load(table, at: index), b.define(.uniform(.float, index: 9)),
      ]
    }
    let call = ShaderInvocation(program, buffers: [[Float(1), 2].map(\.bitPattern)])
    #expect(try call.outputs(on: Canvas(PixelRect(width: 3))) == [[1, 0, 4, 0], [1, 0, 4, 0], [2, 0, 6, 0]])
  }
}
