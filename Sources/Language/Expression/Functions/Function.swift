import FlipbookCore
import FlipbookSyntax

/// A function that expressions can call, with its documentation.
package struct Function: Sendable {
  /// The arguments of one call, checked as they are asked for.
  struct Call {
    let checker: ExpressionChecker
    fileprivate let arguments: [Expression]
    let expected: ValueType?
    let span: SourceSpan

    var count: Int { arguments.count }
    var names: any Namespace { checker.names }

    func argument(_ index: Int, expecting type: ValueType? = nil) throws -> Term {
      try checker.check(arguments[index], expecting: type)
    }

    func argument(_ index: Int, as type: ValueType) throws -> Term { try checker.check(arguments[index], as: type) }

    func tag(_ index: Int) throws -> Term {
      let term = try argument(index).asText()
      names.notePlaceholder(inTag: term)
      return term
    }

    /// Keeps a time or an angle what it is.
    func number(_ index: Int) throws -> Term { try argument(index, expecting: .number).numeric() }

    func numbers() throws -> [Term] { try arguments.indices.map(number) }

    func matching(_ a: Term, _ b: Term) throws -> (Term, Term) { try checker.matching(a, b, for: nil) }

    func term(_ type: ValueType, of inputs: [Term], _ body: @escaping @Sendable ([Value]) throws -> Value) -> Term {
      Term(type, at: span, of: inputs, body)
    }
  }

  /// Such as `clamp(x, low, high)`.
  package let signature: String
  package let summary: String
  private let arity: ClosedRange<Int>
  private let check: @Sendable (Call) throws -> Term

  package static let all: [Function] =
    mathematics + lists + tables + text + dates + colors + [animated] + anchors + sounds
  fileprivate static let byName: [String: Function] = Dictionary(uniqueKeysWithValues: all.map { ($0.name, $0) })

  init(
    _ signature: String, _ summary: String, arity: ClosedRange<Int>? = nil,
    check: @escaping @Sendable (Call) throws -> Term
  ) {
    let count = signature.split(separator: ",").count
    self.signature = signature
    self.summary = summary
    self.arity = arity ?? count...count
    self.check = check
  }

  private var name: String { String(signature.prefix { $0 != "(" }) }

  fileprivate func term(for call: Call) throws -> Term {
    guard arity.contains(call.count) else {
      // A call that is still being typed lacks its last arguments.
      for index in 0..<call.count where call.names.seeksPlaceholder { _ = try call.argument(index) }
      throw Diagnostic(
        rule: "wrong-arguments", "`\(name)` does not take \(call.count) argument\(call.count == 1 ? "" : "s")",
        hint: "write `\(signature)`", at: call.span)
    }
    let term = try check(call)
    guard term.type.itemType != nil else { return term }
    return Term(term.type, at: term.span, inputs: [term]) { scope, evaluation in
      let result = try term.value(in: scope, evaluation)
      try evaluation.spend(2 * (result.list?.count ?? 0))
      return result
    }
  }

  private static let animated: Function = Function(
    "animated(x)", "The in-flight value of a number that depends on state, for counters in text."
  ) { call in
    let target = try call.number(0)
    let site = call.names.newSite()
    return Term(target.type, at: call.span, inputs: [target], reading: .clock) { scope, evaluation in
      let value = try target.value(in: scope, evaluation).number ?? 0
      let key = AnimatedValueKey(site: site, in: scope)
      return .number(
        evaluation.animatedValues?.shown(value, at: key, history: ValueHistory(of: target, in: scope, evaluation))
          ?? value)
    }
  }
}

extension Term {
  func numeric() throws -> Term { type.isNumeric ? self : try converted(to: .number, in: .light) }
}

extension ExpressionChecker {
  func call(_ name: String, _ arguments: [Expression], expecting expected: ValueType?, at span: SourceSpan) throws
    -> Term
  {
    guard let function = Function.byName[name] else {
      // These are near enough for a hint, but do not mean the same.
      let akin = ["hsl": "hsb", "int": "floor"][name]
      let known = Function.byName.keys.sorted()
      let hint = spellingHint(for: akin ?? name, in: known, otherwise: "the reference lists every function")
      throw Diagnostic(rule: "unknown-function", "unknown function `\(name)`", hint: hint, at: span)
        .suggesting(for: name, in: akin == nil ? known : [])
    }
    return try function.term(for: Function.Call(checker: self, arguments: arguments, expected: expected, span: span))
  }
}
