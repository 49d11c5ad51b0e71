import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Captions: ViewBehavior, CaptionElement {
  private static let highlight: Parameter<Style?> = Parameter(
    "highlight", .optional(.style), "The style of the word that is being spoken.")

  private let text: Text = Text()

  var declaration: Declaration {
    Declaration(
      .view, "captions",
      "The current cue of a subtitle file, as centred text. Between cues it is gone, and its modifiers with it.",
      example: """
        {captions: {file: speech.srt, highlight: yellow, maxWords: 4}, modifiers: [{font: headline}, \
        {foregroundStyle: white}, {padding: 8}, {background: {content: black, in: {roundedRectangle: 10}}}]}
        """,
      parameters: [
        CaptionParameters.file, Self.highlight, CaptionParameters.maxWords, CaptionParameters.at,
        CaptionParameters.animation, CaptionParameters.encoding,
      ] + CaptionWords.parameters, traits: [.showsText])
  }

  /// Each word has spans of its own, so that painting one otherwise changes no layout.
  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    var settings = context.inherited[TextSettings.key]
    let canvas = context.sceneContext.canvas.size
    settings.alignment = settings.alignment ?? 0.5
    settings.font.enlargeDefault(
      to: (min(canvas.width, canvas.height) / (arguments[CaptionParameters.preset] == nil ? 20 : 13)).rounded())
    if arguments[CaptionParameters.preset] != nil { settings.font.embolden(to: 800) }
    settings.language = settings.language ?? arguments[CaptionParameters.file]?.language
    let words = arguments[CaptionParameters.file]?.words ?? []
    let spans = words.flatMap { word in
      Self.runs(of: word).map { text, emphasis in
        // A preset's outline and its growing word would fill a single space.
        let text = arguments[CaptionParameters.preset] != nil && text.hasSuffix(" ") ? text + " " : text
        var font = settings.font
        font.emphasise(italic: emphasis.contains(.italic), bold: emphasis.contains(.bold))
        var span = TextSpan(text, font: font, style: nil, attribute: nil, fonts: context.sceneContext.assets.fonts)
        span.isUnderlined = emphasis.contains(.underline) || settings.isUnderlined
        span.isStruck = settings.isStruck
        span.isRightToLeft = word.isRightToLeft
        return span
      }
    }
    return try Paragraph(
      spans, source: .string(words.flatMap(Self.runs).map(\.text).joined()), settings: settings,
      span: context.template?.span, in: context)
  }

  func annotate(_ arguments: Arguments, in scope: Scope, traits: inout Traits) {
    if arguments[CaptionParameters.file]?.isAtTop == true { traits.values.isRaised = true }
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { text.size(of: box, in: balanced(proposal, for: box)) }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { text.spacing(of: box, at: edge) }

  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    text.appearance(of: box, in: balanced(proposal, for: box))
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    text.baselines(of: box, in: balanced(proposal, for: box))
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard let block = view.placed.appearance as? TextBlock else { return .empty }
    var painter = TextPainter(block, view: view)
    let (words, highlight) = (view[CaptionParameters.file]?.words ?? [], view[Self.highlight])
    guard highlight != nil || CaptionWords.areDressed(in: view) else { return try painter.draw() }
    // The margin puts a word that starts on a frame in that frame, however the sum was rounded.
    let time = view.scope.localTime(view.painter.evaluation.time) - view[CaptionParameters.at] + 1e-9
    let ends = words.reduce(into: [0]) { $0.append($0[$0.count - 1] + Self.runs(of: $1).count) }
    let spans = zip(ends, ends.dropFirst()).map { $0..<$1 }
    for (word, own) in zip(words, spans)
    where word.start <= time && time < word.end && view[CaptionParameters.preset] == nil {
      for span in own { painter.spanStyles[span] = highlight }
    }
    guard CaptionWords.areDressed(in: view) else { return try painter.draw() }
    return try CaptionWords.draw(painter, in: view, words: words, spans: spans, highlight: highlight, at: time)
  }

  /// With the gap that follows it.
  private static func runs(of word: Subtitles.Word) -> [(text: String, emphasis: Subtitles.Emphasis)] {
    guard let last = word.runs.last, last.emphasis == word.gapEmphasis || word.gap.isEmpty else {
      return word.runs + [(word.gap, word.gapEmphasis)]
    }
    return word.runs.dropLast() + [(last.text + word.gap, last.emphasis)]
  }

  /// The narrowest width that needs no more lines, so that text which wraps leaves no word alone on the last.
  private func balanced(_ proposal: Proposal, for box: LayoutBox) -> Proposal {
    guard let paragraph = box.node.content as? Paragraph, let width = proposal.width, width > 0, width.isFinite else {
      return proposal
    }
    let whole = paragraph.block(in: proposal)
    let typedLines = 1 + paragraph.spans.count { $0.text.hasSuffix("\n") }
    guard whole.baselines.count > typedLines, !whole.isTruncated else { return proposal }
    var best = proposal
    var tooNarrow = width / 3
    for _ in 0..<6 {
      // In whole points, since a fraction would move the text off the pixels that it has when typed in these lines.
      let middle = min(width, (((best.width ?? width) + tooNarrow) / 2).rounded(.up))
      let trial = paragraph.block(in: Proposal(width: middle, height: proposal.height))
      if trial.baselines.count == whole.baselines.count, trial.scale == whole.scale, !trial.isTruncated,
        !trial.breaksWord
      {
        best = Proposal(width: middle, height: proposal.height)
      } else {
        tooNarrow = middle
      }
    }
    return best
  }
}
