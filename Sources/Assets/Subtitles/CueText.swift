import FlipbookCore

/// What a cue says, with its markup read.
struct CueText {
  /// What an ASS style gives its cues.
  struct Style {
    var emphasis: Subtitles.Emphasis = []
    var isAtTop: Bool = false
  }

  enum Dialect {
    /// It borrows the tags of both others.
    case subRip
    case webVTT
    /// `height` is that of the script's canvas.
    case subStation(Style, styles: [String: Style], start: Double, height: Double)
  }

  private static let emphases: [String: Subtitles.Emphasis] = [
    "i": .italic, "em": .italic, "b": .bold, "strong": .bold, "u": .underline,
  ]
  private static let otherTags: Set<String> = ["s", "c", "v", "font", "span", "lang", "ruby", "rt", "rp", "br"]

  private(set) var scalars: [Unicode.Scalar] = []
  /// One for each scalar.
  private(set) var emphases: [Subtitles.Emphasis] = []
  /// Inline times, each with the offset in `scalars` from which it holds.
  private(set) var stamps: [(offset: Int, time: Double)] = []
  private(set) var isAtTop: Bool
  private let dialect: Dialect
  private var emphasis: Subtitles.Emphasis = []
  /// Inside a ruby annotation, which would garble the line if it were set in it, or inside a drawing.
  private var isAside: Bool = false
  /// In seconds: how long the karaoke syllables so far have taken.
  private var sung: Double = 0

  /// Without any markup.
  init(plain text: String, stamps: [(offset: Int, time: Double)]) {
    (dialect, isAtTop, scalars, self.stamps) = (.webVTT, false, Array(text.unicodeScalars), stamps)
    emphases = scalars.map { _ in [] }
  }

  /// What only looks like markup, such as `<3` or `R&D`, stays.
  init(_ source: String, dialect: Dialect, isAtTop: Bool) throws(Diagnostic) {
    self.dialect = dialect
    self.isAtTop = isAtTop
    var closers: [Unicode.Scalar: Unicode.Scalar] = ["<": ">", "{": "}", "&": ";"]
    var escapes: [Unicode.Scalar: Unicode.Scalar] = ["N": "\n", "h": "\u{A0}"]
    switch dialect {
    case .subRip: break
    case .webVTT: escapes = [:]
    case .subStation(let style, _, _, _):
      emphasis = style.emphasis
      closers = ["{": "}"]
      escapes["n"] = " "
    }
    var rest = Array(source.unicodeScalars)[...]
    while let scalar = rest.popFirst() {
      if let closer = closers[scalar], let end = rest.prefix(scalar == "{" ? 2048 : 256).firstIndex(of: closer),
        try obey(String(scalars: rest[..<end]), in: scalar)
      {
        rest = rest[(end + 1)...]
      } else if scalar == "\\", let escaped = rest.first.flatMap({ escapes[$0] }) {
        rest.removeFirst()
        append(escaped)
      } else {
        append(scalar)
      }
    }
  }

  /// Those that say something, with single spaces.
  var lines: [String] {
    scalars.split(separator: "\n").map {
      String(scalars: $0).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }.filter { !$0.isEmpty }
  }

  mutating func removeFirstLine() {
    let count = scalars.drop { $0.properties.isWhitespace }.drop { $0 != "\n" }.startIndex
    scalars.removeFirst(count)
    emphases.removeFirst(count)
    stamps = stamps.filter { $0.offset >= count }.map { ($0.offset - count, $0.time) }
  }

  private mutating func append(_ scalar: Unicode.Scalar) {
    guard !isAside else { return }
    scalars.append(scalar)
    emphases.append(emphasis)
  }

  /// False if it is no markup.
  private mutating func obey(_ body: String, in opener: Unicode.Scalar) throws(Diagnostic) -> Bool {
    if opener == "&" {
      guard let text = try Entities.text(of: body) else { return false }
      for scalar in text.unicodeScalars { append(scalar) }
      return true
    }
    if opener == "{" {
      // In ASS, whatever else stands in braces is a comment.
      if case .subStation = dialect {
      } else if !body.hasPrefix("\\") {
        return body.count <= 2 && Self.emphases[String(body.trimmingPrefix("/"))] != nil && obey(tag: body)
      }
      for override in body.drop(while: { $0 != "\\" }).split(separator: "\\") { obey(override: override) }
      return true
    }
    guard let time = Double(cueTime: body[...]) else { return obey(tag: body) }
    stamps.append((scalars.count, time))
    return true
  }

  private mutating func obey(tag: String) -> Bool {
    let name = tag.trimmingPrefix("/").prefix { !" \t./".contains($0) }.lowercased()
    let closes = tag.hasPrefix("/")
    if let kind = Self.emphases[name] { emphasis = closes ? emphasis.subtracting(kind) : emphasis.union(kind) }
    if ["rt", "rp", "ruby"].contains(name) { isAside = name != "ruby" && !closes }
    if name == "br" { append("\n") }
    return Self.emphases[name] != nil || Self.otherTags.contains(name)
  }

  /// One of ASS, such as `i1`, `an8` or `k25`.
  private mutating func obey(override: Substring) {
    let name = String(override.prefix(while: \.isLetter))
    let number = Int(override.dropFirst(name.count).trimmed)
    var style = Style()
    var styles = [String: Style]()
    var start = Double?.none
    var height = Double.nan
    if case .subStation(let own, let all, let time, let canvas) = dialect {
      style = own
      styles = all
      start = time
      height = canvas
    }
    switch name {
    case "i", "b", "u":
      let kind = Self.emphases[name] ?? []
      // Bold may also be a weight.
      emphasis =
        number.map { $0 == 1 || $0 >= 600 } ?? style.emphasis.contains(kind)
        ? emphasis.union(kind) : emphasis.subtracting(kind)
    case "an", "a": isAtTop = number.map((name == "a" ? 5...7 : 7...9).contains) ?? isAtTop
    case "pos", "move":
      if !height.isNaN,
        let y = override.split(whereSeparator: "(,)".contains).dropFirst(2).first.flatMap({ Double($0.trimmed) })
      {
        isAtTop = y < height / 3
      }
    case "p": isAside = number ?? 0 > 0
    case "k", "K", "kf", "ko":
      if let start { stamps.append((scalars.count, start + sung)) }
      sung += Double(max(0, number ?? 0)) / 100
    case _ where name.hasPrefix("r"): emphasis = (styles[String(override.dropFirst())] ?? style).emphasis
    default: break
    }
  }
}
