import FlipbookCore
import Synchronization

/// Finds the rows of a table by one field. It is built when it is first asked.
final class FieldIndex: Sendable {
  private enum Key: Hashable {
    case text(String)
    case number(Double)
  }

  private enum State {
    case unused, unusable
    case built([Key: [Int]])
  }

  static let leastRows: Int = 32

  private let table: [Value]
  private let field: String
  private let state: Mutex<State> = Mutex(.unused)

  init(of table: [Value], by field: String) {
    self.table = table
    self.field = field
  }

  /// In order, all rows whose field is `==` to the value, and maybe more; `nil` if any row may be.
  func rows(matching value: Value) -> [Int]? {
    guard let keys = Self.keys(of: value), let index = built() else { return nil }
    let found = keys.compactMap { index[$0] }
    return found.allSatisfy { $0 == found[0] } ? found.first ?? [] : Set(found.joined()).sorted()
  }

  private func built() -> [Key: [Int]]? {
    state.withLock { state in
      if case .unused = state { state = build().map(State.built) ?? .unusable }
      return if case .built(let index) = state { index } else { nil }
    }
  }

  private func build() -> [Key: [Int]]? {
    var index: [Key: [Int]] = [:]
    for (place, row) in table.enumerated() {
      guard let keys = row.record?[field].flatMap(Self.keys) else { return nil }
      for key in keys { index[key, default: []].append(place) }
    }
    return index
  }

  /// `nil` for what has too many spellings, as dates and booleans do.
  private static func keys(of value: Value) -> [Key]? {
    switch value {
    case .string(let text): [.text(text)]
    case .number(let number): [.number(number)]
    case .cell(let cell) where !cell.isDate:
      [.text(cell.text)] + [cell.number ?? cell.bool.map { $0 ? 1 : 0 }].compactMap { $0.map(Key.number) }
    default: nil
    }
  }
}
