import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

extension ParameterDescriptor {
  /// As the last field of the records in a list, it lets one entry stand for many.
  package static let repetition: ParameterDescriptor = key(
    "forEach", .custom("names"),
    "In place of the other keys: `{in, as, indexAs}` and those keys, for each item of a list.")
}

extension Checker {
  /// A list of records in which some entries are loops.
  func records(_ items: [Node], of parameters: [ParameterDescriptor], at span: SourceSpan, in names: Names) throws
    -> Term
  {
    let parts = try all(items) { item -> Term in
      guard let body = item["forEach"] else {
        return .list([try term(item, as: .record(parameters), in: names)], at: item.span)
      }
      _ = fields(item.entries ?? [], known: ["forEach"], of: "a loop")
      return try repeated(body, as: parameters, in: names)
    }
    return Term(.list(.any), at: span, of: parts) { .list($0.flatMap { $0.list ?? [] }) }
  }

  private func repeated(_ body: Node, as parameters: [ParameterDescriptor], in names: Names) throws -> Term {
    let entries = try body.mapping(of: "a loop", hint: "write `{in: LIST, \(parameters[0].name): ...}`")
    let loopKeys = ["in", "as", "indexAs"]
    let given = fields(entries, known: loopKeys + parameters.dropLast().map(\.name), of: "`forEach`")
    let owner = ElementSyntax(name: "forEach", span: body.span, value: body)
    guard case (let loop?, let inner) = try loop(given, of: owner, stage: .paint, in: names) else {
      throw AlreadyReported()
    }
    let own = Node(.mapping(entries.filter { !loopKeys.contains($0.key) && given[$0.key] != nil }), at: body.span)
    let record = try term(own, as: .record(parameters), in: inner)
    return Term(.list(.any), at: body.span, inputs: [loop.list, record], binding: [loop.item, loop.index]) {
      scope, evaluation in
      .list(
        try loop.turns(in: scope, evaluation).enumerated().map { index, turn in
          var turn = turn
          turn.iteration = scope.iteration.adding(index)
          return try record.value(in: turn, evaluation)
        })
    }
  }
}

extension ParameterDescriptor: AnyParameter {
  package var descriptor: ParameterDescriptor { self }
}
