import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR
import Testing

@testable import FlipbookShaderCPU

/// Native code gives the interpreter's bits.
@Suite struct NativeTests {
  private typealias Case = (name: String, operands: ScalarType, bits: (ProgramBuilder, Register, Register) -> Register)

  private static var operations: [Case] {
    let functions: [Unary] = [.sin, .tan, .acos, .tanh, .exp2, .log]
    let unary = (Primitives.unary + functions.map { ($0, .float) }).map { unary, type -> Case in
      ("\(unary)", type, { b, x, _ in b.bits(of: b(unary, x), unary.resultType) })
    }
    let binary = (Primitives.binary + [(.pow, .float), (.atan2, .float), (.remainder, .float)]).map {
      binary, type -> Case in
      ("\(binary)", type, { b, x, y in b.bits(of: b(binary, x, y), binary.resultType) })
    }
    let byConstants = [Binary.intDivide, .intRemainder, .unsignedDivide].flatMap { binary in
      [0, -1, 7].map { divisor -> Case in ("\(binary) \(divisor)", .int, { b, x, _ in b(binary, x, b.int(divisor)) }) }
    }
    return unary + binary + byConstants
  }

  /// Operands that vary by column fill vectors, and those that vary by row are scalars.
  @Test(arguments: NativeBatch.variants) func operationsAgree(flags: [String]) throws {
    var batch = NativeBatch()
    for axis in flags.isEmpty ? [Input.x, .y] : [.x] {
      let program = ProgramBuilder.program { b in
        let (index, choice) = (b(.floatToInt, b(axis)), b.define(.uniform(.int, index: 0)))
        let result = Self.operations.enumerated().reduce(b.int(0)) { other, next in
          let operands = (0..<2).map { b.define(.bufferWord(next.element.operands, buffer: $0, index: index)) }
          let isChosen = b(.intEqual, choice, b.int(next.offset))
          return b.define(.select(isChosen, then: next.element.bits(b, operands[0], operands[1]), else: other))
        }
        // The last channel tries the conversion to pixels.
        return b.exposing([result], of: .int) + [b.define(.bufferWord(.float, buffer: 0, index: index))]
      }
      let count = Awkward.floats.count * Awkward.floats.count
      let canvas = Canvas(axis == .x ? PixelRect(width: count + 1) : PixelRect(width: 2, height: count))
      for (choice, operation) in Self.operations.enumerated() {
        let pairs = Awkward.pairs(of: Awkward.values(of: operation.operands))
        batch.add(
          "\(operation.name) by \(axis)", ShaderInvocation(program, uniforms: [UInt32(choice)], buffers: pairs),
          on: canvas)
      }
    }
    #expect(try batch.disagreements(flags: flags) == [])
  }

  private static let samplers: [Sampler] = [Sampler.Address.clampToZero, .clampToEdge, .repeat, .mirroredRepeat]
    .flatMap { address in
      [Sampler.Coordinates.normalized, .pixels].flatMap { coordinates in
        [true, false].map { Sampler(coordinates: coordinates, address: address, isLinear: $0) }
      }
    }

  /// Reads at the points in its buffers, a point a pixel.
  private func reading(_ texture: Texture, _ samplers: [Sampler]) -> ShaderProgram {
    ProgramBuilder.program { b in
      let place = (0..<2).map { b.define(.bufferWord(.float, buffer: $0, index: b.column)) }
      return b.exposing(samplers.flatMap { b.sample(texture, $0, x: place[0], y: place[1]) })
    }
  }

  /// Lines of sixteen points at many steps and slopes, in and around the picture, and then wild ones.
  private func points(scale: Float) -> [[UInt32]] {
    var generator = SeededGenerator(seed: 7)
    let lines = (0..<300).flatMap { _ in
      let start = SIMD2<Float>(.random(in: -9...45, using: &generator), .random(in: -3...14, using: &generator))
      let step = SIMD2<Float>(.random(in: -2.4...2.4, using: &generator), .random(in: -0.5...0.5, using: &generator))
      return (0..<16).map { (start + step * Float($0)) * scale }
    }
    let wild = Awkward.pairs(of: Awkward.floats)
    return (0..<2).map { axis in lines.map { $0[axis].bitPattern } + wild[axis] }
  }

  @Test(arguments: NativeBatch.variants) func samplersAgree(flags: [String]) throws {
    let layer = Canvas.noise(PixelRect(columns: -2..<41, rows: 1..<13))
    let image = Bitmap(width: 5, height: 3, pixels: (0..<60).map { UInt8($0 * 97 % 256) })
    let plain = Sampler(coordinates: .points, address: .clampToZero, isLinear: true)
    let programs = [reading(.layer, [plain]), reading(.destination, Self.samplers), reading(.image(0), Self.samplers)]
    var batch = NativeBatch()
    for (scale, degrees) in [(Float(1), 0.0), (1, 10), (0.025, 0)] {
      let buffers = points(scale: scale)
      let canvas = Canvas(PixelRect(width: buffers[0].count + 1))
      for (index, program) in programs.enumerated() {
        var call = ShaderInvocation(program, buffers: buffers)
        if degrees != 0 { batch.add("\(index) without pictures", call, on: canvas) }
        let view = Size(width: 38, height: 11)
        call.layer = ShaderLayer(layer.surface, pointsToPixels: .rotation(degrees: degrees), viewSize: view)
        (call.destination, call.arguments.images) = (call.layer, [image])
        batch.add("\(index) at \(scale), \(degrees)°", call, on: canvas)
      }
    }
    #expect(try withExtendedLifetime(layer) { try batch.disagreements(flags: flags) } == [])
  }

  @Test func fuelRunsOutInTheSameLoopAndOnlyForRealPixels() throws {
    let program = ProgramBuilder.program { b in
      let first = b(.intMultiply, b.column, b.int(25_000))
      b.loop(b.int(99))
      b.loop(first, line: 3)
      b.loop(b(.intSubtract, b.define(.uniform(.int, index: 0)), first), line: 7)
      return [b.float(1)]
    }
    var batch = NativeBatch()
    // The first has just enough, the second runs out at line 7, and the third at line 3.
    for (spare, width) in [(102, 3), (101, 3), (102, 4)] {
      let call = ShaderInvocation(program, uniforms: [UInt32(ShaderProgram.fuel - spare)])
      batch.add("\(spare), \(width)", call, on: Canvas(PixelRect(width: width + 1)))
    }
    #expect(try batch.disagreements() == [])
  }

  private func lattice() -> ShaderProgram {
    ProgramBuilder.program { b in
      let cell = b(.floor, b(.multiply, b(.y), b.float(0.3)))
      let corner = b(.sin, b(.add, b(.multiply, cell, b.float(78.233)), b(.x)))
      return b.exposing([b(.multiply, corner, b(.y)), b(.red)])
    }
  }

  @Test func workOnALatticeServesSeveralRows() throws {
    let stages = Stages(LaneProgram(lattice(), isAxisAligned: true))
    #expect(stages.stairs.count == 1 && stages.runs.count > stages.pixels.count)
    var batch = NativeBatch()
    let canvas = Canvas.noise(PixelRect(columns: -7..<2 * KernelSource.stripWidth + 9, rows: -5..<9))
    for degrees in [0.0, 20] {
      batch.add("\(degrees)°", ShaderInvocation(lattice(), at: .rotation(degrees: degrees)), on: canvas)
    }
    #expect(try batch.disagreements() == [])
    #if arch(x86_64)
      #expect(try !batch.compile(adding: ["-march=skylake-avx512"]).isEmpty)
    #endif
  }

  @Test func noNameReachesTheC() {
    let program = ProgramBuilder.program { b in
      b.loop(b.column)
      return []
    }
    let named = ShaderProgram(
      name: "Secret", kind: .color, variables: program.variables, body: program.body, outputs: program.outputs)
    let text = KernelPrinter.print(LaneProgram(named, isAxisAligned: true)).text
    #expect(!text.contains("Secret") && !text.contains("Test.metal") && text.contains("do {"))
  }
}
