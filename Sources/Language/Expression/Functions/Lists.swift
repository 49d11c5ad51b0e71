import FlipbookCore

extension Function {
  static let lists: [Function] = [
    extreme("min(a, b, ...)", "The least of several numbers or dates, or of a list.") { min($0, $1) },
    extreme("max(a, b, ...)", "The greatest of several numbers or dates, or of a list.") { max($0, $1) },
    Function("count(list)", "How many items a list has, or characters a string.") { call in
      try call.argument(0).field("count", at: call.span)
    },
    Function("keys(record)", "The names of a record's fields, such as a table's columns, in order.") { call in
      try call.argument(0, as: .record([:])).map(.list(.string), at: call.span) {
        .list(($0.record?.names ?? []).map(Value.string))
      }
    },
    Function("sum(list)", "The total of a list of numbers.") { call in
      let list = try numberList(call.argument(0))
      return list.map(list.type.itemType ?? .number, at: call.span) { .number($0.vector.reduce(0, +)) }
    },
    Function("reverse(list)", "The items, last first.") { call in
      let list = try call.argument(0, as: .list(.any))
      return list.map(list.type, at: call.span) { .list(($0.list ?? []).reversed()) }
    },
    Function(
      "sort(list, field)", "Rising and stable, with text in a dictionary's order. Records sort by the named field.",
      arity: 1...2, check: sort),
    Function("range(start, end, step)", "Numbers up to but without `end`; also `range(end)`.", arity: 1...3) { call in
      call.term(.list(.number), of: try call.numbers()) { try range($0.flatMap(\.vector)) }
    },
    Function("slice(list, start, end)", "The items, or a string's characters, from `start` up to but without `end`.") {
      call in
      let whole = try call.argument(0)
      let source =
        whole.type == .string || whole.type == .any ? whole : try whole.converted(to: .list(.any), in: .light)
      let inputs = [source, try call.number(1), try call.number(2)]
      return Term(source.type, at: call.span, inputs: inputs) { scope, evaluation in
        let values = try inputs.map { try $0.value(in: scope, evaluation) }
        guard !values.dropFirst().contains(where: { $0.number?.isNaN == true }) else {
          throw Diagnostic(rule: "not-finite", "a slice starts or ends at NaN", hint: "look for a division by zero")
        }
        let start = max(0, Int(saturating: values[1].number ?? 0))
        let end = max(0, Int(saturating: values[2].number ?? 0))
        if let text = values[0].string ?? values[0].cell?.text {
          try evaluation.spend(min(end, text.utf8.count) / 2)
          return .string(String(text.prefix(end).dropFirst(start)))
        }
        let items = try values[0].converted(to: .list(.any), in: .light).list ?? []
        let part = items.prefix(end).dropFirst(start)
        // Where the type is known to be a list, the call pays for it.
        if source.type == .any { try evaluation.spend(2 * part.count) }
        return .list(Array(part))
      }
    },
  ]

  private static func extreme(
    _ signature: String, _ summary: String, _ pick: @escaping @Sendable (Double, Double) -> Double
  )
    -> Function
  {
    Function(signature, summary, arity: 1...Int.max) { call in
      let arguments = try (0..<call.count).map { try call.argument($0, expecting: call.count == 1 ? nil : .number) }
      // Whether cells are dates shows only when they are read.
      let types = call.count == 1 ? [arguments[0].type.itemType ?? arguments[0].type] : arguments.map(\.type)
      let mayBeDates = types.allSatisfy { $0 == .any || $0 == .date }
      let given =
        call.count == 1
        ? arguments[0] : .list(mayBeDates ? arguments : try arguments.map { try $0.numeric() }, at: call.span)
      let list = mayBeDates ? given : try numberList(given)
      return list.map(mayBeDates ? ValueType(unifying: types) : list.type.itemType ?? .number, at: call.span) { value in
        if mayBeDates, let items = value.list, items.contains(where: \.isDate) {
          let instants = try items.map { try $0.asDate().instant }
          return items[instants.firstIndex(of: instants.reduce(instants[0], pick)) ?? 0]
        }
        let numbers = (mayBeDates ? try value.converted(to: .list(.number), in: .light) : value).vector
        guard let first = numbers.first else {
          throw Diagnostic(
            rule: "empty-list", "an empty list has no least or greatest item", hint: "add one: `list + [0]`")
        }
        return .number(numbers.reduce(first) { $1.isNaN ? $1 : pick($0, $1) })
      }
    }
  }

  private static func numberList(_ term: Term) throws -> Term {
    term.type.itemType?.isNumeric == true ? term : try term.converted(to: .list(.number), in: .light)
  }

  private static func sort(_ call: Call) throws -> Term {
    let list = try call.argument(0, as: .list(.any))
    let item = Variable()
    var key = Term(item, type: list.type.itemType ?? .any, dependencies: [], at: call.span)
    if call.count == 2 {
      let field = try call.argument(1, as: .string)
      if let name = field.constant?.string {
        key = try key.field(name, at: field.span)
      } else {
        key = try key.converted(to: .record([:]), in: .light).item(at: field, span: field.span)
      }
    }
    return Term(list.type, at: call.span, inputs: [list, key], binding: [item]) { [key] scope, evaluation in
      let items = try list.value(in: scope, evaluation).list ?? []
      try evaluation.spend(12 * items.count)
      let keyed = try items.map {
        (key: try evaluation.walking(key.value(in: scope.binding(item, to: $0), evaluation)), item: $0)
      }
      // Plain numbers compare many times faster than values do.
      for plain: (Value) -> Double? in [\.number, \.date?.instant] {
        guard case let keys = keyed.compactMap({ plain($0.key) }), keys.count == items.count,
          !keys.contains(where: \.isNaN)
        else { continue }
        return .list(zip(keys, items.indices).sorted { $0.0 < $1.0 }.map { items[$0.1] })
      }
      return .list(try keyed.sorted { try $0.key.sorts(before: $1.key) }.map(\.item))
    }
  }

  private static func range(_ numbers: [Double]) throws -> Value {
    let (start, end) = numbers.count == 1 ? (0, numbers[0]) : (numbers[0], numbers[1])
    let step = numbers.count == 3 ? numbers[2] : 1
    guard step != 0, !((end - start) / step).isNaN else {
      throw Diagnostic(
        rule: "out-of-range", "this range never reaches its end", hint: "use finite numbers and a step other than 0")
    }
    // The margin keeps range(0, 0.9, 0.3) at three items in spite of rounding.
    let count = max(0, Int(saturating: ((end - start) / step - 1e-9).rounded(.up)))
    return try .list(checkingLength: count) { (0..<count).map { .number(start + Double($0) * step) } }
  }
}
