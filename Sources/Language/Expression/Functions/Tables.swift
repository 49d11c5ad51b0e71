import FlipbookCore

extension Function {
  static let tables: [Function] = [
    Function("unique(list)", "Each item once, at its first place.") { call in
      let list = try call.argument(0, as: .list(.any))
      return list.map(list.type, at: call.span) { .list(groups(of: $0.list ?? []) { $0 }.map(\.key)) }
    },
    Function(
      "groupBy(rows, field)",
      "A record `{key, items}` for each value of the field, in the order in which they first occur."
    ) { call in
      let (rows, field) = (try call.argument(0, as: .list(.any)), try call.argument(1, as: .string))
      return call.term(.list(.record(["key": .any, "items": rows.type])), of: [rows, field]) { values in
        let all = try groups(of: values[0].list ?? []) { try $0.field(values[1].text) }
        return .list(all.map { .record(Record(names: ["key", "items"], values: [$0.key, .list($0.items)])) })
      }
    },
    Function(
      "lookup(rows, key, fallback)",
      "The first row that has the fields of a record such as `{name: 'Chad', year: 2020}`. Without a `fallback`, finding none is an error.",
      arity: 2...3, check: lookup),
    Function("mean(list)", "The average of a list of numbers. Empty cells are left out.") { call in
      try call.argument(0, as: .list(.any)).map(.number, at: call.span) { list in
        let numbers = try Value.list((list.list ?? []).filter { $0.cell?.text.isEmpty != true }).converted(
          to: .list(.number), in: .light
        ).vector
        guard !numbers.isEmpty else {
          throw Diagnostic(rule: "empty-list", "an empty list has no mean", hint: "test `count(list) > 0` first")
        }
        return .number(numbers.reduce(0, +) / Double(numbers.count))
      }
    },
    Function("runningSum(list)", "For each number, the total up to and with it.") { call in
      try call.argument(0, as: .list(.number)).map(.list(.number), at: call.span) { list in
        var total = 0.0
        return .list(
          list.vector.map { number in
            total += number
            return .number(total)
          })
      }
    },
    Function("contains(whole, part)", "Whether a list has the item, or a text the piece: `part in whole`.") { call in
      try call.checker.membership(of: call.argument(1), in: call.argument(0), at: call.span)
    },
    Function("replace(text, old, new)", "The text with each `old` replaced.") { call in
      call.term(.string, of: try (0..<3).map { try call.argument($0, as: .string) }) { values in
        guard !values[1].text.isEmpty else { return values[0] }
        let pieces = values[0].text.split(separator: values[1].text, omittingEmptySubsequences: false)
        return try Value.text(joining: pieces.map { .string(String($0)) }, separator: values[2].text)
      }
    },
  ]

  private static func groups(of items: [Value], key: (Value) throws -> Value) rethrows -> [(key: Value, items: [Value])]
  {
    var (groups, places) = ([(key: Value, items: [Value])](), [Digest: Int]())
    for item in items {
      let own = try key(item)
      let identity = own.identity(in: Digest())
      let place = places[identity] ?? groups.count
      if place == groups.count {
        places[identity] = place
        groups.append((own, []))
      }
      groups[place].items.append(item)
    }
    return groups
  }

  /// The index is a term of its own, so it is made once for a fixed table, and once an event for one that state changes.
  private static func lookup(_ call: Call) throws -> Term {
    let (rows, key) = (try call.argument(0, as: .list(.any)), try call.argument(1))
    guard case .record(let fields) = key.type, case let names = fields.keys.sorted(), !names.isEmpty else {
      throw Diagnostic(
        rule: "wrong-type", "expected a record of the fields to find, found \(key.type.noun)",
        hint: "write `lookup(rows, {name: 'Chad'})`", at: key.span)
    }
    @Sendable func identity(of row: Value) throws -> Digest {
      try names.reduce(Digest()) { try row.field($1).identity(in: $0) }
    }
    let index = rows.map(.any, at: call.span) { rows in
      Value(wrapping: Dictionary(try (rows.list ?? []).map { (try identity(of: $0), $0) }) { first, _ in first })
    }
    let fallback = call.count == 3 ? try call.argument(2) : nil
    let type = fallback == nil ? rows.type.itemType ?? .any : .any
    return Term(type, at: call.span, inputs: [index, key] + [fallback].compactMap(\.self)) { scope, evaluation in
      let wanted = try key.value(in: scope, evaluation)
      let found = try index.value(in: scope, evaluation).unwrapped(as: [Digest: Value].self)?[identity(of: wanted)]
      if let row = try found ?? fallback?.value(in: scope, evaluation) { return row }
      throw Diagnostic(
        rule: "bad-index", "no row has `\(wanted.text.prefix(80))`",
        hint: "give a row to fall back on, as in `lookup(rows, key, {value: 0})`")
    }
  }
}

extension Value {
  /// The same for a number or a date however it is spelled, and for the text that is its plain spelling.
  fileprivate func identity(in digest: Digest) -> Digest {
    list != nil || record != nil ? hashed(into: digest) : digest.adding(number?.plainText ?? date?.text ?? text)
  }

  fileprivate func field(_ name: String) throws(Diagnostic) -> Value {
    guard let value = record?[name] else { throw Term.missing(name, in: type, having: record?.names ?? []) }
    return value
  }
}
