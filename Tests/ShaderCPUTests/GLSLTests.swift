import FlipbookCore
import FlipbookPlatform
import FlipbookRaster
import FlipbookShaderGLSL
import FlipbookShaderIR
import Testing

@testable import FlipbookShaderCPU

@Suite struct GLSLTests {
  /// The cases whose results differ. A device may take subnormal numbers for zero, so those do not count, nor do
  /// the largest, whose reciprocals are such.
  private func misses(
    _ operands: [[UInt32]], of type: ScalarType, _ found: [UInt32], _ expected: [UInt32], as: ScalarType
  )
    -> [String]
  {
    found.indices.compactMap { row in
      let (given, results) = (operands.map { $0[row] }, [found[row], expected[row]])
      let floats = (type == .float ? given : []) + (`as` == .float ? [expected[row]] : [])
      let comparable = `as` == .float ? results.map { Float(bitPattern: $0).comparableBits } : results
      if comparable[0] == comparable[1]
        || floats.map(Float.init(bitPattern:)).contains(where: { $0.isSubnormal || (1 / $0).isSubnormal })
      {
        return nil
      }
      return (given + results).map { String($0, radix: 16) }.joined(separator: " ")
    }
  }

  private func ordinaryNumbers(seed: UInt64) -> [UInt32] {
    var generator = SeededGenerator(seed: seed)
    return (0..<600).map { Float.random(in: $0 < 400 ? -9...9 : -9e4...9e4, using: &generator).bitPattern }
  }

  @Test(arguments: Primitives.unary) func unaryOperationsMatchTheirDefinition(unary: Unary, type: ScalarType) throws {
    let values = Awkward.values(of: type) + (type == .bool ? [] : ordinaryNumbers(seed: 1))
    let found = try GLSLRunner().run([values], of: type) { $0(unary, $1[0]) }
    #expect(misses([values], of: type, found, values.map(unary.apply), as: unary.resultType) == [])
  }

  @Test(arguments: Primitives.binary) func binaryOperationsMatchTheirDefinition(binary: Binary, type: ScalarType) throws
  {
    var pairs = Awkward.pairs(of: Awkward.values(of: type))
    if type != .bool { pairs = [pairs[0] + ordinaryNumbers(seed: 1), pairs[1] + ordinaryNumbers(seed: 2)] }
    let found = try GLSLRunner().run(pairs, of: type) { $0(binary, $1[0], $1[1]) }
    #expect(misses(pairs, of: type, found, zip(pairs[0], pairs[1]).map(binary.apply), as: binary.resultType) == [])
  }

  @Test(arguments: [Unary.sin, .tan, .acos, .tanh, .exp, .log]) func mathematicsGivesTheInterpretersBits(unary: Unary)
    throws
  {
    let values = [ordinaryNumbers(seed: 3)]
    let expected = try interpret(values) { $0(unary, $1[0]) }
    let found = try GLSLRunner().run(values, of: .float) { $0(unary, $1[0]) }
    #expect(misses(values, of: .float, found, expected, as: .float) == [])
  }

  @Test func aSineHashGivesTheInterpretersBits() throws {
    func hash(_ b: ProgramBuilder, _ point: [Register]) -> Register {
      let dot = b(.add, b(.multiply, point[0], b.float(12.9898)), b(.divide, point[1], b.float(0.0127)))
      let scaled = b(.multiply, b(.sin, dot), b.float(43758.5453))
      return b(.subtract, scaled, b(.floor, scaled))
    }
    let points = [ordinaryNumbers(seed: 4), ordinaryNumbers(seed: 5)]
    #expect(
      misses(
        points, of: .float, try GLSLRunner().run(points, of: .float, hash), try interpret(points, hash), as: .float)
        == [])
  }

  @Test(arguments: 0..<2) func randomProgramsAgreeWithTheInterpreter(part: Int) throws {
    // For a longer search, set FLIPBOOK_SEEDS.
    let count = (environmentVariable("FLIPBOOK_SEEDS").flatMap { UInt64($0) } ?? 16) / 2
    let runner = try GLSLRunner()
    for seed in UInt64(part) * count..<UInt64(part + 1) * count {
      let program = ProgramBuilder.program { RandomProgram($0, seed: seed, makesSubnormals: false).outputs() }
      let position = seed % 3 == 0 ? Affine(a: 1, b: 0.25, c: -0.5, d: 1, tx: 0, ty: 0) : .identity
      let call = ShaderInvocation(program, uniforms: [Float(2.5).bitPattern, 3, 0], at: position)
      let canvas = Canvas.noise(PixelRect(columns: -3..<8, rows: -1..<3), seed: seed)
      let results = try [runner.outputs(of: call, on: canvas), call.outputs(on: canvas)]
      let agree = results[0].joined().map(\.comparableBits) == results[1].joined().map(\.comparableBits)
      #expect(agree, "seed \(seed)")
    }
  }

  @Test func indicesAreClampedAndMissingArgumentsAreZero() throws {
    let program = ProgramBuilder.program { b in
      let index = b(.intMultiply, b(.intSubtract, b.column, b.int(1)), b.int(1_000_000_000))
      let table = b.variable(.float, count: 3, initial: [Float(4), 5, 6].map(\.bitPattern))
      let fixed = [b.define(.uniform(.int, index: 0)), b.define(.uniform(.int, index: 9))].map {
        b(.add, b.load(table, at: $0), b.define(.bufferWord(.float, buffer: 0, index: $0)))
      }
      return [
        b.define(.bufferWord(.float, buffer: 0, index: index)), b.define(.bufferWord(.float, buffer: 7, index: index)),
        b.load(table, at: index), b(.multiply, fixed[0], fixed[1]),
      ]
    }
    let call = ShaderInvocation(program, uniforms: [99], buffers: [[Float(1), 2].map(\.bitPattern)])
    let outputs = try GLSLRunner().outputs(of: call, on: Canvas(PixelRect(width: 3)))
    #expect(outputs == [[1, 0, 4, 40], [1, 0, 4, 40], [2, 0, 6, 40]])
  }

  @Test func theHostSuppliesSamplesSizesAndSteps() throws {
    let sampler = Sampler(coordinates: .pixels, address: .repeat, isLinear: false)
    let program = ProgramBuilder.program { b in
      let color = b.sample(.image(0), sampler, x: b(.x), y: b.float(8))
      let height = b(.intToFloat, b.define(.textureSize(.layer, isHeight: true)))
      return [color[0], color[2], height, b(.derivativeX, b(.multiply, b(.x), b(.x)))]
    }
    let (runner, call) = (try GLSLRunner(), ShaderInvocation(program, at: .scale(x: 2, y: 1)))
    #expect(try runner.outputs(of: call, on: Canvas(PixelRect(width: 2))) == [[1, 2, 5, 8], [3, 2, 5, 16]])
    #expect(GLSLFunction(program, name: "shade", host: runner).reads.map(\.texture) == [.image(0)])
  }

  @Test func aLongLoopEndsAndAnEndlessOneIsTheProcessorsFault() throws {
    let program = ProgramBuilder.program { b in
      let total = b.variable(.int)
      b.loop(b(.intAdd, b.column, b.int(2)), line: 1) { _, _ in
        b.loop(b.define(.uniform(.int, index: 0)), line: 2) { counter, _ in
          b.store(b(.bitXor, b(.intMultiply, b.load(total), b.int(3)), counter), in: total)
        }
      }
      b.loop(b.column, line: 3)
      return [b(.intToFloat, b.load(total))]
    }
    let (runner, canvas) = (try GLSLRunner(), Canvas(PixelRect(width: 2)))
    let (long, endless) = (
      ShaderInvocation(program, uniforms: [21_000]), ShaderInvocation(program, uniforms: [1 << 30])
    )
    #expect(try runner.outputs(of: long, on: canvas) == long.outputs(on: canvas))
    let error = #expect(throws: Diagnostic.self) { try runner.outputs(of: endless, on: canvas) }
    #expect(error == .outOfFuel(in: program, loop: ProgramBuilder.span(line: 2)))
  }
}
