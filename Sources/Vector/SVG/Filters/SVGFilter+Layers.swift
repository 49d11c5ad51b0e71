import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

// The filters that design tools write for shadows and blurs, as layers, which stay sharp and need no pixels of their own.
extension SVGFilter {
  private struct Result {
    var layer: VectorLayer
    /// How often it draws the source, or anything else.
    var uses: Int
    /// Its one colour, which is then blurred alike in linear light and in sRGB.
    var color: Color?
    /// Whether it is opaque wherever it draws.
    var isSolid: Bool = false

    func with(_ layer: VectorLayer) -> Result { Result(layer: layer, uses: uses, color: color) }
  }

  /// `nil` if it needs anything else.
  func layers(from source: VectorLayer) -> (layer: VectorLayer, uses: Int)? {
    let colors = source.colors?.withoutRepeats
    let graphic = Result(
      layer: source, uses: 1, color: colors?.count == 1 ? colors?.first : nil,
      isSolid: colors?.allSatisfy { $0.alpha == 1 } ?? false)
    var alpha = graphic
    (alpha.layer, alpha.color) = (.effect(.colors(ColorMatrix(from: .black, to: .black)), source), .black)
    var (named, last) = (["SourceGraphic": graphic, "SourceAlpha": alpha], graphic)
    for primitive in primitives {
      func input(_ element: SVGElement, _ key: String) -> Result {
        element.attributes[key].flatMap { named[$0] } ?? last
      }
      let inputs =
        primitive.element.name == "feMerge"
        ? primitive.children.map { input($0, "in") } : ["in", "in2"].map { input(primitive.element, $0) }
      // The region of a step would be the default for those after it.
      guard primitive.region == nil || primitive.element.index == primitives.last?.element.index,
        var result = result(of: primitive, inputs), result.uses <= 64
      else { return nil }
      if let area = primitive.region { result.layer = area.isEmpty ? .empty : .clip(Path(area), result.layer) }
      last = result
      if let name = primitive.element.attributes["result"] { named[name] = result }
    }
    return primitives.count <= 256 ? (.clip(Path(region), last.layer.isolated), last.uses) : nil
  }

  private func result(of primitive: Primitive, _ inputs: [Result]) -> Result? {
    let (own, deviation) = (primitive.element, primitive.pair("stdDeviation"))
    let shift = Point(x: own.number("dx") ?? 0, y: own.number("dy") ?? 0)
    guard let first = inputs.first, deviation.x == deviation.y, deviation.x >= 0 else { return nil }
    func stacked(_ results: [Result]) -> Result {
      Result(layer: .group(results.map(\.layer)), uses: results.reduce(0) { $0 + $1.uses })
    }
    func both(_ layer: VectorLayer) -> Result {
      Result(layer: layer, uses: first.uses + inputs[1].uses, color: first.color)
    }
    switch (own.name, own.attributes["operator"] ?? own.attributes["mode"] ?? "normal") {
    case ("feFlood", _):
      let color = primitive.flood
      return color.alpha > 0
        ? Result(layer: .fill(Path(region), .color(color)), uses: 1, color: color) : Result(layer: .empty, uses: 0)
    case ("feOffset", _): return first.with(first.layer.transformed(by: .translation(shift)))
    case ("feGaussianBlur", _) where first.color != nil || !primitive.isLinear:
      return first.with(.effect(.blur(sigma: deviation.x), .clip(Path(region), first.layer)))
    case ("feDropShadow", _):
      return Result(
        layer: .effect(.shadow(Shadow(color: primitive.flood, sigma: deviation.x, offset: shift)), first.layer),
        uses: first.uses)
    case ("feMerge", _) where !primitive.isLinear || inputs.dropFirst().allSatisfy(\.isSolid): return stacked(inputs)
    case ("feBlend", "normal"), ("feComposite", "normal"), ("feComposite", "over"):
      if inputs[1].uses == 0 { return first }
      return !primitive.isLinear || first.isSolid ? stacked([inputs[1], first]) : nil
    case ("feBlend", let name) where !primitive.isLinear:
      return BlendMode(css: name).map { mode in
        var result = stacked([inputs[1], first.with(first.layer.blended(mode))])
        result.layer = result.layer.isolated
        return result
      }
    case ("feComposite", "in"): return both(first.layer.masked(by: inputs[1].layer))
    case ("feComposite", "out"): return both(.mask(inputs[1].layer, isInverse: true, content: first.layer))
    case ("feComposite", "arithmetic"):
      // An inner shadow takes one silhouette from another.
      guard (1...4).map({ own.number("k\($0)") ?? 0 }) == [0, -1, 1, 0], first.color == .black,
        inputs[1].color == .black, inputs[1].isSolid
      else { return nil }
      return both(.mask(first.layer, isInverse: true, content: inputs[1].layer))
    case ("feColorMatrix", _) where !primitive.isLinear && own.attributes["type"] ?? "matrix" == "matrix":
      guard var values = own.attributes["values"]?.numbers, values.count == 20 else { return nil }
      let isFlat = values.indices.allSatisfy { [4, 9, 14, 18].contains($0) || values[$0] == 0 }
      let hardens = isFlat && values[18] >= 100
      if hardens, first.isSolid { values[18] = 1 }
      return Result(
        layer: .effect(.channels(ChannelMatrix(values: values), region), first.layer), uses: max(1, first.uses),
        color: isFlat ? Color(red: values[4], green: values[9], blue: values[14]) : nil, isSolid: hardens)
    default: return nil
    }
  }
}
