import FlipbookCore

// Any value animates as the vector of the numbers in it, with colours in Oklab.
extension Value {
  package var vector: [Double] {
    switch self {
    case .number(let number): [number]
    case .point(let point): [point.x, point.y]
    case .color(let color): { [$0.x, $0.y, $0.z, $0.w] }(color.oklab)
    case .list(let items): items.flatMap(\.vector)
    case .record(let record): record.values.flatMap(\.vector)
    case .cell(let cell): cell.number.map { [$0] } ?? []
    case .none, .bool, .string, .date, .opaque: []
    }
  }

  /// Whether the numbers of the two correspond one to one.
  package func hasShape(of other: Value) -> Bool {
    switch (self, other) {
    case (.list(let a), .list(let b)): a.count == b.count && zip(a, b).allSatisfy { $0.hasShape(of: $1) }
    case (.record(let a), .record(let b)):
      a.tag === b.tag && a.names == b.names && zip(a.values, b.values).allSatisfy { $0.hasShape(of: $1) }
    case (.number, .number), (.point, .point), (.color, .color): true
    case (.cell, _) where number != nil, (_, .cell) where number != nil: other.number != nil
    default: vector.isEmpty && other.vector.isEmpty
    }
  }

  /// Moves its numbers by `offsets`, which correspond to `vector`. Missing offsets are zero.
  package func shifted(by offsets: [Double]) -> Value {
    var rest = offsets[...]
    return offsets.isEmpty ? self : shifted(taking: &rest)
  }

  /// What cannot be blended switches to `other` as soon as `amount` passes zero.
  package func mixed(with other: Value, by amount: Double) -> Value {
    if amount == 0 { return self }
    guard amount != 1, hasShape(of: other) else { return amount > 0 ? other : self }
    return other.shifted(by: zip(vector, other.vector).map { $0 == $1 ? 0 : ($0 - $1) * (1 - amount) })
  }

  package var isFinite: Bool {
    switch self {
    case .number(let number): number.isFinite
    case .point(let point): point.x.isFinite && point.y.isFinite
    case .color(let color): (color.red + color.green + color.blue + color.alpha).isFinite
    case .list(let items): items.allSatisfy(\.isFinite)
    case .record(let record): record.values.allSatisfy(\.isFinite)
    case .none, .bool, .string, .date, .opaque, .cell: true
    }
  }

  private func shifted(taking offsets: inout ArraySlice<Double>) -> Value {
    func take() -> Double { offsets.popFirst() ?? 0 }
    switch self {
    case .number(let number): return .number(number + take())
    case .point(let point): return .point(point + Point(x: take(), y: take()))
    case .color(let color):
      let shift = SIMD4(take(), take(), take(), take())
      guard shift.sum().isFinite else { return .color(color.opacity(.nan)) }
      return shift == .zero ? self : .color(Color(oklab: color.oklab + shift))
    case .list(let items): return .list(items.map { $0.shifted(taking: &offsets) })
    case .record(let record): return .record(record.replacing(record.values.map { $0.shifted(taking: &offsets) }))
    case .cell(let cell): return cell.number.map { .number($0 + take()) } ?? self
    case .none, .bool, .string, .date, .opaque: return self
    }
  }
}
