import FlipbookCore

extension ExpressionChecker {
  func comprehension(
    _ item: Expression, for name: String, in source: Expression, if filter: Expression?, joins: Bool,
    expecting expected: ValueType?, at span: SourceSpan
  ) throws -> Term {
    let list = try check(source, as: .list(.any))
    let variable = Variable()
    var inner = self
    inner.locals[name] = Term(variable, type: list.type.itemType ?? .any, dependencies: [], at: span)
    let body = try inner.check(item, expecting: joins ? expected.map(ValueType.list) : expected)
    let test = try filter.map { try inner.check($0, as: .bool) } ?? Term(.bool(true), at: span)
    let searches = try filter.map { try self.searches(in: $0, for: name, over: list) } ?? []
    return Term(joins ? body.type : .list(body.type), at: span, inputs: [list, body, test], binding: [variable]) {
      scope, evaluation in
      let items = try list.value(in: scope, evaluation).list ?? []
      let candidates = searches.compactMap { index, wanted in
        (try? wanted.value(in: scope, evaluation)).flatMap(index.rows)
      }.min { $0.count < $1.count }
      try evaluation.spend(4 * (candidates?.count ?? items.count))
      var (budget, result) = (SizeBudget(), [Value]())
      for place in 0..<(candidates?.count ?? items.count) {
        let index = candidates?[place] ?? place
        var iteration = scope.binding(variable, to: items[index])
        iteration.iteration = scope.iteration.adding(index)
        guard try test.value(in: iteration, evaluation) == .bool(true) else { continue }
        let value = try budget.admit(evaluation.walking(body.value(in: iteration, evaluation)))
        if joins { result += value.list ?? [] } else { result.append(value) }
      }
      return try .list(checkingLength: result.count) { result }
    }
  }

  /// The parts of a filter such as `row.name == wanted`, by which most rows of a long, fixed table can be passed over.
  /// Without them, a lookup for each row of another table would cost the product of their lengths.
  private func searches(in filter: Expression, for name: String, over list: Term) throws -> [(
    index: FieldIndex, wanted: Term
  )] {
    guard let rows = list.constant?.list, rows.count >= FieldIndex.leastRows,
      case .binary(let operation, let left, let right) = filter.kind
    else { return [] }
    if operation == "and" {
      return try searches(in: left, for: name, over: list) + searches(in: right, for: name, over: list)
    }
    return try [(left, right), (right, left)].compactMap { own, other in
      guard operation == "==", case .field(let row, let field) = own.kind, case .name(name) = row.kind,
        !other.names.contains(name)
      else { return nil }
      let wanted = try check(other, expecting: nil)
      // A value in flight depends on where it is read.
      return wanted.dependencies.isSubset(of: .state) ? (FieldIndex(of: rows, by: field), wanted) : nil
    }
  }
}
