import FlipbookCore

/// A stretch of a paragraph that HarfBuzz can shape in one call.
struct TextRun {
  /// The glyphs, from left to right, that show some whole graphemes and nothing else.
  private struct Group {
    var graphemes: ArraySlice<Grapheme>
    var placements: ArraySlice<Face.Placement>
  }

  let face: Face
  let level: UInt8
  let script: Script
  let isTabular: Bool
  var graphemes: ArraySlice<Grapheme>

  /// In reading order. Adds the characters that the face lacks to `missing`.
  func clusters(in source: SourceParagraph, isTracked: Bool, missing: inout [Unicode.Scalar]) -> [UnbrokenText.Cluster]
  {
    var features = isTabular ? [Face.Feature(tag: "tnum", isOn: true)] : []
    // The letters of a ligature cannot be spread out, nor take the colours of two spans.
    if isTracked, !script.isJoined { features += ["liga", "clig"].map { Face.Feature(tag: $0, isOn: false) } }
    var groups = shape(source.scalars, features: features)
    let shared = groups.lazy.map(\.graphemes.scalarRange).filter {
      source.spans[$0.lowerBound] != source.spans[$0.upperBound - 1]
    }
    let splitting = shared.flatMap { range in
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
    let isRightToLeft = level % 2 == 1
    let placements = face.shape(
      text, in: graphemes.scalarRange, script: script.code, isRightToLeft: isRightToLeft, features: features)
    func source(_ index: Int) -> Int { placements[isRightToLeft ? placements.count - 1 - index : index].source }

    var groups: [Group] = []
    var (firstGrapheme, firstGlyph, endGlyph) = (graphemes.startIndex, 0, 0)
    for index in graphemes.indices {
      let end = graphemes[index].range.upperBound
      while endGlyph < placements.count, source(endGlyph) < end { endGlyph += 1 }
      // A group ends where both a grapheme and one of HarfBuzz's clusters do.
      guard index == graphemes.endIndex - 1 || endGlyph < placements.count && source(endGlyph) == end else { continue }
      let glyphs = isRightToLeft ? placements.count - endGlyph..<placements.count - firstGlyph : firstGlyph..<endGlyph
      groups.append(Group(graphemes: graphemes[firstGrapheme...index], placements: placements[glyphs]))
      (firstGrapheme, firstGlyph) = (index + 1, endGlyph)
    }
    return groups
  }

  private func cluster(_ group: Group, in source: SourceParagraph) -> UnbrokenText.Cluster {
    let range = group.graphemes.scalarRange
    let first = source.scalars[range.lowerBound]
    let followsSoftHyphen = range.lowerBound > 0 && source.scalars[range.lowerBound - 1] == "\u{AD}"
    var cluster = UnbrokenText.Cluster(
      span: source.spans[range.lowerBound], level: level, kind: kind(of: source.scalars[range]),
      breakBefore: group.graphemes.first?.mayStartLine != true ? .never : followsSoftHyphen ? .withHyphen : .allowed)
    if cluster.kind == .tab {
      cluster.advance = face.spaceAdvance
      return cluster
    }
    // Fonts without tabular digits get them all the same: each is centred in the width of the widest.
    let isDigit = isTabular && range.count == 1 && ("0"..."9").contains(first) && group.placements.count == 1
    for placement in group.placements {
      let x =
        isDigit ? (face.digitAdvance - face.advance(of: placement.glyph)) / 2 : cluster.advance + placement.offset.x
      if let picture = face.picture(of: placement.glyph), !cluster.isSpace {
        cluster.glyphs.append(picture.placed(at: Point(x: x, y: placement.offset.y)))
      }
      cluster.advance += isDigit ? face.digitAdvance : placement.advance
    }
    return cluster
  }

  private func kind(of scalars: ArraySlice<Unicode.Scalar>) -> UnbrokenText.Cluster.Kind {
    guard let first = scalars.first, first.properties.isWhitespace, !scalars.contains(where: \.needsGlyph) else {
      return script.isJoined && scalars.first?.properties.isAlphabetic == true ? .joinedInk : .ink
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
