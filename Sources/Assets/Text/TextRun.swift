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

  /// In reading order. Adds their glyphs, and the characters that the face lacks, to `text`.
  func clusters(in source: SourceParagraph, isTracked: Bool, text: inout UnbrokenText) -> [UnbrokenText.Cluster] {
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
      let cluster = cluster(group, in: source, glyphs: &text.glyphs)
      if cluster.kind != .tab, group.placements.contains(where: { $0.glyph == 0 }) {
        text.missing += source.scalars[group.graphemes.scalarRange].filter { $0.needsGlyph && !face.record.has($0) }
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

  private func cluster(_ group: Group, in source: SourceParagraph, glyphs: inout [ShapedText.Glyph])
    -> UnbrokenText.Cluster
  {
    let range = group.graphemes.scalarRange
    let followsSoftHyphen = range.lowerBound > 0 && source.scalars[range.lowerBound - 1] == "\u{AD}"
    var cluster = UnbrokenText.Cluster(
      span: source.spans[range.lowerBound], level: style.level, kind: kind(of: source.scalars[range]),
      breakBefore: group.graphemes.first?.mayStartLine != true ? .never : followsSoftHyphen ? .withHyphen : .allowed,
      isUnspaced: style.script.isUnspaced, character: source.scalars[range.lowerBound])
    if cluster.kind == .tab {
      cluster.advance = face.spaceAdvance
      return cluster
    }
    let first = glyphs.count
    let tabular = style.isTabular ? tabularAdvance(of: group, in: source.scalars) : nil
    for placement in group.placements {
      if let picture = face.picture(of: placement.glyph), !cluster.isSpace {
        glyphs.append(picture.placed(at: tabular?.offset ?? Point(x: cluster.advance, y: 0) + placement.offset))
      }
      cluster.advance += tabular?.advance ?? placement.advance
    }
    cluster.glyphs = first..<glyphs.count
    return cluster
  }

  /// Centres each digit in the width of the widest, for fonts that have no tabular ones, and undoes kerning before it.
  private func tabularAdvance(of group: Group, in text: [Unicode.Scalar]) -> (advance: Double, offset: Point)? {
    guard group.placements.count == 1, let placement = group.placements.first else { return nil }
    let range = group.graphemes.scalarRange
    func isDigit(_ index: Int) -> Bool { index < text.count && ("0"..."9").contains(text[index]) }
    if range.count == 1, isDigit(range.lowerBound) {
      return (face.digitAdvance, Point(x: (face.digitAdvance - face.advance(of: placement.glyph)) / 2, y: 0))
    }
    guard isDigit(range.upperBound), text[range.lowerBound].needsGlyph || text[range.lowerBound] == " " else {
      return nil
    }
    return (face.advance(of: placement.glyph), placement.offset)
  }

  private func kind(of scalars: ArraySlice<Unicode.Scalar>) -> UnbrokenText.Cluster.Kind {
    if let first = scalars.first, ("!"..."~").contains(first), !style.script.isJoined { return .ink }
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
