import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

extension LottieReader {
  func shapes(_ list: JSON) -> [LottieShape] {
    var shapes: [LottieShape] = []
    for json in list.items where !json["hd"].isSet {
      let kind = json["ty"].string ?? ""
      if let outline = outline(json, kind: kind) {
        shapes.append(.outline(outline, isReversed: kind != "sh" && json["d"].int == 3))
      } else if let modifier = modifier(json, kind: kind) {
        shapes.append(.modifier(modifier))
      } else if ["fl", "st", "gf", "gs"].contains(kind) {
        shapes.append(.style(style(json, kind: kind)))
      } else if kind == "gr" {
        let own = json["it"].items.last { $0["ty"].string == "tr" }
        shapes.append(.group(name: name(of: json), self.shapes(json["it"]), own.map(transform), blendMode(of: json)))
      } else if kind == "rp" {
        let repeater = LottieShape.Repeater(
          copies: animated(json["c"]), offset: animated(json["o"]),
          startOpacity: animated(json["tr"]["so"], default: 100),
          endOpacity: animated(json["tr"]["eo"], default: 100), transform: transform(json["tr"]),
          putsCopiesAbove: json["m"].int != 2)
        shapes = [.repeater(repeater, shapes)]
        if list.items.count(where: { $0["ty"].string == "rp" }) > 16 {
          omit("repeaters", "more than 16 repeaters in one group")
          break
        }
      } else if !["tr", "mm", "no"].contains(kind) {
        omit(String(kind.prefix(20)), "the shape `\((json["nm"].string ?? kind).prefix(60))`")
      }
    }
    return shapes
  }

  private func name(of json: JSON) -> String {
    json["nm"].string.map { colorNames.insert($0).memberAfterInsert } ?? ""
  }

  private func outline(_ json: JSON, kind: String) -> LottieShape.Outline? {
    func center() -> Animated { animated(json["p"], isRoute: true) }
    switch kind {
    case "sh":
      var path = animated(json["ks"])
      // Early exporters say beside the path whether it is closed.
      if json["closed"].isSet, !path.constant.isEmpty { path.constant[0] = 1 }
      return .path(path)
    case "rc": return .rectangle(center: center(), size: animated(json["s"]), radius: animated(json["r"]))
    case "el": return .ellipse(center: center(), size: animated(json["s"]))
    case "sr":
      let rings = (json["sy"].int == 2 ? ["o"] : ["o", "i"]).map {
        (animated(json[$0 + "r"]), animated(json[$0 + "s"]))
      }
      return .star(
        LottieShape.Star(center: center(), points: animated(json["pt"]), rotation: animated(json["r"]), rings: rings))
    default: return nil
    }
  }

  private func modifier(_ json: JSON, kind: String) -> LottieShape.Modifier? {
    let merges: [Int?: PathAlgebra.Operation] = [2: .union, 3: .difference, 4: .intersection, 5: .exclusion]
    return switch kind {
    case "tm":
      .trim(
        start: animated(json["s"]), end: animated(json["e"], default: 100), offset: animated(json["o"]),
        isSequential: json["m"].int == 2)
    case "rd": .roundCorners(animated(json["r"]))
    case "pb": .pucker(animated(json["a"]))
    case "zz": .zigZag(size: animated(json["s"]), ridges: animated(json["r"]), kind: animated(json["pt"]))
    case "op": .offset(animated(json["a"]), join: join(of: json), miterLimit: animated(json["ml"], default: 4))
    // The first mode makes one path of several, as every style does.
    case "mm": merges[json["mm"].int].map(LottieShape.Modifier.merge)
    default: nil
    }
  }

  private func join(of json: JSON) -> StrokeStyle.Join { [1: .miter, 3: .bevel][json["lj"].int ?? 2] ?? .round }

  private func style(_ json: JSON, kind: String) -> LottieShape.Style {
    let ink: LottieShape.Ink =
      kind.hasPrefix("g")
      ? .gradient(
        stops: animated(slotted(json["g"]).value["k"]), colorCount: slotted(json["g"]).value["p"].int ?? 0,
        start: animated(json["s"], isRoute: true), end: animated(json["e"], isRoute: true),
        highlight: json["t"].int == 2 ? (animated(json["h"]), animated(json["a"])) : nil) : .color(color(json["c"]))
    if case .gradient(let stops, let count, _, _, _) = ink {
      let first = stops.value(at: -.infinity)
      colorNames.formUnion(
        (0..<count.clamped(to: 0...first.count / 4)).map { Array(first[(4 * $0 + 1)..<(4 * $0 + 4)]).color.hexName })
    }
    var style = LottieShape.Style(
      name: name(of: json), ink: ink, opacity: animated(json["o"], default: 100), blend: blendMode(of: json),
      rule: json["r"].int == 2 ? .evenOdd : .nonZero)
    guard kind == "st" || kind == "gs" else { return style }
    var line = StrokeStyle(width: 0)
    line.cap = [1: .butt, 3: .square][json["lc"].int ?? 2] ?? .round
    (line.join, line.miterLimit) = (
      join(of: json), max(1, json["ml"].number ?? animated(json["ml2"], default: 4).constant.number())
    )
    let dashes = json["d"].items
    style.stroke = (
      line, animated(json["w"]), dashes.filter { $0["n"].string != "o" }.map { animated($0["v"]) },
      animated(dashes.first { $0["n"].string == "o" }?["v"] ?? .null)
    )
    return style
  }
}
