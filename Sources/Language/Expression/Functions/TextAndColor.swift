import FlipbookCore

extension Function {
  static let text: [Function] = [
    Function("format(x, spec)", "A number as text, by a Python format such as `',.1f'`, `'03d'` or `'.0%'`.") { call in
      let spec = try call.argument(1, as: .string)
      if let text = spec.constant?.string {
        do throws(Diagnostic) { _ = try NumberFormat(text) } catch { throw error.located(at: spec.span) }
      }
      return call.term(.string, of: [try call.number(0), spec]) { values in
        _ = try Value.text(joining: values)
        return .string(try NumberFormat(values[1].text).text(of: values[0].number ?? 0))
      }
    },
    Function(
      "decimals(x)",
      "How many decimals show a number, or all of a list: to four significant digits if that is exact, else to three. "
        + "0 for what follows the clock, so that text does not flicker."
    ) { call in
      let input = try call.argument(0)
      guard !input.dependencies.contains(.clock) else { return Term(.number(0), at: call.span) }
      let numbers = try input.converted(to: input.type.isNumeric ? .number : .list(.number), in: .light)
      return numbers.map(.number, at: call.span) { .number($0.isFinite ? Double(decimals(of: $0.vector)) : .nan) }
    },
    Function(
      "split(text, separator)", "The pieces between separators: words without one, characters with `''`.", arity: 1...2
    ) { call in
      call.term(.list(.string), of: try (0..<call.count).map { try call.argument($0, as: .string) }) { values in
        let (text, separator) = (values[0].text, values.dropFirst().first?.text)
        guard let separator else {
          return .list(text.split(whereSeparator: \.isWhitespace).map { .string(String($0)) })
        }
        if separator.isEmpty { return .list(text.map { .string(String($0)) }) }
        return .list(text.split(separator: separator, omittingEmptySubsequences: false).map { .string(String($0)) })
      }
    },
    Function("join(list, separator)", "The items as one text.") { call in
      call.term(.string, of: [try call.argument(0, as: .list(.any)), try call.argument(1, as: .string)]) {
        try Value.text(joining: $0[0].list ?? [], separator: $0[1].text)
      }
    },
    Function("upper(text)", "In capitals.") {
      try $0.argument(0, as: .string).map(.string) { .string($0.text.uppercased()) }
    },
    Function("lower(text)", "In small letters.") {
      try $0.argument(0, as: .string).map(.string) { .string($0.text.lowercased()) }
    },
  ]

  static let colors: [Function] = [
    Function("rgb(red, green, blue, alpha)", "A colour from sRGB channels in 0...1. `alpha` is optional.", arity: 3...4)
    { call in
      call.term(.color, of: try channels(of: call, from: 0)) { .color(.rgb($0.flatMap(\.vector))) }
    },
    Function(
      "hsb(hue, saturation, brightness, alpha)", "A colour. The hue is 0...1 or an angle, and wraps.", arity: 3...4
    ) { call in
      let hue = try call.number(0)
      let turns = hue.type == .angle ? hue.map(.number) { .number(($0.number ?? 0) / 360) } : hue
      return call.term(.color, of: [turns] + (try channels(of: call, from: 1))) { .color(.hsb($0.flatMap(\.vector))) }
    },
    Function("opacity(color, amount)", "The colour with its alpha multiplied, usually written `color.opacity(amount)`.")
    { call in
      call.term(.color, of: [try call.argument(0, as: .color)] + (try channels(of: call, from: 1))) {
        .color(($0[0].color ?? .clear).opacity($0[1].number ?? 1))
      }
    },
  ]

  /// A channel that varies is clamped, but a fixed one outside 0...1 is a slip, most often for 0...255.
  private static func channels(of call: Call, from first: Int) throws -> [Term] {
    try (first..<call.count).map { index in
      let channel = try call.argument(index, as: .number)
      guard let number = channel.constant?.number, !(0...1).contains(number) else { return channel }
      throw Diagnostic(
        rule: "out-of-range", "a colour's channels run from 0 to 1, not to \(number.plainText)",
        hint: "divide by 255, or write a percentage such as `50%`", at: channel.span)
    }
  }

  private static func decimals(of numbers: [Double]) -> Int {
    guard let greatest = numbers.map(abs).max(), greatest > 0 else { return 0 }
    let most = (3 - Int(saturating: log10(greatest).rounded(.down)).clamped(to: -9...3))
    let exact = (0...most).first { count in
      numbers.map { $0 * pow(10, Double(count)) }.allSatisfy { abs($0 - $0.rounded()) <= 1e-9 * abs($0) }
    }
    return exact ?? max(0, most - 1)
  }
}
