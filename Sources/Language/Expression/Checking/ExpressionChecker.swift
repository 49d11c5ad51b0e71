import FlipbookCore
import FlipbookSyntax

/// Turns the text of one scalar into a typed term.
package struct ExpressionChecker {
  let node: Node
  let names: any Namespace
  /// The variables of the enclosing comprehensions.
  var locals: [String: Term] = [:]

  package init(_ node: Node, names: any Namespace) {
    self.node = node
    self.names = names
  }

  /// Reads the scalar as an expression. `expected` only guides bare names; the caller converts the result.
  package func expression(expecting expected: ValueType?) throws -> Term {
    let text = node.scalar?.text ?? ""
    if expected == .time, let seconds = Double(clockTime: text) {
      return Term(.number(seconds), type: .time, at: node.span)
    }
    return try check(parsing { () throws(SyntaxError) in try Parser.parse(text) }, expecting: expected)
  }

  /// Reads the scalar as text with holes. A lone hole keeps its type.
  package func text(expecting expected: ValueType? = nil) throws -> Term {
    let text = node.scalar?.text ?? ""
    guard text.utf8.contains(UInt8(ascii: "$")) else {
      do { return Term(try .text(joining: [.string(text)]), at: node.span) } catch {
        throw error.located(at: node.span)
      }
    }
    let parts = try parsing { () throws(SyntaxError) in try Parser.parse(template: text) }
    if parts.count == 1, case .hole(let expression) = parts[0] { return try check(expression, expecting: expected) }
    let pieces = try parts.map { part in
      switch part {
      case .literal(let text): Term(.string(text), at: node.span)
      case .hole(let expression): try check(expression, expecting: nil).asText()
      }
    }
    return Term(.string, at: node.span, of: pieces) { try Value.text(joining: $0) }
  }

  /// The scalar's value if it is only a number, with or without a sign and a unit, or a time such as `1:30`.
  package func numberLiteral() throws -> Term? {
    if let seconds = Double(clockTime: node.scalar?.text ?? "") {
      return Term(.number(seconds), type: .time, at: node.span)
    }
    guard let text = node.scalar?.text, let first = text.utf8.first, first <= UInt8(ascii: "9"), !text.hasPrefix("$"),
      !text.hasPrefix("("), let expression = try? Parser.parse(text)
    else { return nil }
    var magnitude = expression
    if case .unary(_, let operand) = expression.kind { magnitude = operand }
    guard case .number = magnitude.kind else { return nil }
    return try check(expression, expecting: nil)
  }

  /// The names that the scalar reads as an expression; none if it is not one.
  package var mentionedNames: [String] { (try? Parser.parse(node.scalar?.text ?? ""))?.names ?? [] }

  func check(_ expression: Expression, expecting expected: ValueType?) throws -> Term {
    let span = node.span(of: expression.range)
    if names.seeksPlaceholder { notePlaceholder(at: expression, expecting: expected) }
    let term = try names.nested(at: span) { try self.term(for: expression, expecting: expected, at: span) }
    try names.spend(term.foldingSteps, at: span)
    guard term.depth > Limit.nameDepth.most else { return term }
    throw Limit.nameDepth.passed(
      by: "with the names that it reads, this", hint: "let fewer names build on one another", at: span)
  }

  private func term(for expression: Expression, expecting expected: ValueType?, at span: SourceSpan) throws -> Term {
    switch expression.kind {
    case .number(let number, let unit): return try literal(number, unit, at: span)
    case .string(let text): return Term(.string(text), at: span)
    case .color(let color): return Term(.color(color), at: span)
    case .name(let name): return try resolve(name, expecting: expected, at: span)
    case .choice(let name):
      if case .choice(let choices) = expected, !choices.contains(name) {
        throw Diagnostic(
          rule: "unknown-name", "unknown choice `.\(name)`", hint: ValueType.choice(choices).spelling, at: span
        ).suggesting(for: name, in: choices)
      }
      return builtIn(name, expecting: expected, at: span) ?? Term(.string(name), at: span)
    case .list(let items):
      return Term.list(try items.map { try check($0, expecting: expected?.itemType) }, at: span)
    case .record(let fields):
      return Term.record(try fields.map { ($0.name, try check($0.value, expecting: nil)) }, at: span)
    case .comprehension(let item, let name, let source, let filter, let joins):
      return try comprehension(
        item, for: name, in: source, if: filter, joins: joins, expecting: expected?.itemType, at: span)
    case .field(let base, let name):
      if case .name(let owner) = base.kind, locals[owner] == nil, let term = try names.field(name, of: owner, at: span)
      {
        return term
      }
      return try check(base, expecting: nil).field(name, at: span)
    case .index(let base, let index):
      let list = try check(base, expecting: expected.map(ValueType.list))
      return try list.item(at: check(index, expecting: nil), span: span)
    case .call(let name, let arguments): return try call(name, arguments, expecting: expected, at: span)
    case .unary(let name, let operand): return try unary(name, operand, at: span)
    case .binary(let name, let left, let right): return try binary(name, left, right, expecting: expected, at: span)
    case .conditional(let first, let condition, let second):
      let test = try check(condition, as: .bool)
      let (yes, no) = try matching(check(first, expecting: expected), check(second, expecting: expected), for: expected)
      return Term(yes.type.unified(with: no.type), at: span, inputs: [test, yes, no]) {
        let (taken, other) = try test.value(in: $0, $1) == .bool(true) ? (yes, no) : (no, yes)
        other.pass(by: test, in: $0, $1)
        return try taken.value(in: $0, $1)
      }
    }
  }

  func check(_ expression: Expression, as type: ValueType) throws -> Term {
    try check(expression, expecting: type).converted(to: type, in: names.colorScheme)
  }

  /// Brings two terms to one type, as when a string stands beside a colour.
  func matching(_ a: Term, _ b: Term, for expected: ValueType?) throws -> (Term, Term) {
    guard a.type.unified(with: b.type) == .any, a.type != .any, b.type != .any else { return (a, b) }
    if expected == .string { return (a.asText(), b.asText()) }
    let target = b.type.mayConvert(to: a.type) && b.type != .point ? a.type : b.type
    guard a.type.mayConvert(to: target) else {
      throw Diagnostic(
        rule: "wrong-type", "\(b.type.noun) does not go with \(a.type.noun)", hint: "give both sides the same type",
        at: b.span)
    }
    return (try a.converted(to: target, in: names.colorScheme), try b.converted(to: target, in: names.colorScheme))
  }

  private func resolve(_ name: String, expecting expected: ValueType?, at span: SourceSpan) throws -> Term {
    if let term = try locals[name] ?? names.term(named: name, expecting: expected, at: span) {
      let isAlsoChoice = if case .choice(let choices) = expected { choices.contains(name) } else { false }
      if isAlsoChoice, let expected, (try? (term.constant ?? .string(name)).converted(to: expected, in: .light)) == nil
      {
        throw Diagnostic(
          rule: "wrong-type", "`\(name)` is one of the scene's own names here, and holds no valid choice",
          hint: "write `.\(name)` for the choice", at: span)
      }
      return Term(naming: term, at: span)
    }
    if let term = Environment.term(named: name, at: span) ?? builtIn(name, expecting: expected, at: span) {
      return term
    }
    var candidates = locals.keys + names.knownNames + Environment.names + Color.names
    if case .choice(let choices) = expected { candidates += choices } else { candidates += UnitPoints.names }
    let meant = Suggestion(for: name, in: candidates)
    let standIn = names.standIn(at: span)
    if let standIn, meant?.isSure != true { return standIn }
    let fallback = expected?.spelling ?? "declare it in `params`, `state` or `let`; text needs quotes: 'like this'"
    // Where another file may declare the name, no respelling is sure.
    throw Diagnostic(
      rule: "unknown-name", "unknown name `\(name)`", hint: suggestion(for: name, in: candidates) ?? fallback, at: span
    ).suggesting(standIn == nil ? meant : nil)
  }

  private func builtIn(_ name: String, expecting expected: ValueType?, at span: SourceSpan) -> Term? {
    if case .choice(let choices) = expected, choices.contains(name) {
      return Term(.string(name), type: expected, at: span)
    }
    if name == "infinity" { return Environment.term(named: name, at: span) }
    if Color.names.contains(name) {
      return Color(named: name, in: names.colorScheme).map { Term(.color($0), at: span) }
    }
    guard let point = UnitPoints.point(named: name) else { return nil }
    return Term(expected == .point ? .point(point) : .string(name), at: span)
  }

  private func literal(_ number: Double, _ unit: Expression.Unit, at span: SourceSpan) throws -> Term {
    let (value, type): (Double, ValueType) =
      switch unit {
      case .plain: (number, .number)
      case .percent: (number / 100, .number)
      case .seconds: (number, .time)
      case .milliseconds: (number / 1000, .time)
      case .frames: (number / (try names.frameRate()), .time)
      case .degrees: (number, .angle)
      case .radians: (number * 180 / .pi, .angle)
      case .turns: (number * 360, .angle)
      }
    return Term(.number(value), type: type, at: span)
  }

  private func parsing<Result>(_ parse: () throws(SyntaxError) -> Result) throws -> Result {
    do { return try parse() } catch {
      let located = Diagnostic(
        rule: "expression-syntax", error.message, hint: error.hint, at: node.span(of: error.range))
      throw error.fix.map { located.fixed(byReplacing: $0.old, with: $0.new) } ?? located
    }
  }
}
