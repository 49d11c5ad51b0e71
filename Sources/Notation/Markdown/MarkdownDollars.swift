import CNotation
import FlipbookCore

/// Tells the dollar signs around maths from those of prices and variables. md4c pairs any two in a paragraph.
///
/// Maths has no space inside either sign and does not start with `{`, and no digit, capital or `{` follows it.
struct MarkdownDollars {
  private let text: UnsafeBufferPointer<UInt8>
  /// Those of the open block, outside its code.
  private var places: [Int] = []
  private var plain: [Int] = []

  /// Returns the text with a backslash before each sign that is only text.
  static func escaping(_ text: [UInt8], flags: UInt32, parse: MarkdownParse) -> [UInt8] {
    guard text.contains(UInt8(ascii: "$")) else { return text }
    var parser = MD_PARSER()
    parser.flags = flags
    parser.enter_block = { _, _, finder in
      finder?.assumingMemoryBound(to: MarkdownDollars.self).pointee.finishBlock() ?? 1
    }
    parser.leave_block = parser.enter_block
    parser.enter_span = { _, _, _ in 0 }
    parser.leave_span = parser.enter_span
    parser.text = { kind, start, count, finder in
      if kind == MD_TEXT_NORMAL {
        finder?.assumingMemoryBound(to: MarkdownDollars.self).pointee.add(start, count: Int(count))
      }
      return 0
    }
    let plain = text.withUnsafeBufferPointer { bytes in
      var finder = MarkdownDollars(text: bytes)
      withUnsafeMutablePointer(to: &finder) { finder in
        _ = parse(
          UnsafeRawPointer(bytes.baseAddress)?.assumingMemoryBound(to: MD_CHAR.self), UInt32(bytes.count), &parser,
          finder)
      }
      return Set(finder.plain)
    }
    return text.indices.flatMap { plain.contains($0) ? [UInt8(ascii: "\\"), text[$0]] : [text[$0]] }
  }

  private mutating func add(_ start: UnsafePointer<MD_CHAR>?, count: Int) {
    let offset = Int(bitPattern: start) - Int(bitPattern: text.baseAddress)
    guard offset >= 0, offset + count <= text.count else { return }
    places += (offset..<offset + count).filter { character(at: $0) == "$" && character(at: $0 - 1) != "\\" }
  }

  private mutating func finishBlock() -> Int32 {
    var rest = exchange(&places, with: [])[...]
    while let first = rest.popFirst() {
      guard rest.first != first + 1 else {
        // Displayed maths runs to the next two signs.
        let end = rest.indices.dropFirst().dropLast().first { rest[$0] + 1 == rest[$0 + 1] }
        rest = rest[(end.map { $0 + 2 } ?? rest.startIndex + 1)...]
        continue
      }
      let opens = !character(at: first + 1).isWhitespace && character(at: first + 1) != "{"
      if opens, let last = rest.first, case let after = character(at: last + 1), !character(at: last - 1).isWhitespace,
        !after.isNumber, !after.isUppercase, after != "{"
      {
        rest.removeFirst()
      } else {
        plain.append(first)
      }
    }
    return 0
  }

  private func character(at place: Int) -> Character {
    text.indices.contains(place) ? text[place] < 128 ? Character(Unicode.Scalar(text[place])) : "a" : " "
  }
}
