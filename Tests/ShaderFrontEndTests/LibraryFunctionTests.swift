import FlipbookCore
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import Testing

struct LibraryFunctionTests {
  typealias Real = @Sendable (Double, Double, Double) -> Double
  typealias Whole = @Sendable (Int32, Int32) -> Int

  /// For a in -3...3, b in 1...4 and t in 0...1.
  static let reals: [String: Real] = [
    "fract(a)": { a, _, _ in a - floor(a) }, "round(a)": { a, _, _ in a.rounded() },
    "round(floor(a) + 0.5)": { a, _, _ in (floor(a) + 0.5).rounded() }, "fmod(a, b)": { a, b, _ in fmod(a, b) },
    "sign(a)": { a, _, _ in a < 0 ? -1 : 1 }, "copysign(b, a)": { a, b, _ in copysign(b, a) },
    "fast::rsqrt(b)": { _, b, _ in 1 / sqrt(b) }, "precise::exp10(a)": { a, _, _ in pow(10, a) },
    "log10(b)": { _, b, _ in log10(b) }, "asinh(a)": { a, _, _ in asinh(a) }, "acosh(b)": { _, b, _ in acosh(b) },
    "atanh(t * 0.9)": { _, _, t in atanh(t * 0.9) }, "sinpi(a)": { a, _, _ in sin(.pi * a) },
    "atan2(a, b)": { a, b, _ in atan2(a, b) }, "fdim(a, t)": { a, _, t in fdim(a, t) },
    "mix(a, b, t)": { a, b, t in a * (1 - t) + b * t }, "step(t, a)": { a, _, t in a < t ? 0 : 1 },
    "smoothstep(1, 0, t)": { _, _, t in 1 - t * t * (3 - 2 * t) }, "saturate(a)": { a, _, _ in min(max(a, 0), 1) },
    "clamp(a, t, b)": { a, b, t in min(max(a, t), b) }, "median3(a, b, t)": { a, b, t in [a, b, t].sorted()[1] },
    "max3(a, b, t) - min3(a, b, t)": { a, b, t in max(a, b, t) - min(a, b, t) },
    "fma(a, b, t)": { a, b, t in a * b + t },
    "ldexp(a, -3)": { a, _, _ in a / 8 }, "modf(a, out) * 10 + out": { a, _, _ in fmod(a, 1) * 10 + trunc(a) },
    "sincos(a, out) + 2 * out": { a, _, _ in sin(a) + 2 * cos(a) },
    "frexp(b, whole) + whole": { _, b, _ in b.significand / 2 + Double(b.exponent + 1) },
    "length(float3(a, b, t))": { a, b, t in sqrt(a * a + b * b + t * t) },
    "normalize(float2(a, b)).x": { a, b, _ in a / hypot(a, b) },
    "distance_squared(float2(a, b), t)": { a, b, t in pow(a - t, 2) + pow(b - t, 2) },
    "cross(float3(a, b, t), float3(1, 2, 3)).y": { a, _, t in t - 3 * a },
    "reflect(float2(a, b), float2(0, 1)).y": { _, b, _ in -b },
    "refract(float2(sin(t), -cos(t)), float2(0, 1), 0.5).y": { _, _, t in -cos(asin(sin(t) / 2)) },
    "faceforward(float2(b), float2(a, 0), float2(1, 0)).x": { a, b, _ in a < 0 ? b : -b },
    "determinant(float3x3(a, 1, 0, 2, b, 0, 5, 6, t))": { a, b, t in (a * b - 2) * t },
    "isfinite(a) + 2 * isinf(b / 0.0) + 4 * isnan(a) + 8 * signbit(a)": { a, _, _ in a < 0 ? 11 : 3 },
    "unpack_unorm4x8_to_float(pack_float_to_unorm4x8(float4(0, 1, t, 1))).z": { _, _, t in (t * 255).rounded() / 255 },
    "a * M_PI_2_F + M_SQRT2_H + numeric_limits<half>::max() / MAXHALF": { a, _, _ in a * .pi / 2 + sqrt(2) + 1 },
  ]

  static let wholes: [String: Whole] = [
    "popcount(i)": { i, _ in i.nonzeroBitCount }, "clz(i)": { i, _ in i.leadingZeroBitCount },
    "ctz(i << 3)": { i, _ in (i &<< 3).trailingZeroBitCount },
    "clz(ushort(i))": { i, _ in UInt16(truncatingIfNeeded: i).leadingZeroBitCount },
    "mulhi(i, j)": { i, j in Int(i.multipliedFullWidth(by: j).high) },
    "mulhi(uint(i), uint(j))": { i, j in Int(UInt32(bitPattern: i).multipliedFullWidth(by: UInt32(bitPattern: j)).high)
    },
    "addsat(i, j)": { i, j in Int(Int32(clamping: Int(i) + Int(j))) },
    "subsat(uint(i), uint(j))": { i, j in max(Int(UInt32(bitPattern: i)) - Int(UInt32(bitPattern: j)), 0) },
    "hadd(i, j)": { i, j in (Int(i) + Int(j)) >> 1 }, "rhadd(i, j)": { i, j in (Int(i) + Int(j) + 1) >> 1 },
    "absdiff(i, j)": { i, j in abs(Int(i) - Int(j)) }, "abs(i) - min(i, j)": { i, j in abs(Int(i)) - Int(min(i, j)) },
    "max(uint(i), uint(j))": { i, j in Int(max(UInt32(bitPattern: i), UInt32(bitPattern: j))) },
    "rotate(i, 8)": { i, _ in Int(i) << 8 | Int(UInt32(bitPattern: i) >> 24) },
    "reverse_bits(i)": { i, _ in (0..<32).reduce(0) { $0 << 1 | Int(i) >> $1 & 1 } },
    "extract_bits(i, 4, 8)": { i, _ in Int(Int8(truncatingIfNeeded: i >> 4)) },
    "insert_bits(i, j, 4, 8)": { i, j in Int(i & ~0xFF0 | (j & 0xFF) << 4) },
    "as_type<ushort>(half(i % 70000 / 7.0))": { i, _ in Int(Float16(Float(i % 70000) / 7).bitPattern) },
  ]

  @Test(arguments: reals.keys.sorted()) func matchesItsFormula(call: String) throws {
    let formula = try #require(Self.reals[call])
    let source =
      "[[stitchable]] float4 f(float2 p, float a, float b, float t) { float out; int whole; return \(call); }"
    var (shader, random) = (try evaluator(compile(source)), SeededGenerator(seed: 1))
    for _ in 0..<40 {
      let values = [-3...3, 1...4, 0...1].map { Float.random(in: $0, using: &random) }
      shader.arguments.uniforms = values.words
      let expected = formula(Double(values[0]), Double(values[1]), Double(values[2]))
      #expect(isClose([try shader.run()[0]], [expected]), "at \(values)")
    }
  }

  @Test(arguments: wholes.keys.sorted()) func matchesItsBits(call: String) throws {
    let formula = try #require(Self.wholes[call])
    let source =
      "[[stitchable]] float2 f(float2 p, int i, int j) { uint r = \(call); return float2(r >> 16, r & 65535); }"
    var (shader, random) = (try evaluator(compile(source)), SeededGenerator(seed: 2))
    for _ in 0..<40 {
      let (i, j) = (Int32(truncatingIfNeeded: random.next()), Int32(truncatingIfNeeded: random.next()))
      shader.arguments.uniforms = [i, j].map(UInt32.init(bitPattern:))
      let expected = UInt32(truncatingIfNeeded: formula(i, j))
      #expect(try shader.run() == [Float(expected >> 16), Float(expected & 65535)], "at \(i), \(j)")
    }
  }

  @Test func aMatrixTimesItsInverseChangesNothing() throws {
    let body =
      "mat4 m = mat4(x, 1, 0, 2, 0, y, 1, 0, 4, 0, 1, 1, 1, 2, 0, x); return m * (inverse(m) * vec4(1, 2, 3, 4));"
    #expect(isClose(try glsl(body), [1, 2, 3, 4]))
  }
}
