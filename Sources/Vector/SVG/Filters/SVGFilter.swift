import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// A `<filter>` as it applies to one element, with all its lengths in that element's space.
struct SVGFilter {
  struct Primitive {
    var element: SVGElement
    /// `nil` if it names none.
    var region: Rect?
    /// Of an `feImage`.
    var picture: VectorLayer?
    /// The functions, lights or inputs inside it.
    var children: [SVGElement]

    var isLinear: Bool { element.style["color-interpolation-filters"] != "srgb" }
    var flood: Color { color("flood-color", default: "#000").opacity(element.style.opacity("flood-opacity")) }

    func color(_ name: String, default fallback: String) -> Color {
      element.style.color(element.style[name] ?? fallback) ?? .black
    }

    /// A second number that is missing repeats the first.
    func pair(_ name: String) -> Point {
      guard let numbers = element.attributes[name]?.numbers, (1...2).contains(numbers.count) else { return .zero }
      return Point(x: numbers[0], y: numbers[numbers.count - 1])
    }
  }

  let region: Rect
  let primitives: [Primitive]
}

extension SVGLowering {
  /// `layerCount` is how many layers the element took.
  func filtered(_ drawn: Drawn, by list: String, of own: SVGElement, layerCount: Int) throws -> VectorLayer {
    var (layer, count) = (drawn.layer, layerCount)
    for (name, argument) in list.calls ?? [] {
      try spend(1)
      guard name == "url" else {
        guard let effect = own.effect(calling: name, argument) else { return drawn.layer }
        layer = .effect(effect, layer)
        continue
      }
      guard let index = target(of: argument.unquoted, from: own.index, named: "filter") else { continue }
      layer =
        try whileDrawing(index) {
          guard let filter = try filter(at: index, over: drawn.bounds, viewport: own.viewport),
            !filter.primitives.isEmpty
          else { return .empty }
          // Each use of the source draws it again, so a long graph is better run on pixels.
          if let (native, uses) = filter.layers(from: layer), uses <= 2 || uses * count <= 20_000 {
            try spend(max(0, uses - 1) * count)
            count *= max(1, uses)
            return native
          }
          return .effect(.filter(filter.forLibrary(path: document.file.path)), layer)
        } ?? layer
    }
    return layer
  }

  private func filter(at index: Int, over bounds: Rect?, viewport: Size) throws -> SVGFilter? {
    let own = try element(at: index, viewport: viewport)
    guard let region = own.region(over: bounds, isRelative: own.isRelative("filterUnits", byDefault: true), margin: 0.1)
    else { return nil }
    let isRelative = own.isRelative("primitiveUnits", byDefault: false)
    let toUser = isRelative ? Affine(unitTo: bounds ?? .zero) : .identity
    func parts(of parent: SVGElement) throws -> [SVGElement] {
      try spend(parent.children.count)
      return try parent.children.filter { document[$0].name.hasPrefix("fe") && !document[$0].isForeign }.map {
        try element(at: $0, viewport: isRelative ? Size(width: 1, height: 1) : viewport).resolvingFilterLengths(
          by: toUser)
      }
    }
    let primitives = try parts(of: own).map { element in
      var primitive = SVGFilter.Primitive(element: element, children: try parts(of: element))
      let given = ["x", "y", "width", "height"].map(element.length)
      if given.contains(where: { $0 != nil }) {
        primitive.region = Rect(
          x: given[0].map { $0 * toUser.a + toUser.tx } ?? region.minX,
          y: given[1].map { $0 * toUser.d + toUser.ty } ?? region.minY,
          width: given[2].map { $0 * toUser.a } ?? region.width, height: given[3].map { $0 * toUser.d } ?? region.height
        )
      }
      guard element.name == "feImage" else { return primitive }
      let area = primitive.region ?? region
      if element.source.href?.hasPrefix("#") == true {
        primitive.picture =
          try target(of: element.source.href, from: element.index)
          .flatMap { try draw($0, in: nil, Context(viewport: viewport)) }?.layer.transformed(
            by: .translation(area.origin)) ?? .empty
      } else {
        primitive.picture = try image(element, in: area)?.layer ?? .empty
      }
      return primitive
    }
    return SVGFilter(region: region, primitives: primitives)
  }
}

extension SVGElement {
  /// A browser takes the default for a value that makes no sense, where librsvg would leave out the whole step.
  private mutating func mendFilterAttributes() {
    let choices: [String: (key: String, words: String)] = [
      "feColorMatrix": ("type", "matrix saturate hueRotate luminanceToAlpha"),
      "feTurbulence": ("type", "fractalNoise turbulence"),
      "feComposite": ("operator", "over in out atop xor lighter arithmetic"),
      "feMorphology": ("operator", "erode dilate"),
    ]
    if let (key, words) = choices[name], !words.words.contains(attributes[key] ?? "") { attributes[key] = nil }
    if name == "feColorMatrix",
      attributes["values"]?.numbers?.count != (attributes["type"] ?? "matrix" == "matrix" ? 20 : 1)
    {
      attributes["values"] = nil
    }
    for key in ["slope", "intercept", "amplitude", "exponent", "offset"] where attributes[key]?.numbers?.count != 1 {
      attributes[key] = nil
    }
    for key in ["stdDeviation", "radius", "diffuseConstant", "specularConstant"]
    where attributes[key]?.numbers?.contains(where: { $0 < 0 }) == true { attributes[key] = "0" }
    if name == "feSpotLight", number("specularExponent") ?? 0 <= 0 { attributes["specularExponent"] = "1" }
    for key in ["in", "in2"] where attributes[key] == "FillPaint" || attributes[key] == "StrokePaint" {
      attributes[key] = "SourceGraphic"
    }
  }

  fileprivate func resolvingFilterLengths(by map: Affine) -> SVGElement {
    var own = self
    if name == "feDropShadow" {
      own.attributes.merge(["dx": "2", "dy": "2", "stdDeviation": "2"]) { given, _ in given }
    }
    own.mendFilterAttributes()
    guard map != .identity else { return own }
    let isLight = name.hasSuffix("Light")
    for (key, value) in own.attributes {
      guard let numbers = value.numbers, let first = numbers.first, let last = numbers.last else { continue }
      switch key {
      case "stdDeviation", "radius": own.attributes[key] = "\(first * map.a) \(last * map.d)"
      case "dx": own.attributes[key] = "\(first * map.a)"
      case "dy": own.attributes[key] = "\(first * map.d)"
      case "x" where isLight, "pointsAtX": own.attributes[key] = "\(first * map.a + map.tx)"
      case "y" where isLight, "pointsAtY": own.attributes[key] = "\(first * map.d + map.ty)"
      case "z", "pointsAtZ", "scale": own.attributes[key] = "\(first * hypot(map.a, map.d) / 2.squareRoot())"
      default: break
      }
    }
    return own
  }

  /// Of a filter function of CSS; `nil` if it cannot be read.
  fileprivate func effect(calling name: String, _ argument: String) -> VectorEffect? {
    func distance(_ text: String) -> Double? { text.quantity.flatMap { $0.unit == "%" ? nil : length($0, whole: 0) } }
    let isEmpty = argument.trimmed.isEmpty
    switch name {
    case "blur": return (isEmpty ? 0 : distance(argument)).flatMap { $0 < 0 ? nil : .blur(sigma: $0) }
    case "hue-rotate":
      return (isEmpty ? 0 : argument.quantity.flatMap { $0.unit.isEmpty && $0.value != 0 ? nil : $0.degrees }).map {
        .colors(.hueRotation($0))
      }
    case "drop-shadow":
      let words = argument.pieces(separatedBy: " ")
      guard case let lengths = words.compactMap(distance), (2...3).contains(lengths.count),
        words.count <= lengths.count + 1
      else { return nil }
      let color = style.color(words.first { distance($0) == nil } ?? "") ?? .black
      return .shadow(
        Shadow(color: color, sigma: lengths.count == 3 ? lengths[2] : 0, offset: Point(x: lengths[0], y: lengths[1])))
    default: break
    }
    guard let amount = isEmpty ? 1 : argument.quantity?.share(), amount >= 0 else { return nil }
    let (share, gain) = (min(amount, 1), SIMD3(repeating: amount))
    let sepia = ColorMatrix(
      red: [0.393, 0.769, 0.189, 0], green: [0.349, 0.686, 0.168, 0], blue: [0.272, 0.534, 0.131, 0])
    return switch name {
    case "opacity": .opacity(share)
    case "brightness": .colors(.linear(gain: gain, bias: 0))
    case "contrast": .colors(.linear(gain: gain, bias: (1 - amount) / 2))
    case "invert": .colors(.linear(gain: SIMD3(repeating: 1 - 2 * share), bias: share))
    case "grayscale": .colors(.saturation(1 - share))
    case "saturate": .colors(.saturation(amount))
    case "sepia": .colors(sepia.applied(by: share))
    default: nil
    }
  }
}
