import FlipbookCore
import FlipbookPlatform

/// The language of a text, as far as shaping needs it.
package struct Language: Hashable, Sendable {
  private static let rightToLeft: Set<Substring> = [
    "ar", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "syr", "ug", "ur", "yi",
  ]
  /// The characters that a region writes are those of its legacy encoding. Of equals the first wins.
  private static let repertoires: [(tag: String, encoding: TextEncoding?)] = [
    ("zh-Hans", "GB2312"), ("zh-Hant", "BIG5"), ("ja", "SHIFT_JIS"),
  ].map { ($0, TextEncoding(strictlyNamed: $1)) }

  /// As BCP 47 spells it, in small letters.
  package let tag: String

  /// `nil` unless it looks like `he`, `pt-BR` or `zh-Hant`.
  package init?(tag: String) {
    let parts = tag.lowercased().split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }
    guard (2...3).contains(parts[0].count), parts.count <= 4,
      parts.allSatisfy({ (2...8).contains($0.count) && $0.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) } })
    else { return nil }
    self.tag = parts.joined(separator: "-")
  }

  /// What a text with Han characters shows itself to be; `nil` for any other.
  package init?(ofHanText text: some Sequence<Unicode.Scalar>) {
    var han = Set<Unicode.Scalar>()
    var kana = 0
    var hangul = 0
    var count = 0
    for scalar in text where scalar.value >= 0x3041 {
      switch scalar.value {
      case 0x3041...0x30FA: kana += 1
      case 0xAC00...0xD7A3: hangul += 1
      case 0x4E00...0x9FFF:
        count += 1
        if han.count < 200 { han.insert(scalar) }
      default: break
      }
    }
    // A Chinese text may quote a word of its neighbours.
    if 20 * max(kana, hangul) > count {
      self.init(tag: kana >= hangul ? "ja" : "ko")
      return
    }
    guard !han.isEmpty else { return nil }
    let whole = Self.repertoires.first { $0.encoding?.encode(String(scalars: han)) != nil }
    let best =
      whole?.tag
      ?? Self.repertoires.map { tag, encoding in (tag, han.count { encoding?.encode(String($0)) == nil }) }.min {
        $0.1 < $1.1
      }?.0
    self.init(tag: best ?? "")
  }

  var isRightToLeft: Bool { tag.hasSuffix("-arab") || Self.rightToLeft.contains(tag.prefix { $0 != "-" }) }

  /// `nil` for a language that has no Han characters.
  var hanRegion: HanRegion? {
    let parts = tag.split(separator: "-")
    return switch parts[0] {
    case "ja": .japan
    case "ko": .korea
    case "yue": .hongKong
    case "zh" where parts.contains("hans"): .china
    case "zh" where parts.contains("hk") || parts.contains("mo"): .hongKong
    case "zh": parts.contains("hant") || parts.contains("tw") ? .taiwan : .china
    default: nil
    }
  }
}

/// How many words of a text read each way.
struct DirectionCount {
  private(set) var leftToRight: Int = 0
  private(set) var rightToLeft: Int = 0

  init(of text: some Sequence<Unicode.Scalar>) {
    var previous: Bool?
    for scalar in text {
      guard scalar.isASCII ? (97...122).contains(scalar.value | 32) : scalar.properties.isAlphabetic else {
        previous = nil
        continue
      }
      let isRightToLeft =
        switch scalar.value {
        case 0x590...0x8FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFF, 0x10800...0x10FFF, 0x1E800...0x1EFFF: true
        default: false
        }
      if isRightToLeft != previous { if isRightToLeft { rightToLeft += 1 } else { leftToRight += 1 } }
      previous = isRightToLeft
    }
  }

  /// For a paragraph of the text `whole`. One that is written in one direction keeps it, and any other takes that of
  /// most of the text's words. `nil` leaves it to its first letter, since Hebrew and Arabic quote many Latin words.
  func isRightToLeft(within whole: DirectionCount) -> Bool? {
    guard (leftToRight > 0) == (rightToLeft > 0) else { return rightToLeft > 0 }
    if whole.rightToLeft > whole.leftToRight { return true }
    return whole.leftToRight > 10 * whole.rightToLeft ? false : nil
  }
}
