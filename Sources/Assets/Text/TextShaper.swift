import FlipbookCore

/// Cuts text into runs of one face, direction and script, shapes each, and numbers the words.
struct TextShaper {
  private let fonts: [Font]
  private let isTracked: Bool
  private let selector: FaceSelector
  private let primaries: [Face?]
  private let language: Language?
  private let hanRegion: HanRegion
  private var text: UnbrokenText = UnbrokenText()

  /// With `reusesWords` off the result is the same, and slower to come by.
  static func shape(_ request: TextRequest, with selector: FaceSelector, reusesWords: Bool = true) -> UnbrokenText {
    let sources = SourceParagraph.split(request.spans)
    let all = sources.count == 1 ? sources[0].scalars : Array(sources.map(\.scalars).joined(separator: [" "]))
    var shaper = TextShaper(
      request, selector: selector,
      hanRegion: request.language?.hanRegion ?? Language(ofHanText: all)?.hanRegion ?? .china)
    let whole = DirectionCount(of: all)
    for source in sources {
      let own = sources.count == 1 ? whole : DirectionCount(of: source.scalars)
      // A paragraph that is all Hebrew reads from the right in any language.
      let declared = request.language.flatMap {
        $0.isRightToLeft ? true : own.leftToRight > 0 && $0.hanRegion == nil ? false : nil
      }
      let given = source.spans.first.flatMap { request.spans[$0].isRightToLeft }
      let direction = declared ?? given ?? own.isRightToLeft(within: whole)
      if reusesWords, direction == false, shaper.addByWords(source) { continue }
      shaper.add(source, isRightToLeft: direction)
    }
    shaper.text.insertDrawings(of: request.spans)
    shaper.numberWords()
    shaper.text.missing = shaper.text.missing.withoutRepeats
    return shaper.text
  }

  private init(_ request: TextRequest, selector: FaceSelector, hanRegion: HanRegion) {
    fonts = request.spans.map(\.font)
    primaries = fonts.map(selector.primary)
    isTracked = request.tracking != 0
    language = request.language
    self.selector = selector
    self.hanRegion = hanRegion
  }

  private mutating func add(_ source: SourceParagraph, isRightToLeft direction: Bool?, script: Script? = nil) {
    let (graphemes, isRightToLeft) = Grapheme.analyse(source.scalars, isRightToLeft: direction, script: script)
    var clusters: [UnbrokenText.Cluster] = []
    for run in runs(of: graphemes, in: source) {
      clusters += run.clusters(in: source, isTracked: isTracked, text: &text)
    }
    text.paragraphs.append(.init(clusters: clusters, isRightToLeft: isRightToLeft, span: source.firstSpan))
  }

  /// Adds a paragraph from words that were shaped before, if it is one that `WordCache` can do.
  private mutating func addByWords(_ source: SourceParagraph) -> Bool {
    guard let span = source.spans.first, span == source.spans.last, fonts[span].family == nil,
      let face = primaries[span]
    else { return false }
    let style = WordCache.Style(language: language, isTracked: isTracked, isTabular: fonts[span].hasMonospacedDigits)
    var blank = self
    blank.text = UnbrokenText()
    return face.words(in: style).add(source, to: &text) { scalars in
      guard scalars.allSatisfy(face.record.has) else { return nil }
      var word = blank
      let spans = Array(repeating: span, count: scalars.count)
      word.add(SourceParagraph(firstSpan: span, scalars: scalars, spans: spans), isRightToLeft: false, script: .latin)
      return word.text
    }
  }

  private mutating func numberWords() {
    var word = -1
    for index in text.paragraphs.indices {
      var clusters = exchange(&text.paragraphs[index].clusters, with: [])
      var (followsSpace, followsUnspaced) = (true, false)
      for place in clusters.indices {
        let cluster = clusters[place]
        let mayBreak = (cluster.isUnspaced || followsUnspaced) && cluster.breakBefore == .allowed
        if !cluster.isSpace, followsSpace || mayBreak { word += 1 }
        clusters[place].word = max(word, 0)
        (followsSpace, followsUnspaced) = (cluster.isSpace, cluster.isUnspaced)
      }
      text.paragraphs[index].clusters = clusters
    }
  }

  /// Spans do not end a run unless their faces differ, so kerning and joining carry across changes of colour or size.
  private mutating func runs(of graphemes: [Grapheme], in source: SourceParagraph) -> [TextRun] {
    var runs: [TextRun] = []
    var fallback: (face: Face, script: Script, span: Int)?
    for (index, grapheme) in graphemes.enumerated() {
      let span = source.spans[grapheme.range.lowerBound]
      let scalars = source.scalars[grapheme.range]
      guard let primary = primaries[span] else {
        text.missing += scalars.filter(\.needsGlyph)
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
