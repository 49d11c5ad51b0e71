import FlipbookCore

/// Cuts text into runs of one face, direction and script, shapes each, and numbers the words.
struct TextShaper {
  private let fonts: [Font]
  private let isTracked: Bool
  private let selector: FaceSelector
  private let primaries: [Face?]
  private let language: Language?
  private let hanRegion: HanRegion
  private var word: Int = -1
  private var missing: [Unicode.Scalar] = []

  static func shape(_ request: TextRequest, with selector: FaceSelector) -> UnbrokenText {
    let sources = SourceParagraph.split(request.spans)
    let all = sources.map(\.scalars).joined(separator: [" "])
    var shaper = TextShaper(
      request, selector: selector,
      hanRegion: request.language?.hanRegion ?? Language(ofHanText: all)?.hanRegion ?? .china)
    let whole = DirectionCount(of: all)
    let paragraphs = sources.map { source in
      let own = sources.count == 1 ? whole : DirectionCount(of: source.scalars)
      // A paragraph that is all Hebrew reads from the right in any language.
      let declared = request.language.flatMap {
        $0.isRightToLeft ? true : own.leftToRight > 0 && $0.hanRegion == nil ? false : nil
      }
      let given = source.spans.first.flatMap { request.spans[$0].isRightToLeft }
      return shaper.shape(source, isRightToLeft: declared ?? given ?? own.isRightToLeft(within: whole))
    }
    return UnbrokenText(paragraphs: paragraphs, missing: shaper.missing.withoutRepeats)
  }

  private init(_ request: TextRequest, selector: FaceSelector, hanRegion: HanRegion) {
    fonts = request.spans.map(\.font)
    primaries = fonts.map(selector.primary)
    isTracked = request.tracking != 0
    language = request.language
    self.selector = selector
    self.hanRegion = hanRegion
  }

  private mutating func shape(_ source: SourceParagraph, isRightToLeft direction: Bool?) -> UnbrokenText.Paragraph {
    let (graphemes, isRightToLeft) = Grapheme.analyse(source.scalars, isRightToLeft: direction)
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
        level: grapheme.level, script: grapheme.script, language: language, isTabular: fonts[span].hasMonospacedDigits,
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
