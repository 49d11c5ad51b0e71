import FlipbookCore
import FlipbookLocale

extension Function {
  static let text: [Function] = [
    Function(
      "format(x, spec, language)",
      "A number or a date as text, by a Python format such as `',.1f'`, `'03d'`, `'.0%'` or `'%-d %B %Y'`. "
        + "`language`, such as `'de'`, is optional and names a date's month and weekday.", arity: 2...3, check: format),
    Function("number(text)", "The number that a text spells, as in a table's cell, such as `'$1,200.50'` or `'12%'`.") {
      call in
      try call.argument(0).map(.number, at: call.span) { value in
        guard let written = value.string.flatMap({ WrittenNumber($0.trimmed) }) else { return try number(value) }
        guard let number = written.value(preferring: value.text.contains(",") ? nil : .point) else {
          throw Diagnostic(
            rule: "wrong-type", "`\(value.text)` is ambiguous: its comma may part thousands or decimals",
            hint: "take the comma out, as in `join(split(text, ','), '')`")
        }
        return .number(number)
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
        let text = values[0].text
        let separator = values.dropFirst().first?.text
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

  static let dates: [Function] = [
    Function(
      "date(text, order)",
      "The date that a text or a cell spells. `order`, `'dmy'` or `'mdy'`, is needed where day and month could be swapped.",
      arity: 1...2
    ) { call in
      call.term(.date, of: [try call.argument(0)] + (call.count == 2 ? [try call.argument(1, as: .string)] : [])) {
        values in
        guard values.count == 2, values[0].number == nil else { return .date(try values[0].asDate()) }
        guard let order = WrittenDate.Order(pattern: values[1].text) else {
          throw Diagnostic(
            rule: "bad-format", "`\(values[1].text)` is no order of a date's fields",
            hint: "write 'dmy', 'mdy' or 'ymd'")
        }
        return .date(try CalendarDate(reading: values[0].text, order: order))
      }
    }
  ]

  private static func number(_ value: Value) throws -> Value {
    guard let text = value.string else { return try value.converted(to: .number, in: .light) }
    if let seconds = Double(clockTime: text) { return .number(seconds) }
    throw Diagnostic(
      rule: "wrong-type", "`\(text.prefix(40))` is no number",
      hint: "`number` reads text such as '12', '1,200.50' or '12%'")
  }

  private static func format(_ call: Call) throws -> Term {
    let texts = try (1..<call.count).map { try call.argument($0, as: .string) }
    var subject = try call.argument(0, expecting: .number)
    if let spec = texts[0].constant?.string {
      try locatingErrors(at: texts[0].span) {
        if DateFormat.isMeant(by: spec) && !subject.type.isNumeric || subject.type == .date {
          _ = try DateFormat(spec)
        } else {
          _ = try NumberFormat(spec)
          subject = try subject.numeric()
        }
      }
    }
    return call.term(.string, of: [subject] + texts) { values in
      _ = try Value.text(joining: values)
      return .string(try values[0].formatted(by: values[1].text, language: values.dropFirst(2).first?.text))
    }
  }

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
}

extension Value {
  /// As the function `format` gives it.
  package func formatted(by spec: String, language: String? = nil) throws -> String {
    // For a number, `%d` is a habit from C.
    func isSlip() -> Bool { number != nil && !spec.replacing("%d", with: "").contains("%") }
    if DateFormat.isMeant(by: spec), !isSlip() { return try DateFormat(spec, language: language).text(of: asDate()) }
    guard !isDate, language == nil else {
      throw Diagnostic(rule: "bad-format", "`\(spec)` is not a date format", hint: "write one like '%-d %B %Y'")
    }
    return try NumberFormat(spec).text(of: converted(to: .number, in: .light).number ?? 0)
  }
}
