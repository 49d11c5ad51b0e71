import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookSyntax

// A buffer's contents become lists of numbers, booleans and colours, with a struct's fields in their order. What is
// spelled out is checked where it stands, and what an expression gives is checked when that is worked out.
extension Checker {
  /// It stays a string until the size is known.
  private static let drawableSize: String = "drawableSize"

  func bufferValue(_ node: Node, as shape: DataShape, named path: String, in names: Names) throws -> Term {
    switch (shape, node.content) {
    case (.numbers(_, 2, _), .scalar(let word))
    where word.text == Self.drawableSize && names.binding(named: word.text) == nil:
      return Term(.string(word.text), at: node.span)
    case (.record(let fields, let typeName), .mapping(let entries)) where node["keyframes"] == nil:
      let given = self.fields(entries, known: fields.map(\.name), of: "`\(typeName)`")
      let terms = try all(fields) { field in
        guard let own = given[field.name] else { throw shape.lacks(field.name, path).located(at: node.span) }
        return try bufferValue(own, as: field.shape, named: path + "." + field.name, in: names)
      }
      return .list(terms, at: node.span)
    case (.array(let item, let count), .list(let items)) where items.count == count:
      return try bufferItems(items, of: item, named: path, at: node.span, in: names)
    default:
      let scheme = names.colorScheme
      return try guarded(inRadians(node, in: names).map(.any) { try shape.accepting($0, path, in: scheme) }, range: nil)
    }
  }

  /// One item may stand for a list of one.
  func bufferList(_ node: Node, of shape: DataShape, named path: String, in names: Names) throws -> Term {
    if let items = node.items, items.contains(where: { $0.scalar == nil }) {
      return try bufferItems(items, of: shape, named: path, at: node.span, in: names)
    }
    if (node.entries != nil && node["keyframes"] == nil) || node.scalar?.text == Self.drawableSize {
      return try bufferItems([node], of: shape, named: path, at: node.span, in: names)
    }
    let scheme = names.colorScheme
    let list = try inRadians(node, in: names).map(.any) { value in
      do {
        return .list(
          try (value.list ?? [value]).enumerated().map { try shape.accepting($1, "\(path)[\($0)]", in: scheme) })
      } catch {
        guard let only = try? shape.accepting(value, path, in: scheme) else { throw error }
        return .list([only])
      }
    }
    return try guarded(list, range: nil)
  }

  private func bufferItems(
    _ items: [Node], of shape: DataShape, named path: String, at span: SourceSpan, in names: Names
  )
    throws -> Term
  {
    .list(try all(items.enumerated()) { try bufferValue($1, as: shape, named: "\(path)[\($0)]", in: names) }, at: span)
  }

  /// Item by item, since a list's one type cannot tell its angles from its numbers.
  func inRadians(_ node: Node, in names: Names) throws -> Term {
    if let items = node.items {
      return try nested(at: node.span) { .list(try all(items) { try inRadians($0, in: names) }, at: node.span) }
    }
    return try value(node, as: .any, in: names).inRadians
  }
}

extension Term {
  /// Shaders measure angles in radians.
  var inRadians: Term {
    type.holdsAngles ? map(type == .angle ? .number : type) { [type] in $0.inRadians(as: type) } : self
  }
}

extension ValueType {
  fileprivate var holdsAngles: Bool {
    if case .record(let fields) = self { return fields.values.contains(where: \.holdsAngles) }
    // A list of angles may hold plain numbers too, and its type no longer tells which.
    return self == .angle || (itemType != .angle && itemType?.holdsAngles == true)
  }
}

extension Value {
  fileprivate func inRadians(as type: ValueType) -> Value {
    switch (self, type) {
    case (_, .angle): number.map { .number($0 * (Double.pi / 180)) } ?? self
    case (.list(let items), .list(let item)) where item != .angle: .list(items.map { $0.inRadians(as: item) })
    case (.record(let record), .record(let fields)):
      .record(
        Record(
          names: record.names, values: zip(record.names, record.values).map { $1.inRadians(as: fields[$0] ?? .any) }))
    default: self
    }
  }
}

extension DataShape {
  fileprivate func accepting(_ value: Value, _ path: @autoclosure () -> String, in scheme: ColorScheme) throws -> Value
  {
    switch (self, value) {
    case (.numbers(_, let count, _), _):
      if let filled = ShaderParameter.filling(count, with: value, in: scheme) { return filled }
    case (.array(let item, let count), .list(let items)) where items.count == count:
      return .list(try items.enumerated().map { try item.accepting($1, "\(path())[\($0)]", in: scheme) })
    case (.record(let fields, _), .record(let record)):
      if let stray = record.names.first(where: { name in !fields.contains { $0.name == name } }) {
        throw Diagnostic(
          rule: "shader-arguments", "`\(path())` (\(typeName)) has no field `\(stray)`",
          hint: spellingHint(for: stray, in: fields.map(\.name), otherwise: "pass \(spelling)"))
      }
      return .list(
        try fields.map { field in
          guard let own = record[field.name] else { throw lacks(field.name, path()) }
          return try field.shape.accepting(own, "\(path()).\(field.name)", in: scheme)
        })
    default: break
    }
    throw Diagnostic(
      rule: "shader-arguments", "`\(path())` (\(typeName)) cannot take `\(value.text.prefix(40))`",
      hint: "pass \(spelling)")
  }

  fileprivate func lacks(_ field: String, _ path: String) -> Diagnostic {
    Diagnostic(rule: "shader-arguments", "`\(path)` (\(typeName)) needs `\(field)`", hint: "pass \(spelling)")
  }

  private var spelling: String {
    switch self {
    case .numbers(_, let count, _): ShaderParameter.spelling(count)
    case .array(let item, let count): "a list of \(count) items of `\(item.typeName)`"
    case .record(let fields, _): "`{" + fields.map { "\($0.name): \($0.shape.typeName)" }.joined(separator: ", ") + "}`"
    }
  }
}
