import FlipbookAssets
import FlipbookCore

/// The properties of one element. A value that cannot be read leaves the one before it in force, as in a browser.
struct ComputedStyle {
  private enum Kind {
    case paint, color, share, length, lengths, words, text
  }

  private static let inheritedKinds: [String: Kind] = table([
    .paint: "fill stroke", .color: "color", .share: "fill-opacity stroke-opacity stroke-miterlimit",
    .length: "stroke-width stroke-dashoffset letter-spacing word-spacing", .lengths: "stroke-dasharray",
    .words: """
    fill-rule clip-rule stroke-linecap stroke-linejoin visibility paint-order font-style font-weight font-variant
    text-anchor direction writing-mode dominant-baseline color-interpolation-filters white-space text-transform
    text-align line-height font-size text-shadow
    """, .text: "font-family marker-start marker-mid marker-end",
  ])
  private static let ownKinds: [String: Kind] = table([
    .color: "stop-color flood-color lighting-color", .share: "opacity stop-opacity flood-opacity",
    .words: """
    display overflow transform-origin transform-box vector-effect mask-type baseline-shift alignment-baseline
    text-decoration unicode-bidi
    """, .text: "transform clip-path mask filter",
  ])
  /// Functions that browsers know, so that no earlier value is meant to stand in.
  private static let unreadFunctions: [String] = [
    "calc(", "min(", "max(", "clamp(", "color-mix(", "light-dark(", "color(", "(from ",
  ]

  private static func table(_ names: [Kind: String]) -> [String: Kind] {
    Dictionary(uniqueKeysWithValues: names.flatMap { kind, names in names.words.map { ($0, kind) } })
  }

  private var inherited: [String: String] = [:]
  private(set) var own: [String: String] = [:]
  private(set) var fontSize: Double = 16
  private(set) var fontWeight: Int = 400
  private(set) var unread: [Declaration] = []
  var rootFontSize: Double = 16

  subscript(name: String) -> String? { own[name] ?? inherited[name] }

  func child(_ element: MarkupDocument.Element, declarations: [Declaration]) -> ComputedStyle {
    var style = self
    (style.own, style.unread) = ([:], [])
    for declaration in declarations where declaration.name.hasPrefix("--") {
      style.inherited[declaration.name] = declaration.value
    }
    if let space = element.attributes["xml:space"] {
      style.inherited["white-space"] = space == "preserve" ? "pre" : nil
    }
    let attributes = element.attributes.filter { Self.inheritedKinds[$0.key] ?? Self.ownKinds[$0.key] != nil }
    for (name, value) in attributes { style.set(name, to: value.trimmed, parent: self) }
    for declaration in declarations where !declaration.name.hasPrefix("--") {
      style.set(declaration.name, to: declaration.value, parent: self)
    }
    if element.parent == nil { style.rootFontSize = style.fontSize }
    return style
  }

  private mutating func set(_ name: String, to written: String, parent: ComputedStyle) {
    var budget = 256
    let value = substituted(written, budget: &budget) ?? "unset"
    let (isInherited, word) = (Self.inheritedKinds[name] != nil, value.utf8.count < 200 ? value.lowercased() : value)
    let kind = Self.inheritedKinds[name] ?? Self.ownKinds[name] ?? .text
    var kept: String? = kind == .paint || kind == .text ? value : word
    switch (name, word) {
    case (_, "inherit"), ("color", "currentcolor"): kept = parent[name]
    case (_, "unset"), (_, "revert"): kept = isInherited ? parent[name] : nil
    case (_, "initial"): kept = nil
    case ("marker", _):
      for place in ["start", "mid", "end"] { set("marker-" + place, to: value, parent: parent) }
      return
    case ("font", _): return setFont(value, parent: parent)
    case ("text-decoration-line", _): return set("text-decoration", to: value, parent: parent)
    case ("font-size", _):
      let steps = ["xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large"]
      let sizes: [Double] = [9, 10, 13, 16, 18, 24, 32]
      let size =
        steps.firstIndex(of: word).map { sizes[$0] } ?? ["larger": 1.2, "smaller": 1 / 1.2][word].map {
          $0 * parent.fontSize
        }
        ?? word.quantity.flatMap { parent.length($0, whole: parent.fontSize, viewport: .zero) }
      guard let size, size >= 0 else { return noteUnread(name, word) }
      fontSize = min(size, 1e9)
    case ("paint-order", _):
      let steps = word.words
      guard word == "normal" || steps.count == Set(steps).intersection(["fill", "stroke", "markers"]).count else {
        return
      }
    case ("font-weight", _):
      let old = parent.fontWeight
      let named = [
        "normal": 400, "bold": 700, "bolder": old < 350 ? 400 : old < 550 ? 700 : 900,
        "lighter": old < 550 ? 100 : old < 750 ? 400 : 700,
      ]
      fontWeight = named[word] ?? Int(word).flatMap { (1...1000).contains($0) ? $0 : nil } ?? fontWeight
    default: guard Self.accepts(word, as: kind) else { return noteUnread(name, word) }
    }
    if isInherited { inherited[name] = kept } else { own[name] = kept }
  }

  private mutating func noteUnread(_ name: String, _ value: String) {
    if Self.unreadFunctions.contains(where: value.replacing("icc-color", with: "").contains) {
      unread.append(Declaration(name: name, value: value))
    }
  }

  private static func accepts(_ value: String, as kind: Kind) -> Bool {
    switch kind {
    case .paint:
      value.hasPrefix("url(") || ["none", "context-fill", "context-stroke"].contains(value)
        || accepts(value, as: .color)
    case .color: value == "currentcolor" || Color(css: value) != nil
    case .share: value.quantity?.share() != nil
    case .length: value == "normal" || value.quantity != nil
    case .lengths: value == "none" || value.quantities != nil
    case .words, .text: !value.isEmpty
    }
  }

  private mutating func setFont(_ value: String, parent: ComputedStyle) {
    let words = value.pieces(separatedBy: " ")
    guard let place = words.firstIndex(where: { $0.prefix { $0 != "/" }.quantity?.unit.isEmpty == false }) else {
      return
    }
    for name in ["font-style", "font-variant", "font-weight"] { set(name, to: "normal", parent: parent) }
    for word in words[..<place] where word != "normal" {
      let name =
        ["italic", "oblique"].contains(word) ? "font-style" : word == "small-caps" ? "font-variant" : "font-weight"
      set(name, to: word, parent: parent)
    }
    for (name, part) in zip(["font-size", "line-height"], words[place].pieces(separatedBy: "/")) {
      set(name, to: part, parent: parent)
    }
    set("font-family", to: words[(place + 1)...].joined(separator: " "), parent: parent)
  }

  /// With each `var()` replaced. `nil` if one has no value, or if they go round in a circle.
  private func substituted(_ value: String, budget: inout Int) -> String? {
    guard value.utf8.contains(UInt8(ascii: "(")), let start = value.firstRange(of: "var(") else { return value }
    var depth = 0
    let inside = value[start.upperBound...].prefix {
      depth += $0 == "(" ? 1 : $0 == ")" ? -1 : 0
      return depth >= 0
    }
    let name = inside.prefix { $0 != "," }
    budget -= 1
    guard budget > 0, value.utf8.count < 1 << 16,
      let own = inherited[name.trimmed]
        ?? (name.count < inside.count ? inside[name.endIndex...].dropFirst().trimmed : nil)
    else { return nil }
    return substituted(value[..<start.lowerBound] + own + value[inside.endIndex...].dropFirst(), budget: &budget)
  }

  /// `whole` is what a percentage is of.
  func length(_ quantity: Quantity, whole: Double, viewport: Size) -> Double? {
    if let length = quantity.absoluteLength { return length }
    let factor: Double? =
      switch quantity.unit {
      case "%": whole / 100
      case "em": fontSize
      case "ex", "ch": fontSize * 0.54
      case "rem": rootFontSize
      case "vw": viewport.width / 100
      case "vh": viewport.height / 100
      case "vmin": min(viewport.width, viewport.height) / 100
      case "vmax": max(viewport.width, viewport.height) / 100
      default: nil
      }
    return factor.map { $0 * quantity.value }
  }

  func opacity(_ name: String) -> Double { (self[name]?.quantity?.share() ?? 1).clamped(to: 0...1) }

  /// `nil` for the scene's foreground.
  func color(_ value: String) -> Color? { Color(css: value) ?? self["color"].flatMap(Color.init(css:)) }

  var isVisible: Bool { self["visibility"] != "hidden" && self["visibility"] != "collapse" }
  var showsOverflow: Bool { self["overflow"] == "visible" || self["overflow"] == "auto" }
}
