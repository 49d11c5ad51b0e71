import FlipbookCore
import FlipbookExpression
import FlipbookLocale
import FlipbookSyntax
import Synchronization

// Parameters that are worked out for each row of a table, as the `x` and `y` of a chart's marks are.
extension Checker {
  /// Returns the parameter's own term, and the names in which the rest of its element is checked.
  func rows(_ node: Node, from source: RowSource, for parameter: ParameterDescriptor, in outer: Names) throws -> (
    term: Term, names: Names
  ) {
    var own = Term(.bool(true), at: node.span)
    let list: Term
    if let load = source.load {
      guard let assets else { throw AlreadyReported() }
      let word = source.words.first { $0 == node.scalar?.text }
      let written = try word.map { Term(.string($0), at: node.span) } ?? term(node, as: parameter.type, in: outer)
      own = written.map(.any) { Value(wrapping: try load($0, assets)) }
      list = own.map(.list(.any)) { .list($0.unwrapped(as: (any LoadedRows).self)?.rows ?? []) }
    } else {
      list = try value(node, as: .list(.any), in: outer)
    }
    try require(.structure, of: list, named: parameter.name)
    let loop = Loop(list: list, item: Variable(), index: Variable())
    let names = Names(in: outer)
    let item = Term(loop.item, type: list.type.itemType ?? .any, dependencies: [], at: node.span)
    let index = Term(loop.index, type: .number, dependencies: [], at: node.span)
    names.ownRows = (loop, [source.name: .term(item), "index": .term(index)])
    return (own, names)
  }

  func column(_ node: Node, of parameter: ParameterDescriptor, _ reading: RowReading, in outer: Names) throws -> Term {
    let rows = reading.options.contains(.listOnly) ? nil : outer.rows
    let names = rows.map { Names(in: outer, $0.bindings) } ?? outer
    let body = try expression(node, of: parameter, takesWords: reading.options.contains(.words), in: names)
    let term = collecting(body, of: parameter, reading, over: rows?.loop, at: node.span, in: names.colorScheme)
    if reading.options.contains(.tags) { partTags.append(term) }
    return term
  }

  private func collecting(
    _ body: Term, of parameter: ParameterDescriptor, _ reading: RowReading, over loop: Loop?, at span: SourceSpan,
    in scheme: ColorScheme
  ) -> Term {
    let collect = reading.collect
    guard let loop, body.reads(loop.item) || body.reads(loop.index) else {
      let isList = !isPoint(parameter)
      return Term(.any, at: span, of: [body]) { values in
        let items = isList ? values[0].list : nil
        let all = RowValues(
          count: items?.count ?? 1, isPerRow: items != nil, rows: [], span: span, colorScheme: scheme, order: []
        ) { items?[$0] ?? values[0] }
        return Value(wrapping: try collect(all))
      }
    }
    @Sendable func values(in scope: Scope, _ evaluation: Evaluation, order: [String] = []) throws -> RowValues {
      let rows = try loop.list.value(in: scope, evaluation).list ?? []
      try evaluation.spend(rows.count)
      return RowValues(count: rows.count, isPerRow: true, rows: rows, span: span, colorScheme: scheme, order: order) {
        row in
        var own = scope.binding(loop.item, to: rows[row])
        if body.reads(loop.index) { own = own.binding(loop.index, to: .number(Double(row))) }
        if body.dependencies.contains(.clock) { own.iteration = scope.iteration.adding(row) }
        return try body.value(in: own, evaluation)
      }
    }
    let probe = Term(.any, at: span, inputs: [loop.list, body], reading: .duration, binding: [loop.item, loop.index]) {
      _, _ in .none
    }
    let history =
      reading.options.contains(.keepsOrder) && probe.dependencies == [.state, .duration] && !probe.hasFreeVariables
      ? TextHistory() : nil
    return Term(.any, at: span, inputs: [loop.list, body], binding: [loop.item, loop.index]) { scope, evaluation in
      let order = history?.texts(upTo: scope, evaluation) { try values(in: $0, $1) } ?? []
      return Value(wrapping: try collect(values(in: scope, evaluation, order: order)))
    }
  }

  private func expression(_ node: Node, of parameter: ParameterDescriptor, takesWords: Bool, in names: Names) throws
    -> Term
  {
    guard let text = node.scalar?.text, !node.isBlank else {
      guard let items = node.items else { return try value(node, as: .any, in: names) }
      return .list(try all(items) { try listItem($0, of: parameter, in: names) }, at: node.span)
    }
    // As an expression, `2024-03-01` would be 2020.
    if text.utf8.count >= 7, text.utf8.count(where: { $0 == UInt8(ascii: "-") }) >= 1, Int(text.prefix(4)) != nil,
      WrittenDate(text) != nil
    {
      return try value(node, as: .date, in: names)
    }
    if case .record(let fields)? = names.rows?.loop.list.type.itemType, fields[text] != nil,
      names.binding(named: text) == nil, !node.isQuoted
    {
      throw Diagnostic(
        rule: "unknown-name", "unknown name `\(text)`", hint: "write `item.\(text)` for the rows' field", at: node.span
      ).fixed(byReplacing: text, with: "item." + text)
    }
    if case .value(.color, _) = parameter.type {
      return try ExpressionChecker(node, names: names).expression(expecting: .color)
    }
    guard takesWords else { return try value(node, as: .any, in: names) }
    // A label such as `time` or `red` is a word, unless the scene itself has that name.
    let mentioned = ExpressionChecker(node, names: names).mentionedNames
    let isExpression =
      Bool(literal: text) != nil || (text.hasPrefix("[") && text.hasSuffix("]") && isPoint(parameter))
      || mentioned.contains { names.binding(named: $0) != nil }
    return isExpression ? try term(node, as: .identifier, in: names) : try ExpressionChecker(node, names: names).text()
  }

  private func isPoint(_ parameter: ParameterDescriptor) -> Bool {
    if case .value(.point, _) = parameter.type { true } else { false }
  }

  /// `[Q1, 18-24]` are words, and `[0, limit, 2 * pi]` numbers.
  private func listItem(_ node: Node, of parameter: ParameterDescriptor, in names: Names) throws -> Term {
    guard case .value(.any, _) = parameter.type, let text = node.scalar?.text else {
      return try expression(node, of: parameter, takesWords: false, in: names)
    }
    let mentioned = ExpressionChecker(node, names: names).mentionedNames
    if mentioned.contains(where: { names.binding(named: $0) != nil }) { return try value(node, as: .any, in: names) }
    let term = mentioned.isEmpty || (text.isIdentifier && text != "pi") ? nil : try? value(node, as: .number, in: names)
    return try term ?? data(node, in: names)
  }
}

extension Node {
  fileprivate var isQuoted: Bool { scalar?.isQuoted == true }
}

/// The texts that a column has held in each state so far. A series keeps its colour by them when others are filtered out.
private final class TextHistory: Sendable {
  private struct Progress {
    var texts: [(text: String, eventCount: Int)] = []
    var seen: Set<String> = []
    var eventCount: Int = 0
    /// Past this many rows, later series take their colours in the order in which they show.
    var rowsLeft: Int = 500_000
  }

  private let progress: Mutex<Progress> = Mutex(Progress())

  func texts(upTo scope: Scope, _ evaluation: Evaluation, values: (Scope, Evaluation) throws -> RowValues) -> [String] {
    progress.withLock { progress in
      while progress.eventCount < scope.eventCount, progress.rowsLeft > 0 {
        var earlier = scope
        earlier.eventCount = progress.eventCount
        // A state in which the chart does not show may well give an error.
        let own = try? values(earlier, Evaluation(like: evaluation))
        for row in 0..<(own?.count ?? 0) {
          guard let text = try? own?.value(row).text, progress.seen.insert(text).inserted else { continue }
          progress.texts.append((text, progress.eventCount))
        }
        progress.rowsLeft -= 1 + (own?.count ?? 0)
        progress.eventCount += 1
      }
      return progress.texts.filter { $0.eventCount < scope.eventCount }.map(\.text)
    }
  }
}
