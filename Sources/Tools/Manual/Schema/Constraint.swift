import FlipbookCore

/// A JSON Schema, or a part of one. Without keywords it accepts everything, and parts that do so are left out.
struct Constraint {
  private(set) var keywords: [(key: String, value: JSON)] = []

  static var anything: Constraint { Constraint() }

  var json: JSON { .object(keywords) }

  func with(_ keyword: String, _ value: JSON?) -> Constraint {
    Constraint(keywords: keywords + (value.map { [(keyword, $0)] } ?? []))
  }

  func with(_ keyword: String, _ part: Constraint) -> Constraint {
    with(keyword, part.keywords.isEmpty ? nil : part.json)
  }

  func with(properties: [(name: String, value: Constraint)]) -> Constraint {
    let members = properties.filter { !$0.value.keywords.isEmpty }.map { (key: $0.name, value: $0.value.json) }
    return with("properties", members.isEmpty ? nil : JSON.object(members))
  }

  func with(required names: [String]) -> Constraint { with("required", names.isEmpty ? nil : Self.strings(names)) }

  /// Only these keys.
  func closed(to properties: [(name: String, value: Constraint)]) -> Constraint {
    with("properties", .object(properties.map { ($0.name, $0.value.json) })).with("additionalProperties", .bool(false))
  }

  func with(keyCount count: Int) -> Constraint {
    with("minProperties", .number(Double(count))).with("maxProperties", .number(Double(count)))
  }

  /// In draft 7, whatever stands beside `$ref` is ignored.
  func described(_ summary: String) -> Constraint {
    let base = keywords.first?.key == "$ref" ? Self.anything.with("allOf", .array([json])) : self
    return base.with("description", .string(summary))
  }

  static func type(_ names: String...) -> Constraint {
    anything.with("type", names.count == 1 ? .string(names[0]) : strings(names))
  }

  static func oneOf(words: [String]) -> Constraint { anything.with("enum", strings(words)) }
  static func not(_ part: Constraint) -> Constraint { anything.with("not", part.json) }
  static func reference(to name: String) -> Constraint { anything.with("$ref", .string("#/definitions/" + name)) }

  /// A mapping with at least one of these keys.
  static func having(oneOf keys: [String]) -> Constraint {
    type("object").with("not", anything.with("propertyNames", not(oneOf(words: keys))))
  }

  static func anyOf(_ parts: [Constraint]) -> Constraint {
    parts.count == 1 ? parts[0] : anything.with("anyOf", .array(parts.map(\.json)))
  }

  static func allOf(_ parts: [Constraint]) -> Constraint {
    let needed = parts.filter { !$0.keywords.isEmpty }
    return needed.count > 1 ? anything.with("allOf", .array(needed.map(\.json))) : needed.first ?? anything
  }

  static func when(_ test: Constraint, then: Constraint = anything, otherwise: Constraint = anything) -> Constraint {
    guard !then.keywords.isEmpty || !otherwise.keywords.isEmpty else { return anything }
    return anything.with("if", test).with("then", then).with("else", otherwise)
  }

  private static func strings(_ words: [String]) -> JSON { .array(words.map(JSON.string)) }
}

/// The named parts of a schema, each made when it is first referred to.
final class Definitions {
  private var parts: [String: Constraint] = [:]

  var json: JSON { .object(parts.sorted { $0.key < $1.key }.map { ($0.key, $0.value.json) }) }

  func reference(to title: String, _ make: () -> Constraint) -> Constraint {
    let name = title.split(separator: " ").joined(separator: "-")
    if parts[name] == nil {
      // A part may refer to itself.
      parts[name] = .anything
      parts[name] = make()
    }
    return .reference(to: name)
  }
}
