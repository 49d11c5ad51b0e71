import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

// Sets the characters of a text, one anchored chunk after another.
extension SVGText {
  struct Glyph {
    var cluster: OutlinedCluster
    let span: Int
    let character: Int
    /// Along the line and across it.
    var place: Point
    var placement: Affine = .identity
  }

  func placedGlyphs() -> [Glyph] {
    func guide(_ index: Int) -> Int? { spans[characters[index].span].guide }
    // Vertical text is set as a line, which is then turned.
    func alongLine(_ point: Point) -> Point { isVertical ? Point(x: point.y, y: -point.x) : point }
    let starts = characters.indices.filter { index in
      index == 0 || characters[index].x != nil || characters[index].y != nil || guide(index) != guide(index - 1)
    }
    var (all, pen) = ([Glyph](), Point.zero)
    for (start, end) in zip(starts, starts.dropFirst() + [characters.count]) {
      let (first, path) = (characters[start], guide(start).map { spans[$0].element })
      if path != nil, start == 0 || guide(start - 1) != guide(start) { pen = .zero }
      pen = Point(x: first.x ?? pen.x, y: path == nil ? first.y ?? pen.y : pen.y)
      var glyphs = shaped(start..<end)
      var place = alongLine(pen)
      let origin = place.x
      for index in glyphs.indices {
        place += alongLine(glyphs[index].place)
        glyphs[index].place = place
        place.x += glyphs[index].cluster.advance
      }
      place.x += stretch(&glyphs)
      let style = spans[first.span].element.style
      let share: Double = ["middle": 0.5, "end": 1][style["text-anchor"] ?? ""] ?? 0
      let width = place.x - (glyphs.first?.place.x ?? origin)
      let shift = -width * (style["direction"] == "rtl" ? 1 - share : share)
      for index in glyphs.indices { glyphs[index].place.x += shift }
      pen = isVertical ? Point(x: -place.y, y: place.x) : place
      guard let path else {
        all += glyphs.map { placed($0, on: isVertical ? .rotation(degrees: 90) : .identity) }
        continue
      }
      all += bent(glyphs, along: path)
      if end == characters.count || guide(end) == nil, let last = all.last {
        pen = last.placement.apply(to: Point(x: last.cluster.advance, y: 0))
      }
    }
    return all
  }

  /// From left to right, each with its own shift as its place.
  private func shaped(_ range: Range<Int>) -> [Glyph] {
    func isSmall(_ index: Int) -> Bool {
      characters[index].scalar.properties.isLowercase
        && spans[characters[index].span].element.style["font-variant"] == "small-caps"
    }
    let starts = range.filter { index in
      guard index > range.lowerBound, case (let before, let own) = (characters[index - 1], characters[index]) else {
        return true
      }
      return own.span != before.span || own.shift != .zero || own.degrees != before.degrees
        || isSmall(index) != isSmall(index - 1)
    }
    let style = spans[characters[range.lowerBound].span].element.style
    var request = TextRequest(
      spans: zip(starts, starts.dropFirst() + [range.upperBound]).map { start, end in
        // The shaper would drop a space at the end of a line.
        let scalars = (start..<end).map {
          characters[$0].scalar == " " && $0 == range.upperBound - 1 ? "\u{A0}" : characters[$0].scalar
        }
        var span = TextRequest.Span(text: String(scalars: scalars), font: spans[characters[start].span].font)
        if isSmall(start) { (span.text, span.font.size) = (span.text.uppercased(), span.font.size * 0.7) }
        span.isRightToLeft = style["direction"] == "rtl"
        return span
      })
    // Any tracking keeps ligatures apart.
    if starts.contains(where: { spans[characters[$0].span].element.length("letter-spacing") ?? 0 != 0 }) {
      request.tracking = 1e-9
    }
    var shifted: Set<Int> = []
    return lowering.library.fonts.outlines(of: request).joined().map { cluster in
      let (character, isFirst) = (characters[starts[cluster.span]], shifted.insert(cluster.span).inserted)
      let (span, isSpace) = (spans[character.span], cluster.character == " " || cluster.character == "\u{A0}")
      var glyph = Glyph(
        cluster: cluster, span: character.span, character: starts[cluster.span],
        place: isFirst ? character.shift : .zero)
      if isVertical,
        (0x2E80...0xD7FF).contains(cluster.character.value) || (0xF900...0xFF60).contains(cluster.character.value)
      {
        glyph.placement = Affine.rotation(degrees: -90).about(Point(x: cluster.advance / 2, y: -span.drop))
      }
      let isJoined = (0x600...0x8FF).contains(cluster.character.value)
      glyph.cluster.advance +=
        (isJoined ? 0 : span.element.length("letter-spacing") ?? 0)
        + (isSpace ? span.element.length("word-spacing") ?? 0 : 0)
      return glyph
    }
  }

  /// Meets each `textLength`. Returns how much longer the chunk has become.
  private func stretch(_ glyphs: inout [Glyph]) -> Double {
    var gain = 0.0
    for index in Set(glyphs.flatMap { spans[$0.span].ancestors }).sorted(by: >) {
      let own = spans[index].element
      guard let wanted = own.length("textLength"), wanted >= 0,
        let first = glyphs.firstIndex(where: { spans[$0.span].ancestors.contains(index) }),
        let last = glyphs.lastIndex(where: { spans[$0.span].ancestors.contains(index) }),
        case (let start, let length) = (
          glyphs[first].place.x, glyphs[last].place.x + glyphs[last].cluster.advance - glyphs[first].place.x
        ),
        length > 0
      else { continue }
      for place in first..<glyphs.count {
        if place > last {
          glyphs[place].place.x += wanted - length
        } else if own.attributes["lengthAdjust"] == "spacingAndGlyphs" {
          glyphs[place].place.x = start + (glyphs[place].place.x - start) * wanted / length
          glyphs[place].cluster.path = glyphs[place].cluster.path.transformed(by: .scale(x: wanted / length, y: 1))
          glyphs[place].cluster.advance *= wanted / length
        } else {
          glyphs[place].place.x += (wanted - length) * Double(place - first) / Double(max(1, last - first))
        }
      }
      gain += wanted - length
    }
    return gain
  }

  private func placed(_ glyph: Glyph, on line: Affine) -> Glyph {
    var own = glyph
    own.placement = glyph.placement.then(.rotation(degrees: characters[glyph.character].degrees))
      .then(.translation(glyph.place + Point(x: 0, y: spans[glyph.span].drop))).then(line)
    return own
  }

  /// Glyphs whose middles are off the path are left out.
  private func bent(_ glyphs: [Glyph], along own: SVGElement) -> [Glyph] {
    let target = lowering.target(of: own.source.href, from: own.index).flatMap {
      try? lowering.element(at: $0, viewport: own.viewport)
    }
    let given = own.attributes["path"].map { Path.upToError(svgData: $0).path }.flatMap {
      $0.segments.isEmpty ? nil : $0
    }
    guard
      var path = given
        ?? target.flatMap({ $0.outline?.path.transformed(by: $0.transform($0.style["transform"]) ?? .identity) })
    else { return [] }
    if own.attributes["side"] == "right" { path = Path(path.contours.reversed().flatMap(\.reversed.path.segments)) }
    let measured = MeasuredPath(path)
    let scale = target?.number("pathLength").flatMap { $0 > 0 ? measured.length / $0 : nil } ?? 1
    let offset = own.attributes["startOffset"]?.quantity.flatMap { own.length($0, whole: measured.length / scale) } ?? 0
    return glyphs.compactMap { glyph in
      let middle = glyph.place.x + glyph.cluster.advance / 2
      guard case let distance = middle + offset * scale, distance >= 0, distance <= measured.length,
        let (point, direction) = measured.place(at: distance)
      else { return nil }
      return placed(
        glyph,
        on: Affine.translation(Point(x: -middle, y: 0)).then(.rotation(degrees: direction.degrees)).then(
          .translation(point)))
    }
  }
}
