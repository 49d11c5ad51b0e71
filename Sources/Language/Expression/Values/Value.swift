import FlipbookCore
import FlipbookLocale

/// What an expression gives. Times are numbers of seconds, angles numbers of degrees, and choices strings.
package enum Value: Equatable, Sendable {
  /// An optional parameter that was left out.
  case none
  case number(Double)
  case bool(Bool)
  case string(String)
  case color(Color)
  case point(Point)
  case date(CalendarDate)
  case list([Value])
  case record(Record)
  case cell(Cell)
  /// Something that expressions cannot look into, such as an animation or a list of views.
  case opaque(Opaque)

  package var number: Double? { if case .number(let number) = self { number } else { cell?.number } }
  package var bool: Bool? { if case .bool(let flag) = self { flag } else { nil } }
  package var string: String? { if case .string(let text) = self { text } else { nil } }
  package var color: Color? { if case .color(let color) = self { color } else { nil } }
  package var point: Point? { if case .point(let point) = self { point } else { nil } }
  package var date: CalendarDate? { if case .date(let date) = self { date } else { cell?.date } }
  package var list: [Value]? { if case .list(let items) = self { items } else { nil } }
  package var record: Record? { if case .record(let record) = self { record } else { nil } }

  package init(wrapping payload: some Sendable) { self = .opaque(Opaque(payload)) }

  package func unwrapped<Payload>(as type: Payload.Type = Payload.self) -> Payload? {
    if case .opaque(let box) = self { box.payload as? Payload } else { nil }
  }

  /// As it shows in a `${}` hole.
  package var text: String {
    switch self {
    case .none, .opaque: return ""
    case .number(let number): return number.plainText
    case .bool(let flag): return String(flag)
    case .string(let text): return text
    case .cell(let cell): return cell.text
    case .date(let date): return date.text
    case .point(let point): return "[\(point.x.plainText), \(point.y.plainText)]"
    case .list(let items): return "[" + items.map(\.text).joined(separator: ", ") + "]"
    case .record(let record):
      return "{" + zip(record.names, record.values).map { "\($0): \($1.text)" }.joined(separator: ", ") + "}"
    case .color where !isFinite: return "a colour with NaN in it"
    case .color(let color):
      let channels = [color.red, color.green, color.blue] + (color.alpha < 1 ? [color.alpha] : [])
      return "#" + channels.map { String(256 + Int(saturating: ($0 * 255).rounded()), radix: 16).dropFirst() }.joined()
    }
  }

  /// Adds the value to an identity. Equal values give equal digests.
  package func hashed(into digest: Digest) -> Digest {
    switch self {
    case .none, .opaque: digest.adding(0)
    case .number(let number): digest.adding(1).adding(number)
    case .bool(let flag): digest.adding(flag ? 2 : 3)
    case .string(let text): digest.adding(4).adding(text)
    case .cell(let cell):
      (cell.number.flatMap { $0.plainText == cell.text ? Value.number($0) : nil } ?? .string(cell.text))
        .hashed(into: digest)
    case .color(let color):
      digest.adding(5).adding(color.red).adding(color.green).adding(color.blue).adding(color.alpha)
    case .point(let point): digest.adding(6).adding(point)
    case .date(let date): digest.adding(9).adding(date.instant)
    case .list(let items): items.reduce(digest.adding(7).adding(items.count)) { $1.hashed(into: $0) }
    case .record(let record):
      zip(record.names, record.values).sorted { $0.0 < $1.0 }
        .reduce(digest.adding(8).adding(record.names.count)) { $1.1.hashed(into: $0.adding($1.0)) }
    }
  }
}

/// Rows whose values are made as they are read, so that a large table costs little more than its text.
package protocol RecordSource: AnyObject, Sendable {
  func value(inRow row: Int, column: Int) -> Value
}

package final class Record: Equatable, Sendable {
  private enum Storage {
    case values([Value])
    case row(Int, of: any RecordSource)
  }

  package let names: [String]
  /// Which element's parameters these are, if any element's, or a data file's `Header`.
  package let tag: (any AnyObject & Sendable)?
  private let storage: Storage

  package init(names: [String], values: [Value], tag: (any AnyObject & Sendable)? = nil) {
    self.names = names
    self.tag = tag
    storage = .values(values)
  }

  package init(names: [String], row: Int, of source: any RecordSource, header: Header) {
    self.names = names
    tag = header
    storage = .row(row, of: source)
  }

  package var values: [Value] { storedValues ?? names.indices.map(value) }

  /// `nil` for a table's row, which holds nothing but cells.
  var storedValues: [Value]? { if case .values(let values) = storage { values } else { nil } }

  package subscript(name: String) -> Value? { place(of: name).map(value) }

  private func value(at index: Int) -> Value {
    switch storage {
    case .values(let values): values[index]
    case .row(let row, let source): source.value(inRow: row, column: index)
    }
  }

  package func place(of name: String) -> Int? { names.firstIndex(of: name) ?? (tag as? Header)?.place(of: name) }

  package func replacing(_ values: [Value]) -> Record { Record(names: names, values: values, tag: tag) }

  package static func == (a: Record, b: Record) -> Bool {
    a.tag === b.tag && a.names.count == b.names.count && zip(a.names, a.values).allSatisfy { b[$0] == $1 }
  }
}

package final class Opaque: Equatable, Sendable {
  let payload: any Sendable

  init(_ payload: any Sendable) { self.payload = payload }

  package static func == (a: Opaque, b: Opaque) -> Bool { a === b }
}
