import FlipbookCore

// The parts of a formula that are no letters: bars, boxes, radicals, arrows and braces.
extension MathElement {
  /// The lines along its edges, as rectangles.
  func borders(around rect: Rect, size: Double) -> [Rect] {
    let all = has("fbox") || has("fcolorbox") ? length("border-width") ?? 0.04 : 0
    let corner = has("angl") ? 0.049 : 0
    let top = size * (length("border-top-width") ?? max(all, corner))
    let right = size * (length("border-right-width") ?? max(all, corner))
    let bottom = size * (length("border-bottom-width") ?? (has("sout") ? 0.08 : all))
    if has("rule") { return [Rect(x: rect.minX, y: rect.maxY - top, width: right, height: top)].filter { !$0.isEmpty } }
    let height = max(rect.height, bottom)
    let lines = [
      Rect(x: rect.minX, y: rect.maxY - height, width: rect.width, height: top),
      Rect(x: rect.minX, y: rect.maxY - bottom, width: rect.width, height: bottom),
      Rect(x: rect.minX, y: rect.minY, width: size * all, height: rect.height),
      Rect(x: rect.maxX - right, y: rect.minY, width: right, height: rect.height),
    ].filter { !$0.isEmpty }
    guard has("hdashline") || properties["border-right-style"] == "dashed" else { return lines }
    return lines.flatMap { line in
      stride(from: 0, to: max(line.width, line.height), by: 0.25 * size).map { start in
        let dash = Size(width: 0.15 * size, height: 0.15 * size)
        let along = line.width > line.height ? Point(x: start, y: 0) : Point(x: 0, y: start)
        return line.intersection(Rect(origin: line.origin + along, size: dash))
      }
    }
  }

  /// What an `svg` element draws in a rectangle.
  func drawing(in rect: Rect, size: Double) -> Path {
    let box = properties["viewBox"]?.split(separator: " ").compactMap { Double($0) } ?? []
    guard box.count == 4, box[2] > 0, box[3] > 0 else {
      return Path(children.flatMap { $0.line(across: rect, size: size) })
    }
    let fit = properties["preserveAspectRatio"] ?? "xMid"
    var scale = Point(x: rect.width / box[2], y: rect.height / box[3])
    if fit != "none" {
      let uniform = fit.hasSuffix("slice") ? max(scale.x, scale.y) : min(scale.x, scale.y)
      scale = Point(x: uniform, y: uniform)
    }
    let spare = (rect.width - box[2] * scale.x) * (fit.hasPrefix("xMax") ? 1 : fit.hasPrefix("xMid") ? 0.5 : 0)
    let map = Affine.scale(x: scale.x, y: scale.y).then(.translation(rect.origin + Point(x: spare, y: 0)))
    let path = Path(
      children.compactMap { $0.properties["d"].flatMap { try? Path(svgData: String($0)) } }.flatMap(\.segments))
    // What lies outside is a straight tail, so moving its points to the edge cuts it off.
    let points = path.points.map(map.apply).map {
      Point(x: $0.x.clamped(to: rect.minX...rect.maxX), y: $0.y.clamped(to: rect.minY...rect.maxY))
    }
    return Path(commands: path.commands, points: points)
  }

  /// The stroke of `\cancel`, from corner to corner.
  private func line(across rect: Rect, size: Double) -> [Path.Segment] {
    let corners = rect.corners
    let (start, end) = properties["y1"] == "0" ? (corners[0], corners[2]) : (corners[3], corners[1])
    let way = end - start
    guard way.length > 0 else { return [] }
    let side = Point(x: way.y, y: -way.x) * ((length("stroke-width") ?? 0.046) * size / 2 / way.length)
    return [.move(start + side), .line(end + side), .line(end - side), .line(start - side), .close]
  }
}
