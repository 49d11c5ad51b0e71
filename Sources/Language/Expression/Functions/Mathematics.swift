import FlipbookCore

extension Function {
  static let mathematics: [Function] = [
    circular("sin(x)", "The sine of radians or of an angle such as `90deg`.") { sin($0) },
    circular("cos(x)", "The cosine of radians or of an angle.") { cos($0) },
    circular("tan(x)", "The tangent of radians or of an angle.") { tan($0) },
    numeric("asin(x)", "The angle with this sine.", gives: .angle) { asin($0[0]) * 180 / .pi },
    numeric("acos(x)", "The angle with this cosine.", gives: .angle) { acos($0[0]) * 180 / .pi },
    numeric("atan2(y, x)", "The angle of the direction (x, y).", gives: .angle) { atan2($0[0], $0[1]) * 180 / .pi },
    numeric("abs(x)", "The number without its sign.") { abs($0[0]) },
    numeric("sign(x)", "−1, 0 or 1.", gives: .number) { $0[0] > 0 ? 1 : $0[0] < 0 ? -1 : $0[0] },
    numeric("floor(x)", "Rounds down.") { $0[0].rounded(.down) },
    numeric("ceil(x)", "Rounds up.") { $0[0].rounded(.up) },
    numeric("fract(x)", "`x - floor(x)`.") { $0[0] - $0[0].rounded(.down) },
    numeric("round(x, digits)", "Rounds, halves away from zero. `digits` is optional.", arity: 1...2) {
      let scale = $0.count > 1 ? pow(10, $0[1].rounded()) : 1
      return ($0[0] * scale).rounded() / scale
    },
    numeric("sqrt(x)", "The square root.", gives: .number) { sqrt($0[0]) },
    numeric("pow(x, y)", "x to the power y.", gives: .number) { pow($0[0], $0[1]) },
    numeric("exp(x)", "e to the power x.", gives: .number) { exp($0[0]) },
    numeric("log(x)", "The natural logarithm.", gives: .number) { log($0[0]) },
    numeric("hypot(x, y)", "The length of (x, y).") { hypot($0[0], $0[1]) },
    numeric("clamp(x, low, high)", "x, kept between low and high.") { min(max($0[0], $0[1]), $0[2]) },
    numeric("smoothstep(from, to, x)", "Eases from 0 to 1 as x goes from `from` to `to`.", gives: .number) {
      let share = unitShare(of: $0[2], from: $0[0], to: $0[1])
      return share * share * (3 - 2 * share)
    },
    numeric("random(seed)", "A number in [0, 1) that depends only on the seed.", gives: .number) { random($0[0]) },
    numeric("noise(x)", "A number in [0, 1) that wanders smoothly as x changes.", gives: .number) {
      let cell = $0[0].rounded(.down)
      let share = $0[0] - $0[0].rounded(.down)
      return mix(random(cell), random(cell + 1), share * share * share * (share * (6 * share - 15) + 10))
    },
    Function("mix(a, b, amount)", "Blends two numbers, points or colours: a at 0, b at 1.") { call in
      try blend(call, from: 0, to: 1, amount: call.number(2))
    },
    Function("remap(x, from0, from1, to0, to1)", "Maps one range onto another, and clamps.") { call in
      let share = call.term(.number, of: try (0..<3).map(call.number)) {
        .number(unitShare(of: $0[0].number ?? 0, from: $0[1].number ?? 0, to: $0[2].number ?? 0))
      }
      return try blend(call, from: 3, to: 4, amount: share)
    },
  ]

  /// Without `gives`, the result is a time or an angle if the arguments are.
  private static func numeric(
    _ signature: String, _ summary: String, gives type: ValueType? = nil, arity: ClosedRange<Int>? = nil,
    _ body: @escaping @Sendable ([Double]) -> Double
  ) -> Function {
    Function(signature, summary, arity: arity) { call in
      let inputs = try call.numbers()
      let shared = ValueType(unifying: inputs.map(\.type))
      return Term(type ?? (shared.isNumeric ? shared : .number), at: call.span, inputs: inputs) { scope, evaluation in
        let numbers = try inputs.map { try $0.value(in: scope, evaluation).number ?? 0 }
        // A bound or a seed that is NaN would otherwise go unnoticed.
        return .number(numbers.first(where: \.isNaN) ?? body(numbers))
      }
    }
  }

  private static func circular(_ signature: String, _ summary: String, _ body: @escaping @Sendable (Double) -> Double)
    -> Function
  {
    Function(signature, summary) { call in
      let input = try call.number(0)
      let radians = input.type == .angle ? Double.pi / 180 : 1
      return input.map(.number, at: call.span) { .number(body(($0.number ?? 0) * radians)) }
    }
  }

  private static func blend(_ call: Call, from first: Int, to second: Int, amount: Term) throws -> Term {
    var (a, b) = try call.matching(
      call.argument(first, expecting: call.expected), call.argument(second, expecting: call.expected))
    if a.type == .string || b.type == .string {
      let type: ValueType = call.expected == .point ? .point : .color
      (a, b) = (
        try a.converted(to: type, in: call.names.colorScheme), try b.converted(to: type, in: call.names.colorScheme)
      )
    }
    return call.term(a.type.unified(with: b.type), of: [a, b, amount]) { values in
      if let a = values[0].number, let b = values[1].number { return .number(mix(a, b, values[2].number ?? 0)) }
      guard values[0].hasShape(of: values[1]), !values[0].vector.isEmpty else {
        throw Diagnostic(
          rule: "wrong-type", "`\(values[0].text)` and `\(values[1].text)` cannot be blended",
          hint: "give two numbers, points or colours, or two lists of one length")
      }
      return values[0].mixed(with: values[1], by: values[2].number ?? 0)
    }
  }

  private static func unitShare(of x: Double, from: Double, to: Double) -> Double {
    from == to && !x.isNaN ? (x < from ? 0 : 1) : ((x - from) / (to - from)).clamped(to: 0...1)
  }

  /// Scenes depend on these numbers, so the algorithm is fixed: one step of SplitMix64 from the seed's bits.
  private static func random(_ seed: Double) -> Double {
    var generator = SeededGenerator(seed: (seed + 0).bitPattern)
    return Double(generator.next() >> 11) * 0x1p-53
  }
}
