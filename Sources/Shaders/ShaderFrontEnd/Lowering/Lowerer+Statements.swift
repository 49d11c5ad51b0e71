import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  func run(_ statements: some Sequence<StatementSyntax>) throws {
    for statement in statements { try recovering { try at(statement.span) { try run(statement.kind) } } }
  }

  private func nested(_ statement: StatementSyntax?) throws -> [Statement] {
    try ir.capture { try within(ShaderScope(in: scope)) { try run(statement.map { [$0] } ?? []) } }.statements
  }

  private func run(_ kind: StatementSyntax.Kind) throws {
    switch kind {
    case .expression(let expression): _ = try value(of: expression)
    case .declarations(let declarations): for each in declarations { try recovering { try declare(each) } }
    case .block(let statements): try within(ShaderScope(in: scope)) { try run(statements) }
    case .branch(let test, let yes, let no, isConstant: true):
      ir.statements += try nested(constantInteger(test, for: "the condition of `if constexpr`") != 0 ? yes : no)
    case .branch(let test, let yes, let no, _):
      ir.branch(try checkedCondition(test), then: try nested(yes), else: try nested(no))
    case .loop(let test, let step, let body, let testsFirst):
      try loop(testsFirst: testsFirst, body) {
        try test.map(checkedCondition) ?? ir.boolean(true)
      } step: {
        _ = try step.map(value(of:))
      }
    case .each(let variable, let range, let body): try loop(over: value(of: range), as: variable, body)
    case .selection(let subject, let cases): try select(value(of: subject), cases)
    case .return(let result): try leave(with: result)
    case .break: try leave(through: frame.breakExit, "`break` is outside any loop or `switch`")
    case .continue: try leave(through: frame.continueExit, "`continue` is outside any loop")
    }
  }

  /// A faulty condition does not keep the code under it from being checked.
  private func checkedCondition(_ test: ShaderExpression) throws -> Register {
    var result = ir.boolean(false)
    try recovering { result = try condition(test) }
    return result
  }

  private func declare(_ declaration: DeclarationSyntax) throws {
    if case .assertion(let condition) = declaration { return try check(assertion: condition) }
    guard case .variable(let syntax) = declaration else { return declareLocalType(declaration) }
    let name = syntax.name
    guard scope.entities[name.text]?.contains(where: \.isValue) != true else {
      throw Diagnostic.name(
        "`\(name.text)` is already declared in this block", hint: "rename it, or drop the type to assign to it",
        at: name.span)
    }
    do {
      scope.add(.value(try at(name.span) { try makeVariable(syntax) }), as: name.text)
    } catch {
      scope.add(.faulty(Diagnostic(caught: error)), as: name.text)
      throw error
    }
  }

  /// A struct or an enum inside a function sees its constants, but not its variables.
  private func declareLocalType(_ declaration: DeclarationSyntax) {
    let name: String
    switch declaration {
    case .record(let record): name = record.name.text
    case .namespace(let own, _): name = own
    default: return scope.unit.declare(declaration, in: scope)
    }
    let home = ShaderScope(in: scope.snapshot { _, operand in ir.isConstant(operand) ? operand : nil })
    scope.unit.declare(declaration, in: home)
    scope.entities[name, default: []] += home.entities[name] ?? []
  }

  func leave(through exit: Exit?, _ message: String, after prepare: () throws -> Void = {}) throws {
    guard let exit else { throw Diagnostic.syntax(message, hint: "remove it, or use `return`", at: span) }
    exit.isUsed = true
    try prepare()
    ir.emit(.exit(label: exit.label))
  }

  /// Wraps the statements in a block only if something leaves it.
  func emit(_ statements: [Statement], leftThrough exit: Exit) {
    if exit.isUsed { ir.emit(.block(label: exit.label, statements)) } else { ir.statements += statements }
  }

  private func loop(testsFirst: Bool, _ body: StatementSyntax, test: () throws -> Register, step: () throws -> Void)
    throws
  {
    let end = Exit(ir.newLabel())
    let next = Exit(ir.newLabel())
    let outer = (frame.breakExit, frame.continueExit, ir.isInLoop)
    frame.breakExit = end
    frame.continueExit = next
    ir.isInLoop = true
    defer { (frame.breakExit, frame.continueExit, ir.isInLoop) = outer }
    let turn = try ir.capture {
      if testsFirst { ir.branch(try test(), then: [], else: [.exit(label: end.label)]) }
      emit(try nested(body), leftThrough: next)
      try step()
      if !testsFirst { ir.branch(try test(), then: [], else: [.exit(label: end.label)]) }
    }
    ir.emit(.loop(label: end.label, turn.statements, span))
  }

  private func loop(over range: Operand, as variable: VariableSyntax, _ body: StatementSyntax) throws {
    var array = range
    if let first = range.items.first?.value {
      array = try convert(range, to: .array(resolve(variable.type, initial: first), range.items.count))
    }
    guard case .array(let element, let count) = array.type else {
      throw typeError("cannot loop over \(quoted(range.type))", hint: "loop over an array, or count with an index")
    }
    let counter = ir.copy(Operand(.int, .zero))
    try within(ShaderScope(in: scope)) {
      try loop(testsFirst: true, body) {
        let index = ir.scalars(of: counter)[0]
        let item = ir.item(index, of: array, element, count: count)
        scope.add(
          .value(try hold(item, as: resolve(variable.type, initial: item), variable.qualifiers)), as: variable.name.text
        )
        return ir.apply(.intLess, index, count)
      } step: {
        _ = try prefix("++", counter)
      }
    }
  }

  /// Each case runs if it or an earlier one matched, which is falling through; `break` leaves them all.
  private func select(_ subject: Operand, _ cases: [StatementSyntax.Case]) throws {
    guard let type = subject.type.numeric, type.isScalar, !type.scalar.isReal else {
      throw typeError("`switch` needs a whole number, not \(quoted(subject.type))", hint: "convert it with `int(…)`")
    }
    let key = spread(subject, to: Numeric(.int))[0]
    var seen: Set<Int?> = []
    let matches = try cases.map { each -> Register? in
      let label = try each.label.map { try constantInteger($0, for: "a `case`") }
      guard seen.insert(label).inserted else {
        throw Diagnostic.type("this `switch` has the same case twice", hint: "remove one", at: each.label?.span ?? span)
      }
      return label.map { ir.apply(.intEqual, key, $0) }
    }
    let isDefault = ir.apply(.not, ir.fold(.or, [ir.boolean(false)] + matches.compactMap { $0 }))
    let end = Exit(ir.newLabel())
    let outer = frame.breakExit
    frame.breakExit = end
    defer { frame.breakExit = outer }
    let all = try ir.capture {
      try within(ShaderScope(in: scope)) {
        var isEntered: Register?
        for (each, match) in zip(cases, matches) {
          let entered = isEntered.map { ir.apply(.or, $0, match ?? isDefault) } ?? match ?? isDefault
          ir.branch(entered, then: try ir.capture { try run(each.body) }.statements)
          isEntered = entered
          // Registers end with their branch, so only plain variables last into later cases.
          scope.entities = scope.entities.filter { _, entities in
            guard case .value(let operand) = entities.first else { return true }
            return operand.index == .zero && operand.cells.allSatisfy { if case .variable = $0 { true } else { false } }
          }
        }
      }
    }
    emit(all.statements, leftThrough: end)
  }
}
