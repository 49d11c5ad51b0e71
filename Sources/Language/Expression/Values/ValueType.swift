package indirect enum ValueType: Hashable, Sendable {
  case number, time, angle, bool, string, color, point, date
  case choice([String])
  case list(ValueType)
  case record([String: ValueType])
  /// Known only when it is worked out, such as an item of a mixed list.
  case any

  package var isNumeric: Bool { self == .number || self == .time || self == .angle }

  /// With its article, for messages.
  package var noun: String {
    switch self {
    case .number: "a number"
    case .time: "a time"
    case .angle: "an angle"
    case .bool: "a boolean"
    case .string: "a string"
    case .color: "a colour"
    case .point: "a point"
    case .date: "a date"
    case .choice: "a choice"
    case .list(.any): "a list"
    case .list(let item): "a list of \(item.noun.split(separator: " ")[1])s"
    case .record: "a record"
    case .any: "a value"
    }
  }

  /// How to write one.
  package var spelling: String {
    switch self {
    case .number: "write a number such as `12`, `.5` or `50%`"
    case .time: "write a time such as `1.5s`, `600ms` or `12f`"
    case .angle: "write degrees such as `45`, or `0.5rad` or `0.25turn`"
    case .bool: "write `true`, `false` or a comparison such as `step > 0`"
    case .string: "write text, with `${expression}` for what varies"
    case .color: "write a name such as `orange`, or \"#ff8800\", or \"rgb(1, 0.5, 0)\""
    case .point: "write `[x, y]`, or a name such as `center` or `topLeading`"
    case .date: "write a date such as `2024-01-31`"
    case .choice(let names): "expected one of " + names.map { "`\($0)`" }.joined(separator: ", ")
    case .list: "write `[a, b]`, or one `- ` item a line"
    case .record: "write `{name: value}`"
    case .any: "write a value or an expression"
    }
  }

  /// How to get one where another type was found.
  func spelling(for found: ValueType) -> String {
    guard isNumeric, found == .string || found == .date else { return spelling }
    return found == .date
      ? "subtract another date to get days" : "read text as a number with `number(text)`, or " + spelling
  }

  package var itemType: ValueType? { if case .list(let item) = self { item } else { nil } }

  /// The type that holds values of both; `any` if nothing narrower does.
  package func unified(with other: ValueType) -> ValueType {
    switch (self, other) {
    case _ where self == other: self
    case (.number, .time), (.time, .number): .time
    case (.number, .angle), (.angle, .number): .angle
    case (.choice, .string), (.string, .choice), (.choice, .choice): .string
    case (.list(let a), .list(let b)): .list(a.unified(with: b))
    case (.record(let a), .record(let b)): .record(a.merging(b) { $0.unified(with: $1) })
    default: .any
    }
  }

  package init(unifying types: [ValueType]) {
    self = types.dropFirst().reduce(types.first ?? .any) { $0.unified(with: $1) }
  }

  /// Whether a value of this type can ever serve as `target`.
  package func mayConvert(to target: ValueType) -> Bool {
    switch (self, target) {
    case (.any, _), (_, .any): true
    case (.number, .time), (.number, .angle), (.time, .number), (.time, .angle): true
    case (.string, .color), (.string, .point), (.string, .choice), (.choice, .choice), (.choice, .string): true
    case (.string, .date), (.choice, .point), (.choice, .color), (.record, .point), (.record, .record): true
    case (.list(let item), .point): item.mayConvert(to: .number)
    case (.point, .list(let item)): ValueType.number.mayConvert(to: item)
    case (.list(let a), .list(let b)): a.mayConvert(to: b)
    default: self == target
    }
  }
}

extension Value {
  package var type: ValueType {
    switch self {
    case .number: .number
    case .bool: .bool
    case .string: .string
    case .color: .color
    case .point: .point
    case .date: .date
    case .list(let items): .list(ValueType(unifying: items.map(\.type)))
    case .record(let record): .record(Dictionary(zip(record.names, record.values.map(\.type))) { first, _ in first })
    case .none, .opaque, .cell: .any
    }
  }
}
