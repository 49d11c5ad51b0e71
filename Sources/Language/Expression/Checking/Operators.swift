import FlipbookCore
import FlipbookLocale

extension ExpressionChecker {
  func unary(_ name: String, _ operand: Expression, at span: SourceSpan) throws -> Term {
    if name == "not" {
      let flag = try check(operand, as: .bool)
      return flag.map(.bool, at: span, structure: .not(flag)) { .bool($0 == .bool(false)) }
    }
    let term = try check(operand, expecting: .number)
    guard Arithmetic.multiply.resultType(.number, term.type) != nil else {
      throw Diagnostic(
        rule: "wrong-type", "\(term.type.noun) has no sign", hint: "`\(name)` takes a number or a point", at: span)
    }
    return try arithmetic("*", Term(.number(name == "-" ? -1 : 1), at: span), term, at: span)
  }

  func binary(
    _ name: String, _ left: Expression, _ right: Expression, expecting expected: ValueType?, at span: SourceSpan
  ) throws -> Term {
    if name == "and" || name == "or" {
      let first = try check(left, as: .bool)
      let second = try check(right, as: .bool)
      let decisive = Value.bool(name == "or")
      return Term(.bool, at: span, inputs: [first, second], structure: .binary(name, first, second)) {
        guard try first.value(in: $0, $1) == decisive else { return try second.value(in: $0, $1) }
        second.pass(by: first, in: $0, $1)
        return decisive
      }
    }
    if expected == .point, Arithmetic(rawValue: name) != nil {
      // Where a point is wanted, `[1, 2] + [3, 4]` adds two points instead of joining two lists.
      let operands = try [left, right].map { try check($0, expecting: .point) }.map {
        $0.type.isNumeric || $0.type == .any ? $0 : try $0.converted(to: .point, in: .light)
      }
      return try arithmetic(name, operands[0], operands[1], at: span)
    }
    let a = try check(left, expecting: nil)
    let b = try check(right, expecting: name == "in" ? .list(a.type) : a.type)
    switch name {
    case "in": return try membership(of: a, in: b, at: span)
    case "==", "!=":
      let (first, second) = try matching(a, b, for: nil)
      return Term(.bool, at: span, of: [first, second], structure: .binary(name, first, second)) {
        .bool(try $0[0].matches($0[1]) == (name == "=="))
      }
    case "<", "<=", ">", ">=":
      let type: ValueType =
        a.type == .date || b.type == .date ? .date : a.type == .string || b.type == .string ? .string : .number
      let operands = try [a, b].map {
        $0.type == .any || ($0.type, type) == (.angle, .number) ? $0 : try $0.converted(to: type, in: .light)
      }
      let isSwapped = name == ">" || name == "<="
      let isNegated = name.count == 2
      return Term(.bool, at: span, of: operands, structure: .binary(name, operands[0], operands[1])) {
        .bool(try $0[isSwapped ? 1 : 0].precedes($0[isSwapped ? 0 : 1]) != isNegated)
      }
    default: return try arithmetic(name, a, b, at: span)
    }
  }

  func membership(of item: Term, in container: Term, at span: SourceSpan) throws -> Term {
    if container.type == .string {
      return Term(.bool, at: span, of: [item.asText(), container]) {
        .bool($0[0].text.isEmpty || $0[1].text.contains($0[0].text))
      }
    }
    let list = container.type == .any ? container : try container.converted(to: .list(.any), in: .light)
    return Term(.bool, at: span, of: [item, list]) {
      if let text = $0[1].string ?? $0[1].cell?.text { return .bool($0[0].text.isEmpty || text.contains($0[0].text)) }
      return .bool(try $0[1].converted(to: .list(.any), in: .light).list?.contains(where: $0[0].matches) == true)
    }
  }

  private func arithmetic(_ name: String, _ a: Term, _ b: Term, at span: SourceSpan) throws -> Term {
    guard let operation = Arithmetic(rawValue: name), let type = operation.resultType(a.type, b.type) else {
      throw Arithmetic.misuse(name, a.type, b.type).located(at: span)
    }
    return Term(type, at: span, inputs: [a, b], structure: .binary(name, a, b)) {
      try operation.apply($1.walking(a.value(in: $0, $1)), $1.walking(b.value(in: $0, $1)))
    }
  }
}

private enum Arithmetic: String {
  case add = "+"
  case subtract = "-"
  case multiply = "*"
  case divide = "/"
  case remainder = "%"

  func resultType(_ a: ValueType, _ b: ValueType) -> ValueType? {
    if a.isNumeric, b.isNumeric {
      if self == .divide, a == b { return .number }
      if self == .divide, b == .angle { return nil }
      return a == .angle || b == .angle ? .angle : a == .time || (b == .time && self != .divide) ? .time : .number
    }
    if a == .any || b == .any { return .any }
    if self == .subtract, a == .date, b == .date || b == .string { return .number }
    if (self == .add || self == .subtract) && (a, b) == (.date, .number) || (self, a, b) == (.add, .number, .date) {
      return .date
    }
    if self == .add, a == .string, b == .string { return .string }
    if self == .add, a.itemType != nil, b.itemType != nil { return a.unified(with: b) }
    let isVector = [a, b].allSatisfy { $0 == .point || $0.isNumeric || $0.itemType?.mayConvert(to: .number) == true }
    return isVector ? .point : nil
  }

  func apply(_ a: Value, _ b: Value) throws -> Value {
    switch (a, b) {
    case (.number(let x), .number(let y)): return .number(apply(x, y))
    case _ where self == .subtract && (a.isDate || b.isDate):
      guard let days = b.number else { return .number(try a.asDate().days(since: b.asDate())) }
      return try Self.shift(a, by: -days)
    case _ where self == .add && (a.isDate || b.isDate) && (a.number ?? b.number) != nil:
      return try Self.shift(a.isDate ? a : b, by: a.number ?? b.number ?? 0)
    case (.cell, _), (_, .cell):
      let (first, second) = try Value.operands(a, b, allowsText: self == .add)
      return try apply(first, second)
    case (.string, .string) where self == .add: return try .text(joining: [a, b])
    case (.list(let x), .list(let y)) where self == .add:
      return try SizeBudget.checking(.list(checkingLength: x.count + y.count) { x + y })
    default:
      guard let p = Self.vector(a), let q = Self.vector(b) else { throw Self.misuse(rawValue, a.type, b.type) }
      return .point(Point(x: apply(p.x, q.x), y: apply(p.y, q.y)))
    }
  }

  private func apply(_ x: Double, _ y: Double) -> Double {
    switch self {
    case .add: return x + y
    case .subtract: return x - y
    case .multiply: return x * y
    case .divide: return x / y
    case .remainder:
      let rest = x.truncatingRemainder(dividingBy: y)
      return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest
    }
  }

  private static func shift(_ date: Value, by days: Double) throws -> Value {
    guard let later = try date.asDate().adding(days: days) else {
      throw Diagnostic(
        rule: "out-of-range", "this date is not in the years 1 to 9999", hint: "a number beside a date counts days")
    }
    return .date(later)
  }

  private static func vector(_ value: Value) -> Point? {
    if let number = value.number { return Point(x: number, y: number) }
    return value.string == nil ? (try? value.converted(to: .point, in: .light))?.point : nil
  }

  private static let textToNumber: String =
    "text is no number: read it with `number(text)`, or write it without quotes"

  static func misuse(_ name: String, _ a: ValueType, _ b: ValueType) -> Diagnostic {
    let hint =
      a == .color || b == .color
      ? "blend colours with `mix(a, b, amount)` or `color.opacity(amount)`"
      : a == .string || b == .string
        ? Self.textToNumber + (name == "+" ? "; to join them, write both in one text with `${}`" : "")
        : "arithmetic takes numbers and points"
    return Diagnostic(rule: "wrong-type", "`\(name)` does not apply to \(a.noun) and \(b.noun)", hint: hint)
  }
}

extension Value {
  func precedes(_ other: Value) throws -> Bool {
    switch (self, other) {
    case (.number(let a), .number(let b)) where !a.isNaN && !b.isNaN: return a < b
    case (.string(let a), .string(let b)): return try DictionaryOrder.precedes(a, b)
    case _ where isDate || other.isDate:
      // `'2024'` is the start of that year.
      let dates = try [self, other].map { try ($0.string.flatMap { Double($0) }.map(Value.number) ?? $0).asDate() }
      return dates[0].instant < dates[1].instant
    case (.cell, _), (_, .cell):
      let (first, second) = try Value.operands(self, other, allowsText: true)
      return try first.precedes(second)
    default:
      throw Diagnostic(
        rule: "wrong-type", "`\(text.prefix(40))` and `\(other.text.prefix(40))` have no order",
        hint: "compare two numbers or two strings")
    }
  }
}
