import FlipbookCore

/// What a term reads, beyond constants and loop variables.
package struct Dependencies: OptionSet, Sendable {
  package let rawValue: UInt8

  package init(rawValue: UInt8) { self.rawValue = rawValue }

  /// `OptionSet`'s own is not specialised for other modules, and is slow.
  package init(arrayLiteral members: Dependencies...) { rawValue = members.reduce(0) { $0 | $1.rawValue } }

  package static var state: Dependencies { Dependencies(rawValue: 1) }
  package static var clock: Dependencies { Dependencies(rawValue: 2) }
  package static var geometry: Dependencies { Dependencies(rawValue: 4) }
  /// The length of the enclosing slide or scene: fixed, but not known while checking.
  package static var duration: Dependencies { Dependencies(rawValue: 8) }
  /// Where other views show. It comes with `geometry`.
  package static var anchors: Dependencies { Dependencies(rawValue: 16) }
}

/// A name that is bound while a scene runs, such as the item of a loop.
package final class Variable: Sendable {
  package init() {}
}

/// A type-checked expression, ready to evaluate on any thread.
package final class Term: Sendable {
  package typealias Body = @Sendable (Scope, Evaluation) throws -> Value

  package let type: ValueType
  package let span: SourceSpan
  package let dependencies: Dependencies
  /// Its value, if that is known while checking.
  package let constant: Value?
  /// How deeply its evaluation recurses.
  let depth: Int
  /// What working out `constant` took.
  package let foldingSteps: Int
  let structure: Structure
  private let freeVariables: [Variable]
  /// Whether it makes or goes through a list that is not constant.
  private var handlesLists: Bool { readsLists || (constant == nil && type.itemType != nil) }
  private let readsLists: Bool
  /// A chart's values and scale are read for each bar, and are the same for all.
  private let isRemembered: Bool
  private let body: Body
  /// Where its errors are located, if that is not its own span.
  private let errorSpan: SourceSpan?

  package init(_ value: Value, type: ValueType? = nil, at span: SourceSpan) {
    self.type = type ?? value.type
    self.span = span
    constant = value
    structure = .opaque
    dependencies = []
    freeVariables = []
    depth = 0
    foldingSteps = 0
    readsLists = false
    isRemembered = false
    errorSpan = nil
    body = { _, _ in value }
  }

  package init(_ variable: Variable, type: ValueType, dependencies: Dependencies, at span: SourceSpan) {
    self.type = type
    self.span = span
    self.dependencies = dependencies
    constant = nil
    structure = .opaque
    freeVariables = [variable]
    depth = 0
    foldingSteps = 0
    readsLists = false
    isRemembered = false
    errorSpan = nil
    body = { scope, _ in scope[variable] }
  }

  /// `body` may evaluate `inputs` and read `dependencies`, and binds the variables in `binding` for its inputs.
  ///
  /// A constant is worked out at once. If that fails, the error waits until the term is evaluated: it may stand in a
  /// branch that is never taken.
  package init(
    _ type: ValueType, at span: SourceSpan, inputs: [Term] = [], reading dependencies: Dependencies = [],
    binding: [Variable] = [], structure: Structure = .opaque, body: @escaping Body
  ) {
    self.structure = structure
    errorSpan = nil
    var variables: [Variable] = []
    for variable in inputs.lazy.flatMap(\.freeVariables)
    where !(variables + binding).contains(where: { $0 === variable }) {
      variables.append(variable)
    }
    self.type = type
    self.span = span
    self.dependencies = inputs.reduce(dependencies) { $0.union($1.dependencies) }
    freeVariables = variables
    readsLists = !binding.isEmpty || inputs.contains(where: \.handlesLists)
    isRemembered = readsLists && variables.isEmpty && self.dependencies == .state
    guard self.dependencies.isEmpty, variables.isEmpty else {
      constant = nil
      depth = inputs.reduce(0) { max($0, $1.depth) } + 1
      self.body = body
      foldingSteps = 0
      return
    }
    let evaluation = Evaluation()
    let result = Result { try body(Scope(), evaluation) }
    constant = try? result.get()
    depth = 0
    foldingSteps = evaluation.steps
    self.body = { _, _ in try result.get() }
  }

  /// A name for another term, written at `span`. Reading it costs no more than reading that term.
  init(naming term: Term, at span: SourceSpan) {
    type = term.type
    self.span = span
    dependencies = term.dependencies
    constant = term.constant
    depth = term.constant == nil ? term.depth + 1 : 0
    foldingSteps = 0
    structure = term.constant == nil ? .same(term) : .opaque
    freeVariables = term.freeVariables
    readsLists = term.handlesLists
    isRemembered = false
    errorSpan = term.errorSpan ?? term.span
    body = term.isRemembered ? { @Sendable in try term.value(in: $0, $1) } : term.body
  }

  /// Its value wraps another term, for a reader that works that out at times of its own.
  package init(deferring term: Term) {
    (type, span, dependencies, constant, structure) = (.any, term.span, .duration, nil, .opaque)
    (depth, foldingSteps, readsLists, isRemembered, errorSpan) = (0, 0, false, false, nil)
    freeVariables = term.freeVariables
    let wrapped = Value(wrapping: term)
    body = { _, _ in wrapped }
  }

  /// A term of the values of `inputs`. It pays for their size, unless it does not walk through them.
  package convenience init(
    _ type: ValueType, at span: SourceSpan, of inputs: [Term], walks: Bool = true, structure: Structure = .opaque,
    _ combine: @escaping @Sendable ([Value]) throws -> Value
  ) {
    self.init(type, at: span, inputs: inputs, structure: structure) { scope, evaluation in
      let values = try inputs.map { try $0.value(in: scope, evaluation) }
      if walks { for value in values { _ = try evaluation.walking(value) } }
      return try combine(values)
    }
  }

  /// Whether it reads the clock, but neither geometry nor the item of a loop, so that it is the same for many views.
  private var readsClockAlone: Bool {
    dependencies.contains(.clock) && !dependencies.contains(.geometry) && freeVariables.isEmpty
  }

  /// Whether it has one value for the whole scene.
  package var isClosed: Bool { dependencies.isEmpty && freeVariables.isEmpty }

  /// Whether it reads the item of a loop, or another name that is bound while the scene runs.
  package var hasFreeVariables: Bool { !freeVariables.isEmpty }

  package func reads(_ variable: Variable) -> Bool { freeVariables.contains { $0 === variable } }

  /// Whether these alone decide its value.
  package func readsOnly(_ variables: [Variable]) -> Bool {
    dependencies.isEmpty && freeVariables.allSatisfy { own in variables.contains { $0 === own } }
  }

  package func value(in scope: Scope, _ evaluation: Evaluation) throws -> Value {
    if let constant { return constant }
    if readsClockAlone, evaluation.clockReads != nil { return try ClockReads.noting(self, in: scope, evaluation) }
    do {
      try evaluation.spend(1)
      guard isRemembered else { return try body(scope, evaluation) }
      return try evaluation.remembering(self, afterEventCount: scope.eventCount) { try body(scope, evaluation) }
    } catch {
      throw located(error)
    }
  }

  /// For a branch that `test` has not taken. The clock may lead into it before the next event, so whatever it reads in
  /// flight must be noted at this one. Its errors count only once it is taken.
  func pass(by test: Term, in scope: Scope, _ evaluation: Evaluation) {
    guard test.dependencies.contains(.clock), dependencies.contains(.clock),
      evaluation.animatedValues?.isRecording == true
    else { return }
    _ = try? value(in: scope, evaluation)
  }

  @inline(never) private func located(_ error: any Error) -> any Error {
    (error as? Diagnostic)?.located(at: errorSpan ?? span) ?? error
  }

  package func map(
    _ type: ValueType, at span: SourceSpan? = nil, walks: Bool = true, structure: Structure = .opaque,
    _ transform: @escaping @Sendable (Value) throws -> Value
  ) -> Term {
    Term(type, at: span ?? self.span, inputs: [self], structure: structure) { scope, evaluation in
      let value = try self.value(in: scope, evaluation)
      return try transform(walks ? evaluation.walking(value) : value)
    }
  }

  package func converted(to target: ValueType, in scheme: @autoclosure () -> ColorScheme) throws -> Term {
    guard type.mayConvert(to: target) else {
      let shown = constant.map { " `\($0.text.prefix(40))`" } ?? ""
      throw Diagnostic(
        rule: "wrong-type", "expected \(target.noun), found \(type.noun)" + (type == .string ? shown : ""),
        hint: target.spelling(for: type), at: span)
    }
    if type == target || target == .any || (target == .list(.any) && type.itemType != nil) { return self }
    if case .record = type, target == .record([:]) { return self }
    let scheme = target.isNumeric || target == .bool ? .light : scheme()
    return map(
      target, walks: target != .list(.any) && target != .record([:]),
      structure: type.isNumeric && target.isNumeric ? .same(self) : .opaque
    ) { value in
      do throws(Diagnostic) { return try value.converted(to: target, in: scheme) } catch {
        throw Self.explainingWords(in: value, error)
      }
    }
  }

  /// `colors: [brand, accent]` looks as if it read two params.
  private static func explainingWords(in value: Value, _ error: Diagnostic) -> Diagnostic {
    let words = (value.list ?? [value]).lazy.compactMap(\.string)
    guard let word = words.first(where: { $0.isIdentifier && error.message.hasSuffix("`\($0)`") }),
      error.hint?.hasPrefix("did you mean") != true
    else { return error }
    var explained = error
    explained.hint =
      (error.hint.map { $0 + "\n" } ?? "") + "among data a bare word is text; to read a name, write \"${\(word)}\""
    return explained
  }
}
