import FlipbookCore
import FlipbookShaderIR
import Testing

/// `apply` is the C library's function in doubles, rounded once.
@Suite struct MathematicsTests {
  /// Half spread evenly over the range, and half over the orders of magnitude within it.
  private func numbers(in range: ClosedRange<Float>, seed: UInt64 = 1) -> [UInt32] {
    var generator = SeededGenerator(seed: seed)
    return (0..<4000).map { index in
      let number = Float.random(in: range, using: &generator)
      let scaled = index < 2000 ? number : number * exp2(Float.random(in: -120...0, using: &generator))
      return scaled.clamped(to: range).bitPattern
    }
  }

  /// In units of the last place, or of `floor` where that is larger.
  private func worstError(_ found: [UInt32], _ expected: [UInt32], floor: Float = 0) -> Float {
    zip(found.map(Float.init(bitPattern:)), expected.map(Float.init(bitPattern:))).map { found, expected in
      if found.comparableBits == expected.comparableBits { return 0 }
      guard found.isFinite, expected.isFinite, found != expected else { return .infinity }
      return abs(found - expected) / max(expected.ulp, floor)
    }.reduce(0, max)
  }

  static let ranges: [(Unary, ClosedRange<Float>)] = [
    (.sin, -10...10), (.cos, -10...10), (.tan, -1.57...1.57), (.asin, -1...1), (.acos, -1...1), (.atan, -20...20),
    (.sinh, -89...89), (.sinh, -2...2), (.cosh, -89...89), (.tanh, -3...3), (.exp, -110...88), (.exp2, -155...127),
    (.log, 0...3), (.log, 0...1e38), (.log, 0...1e-37), (.log2, 0...3), (.log2, 0...1e38),
  ]

  @Test(arguments: ranges) func functionsAreWithinFourUnits(function: Unary, range: ClosedRange<Float>) throws {
    let values = numbers(in: range)
    let error = worstError(try interpret([values]) { $0(function, $1[0]) }, values.map(function.apply))
    #expect(error <= 4)
  }

  @Test(arguments: [Unary.sin, .cos], [Float(7000), 1e6, 1e38])
  func largeAnglesAreSound(function: Unary, limit: Float) throws {
    let values = numbers(in: -limit...limit)
    let found = try interpret([values]) { $0(function, $1[0]) }
    #expect(worstError(found, values.map(function.apply), floor: 2.5e-9) <= 3)
    #expect(found.allSatisfy { abs(Float(bitPattern: $0)) <= 1 })
  }

  @Test(arguments: Set(ranges.map(\.0))) func specialValuesFollowCAndFoldAlike(function: Unary) throws {
    let found = try interpret([Awkward.floats]) { $0(function, $1[0]) }
    #expect(worstError(found, Awkward.floats.map(function.apply)) <= 4)
    let folded = try Awkward.floats.flatMap { bits in
      try interpret([[0]]) { b, _ in b(function, b.float(Float(bitPattern: bits))) }
    }
    #expect(worstError(folded, found) == 0)
  }

  @Test func arctangentsFollowC() throws {
    let special = Awkward.pairs(of: Awkward.floats)
    let (rises, runs) = (numbers(in: -9...9) + special[0], numbers(in: -9...9, seed: 2) + special[1])
    let found = try interpret([rises, runs]) { $0(.atan2, $1[0], $1[1]) }
    #expect(worstError(found, zip(rises, runs).map(Binary.atan2.apply)) <= 4)
  }

  @Test func powersFollowC() throws {
    // The error allowed below would take the largest float to infinity.
    let special = Awkward.pairs(of: Awkward.floats.filter { abs(Float(bitPattern: $0)) != .greatestFiniteMagnitude })
    let (bases, powers) = (numbers(in: 0...4) + special[0], numbers(in: -8...8, seed: 2).reversed() + special[1])
    let found = try interpret([bases, powers]) { $0(.pow, $1[0], $1[1]) }
    let misses = zip(found, zip(bases, powers).map(Binary.pow.apply)).filter { found, expected in
      let size = abs(Float(bitPattern: expected))
      return worstError([found], [expected]) > 4 + (size > 0 && size.isFinite ? 2 * abs(log2(size)) : 0)
    }
    #expect(misses.isEmpty)
  }

  @Test(arguments: 1...8) func smallWholePowersAreExact(power: Int) throws {
    let bases = (-7...7).map { Float($0).bitPattern }
    let found = try interpret([bases]) { $0(.pow, $1[0], $0.float(Float(power))) }
    #expect(found == bases.map { Binary.pow.apply(to: $0, Float(power).bitPattern) })
  }

  @Test(arguments: [Float(10), 1e5, 1e11]) func remaindersAreExact(limit: Float) throws {
    let special = Awkward.pairs(of: [Float(0), -0.0, 0.1, 0.3, -1, 6, -7.5, .infinity, .nan].map(\.bitPattern))
    let dividends = numbers(in: -limit...limit) + special[0]
    let divisors = numbers(in: 0.01...30, seed: 2).reversed() + special[1]
    let found = try interpret([dividends, divisors]) { $0(.remainder, $1[0], $1[1]) }
    #expect(worstError(found, zip(dividends, divisors).map(Binary.remainder.apply)) == 0)
  }
}
