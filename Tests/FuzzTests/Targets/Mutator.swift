import FlipbookCore

/// Changes whole numbers, words, bracketed groups and lines, so that most mutants get past the parser.
struct Mutator {
  private typealias Text = [UInt8]

  private static let numbers: [Text] = """
    0 -0 1 -1 2 3 0.5 -0.5 0.999999 1.000001 7 16 17 31 32 33 63 64 90 180 255 256 360 1000 -1000 65535 65536 1e-3 1e-6 \
    1e-9 1e-20 1e-45 1e-160 1e-300 5e-324 1e6 -1e6 1e9 1e12 1e15 -1e15 1e19 -1e19 1e38 1e39 1e154 1e300 -1e300 1.7e308 \
    1e999 2147483647 2147483648 -2147483648 4294967295 4294967296 9007199254740993 9223372036854775807 \
    9223372036854775808 -9223372036854775808 18446744073709551615 99999999999999999999
    """.bySpaces.map { Text($0.utf8) }

  private let target: any FuzzTarget
  private let seeds: [Text]
  private let words: [Text]

  init(for target: any FuzzTarget, seeds: [String]) {
    (self.target, self.seeds, words) = (target, seeds.map { Text($0.utf8) }, target.words.map { Text($0.utf8) })
  }

  func mutant(of original: [UInt8], using random: inout SeededGenerator) -> [UInt8] {
    if random.next() % 4 == 0, let invention = target.invention(using: &random) { return Text(invention.utf8) }
    var text = original
    repeat { mutate(&text, using: &random) } while random.next() % 3 == 0
    return text
  }

  private func mutate(_ text: inout Text, using random: inout SeededGenerator) {
    let other = Bool.random(using: &random) ? text : seeds.randomElement(using: &random) ?? []
    let word = words.randomElement(using: &random) ?? []
    let kind = [Piece.number, .word, .word, .value, .value, .line, .line, .mark].randomElement(using: &random) ?? .mark
    let (place, donor) = (kind.range(in: text, using: &random), other[kind.range(in: other, using: &random)])
    switch random.next() % 12 {
    case 0...2:
      text.replaceSubrange(
        Piece.number.range(in: text, using: &random), with: Self.numbers.randomElement(using: &random) ?? [])
    case 3: text.replaceSubrange(Piece.number.range(in: text, using: &random), with: word)
    case 4: text.replaceSubrange(place, with: word)
    case 5: text.insert(contentsOf: word, at: place.upperBound)
    case 6: text.removeSubrange(place)
    case 7, 8:
      // Many copies make sums and products overflow.
      let copies = repeatElement(donor + (kind == .value ? ", " : "").utf8, count: random.next() % 16 == 0 ? 24 : 1)
      text.insert(contentsOf: copies.joined(), at: place.lowerBound)
    default: text.replaceSubrange(place, with: donor)
    }
  }
}

private enum Piece {
  case number, word, line, mark
  /// From an opening bracket to its partner.
  case value

  /// One that starts near a random place; an empty range if there is none.
  func range(in text: [UInt8], using random: inout SeededGenerator) -> Range<Int> {
    let origin = Int.random(in: 0...text.count, using: &random)
    let isStart = { starts(text[$0], after: $0 == 0 ? 10 : text[$0 - 1]) }
    guard let start = (origin..<text.count).first(where: isStart) ?? (0..<origin).first(where: isStart) else {
      return origin..<origin
    }
    var (end, depth) = (start + 1, 1)
    while end < text.count {
      let (last, next) = (text[end - 1], text[end])
      switch self {
      case .number where next.isNamePart || next == UInt8(ascii: "."), .word where next.isNamePart: break
      case .line where last != 10: break
      case .value where depth > 0: depth += next.opens ? 1 : next.closes ? -1 : 0
      default: return start..<end
      }
      end += 1
    }
    return start..<end
  }

  private func starts(_ byte: UInt8, after previous: UInt8) -> Bool {
    switch self {
    case .number: byte.isDigit && !previous.isNamePart && previous != UInt8(ascii: ".")
    case .word: byte.isNamePart && !previous.isNamePart
    case .line: previous == 10
    case .mark: !byte.isNamePart && byte != 32
    case .value: byte.opens
    }
  }
}

extension UInt8 {
  fileprivate var isDigit: Bool { self >= 48 && self <= 57 }
  fileprivate var isNamePart: Bool { isDigit || (self | 32 >= 97 && self | 32 <= 122) || self == 95 || self > 127 }
  fileprivate var opens: Bool { self == 40 || self == 91 || self == 123 }
  fileprivate var closes: Bool { self == 41 || self == 93 || self == 125 }
}
