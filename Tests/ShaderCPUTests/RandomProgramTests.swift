import FlipbookCore
import FlipbookPlatform
import FlipbookRaster
import FlipbookShaderIR
import Testing

@testable import FlipbookShaderCPU

/// Nested branches, loops and exits over scalars and arrays, with conditions that vary by column, by row or not at all.
final class RandomProgram {
  private let b: ProgramBuilder
  private var generator: SeededGenerator
  private var labels: [Int] = []
  private var counters: [Register] = []
  private let makesSubnormals: Bool

  init(_ builder: ProgramBuilder, seed: UInt64, makesSubnormals: Bool = true) {
    (b, generator) = (builder, SeededGenerator(seed: seed))
    self.makesSubnormals = makesSubnormals
  }

  func outputs() -> [Register] {
    func one(_ type: ScalarType) -> UInt32 { type == .float && !makesSubnormals ? Float(1).bitPattern : 1 }
    for type in [ScalarType.float, .float, .int, .int, .bool] { _ = b.variable(type, initial: [one(type)]) }
    for type in [ScalarType.float, .int, .bool] { _ = b.variable(type, count: 3, initial: [one(type), 0, one(type)]) }
    let variables = b.variables.indices
    b.block { label in nested(in: label) { statements(6, depth: 3) } }
    // A hash of every element. NaNs differ in their bits, so they count as 1.
    let hash = variables.flatMap { variable in (0..<3).map { (variable, $0) } }.reduce(b.int(0)) { hash, place in
      var value = b.load(place.0, at: b.variables[place.0].count > 1 ? b.int(place.1) : nil)
      switch b.variables[place.0].type {
      case .float: value = b.define(.select(b(.equal, value, value), then: b(.floatToBits, value), else: b.int(1)))
      case .bool: value = b.define(.select(value, then: b.int(5), else: b.int(9)))
      case .int: break
      }
      return b(.intAdd, b(.intMultiply, hash, b.int(31)), value)
    }
    let halves = [b(.bitAnd, hash, b.int(0xFFFF)), b(.unsignedShiftRight, hash, b.int(16))]
    return halves.map { b(.intToFloat, $0) } + [value(.float, depth: 2)]
  }

  private func number(below limit: Int) -> Int { Int.random(in: 0..<limit, using: &generator) }
  private func pick<Choice>(_ choices: [Choice]) -> Choice { choices[number(below: choices.count)] }

  private func nested(in label: Int, _ body: () -> Void) {
    labels.append(label)
    body()
    labels.removeLast()
  }

  private func statements(_ limit: Int, depth: Int) {
    for _ in 0...number(below: limit) {
      switch number(below: depth > 0 ? 9 : 4) {
      case 0...2:
        let variable = number(below: 8)
        b.store(value(b.variables[variable].type, depth: 3), in: variable, at: index(into: variable))
      case 3:
        b.branch(condition()) {
          statements(1, depth: 0)
          b.exit(pick(labels.suffix(3)))
        }
      case 4, 5:
        b.branch(condition(), then: { statements(3, depth: depth - 1) }, else: { statements(2, depth: depth - 1) })
      case 6:
        b.block { label in nested(in: label) { statements(4, depth: depth - 1) } }
      default:
        b.loop(number(below: 3) == 0 ? b.int(3) : b(.bitAnd, value(.int, depth: 1), b.int(3))) { counter, label in
          counters.append(counter)
          nested(in: label) { statements(4, depth: depth - 1) }
          counters.removeLast()
        }
      }
    }
  }

  /// Sometimes it holds for a few columns only, so that whole batches are skipped.
  private func condition() -> Register {
    number(below: 3) == 0 ? b(.intLess, b.column, value(.int, depth: 0)) : value(.bool, depth: 2)
  }

  private func index(into variable: Int) -> Register? {
    guard b.variables[variable].count > 1 else { return nil }
    return number(below: 3) > 0 ? b.int(number(below: 3)) : value(.int, depth: 0)
  }

  private func value(_ type: ScalarType, depth: Int) -> Register {
    switch depth > 0 ? number(below: 12) : 0 {
    case 0...2:
      return leaf(type)
    case 3, 4:
      let (unary, operand) = pick(
        Primitives.unary.filter { $0.0.resultType == type && (makesSubnormals || $0.0 != .bitsToFloat) })
      return b(unary, value(operand, depth: depth - 1))
    case 5:
      return b.define(.select(condition(), then: value(type, depth: depth - 1), else: value(type, depth: depth - 1)))
    default:
      let (binary, operand) = pick(Primitives.binary.filter { $0.0.resultType == type })
      return b(binary, value(operand, depth: depth - 1), value(operand, depth: depth - 1))
    }
  }

  private func leaf(_ type: ScalarType) -> Register {
    switch (number(below: 7), type) {
    case (0, _): return b.define(.constant(type, bits: type == .float ? Float(number(below: 4)).bitPattern : 1))
    case (1, _): return b.define(.uniform(type, index: type == .float ? 0 : 1 + number(below: 2)))
    case (2, .float), (3, .float): return b(pick([Input.x, .y, .red]))
    case (2, .int): return b(.floatToInt, b(pick([Input.x, .y])))
    case (3, .int): return counters.isEmpty ? b.int(2) : pick(counters)
    case (2, .bool), (3, .bool): return b(.less, b(.green), b.float(0.4))
    default:
      let variable = pick((0..<8).filter { b.variables[$0].type == type })
      return b.load(variable, at: index(into: variable))
    }
  }
}

@Suite struct RandomProgramTests {
  @Test(arguments: 0..<8) func interpretersAgreeWithTheReference(part: Int) throws {
    for seed in UInt64(part * 25)..<UInt64(part * 25 + 25) {
      let program = ProgramBuilder.program { RandomProgram($0, seed: seed).outputs() }
      let area = seed % 8 == 0 ? PixelRect(columns: -3..<130, rows: 1..<2) : PixelRect(columns: -3..<8, rows: -1..<3)
      let position = seed % 3 == 0 ? Affine(a: 1, b: 0.25, c: -0.5, d: 1, tx: 0, ty: 0) : .identity
      let call = ShaderInvocation(program, uniforms: [Float(2.5).bitPattern, 3, 0], at: position)
      let canvas = Canvas.noise(area, seed: seed)
      let results = try [
        call.referenceOutputs(on: canvas), call.outputs(on: canvas),
        call.outputs(on: canvas, lanes: PortableLanes.self),
      ].map { $0.joined().map(\.comparableBits) }
      let agree = results.map { $0 == results[0] }
      #expect(agree == [true, true, true], "seed \(seed)")
    }
  }

  @Test(arguments: 0..<2) func nativeCodeAgreesWithTheInterpreter(part: Int) throws {
    // For a longer search, set FLIPBOOK_SEEDS.
    let count = (environmentVariable("FLIPBOOK_SEEDS").flatMap { UInt64($0) } ?? 24) / 2
    var batch = NativeBatch()
    for seed in UInt64(part) * count..<UInt64(part + 1) * count {
      let program = ProgramBuilder.program { $0.exposing(RandomProgram($0, seed: seed).outputs()) }
      let position = seed % 3 == 0 ? Affine(a: 1, b: 0.25, c: -0.5, d: 1, tx: 0, ty: 0) : .scale(x: 1, y: 0.4)
      let call = ShaderInvocation(program, uniforms: [Float(2.5).bitPattern, 3, 0], at: position)
      batch.add("seed \(seed)", call, on: Canvas.noise(PixelRect(columns: -3..<40, rows: -3..<9), seed: seed))
    }
    #expect(try batch.disagreements() == [])
  }
}
