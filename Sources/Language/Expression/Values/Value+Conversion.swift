import FlipbookCore
import FlipbookLocale
import FlipbookSyntax

extension Value {
  /// A string becomes a colour, a unit point or a choice by being parsed as a literal; it is never evaluated.
  package func converted(to type: ValueType, in scheme: ColorScheme) throws(Diagnostic) -> Value {
    switch (self, type) {
    case (_, .any), (.number, .number), (.number, .time), (.number, .angle), (.bool, .bool), (.string, .string),
      (.color, .color), (.point, .point), (.date, .date), (.list, .list(.any)):
      return self
    case (.cell(let cell), _): return try cell.converted(to: type, in: scheme)
    case (.list(let items), .list(let item)):
      return .list(try items.map { value throws(Diagnostic) in try value.converted(to: item, in: scheme) })
    case (.record(let record), .record(let fields)):
      let values = try record.names.indices.map { index throws(Diagnostic) in
        try record.values[index].converted(to: fields[record.names[index]] ?? .any, in: scheme)
      }
      return .record(record.replacing(values))
    case (.point(let point), .list(let item)):
      return try Value.list([.number(point.x), .number(point.y)]).converted(to: .list(item), in: scheme)
    case (.list(let items), .point):
      if items.count == 2, let x = items[0].number, let y = items[1].number { return .point(Point(x: x, y: y)) }
    case (.record(let record), .point):
      if let x = (record["x"] ?? record["width"])?.number, let y = (record["y"] ?? record["height"])?.number {
        return .point(Point(x: x, y: y))
      }
    case (.string(let text), .point):
      if let point = UnitPoints.point(named: text) { return .point(point) }
      throw mismatch(type, candidates: UnitPoints.names)
    case (.string(let text), .date): return .date(try CalendarDate(reading: text))
    case (.string(let text), .color):
      if let color = Color(literal: text, in: scheme) { return .color(color) }
      throw mismatch(type, candidates: Color.names)
    case (.string(let text), .choice(let names)):
      if names.contains(text) { return self }
      throw mismatch(type, candidates: names)
    default: break
    }
    throw mismatch(type, candidates: [])
  }

  private func mismatch(_ type: ValueType, candidates: [String]) -> Diagnostic {
    return Diagnostic(
      rule: "wrong-type", "expected \(type.noun), found \(self.type.noun) `\(text.prefix(40))`",
      hint: suggestion(for: text, in: candidates) ?? type.spelling(for: self.type))
  }
}

/// "did you mean", or how to write the colour that `word` seems to be.
func suggestion(for word: String, in candidates: [String]) -> String? {
  Suggestion(for: word, in: candidates)?.hint
    ?? (word.count >= 6 && Color(hexDigits: word) != nil ? "write \"#\(word)\", in quotes" : nil)
}

package enum UnitPoints {
  package static let names: [String] = [
    "topLeading", "top", "topTrailing", "leading", "center", "trailing", "bottomLeading", "bottom", "bottomTrailing",
  ]

  package static func point(named name: String) -> Point? {
    names.firstIndex(of: name).map { Point(x: Double($0 % 3) / 2, y: Double($0 / 3) / 2) }
  }
}
