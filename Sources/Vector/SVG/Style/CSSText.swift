import FlipbookCore

/// The small grammars that CSS values and SVG attributes share.
extension StringProtocol {
  /// The trimmed pieces between separators that stand outside brackets and quotes. Empty ones are left out.
  func pieces(separatedBy separators: String) -> [String] {
    var (pieces, piece) = ([String](), [UInt8]())
    var (depth, quote, isEscaped) = (0, UInt8?.none, false)
    let stops = Array(separators.utf8)
    func finish() {
      while piece.last.map({ $0 <= 32 }) == true { piece.removeLast() }
      if !piece.isEmpty { pieces.append(String(decoding: piece, as: UTF8.self)) }
      piece.removeAll(keepingCapacity: true)
    }
    for byte in utf8 {
      if isEscaped || byte == UInt8(ascii: "\\") {
        isEscaped.toggle()
      } else if quote != nil {
        if byte == quote { quote = nil }
      } else if depth == 0, stops.contains(Swift.max(byte, 32)) {
        finish()
        continue
      } else {
        switch Unicode.Scalar(byte) {
        case "\"", "'": quote = byte
        case "(", "[", "{": depth += 1
        case ")", "]", "}": depth = Swift.max(0, depth - 1)
        default: break
        }
      }
      if byte > 32 || !piece.isEmpty { piece.append(byte) }
    }
    finish()
    return pieces
  }

  var words: [String] { pieces(separatedBy: " ,") }

  var unquoted: String {
    guard case let text = trimmed, let first = text.first, first == "'" || first == "\"" else { return trimmed }
    return String(text.dropFirst().prefix { $0 != first })
  }

  /// Of a text such as `rotate(30) scale(2)`; `nil` if it holds anything else.
  var calls: [(name: String, arguments: String)]? {
    var (found, rest) = ([(name: String, arguments: String)](), String(self).utf8[...])
    while true {
      rest = rest.drop { $0 <= 32 || $0 == UInt8(ascii: ",") }
      guard !rest.isEmpty else { return found }
      guard let open = rest.firstIndex(of: UInt8(ascii: "(")) else { return nil }
      var depth = 0
      let inside = rest[open...].dropFirst().prefix { byte in
        depth += byte == UInt8(ascii: "(") ? 1 : byte == UInt8(ascii: ")") ? -1 : 0
        return depth >= 0
      }
      found.append((Substring(rest[..<open]).trimmed.lowercased(), String(Substring(inside))))
      rest = rest[inside.endIndex...].dropFirst()
    }
  }

  /// What `url(…)` names.
  var url: String? { calls?.first.flatMap { $0.name == "url" ? $0.arguments.unquoted : nil } }

  /// Numbers with their units, which need no space before a sign or a second point; `nil` if there is anything else.
  var quantities: [Quantity]? {
    guard case (let found, let isWhole) = leadingQuantities, isWhole else { return nil }
    return found
  }

  var leadingQuantities: (found: [Quantity], isWhole: Bool) {
    var (found, rest) = ([Quantity](), Array(utf8)[...])
    func take(_ test: (Unicode.Scalar) -> Bool, atMost count: Int = .max) -> Int {
      let taken = rest.prefix(count).prefix { test(Unicode.Scalar($0)) }.count
      rest = rest.dropFirst(taken)
      return taken
    }
    func digits() -> Int { take { $0 >= "0" && $0 <= "9" } }
    func one(of first: Unicode.Scalar, _ second: Unicode.Scalar) -> Bool {
      take({ $0 == first || $0 == second }, atMost: 1) == 1
    }
    func text(from start: ArraySlice<UInt8>) -> String { String(decoding: start[..<rest.startIndex], as: UTF8.self) }
    while true {
      _ = take { $0 <= " " || $0 == "," }
      guard case let start = rest, !start.isEmpty else { return (found, true) }
      _ = one(of: "+", "-")
      guard digits() + (one(of: ".", ".") ? digits() : 0) > 0 else { return (found, false) }
      if case let before = rest, one(of: "e", "E") {
        _ = one(of: "+", "-")
        if digits() == 0 { rest = before }
      }
      guard let value = Double(text(from: start)), abs(value) <= 1e15 else { return (found, false) }
      let unit = rest
      _ = take { $0 == "%" || $0.properties.isAlphabetic }
      found.append(Quantity(value: value, unit: text(from: unit).lowercased()))
    }
  }

  var quantity: Quantity? { quantities.flatMap { $0.count == 1 ? $0[0] : nil } }
  var numbers: [Double]? { quantities.flatMap { $0.allSatisfy(\.unit.isEmpty) ? $0.map(\.value) : nil } }
}

struct Quantity {
  private static let pixels: [String: Double] = [
    "": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96 / 72, "pc": 16,
  ]
  private static let angles: [String: Double] = ["": 1, "deg": 1, "grad": 0.9, "rad": 180 / .pi, "turn": 360]

  let value: Double
  let unit: String

  /// A number, or a percentage of `whole`.
  func share(of whole: Double = 1) -> Double? { unit.isEmpty ? value : unit == "%" ? value / 100 * whole : nil }

  var degrees: Double? { Self.angles[unit].map { $0 * value } }

  /// `nil` for a unit that needs to know more.
  var absoluteLength: Double? { Self.pixels[unit].map { $0 * value } }
}
