/// A request's query, whose values are taken out one by one, so that none goes unchecked.
struct Query {
  private var values: [String: String] = [:]

  init(_ request: Request) throws(Refusal) {
    for (name, value) in request.query where values.updateValue(value, forKey: name) != nil {
      throw Refusal(.badRequest, "`\(name)` is given twice")
    }
  }

  mutating func integer(_ name: String, in range: ClosedRange<Int>, default fallback: Int? = nil) throws(Refusal) -> Int
  {
    let text = values.removeValue(forKey: name)
    guard let number = text == nil ? fallback : text.flatMap({ Int($0) }), range.contains(number) else {
      throw Refusal(.badRequest, "`\(name)` is a whole number from \(range.lowerBound) to \(range.upperBound)")
    }
    return number
  }

  mutating func text(_ name: String) -> String? { values.removeValue(forKey: name) }

  /// The values whose names start so, by the rest of their names.
  mutating func texts(prefix: String) -> [String: String] {
    var texts: [String: String] = [:]
    for name in values.keys where name.hasPrefix(prefix) {
      texts[String(name.dropFirst(prefix.count))] = values.removeValue(forKey: name)
    }
    return texts
  }

  func requireNoMore() throws(Refusal) {
    if let name = values.keys.min() { throw Refusal(.badRequest, "`\(name)` means nothing here") }
  }
}
