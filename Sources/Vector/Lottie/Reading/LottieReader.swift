import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// Reads a file's layers and their keyframes, and notes what will not be drawn.
final class LottieReader {
  private static let blendModes: [BlendMode] = [
    .normal, .multiply, .screen, .overlay, .darken, .lighten, .colorDodge, .colorBurn, .hardLight, .softLight,
    .difference,
    .exclusion, .hue, .saturation, .color, .luminosity, .plusLighter,
  ]

  let file: LottieFile
  let root: JSON
  var (colorNames, textNames, slotNames): (Set<String>, Set<String>, Set<String>) = ([], [], [])
  var textSlots: Set<String> = []
  var slotSizes: [String: Int] = [:]
  var typefaces: [String: LottieText.Typeface] = [:]
  private let archive: ZipArchive?
  private let (assets, slots): ([String: JSON], [String: JSON])
  private var omissions: [Omission] = []
  private var compositions: [String: [LottieLayer]] = [:]
  private var pictures: [String: (picture: EmbeddedPicture?, size: Size?, names: [String])] = [:]
  private var openCompositions: Set<String> = []
  /// The name of the layer that is being read.
  private var owner: String = ""

  init(_ file: LottieFile, archive: ZipArchive?, _ root: JSON) {
    (self.file, self.archive, self.root) = (file, archive, root)
    assets = Dictionary(root["assets"].items.map { ($0["id"].string ?? "", $0) }) { first, _ in first }
    slots = Dictionary(root["slots"].members.map { ($0.key, $0.value["p"]) }) { first, _ in first }
  }

  func animation(digest: Digest) throws -> LottieAnimation {
    guard case .array = root["layers"], let rate = root["fr"].number, let end = root["op"].number,
      let size = size(of: root, "w", "h")
    else {
      throw file.failure(
        "it is JSON, but no Lottie animation", hint: "such a file has `layers`, `fr`, `op`, `w` and `h`")
    }
    guard case let start = root["ip"].number ?? 0, rate >= 0.001, end - start >= 0.01 else {
      throw file.failure("it has no frames")
    }
    let layers = try layers(of: root)
    let markers = root["markers"].items.map { marker in
      let time = ((marker["tm"].number ?? 0) - start) / rate
      return (name: marker["cm"].string?.trimmed ?? "", part: time..<time + max(0, marker["dr"].number ?? 0) / rate)
    }
    return LottieAnimation(
      size: size,
      digest: pictures.sorted { $0.key < $1.key }.reduce(digest) { $0.adding($1.value.picture?.digest ?? Digest()) },
      omissions: omissions, markers: markers, frameRate: rate, frames: start..<end, layers: layers,
      compositions: compositions,
      pictures: pictures, colorNames: colorNames, textNames: textNames, slotNames: slotNames, textSlots: textSlots,
      slotSizes: slotSizes,
      path: file.path,
      paths: file.paths)
  }

  func omit(_ feature: String, _ thing: String, remedy: String = "export it without that") {
    let omission = Omission(
      feature: feature, owner: owner,
      finding: (owner.isEmpty ? "it" : "the layer `\(owner.prefix(60))`") + " has " + thing, remedy: remedy)
    if omissions.last != omission { omissions.append(omission) }
  }

  // MARK: Values

  /// What a slot holds, or else the value itself.
  func slotted(_ json: JSON) -> (value: JSON, slot: String?) {
    guard let slot = json["sid"].string else { return (json, nil) }
    slotNames.insert(slot)
    return (slots[slot] ?? json, slot)
  }

  func animated(_ written: JSON, default fallback: Double..., isRoute: Bool = false) -> Animated {
    let (json, slot) = slotted(written)
    if json["x"].string != nil { omit("expressions", "an expression", remedy: "convert its expressions to keyframes") }
    func value(_ json: JSON) -> [Double]? {
      let path = json["v"].isNull ? json[0] : json
      guard case .array(let points) = path["v"] else { return json.numbers.isEmpty ? nil : json.numbers }
      let (arriving, leaving) = (path["i"], path["o"])
      return [path["c"].isSet ? 1 : 0]
        + points.indices.flatMap { index in
          [points[index], arriving[index], leaving[index]].flatMap { [$0[0].number ?? 0, $0[1].number ?? 0] }
        }
    }
    let keys = json["k"].items.filter { $0["t"].number != nil }
    var result = Animated(constant: (keys.isEmpty ? value(json["k"]) ?? value(json) : nil) ?? fallback, slot: slot)
    let starts = keys.map { value($0["s"]) }
    for (index, key) in keys.enumerated() {
      let before = result.keyframes.last
      let start = starts[index] ?? before?.end ?? before?.start ?? fallback
      let end = (index + 1 < keys.count ? starts[index + 1] : nil) ?? value(key["e"])
      let handles = [key["o"]["x"], key["o"]["y"], key["i"]["x"], key["i"]["y"]].map(\.numbers)
      let curves: [UnitCurve] = (0..<min(4, handles.map(\.count).min() ?? 0)).map { axis in
        .bezier(
          Point(x: handles[0][axis].clamped(to: 0...1), y: handles[1][axis]),
          Point(x: handles[2][axis].clamped(to: 0...1), y: handles[3][axis]))
      }
      var keyframe = Animated.Keyframe(
        time: max(key["t"].number ?? 0, before?.time ?? -.infinity), start: start, end: key["h"].isSet ? nil : end,
        curves: curves.isEmpty ? [.linear] : curves)
      if isRoute, let end, case (let leaving, let arriving) = (key["to"].numbers.point, key["ti"].numbers.point),
        leaving != .zero || arriving != .zero
      {
        keyframe.route = MeasuredPath(
          Path([.move(start.point), .cubic(start.point + leaving, end.point + arriving, end.point)]))
      }
      result.keyframes.append(keyframe)
    }
    if let slot { slotSizes[slot] = (result.keyframes.first?.start ?? result.constant).count }
    return result
  }

  func color(_ json: JSON) -> Animated {
    let own = animated(json)
    colorNames.formUnion(own.extremes.map(\.color.hexName))
    return own
  }

  func transform(_ json: JSON) -> LottieTransform {
    let (position, orientation) = (json["p"], animated(json["or"]))
    let tilt = (x: animated(json["rx"]), y: animated(json["ry"]))
    if (tilt.x.extremes + tilt.y.extremes + orientation.extremes).contains(where: {
      $0.prefix(2).contains { $0.remainder(dividingBy: 180) != 0 }
    })
      || [tilt.x, tilt.y].contains(where: { Set($0.extremes).count > 1 })
    {
      omit("3D", "a turn in 3D")
    }
    return LottieTransform(
      anchor: animated(json["a"], isRoute: true), scale: animated(json["s"], default: 100, 100),
      rotation: animated(json["r"].isNull ? json["rz"] : json["r"]), opacity: animated(json["o"], default: 100),
      skew: animated(json["sk"]), skewAxis: animated(json["sa"]),
      position: position["s"].isSet
        ? [animated(position["x"]), animated(position["y"])] : [animated(position, isRoute: true)],
      orientation: orientation, tilt: tilt)
  }

  func blendMode(of json: JSON) -> BlendMode {
    let number = json["bm"].int ?? 0
    if Self.blendModes.indices.contains(number) { return Self.blendModes[number] }
    omit("blend modes", "the blend mode \(number)")
    return .normal
  }

  private func size(of json: JSON, _ width: String, _ height: String) -> Size? {
    guard let width = json[width].number, let height = json[height].number, min(width, height) >= 0.001 else {
      return nil
    }
    return Size(width: width, height: height)
  }

  // MARK: Layers

  private func layers(of composition: JSON) throws -> [LottieLayer] {
    let items = composition["layers"].items
    let places = Dictionary(items.enumerated().compactMap { place, item in item["ind"].int.map { ($0, place) } }) {
      first, _ in first
    }
    return try items.enumerated().map { place, json in
      let (outer, name) = (owner, json["nm"].string ?? "\(json["ind"].int ?? place + 1)")
      owner = name
      defer { owner = outer }
      let (isHidden, noted) = (json["hd"].isSet, omissions.count)
      var transform = transform(json["ks"])
      transform.followsRoute = json["ao"].isSet
      var layer = LottieLayer(
        name: name, transform: transform, frames: (json["ip"].number ?? -.infinity, json["op"].number ?? .infinity),
        isDrawn: !isHidden && !json["td"].isSet, parent: json["parent"].int.flatMap { places[$0] })
      guard !isHidden || json["td"].isSet else {
        if !items.contains(where: { $0["parent"].int == json["ind"].int }) {
          omissions.removeLast(omissions.count - noted)
        }
        return layer
      }
      colorNames.insert(name)
      if let mode = json["tt"].int, (1...4).contains(mode),
        let source = json["tp"].int.flatMap({ places[$0] }) ?? (place > 0 ? place - 1 : nil)
      {
        layer.matte = (source, mode % 2 == 0, mode > 2)
      }
      layer.blend = blendMode(of: json)
      layer.masks = json["masksProperties"].items.compactMap { mask in
        LottieLayer.Mask.Mode(rawValue: mask["mode"].string ?? "i").map {
          LottieLayer.Mask(
            mode: $0, isInverse: mask["inv"].isSet, path: animated(mask["pt"]),
            opacity: animated(mask["o"], default: 100),
            expansion: animated(mask["x"]), feather: animated(mask["f"]))
        }
      }
      layer.effects = json["ef"].items.compactMap(effect) + json["sy"].items.compactMap(layerStyle)
      guard max(layer.effects.count, layer.masks.count) <= Limit.nesting.most else {
        throw Limit.nesting.passed(
          by: "the layer `\(name.prefix(60))` of `\(file.path)`", hint: "give it fewer masks and effects")
      }
      layer.content = try content(of: json, named: name)
      return layer
    }
  }

  private func content(of json: JSON, named name: String) throws -> LottieLayer.Content {
    let id = json["refId"].string ?? ""
    switch json["ty"].int {
    case 0:
      try readComposition(id)
      let stretch = json["sr"].number ?? 1
      return .composition(
        id: id, size: size(of: json, "w", "h"), start: json["st"].number ?? 0, stretch: stretch == 0 ? 1 : stretch,
        seconds: json["tm"].isNull ? nil : animated(json["tm"]))
    case 1:
      let color = json["sc"].string.flatMap(Color.init(css:)) ?? .black
      colorNames.insert(color.hexName)
      return .solid(size(of: json, "sw", "sh") ?? .zero, color)
    case 2:
      try readPicture(id)
      return .picture(id: id)
    case 3, 15: return .nothing
    case 4: return .shapes(shapes(json["shapes"]))
    case 5: return .text(try text(json, named: name))
    case 6: omit("sound", "a sound", remedy: "play that with `audio`")
    case 13: omit("3D", "a camera")
    case let kind: omit("layer types", "the unknown type \(kind.map(String.init) ?? "null")")
    }
    return .nothing
  }

  private func asset(_ id: String) -> JSON? {
    if assets[id] == nil {
      omit("missing assets", "the asset `\(id.prefix(60))`, which the file lacks", remedy: "export it again")
    }
    return assets[id]
  }

  private func readComposition(_ id: String) throws {
    guard compositions[id] == nil, let json = asset(id) else { return }
    guard openCompositions.insert(id).inserted else {
      throw file.failure("the composition `\(id.prefix(60))` holds itself")
    }
    defer { openCompositions.remove(id) }
    guard openCompositions.count <= Limit.nesting.most else {
      throw Limit.nesting.passed(by: "`\(file.path)`", hint: "use fewer precompositions")
    }
    compositions[id] = try layers(of: json)
  }

  private func readPicture(_ id: String) throws {
    guard pictures[id] == nil, let own = asset(id) else { return }
    let json = own["sid"].string.flatMap { slots[$0] } ?? own
    let name = json["p"].string ?? ""
    let picture = try file.picture(folder: json["u"].string ?? "", name: name, in: archive).map {
      try file.library.embedded($0)
    }
    if picture == nil {
      let address = (json["u"].string ?? "") + name
      let reason = address.contains("://") ? "and nothing is fetched" : "which is missing"
      omit(
        "missing assets", "the picture `\(address.prefix(80))`, \(reason)",
        remedy: "put it beside the file, or embed it")
    }
    omissions += picture?.omissions ?? []
    pictures[id] = (
      picture, size(of: json, "w", "h"),
      [id] + [own["sid"].string, name.hasPrefix("data:") ? nil : name].compactMap(\.self)
    )
  }

  private func effect(_ json: JSON) -> LottieLayer.Effect? {
    guard json["en"].number != 0 else { return nil }
    func value(_ index: Int) -> Animated { animated(json["ef"][index]["v"]) }
    let name = json["mn"].string ?? json["nm"].string ?? "\(json["ty"].int ?? 0)"
    switch json["ty"].int {
    case 20: return .tint(black: color(json["ef"][0]["v"]), white: color(json["ef"][1]["v"]), amount: value(2))
    case 21: return .fill(color: color(json["ef"][2]["v"]), opacity: value(6))
    case 25:
      return .shadow(
        color: color(json["ef"][0]["v"]), opacity: value(1), angle: value(2), distance: value(3), softness: value(4),
        isStyle: false,
        isAlone: value(5).constant.number() != 0)
    case 29:
      if value(1).constant.number() > 1 { omit("directional blur", "a blur along one axis") }
      return .blur(value(0))
    default:
      // Controls only hold values for expressions.
      if !name.hasSuffix(" Control"), !name.hasPrefix("Pseudo/") {
        omit(String(name.prefix(60)), "the effect `\(name.prefix(60))`")
      }
      return nil
    }
  }

  private func layerStyle(_ json: JSON) -> LottieLayer.Effect? {
    guard json["ty"].int == 1 else {
      omit("layer styles", "the layer style `\((json["nm"].string ?? "").prefix(60))`")
      return nil
    }
    return .shadow(
      color: color(json["c"]), opacity: animated(json["o"]), angle: animated(json["a"]), distance: animated(json["d"]),
      softness: animated(json["s"]), isStyle: true, isAlone: false)
  }
}
