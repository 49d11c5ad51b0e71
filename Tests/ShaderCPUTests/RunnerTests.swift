import FlipbookCore
import FlipbookRaster
import FlipbookShaderCPU
import FlipbookShaderIR
import Testing

@Suite struct RunnerTests {
  @Test func resultsAreClampedAndStayInTheirArea() throws {
    let program = ProgramBuilder.program { b in
      [b.float(.nan), b.float(-1), b(.multiply, b(.blue), b.float(0.5)), b.float(.infinity)]
    }
    let (canvas, area) = (
      Canvas(PixelRect(width: 200, height: 3)) { x, _, _ in 2 * x }, PixelRect(columns: 3..<150, rows: 1..<9)
    )
    try ShaderRunner(ShaderInvocation(program)).shade(area, into: canvas.surface)
    let expected = canvas.surface.bounds.pixels.map { x, y in
      area.columns.contains(x) && y > 0 ? [0, 0, x, 16384] : [2 * x, 2 * x, 2 * x, 2 * x]
    }
    #expect(canvas.words == expected)
  }

  @Test(arguments: [0.0, 20]) func tilesDoNotShow(degrees: Double) throws {
    let program = ProgramBuilder.program { b in
      let hash = b(.multiply, b(.sin, b(.multiply, b(.multiply, b(.x), b(.y)), b.float(78.233))), b.float(4375.85))
      let sampler = Sampler(coordinates: .points, address: .clampToZero, isLinear: true)
      let shifted = b.sample(.layer, sampler, x: b(.add, b(.x), b(.cos, b(.y))), y: b(.y))
      return [b(.subtract, hash, b(.floor, hash)), shifted[1], b(.derivativeY, shifted[2]), b(.alpha)]
    }
    let bounds = PixelRect(columns: -20..<280, rows: -2..<6)
    let (source, whole, tiled) = (Canvas.noise(bounds), Canvas(bounds), Canvas(bounds))
    var call = ShaderInvocation(program, at: Affine.scale(x: 0.7, y: 0.7).then(.rotation(degrees: degrees)))
    call.layer = ShaderLayer(
      source.surface, pointsToPixels: call.position.inverse!, viewSize: Size(width: 9, height: 9))
    let runner = ShaderRunner(call)
    try runner.shade(bounds, from: source.surface, into: whole.surface)
    for (x, y) in bounds.pixels.reversed() where (x + 20) % 37 == 0 && (y + 2) % 3 == 0 {
      try runner.shade(PixelRect(columns: x..<x + 37, rows: y..<y + 3), from: source.surface, into: tiled.surface)
    }
    #expect(whole.words == tiled.words)
    #expect(whole.words.map(\.[3]) == source.words.map(\.[3]))
  }

  @Test func derivativesAreDifferencesBetweenPixels() throws {
    let program = ProgramBuilder.program { b in
      let product = b.variable(.float)
      b.loop(b(.intAdd, b.column, b.int(1))) { _, _ in b.store(b(.multiply, b(.x), b(.y)), in: product) }
      return [b(.derivativeX, b.load(product)), b(.derivativeY, b.load(product))]
    }
    let (call, canvas) = (ShaderInvocation(program, at: .scale(x: 2, y: 4)), Canvas(PixelRect(width: 5, height: 2)))
    let expected = canvas.surface.bounds.pixels.map { x, y in [8 * Float(y) + 4, 8 * Float(x) + 4, 0, 0] }
    #expect(try call.outputs(on: canvas) == expected)
    #expect(try call.referenceOutputs(on: canvas) == expected)
  }

  /// The test that ends a loop takes a turn too.
  @Test(arguments: [false, true]) func fuelIsCountedForEachPixel(isOneTooMany: Bool) throws {
    let program = ProgramBuilder.program { b in
      let first = b(.intMultiply, b.column, b.int(25_000))
      b.loop(b.int(99))
      b.loop(first)
      b.loop(b(.intSubtract, b.int(ShaderProgram.fuel - 102 + (isOneTooMany ? 1 : 0)), first), line: 7)
      return []
    }
    // A fourth column would run out in the second loop, and there are spare lanes for it.
    let (call, canvas) = (ShaderInvocation(program), Canvas(PixelRect(width: 3, height: 1)))
    for run in [{ try call.outputs(on: canvas) }, { try call.referenceOutputs(on: canvas) }] {
      let error = Result(catching: run).failure as? Diagnostic
      #expect(error?.rule == (isOneTooMany ? "endless-loop" : nil))
      #expect(error?.span?.line == (isOneTooMany ? 7 : nil))
    }
  }

  @Test func anEndlessLoopIsAnErrorOnlyWhereItIsEntered() throws {
    let program = ProgramBuilder.program { b in
      b.branch(b(.less, b.float(5), b(.x))) { b.loop(b.int(1 << 30), line: 3) }
      return [b.float(1)]
    }
    let (runner, canvas) = (ShaderRunner(ShaderInvocation(program)), Canvas(PixelRect(width: 9)))
    let error = #expect(throws: Diagnostic.self) { try runner.shade(PixelRect(width: 6), into: canvas.surface) }
    #expect(error?.span?.line == 3)
    try runner.shade(PixelRect(width: 5), into: canvas.surface)
    #expect(canvas[4, 0] == [16384, 0, 0, 0])
  }
}

extension Result {
  fileprivate var failure: Failure? { if case .failure(let error) = self { error } else { nil } }
}
