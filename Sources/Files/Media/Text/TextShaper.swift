import FlipbookCore

/// Cuts text into runs of one face, direction and script, shapes each, and numbers the words.
struct TextShaper {
  private let fonts: [Font]
  private let isTracked: Bool
  private let selector: FaceSelector
  private let primaries: [Face?]
  private let hanRegion: HanRegion
  private var word: Int = -1
  private var missing: [Unicode.Scalar] = []

  static func shape(_ request: TextRequest, with selector: FaceSelector) -> UnbrokenText {
    let sources = SourceParagraph.split(request.spans)
    var shaper = TextShaper(request, selector: selector, hanRegion: hanRegion(of: sources))
    let paragraphs = sources.map { shaper.shape($0) }
    return UnbrokenText(paragraphs: paragraphs, missing: shaper.missing.withoutRepeats)
  }

  private init(_ request: TextRequest, selector: FaceSelector, hanRegion: HanRegion) {
    fonts = request.spans.map(\.font)
    primaries = fonts.map(selector.primary)
    isTracked = request.tracking != 0
    (self.selector, self.hanRegion) = (selector, hanRegion)
  }

  /// Kana or Hangul in the text tells its language.
  private static func hanRegion(of paragraphs: [SourceParagraph]) -> HanRegion {
    for paragraph in paragraphs {
      for scalar in paragraph.scalars {
        if case 0x3041...0x30FA = scalar.value { return .japan }
        if case 0xAC00...0xD7A3 = scalar.value { return .korea }
      }
    }
    return .china
  }

  private mutating func shape(_ source: SourceParagraph) -> UnbrokenText.Paragraph {
    let (graphemes, isRightToLeft) = Grapheme.analyse(source.scalars)
    var clusters: [UnbrokenText.Cluster] = []
    var previous: (isSpace: Bool, script: Script)?
    for run in runs(of: graphemes, in: source) {
      for var cluster in run.clusters(in: source, isTracked: isTracked, missing: &missing) {
        let isUnspaced = run.style.script.isUnspaced || previous?.script.isUnspaced == true
        if !cluster.isSpace, previous?.isSpace != false || isUnspaced && cluster.breakBefore == .allowed { word += 1 }
        cluster.word = max(word, 0)
        clusters.append(cluster)
        previous = (cluster.isSpace, run.style.script)
      }
    }
    return UnbrokenText.Paragraph(clusters: clusters, isRightToLeft: isRightToLeft, span: source.firstSpan)
  }

  /// Spans do not end a run unless their faces differ, so kerning and joining carry across changes of colour or size.
  private mutating func runs(of graphemes: [Grapheme], in source: SourceParagraph) -> [TextRun] {
    var runs: [TextRun] = []
    var fallback: (face: Face, script: Script, span: Int)?
    for (index, grapheme) in graphemes.enumerated() {
      let span = source.spans[grapheme.range.lowerBound]
      let scalars = source.scalars[grapheme.range]
      guard let primary = primaries[span] else {
        missing += scalars.filter(\.needsGlyph)
        continue
      }
      let neighbour = fallback.flatMap { $0.script == grapheme.script && fonts[$0.span] == fonts[span] ? $0.face : nil }
      let face = selector.face(
        for: scalars, in: fonts[span], primary: primary, neighbour: neighbour, hanRegion: hanRegion)
      if face !== primary, !face.record.isColor { fallback = (face, grapheme.script, span) }

      let style = TextRun.Style(
        level: grapheme.level, script: grapheme.script, isTabular: fonts[span].hasMonospacedDigits,
        isLiteral: fonts[span].family == nil && face === primary)
      if let run = runs.last, run.face === face, run.style == style {
        runs[runs.count - 1].graphemes = graphemes[run.graphemes.startIndex...index]
      } else {
        runs.append(TextRun(face: face, style: style, graphemes: graphemes[index...index]))
      }
    }
    return runs
  }
}
