import FlipbookCore

extension JSON {
  /// Throws a `JSONReader.SyntaxError`, or a diagnostic for a limit.
  package init(parsing bytes: [UInt8], path: String) throws {
    var open: [(keys: [String]?, values: [JSON])] = [(nil, [])]
    var count = 0
    try JSONReader.read(bytes) { token, _ in
      let value: JSON
      switch token {
      case .null: value = .null
      case .bool(let flag): value = .bool(flag)
      case .number(let text): value = .number(Double(text) ?? 0)
      case .string(let text): value = .string(text)
      case .key(let key): return open[open.count - 1].keys?.append(key) ?? ()
      case .objectStart, .arrayStart:
        guard open.count <= Limit.nesting.most else {
          throw Limit.nesting.passed(by: "`\(path)`", hint: "ungroup some of it")
        }
        return open.append(({ if case .objectStart = token { [] } else { nil } }(), []))
      case .end:
        let (keys, values) = open.removeLast()
        value = keys.map { .object(zip($0, values).map { ($0, $1) }) } ?? .array(values)
      }
      count += 1
      guard count <= Limit.dataValues.most else {
        throw Limit.dataValues.passed(by: "`\(path)`", hint: "export less of it")
      }
      open[open.count - 1].values.append(value)
    }
    self = open[0].values.first ?? .null
  }

  /// `null` for a member that is missing.
  package subscript(key: String) -> JSON {
    guard case .object(let members) = self else { return .null }
    for index in members.indices where members[index].key == key { return members[index].value }
    return .null
  }

  package subscript(index: Int) -> JSON { items.indices.contains(index) ? items[index] : .null }

  package var items: [JSON] { if case .array(let items) = self { items } else { [] } }
  package var members: [(key: String, value: JSON)] { if case .object(let members) = self { members } else { [] } }
  package var string: String? { if case .string(let text) = self { text } else { nil } }
  package var isNull: Bool { if case .null = self { true } else { false } }
  package var int: Int? { number.map { Int($0) } }
  package var isSet: Bool { number ?? 0 != 0 }

  /// Held within ±10⁹, so that sums and conversions of it are safe.
  package var number: Double? {
    switch self {
    case .number(let number): number.clamped(to: -1e9...1e9)
    case .bool(let flag): flag ? 1 : 0
    default: nil
    }
  }

  /// Of a number, or a list of them.
  package var numbers: [Double] { number.map { [$0] } ?? items.compactMap(\.number) }
}
