import FlipbookCore

/// A stretch of a paragraph that HarfBuzz can shape in one call.
struct TextRun {
  /// The glyphs, from left to right, that show some whole graphemes and nothing else.
  private struct Group {
    var graphemes: ArraySlice<Grapheme>
    var placements: ArraySlice<Face.Placement>
  }

  struct Style: Equatable {
    let level: UInt8
    let script: Script
    let language: Language?
    let isTabular: Bool
    /// Turns off the alternates with which the default families would draw `0x10` as 0×10 and `!=` as ≠.
    let isLiteral: Bool
  }

  let face: Face
  let style: Style
  var graphemes: ArraySlice<Grapheme>

  /// In reading order. Adds the characters that the face lacks to `missing`.
  func clusters(in source: SourceParagraph, isTracked: Bool, missing: inout [Unicode.Scalar]) -> [UnbrokenText.Cluster]
  {
    var features = style.isTabular ? [Face.Feature(tag: "tnum", isOn: true)] : []
    if style.isLiteral { features.append(Face.Feature(tag: "calt", isOn: false)) }
    // The letters of a ligature cannot be spread out, nor take the colours of two spans.
    if isTracked, !style.script.isJoined { features += ["liga", "clig"].map { Face.Feature(tag: $0, isOn: false) } }
    var groups = shape(source.scalars, features: features)
    let shared = groups.map(\.graphemes.scalarRange).filter {
      source.spans[$0.lowerBound] != source.spans[$0.upperBound - 1]
    }
    // HarfBuzz passes over the whole run for each range, so very many are merged into one.
    let splitting = (shared.count > 100 ? [graphemes.scalarRange] : shared).flatMap { range in
      ["liga", "clig", "calt"].map { Face.Feature(tag: $0, isOn: false, range: range) }
    }
    if !splitting.isEmpty { groups = shape(source.scalars, features: features + splitting) }

    return groups.map { group in
      let cluster = cluster(group, in: source)
      if cluster.kind != .tab, group.placements.contains(where: { $0.glyph == 0 }) {
        missing += source.scalars[group.graphemes.scalarRange].filter { $0.needsGlyph && !face.record.has($0) }
      }
      return cluster
    }
  }

  private func shape(_ text: [Unicode.Scalar], features: [Face.Feature]) -> [Group] {
    let isRightToLeft = style.level % 2 == 1
    let placements = face.shape(
      text, in: graphemes.scalarRange, script: style.script.code, language: style.language,
      isRightToLeft: isRightToLeft, features: features)
    func source(_ index: Int) -> Int { placements[isRightToLeft ? placements.count - 1 - index : index].source }

    var groups: [Group] = []
    var firstGrapheme = graphemes.startIndex
    var firstGlyph = 0
    var endGlyph = 0
    for index in graphemes.indices {
      let end = graphemes[index].range.upperBound
      while endGlyph < placements.count, source(endGlyph) < end { endGlyph += 1 }
      // A group ends where both a grapheme and one of HarfBuzz's clusters do.
      guard index == graphemes.endIndex - 1 || endGlyph < placements.count && source(endGlyph) == end else { continue }
      let glyphs = isRightToLeft ? placements.count - endGlyph..<placements.count - firstGlyph : firstGlyph..<endGlyph
      groups.append(Group(graphemes: graphemes[firstGrapheme...index], placements: placements[glyphs]))
      firstGrapheme = index + 1
      firstGlyph = endGlyph
    }
    return groups
  }

  private func cluster(_ group: Group, in source: SourceParagraph) -> UnbrokenText.Cluster {
    let range = group.graphemes.scalarRange
    let followsSoftHyphen = range.lowerBound > 0 && source.scalars[range.lowerBound - 1] == "\u{AD}"
    var cluster = UnbrokenText.Cluster(
      span: source.spans[range.lowerBound], level: style.level, kind: kind(of: source.scalars[range]),
      breakBefore: group.graphemes.first?.mayStartLine != true ? .never : followsSoftHyphen ? .withHyphen : .allowed)
    if cluster.kind == .tab {
      cluster.advance = face.spaceAdvance
      return cluster
    }
    for placement in group.placements {
      if let picture = face.picture(of: placement.glyph), !cluster.isSpace {
        cluster.glyphs.append(picture.placed(at: Point(x: cluster.advance, y: 0) + placement.offset))
      }
      cluster.advance += placement.advance
    }
    if style.isTabular, group.placements.count == 1, let glyph = group.placements.first?.glyph {
      tabulate(&cluster, glyph: glyph, at: range, in: source.scalars)
    }
    return cluster
  }

  /// Centres each digit in the width of the widest, for fonts that have no tabular ones, and undoes kerning before it.
  private func tabulate(
    _ cluster: inout UnbrokenText.Cluster, glyph: UInt32, at range: Range<Int>, in text: [Unicode.Scalar]
  ) {
    func isDigit(_ index: Int) -> Bool { index < text.count && ("0"..."9").contains(text[index]) }
    if range.count == 1, isDigit(range.lowerBound) {
      let margin = Point(x: (face.digitAdvance - face.advance(of: glyph)) / 2, y: 0)
      cluster.glyphs = face.picture(of: glyph).map { [$0.placed(at: margin)] } ?? []
      cluster.advance = face.digitAdvance
    } else if isDigit(range.upperBound), text[range.lowerBound].needsGlyph || text[range.lowerBound] == " " {
      cluster.advance = face.advance(of: glyph)
    }
  }

  private func kind(of scalars: ArraySlice<Unicode.Scalar>) -> UnbrokenText.Cluster.Kind {
    guard let first = scalars.first, first.properties.isWhitespace, !scalars.contains(where: \.needsGlyph) else {
      return style.script.isJoined && scalars.first?.properties.isAlphabetic == true ? .joinedInk : .ink
    }
    switch first {
    case "\t": return .tab
    case "\u{A0}", "\u{2007}", "\u{202F}": return .noBreakSpace
    default: return .space
    }
  }
}

extension ArraySlice<Grapheme> {
  fileprivate var scalarRange: Range<Int> { self[startIndex].range.lowerBound..<self[endIndex - 1].range.upperBound }
}
