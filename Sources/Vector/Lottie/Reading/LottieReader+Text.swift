import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

extension LottieReader {
  func text(_ layer: JSON, named name: String) throws -> LottieText {
    let json = layer["t"]
    let (source, slot) = slotted(json["d"])
    if source["x"].string != nil {
      omit("expressions", "an expression", remedy: "convert its expressions to keyframes")
    }
    let documents = try source["k"].items.map { try document($0["s"], at: $0["t"].number ?? 0) }
    if let slot { textSlots.insert(slot) }
    textNames.formUnion([name] + documents.map(\.text))
    let mask = json["p"]["m"].int.map { layer["masksProperties"][$0]["pt"] } ?? .null
    return LottieText(
      documents: documents, slot: slot, animators: json["a"].items.map(animator),
      grouping: (json["m"]["g"].int ?? 1, animated(json["m"]["a"])),
      guide: mask.isNull
        ? nil : (animated(mask), animated(json["p"]["f"]), animated(json["p"]["r"]).constant.number() != 0))
  }

  private func document(_ json: JSON, at time: Double) throws -> LottieText.Document {
    func color(_ key: String) -> Color? {
      guard !json[key].isNull, case let color = json[key].numbers.color else { return nil }
      colorNames.insert(color.hexName)
      return color
    }
    let (size, extent) = (max(0, json["s"].number ?? 10), json["sz"].numbers.point)
    let lines = (json["t"].string ?? "").split(omittingEmptySubsequences: false) { $0.isNewline || $0 == "\u{3}" }
    return LottieText.Document(
      time: time, text: lines.joined(separator: "\n"), typeface: try typeface(named: json["f"].string ?? ""),
      size: size,
      lineHeight: json["lh"].number ?? size * 1.2, tracking: (json["tr"].number ?? 0) / 1000 * size,
      rise: json["ls"].number ?? 0,
      justification: [1: 1, 2: 0.5][json["j"].int ?? 0] ?? 0, strokeWidth: json["sw"].number ?? 0, fill: color("fc"),
      stroke: color("sc"),
      hasStrokeAbove: json["of"].number != 0, isUppercase: json["ca"].int == 1,
      box: extent.x > 0 ? Rect(origin: json["ps"].numbers.point, size: Size(width: extent.x, height: extent.y)) : nil)
  }

  private func typeface(named name: String) throws -> LottieText.Typeface {
    if let known = typefaces[name] { return known }
    let json = root["fonts"]["list"].items.first { $0["fName"].string == name } ?? .null
    let (family, style) = (json["fFamily"].string ?? name, json["fStyle"].string ?? "")
    let installed = file.library.fonts.font(
      among: family.pieces(separatedBy: ",").map(\.unquoted) + [String(name.prefix { $0 != "-" })])
    var font = installed ?? Font(size: 1)
    font.take(styleName: style)
    var glyphs: [Character: OutlinedCluster] = [:]
    for glyph in root["chars"].items where glyph["fFamily"].string == family && glyph["style"].string ?? "" == style {
      guard let character = glyph["ch"].string?.first, let scalar = character.unicodeScalars.first else { continue }
      if glyph["t"].int == 1 { omit("animated letters", "letters that are compositions") }
      let path = Path(shapes(glyph["data"]["shapes"]).flatMap(\.restingSegments))
      glyphs[character] = OutlinedCluster(path: path, advance: glyph["w"].number ?? 0, character: scalar)
    }
    let typeface = LottieText.Typeface(
      family: family, ascent: (json["ascent"].number ?? 75) / 100, font: font, isInstalled: installed != nil,
      glyphs: glyphs)
    typefaces[name] = typeface
    return typeface
  }

  private func animator(_ json: JSON) -> LottieText.Animator {
    let range = json["s"]
    if range["rn"].isSet || range["t"].isSet {
      omit("text selectors", "a text selector that is random or an expression")
    }
    var properties: [String: Animated] = [:]
    for (key, value) in json["a"].members {
      properties[key] = key == "fc" || key == "sc" ? color(value) : animated(value)
      if !["a", "p", "s", "r", "o", "sk", "sa", "fc", "sc", "sw", "t", "fo", "so"].contains(key) {
        omit("text animators", "a text animator of `\(key.prefix(20))`")
      }
    }
    let countsPercent = range["r"].int != 2
    return LottieText.Animator(
      unit: range["b"].int ?? 1, shape: range["sh"].int ?? 1, countsPercent: countsPercent, start: animated(range["s"]),
      end: animated(range["e"], default: countsPercent ? 100 : 1e9), offset: animated(range["o"]),
      amount: animated(range["a"], default: 100),
      easeHigh: animated(range["xe"]), easeLow: animated(range["ne"]), smoothness: animated(range["sm"], default: 100),
      properties: properties)
  }
}

extension LottieShape {
  fileprivate var restingSegments: [Path.Segment] {
    switch self {
    case .group(_, let shapes, _, _): shapes.flatMap(\.restingSegments)
    case .outline(.path(let path), _): path.value(at: 0).contour.path.segments
    default: []
    }
  }
}
