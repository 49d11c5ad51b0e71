import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookMedia

/// A run of text in one font and style, with its vertical metrics in points.
struct TextSpan: Sendable {
  /// San Francisco's, so that the default families take the room that text takes on an iPhone.
  private static let systemMetrics: FontMetrics = FontMetrics(ascent: 0.952, descent: 0.241, lineGap: 0)

  let text: String
  let font: Font
  let style: Style?
  let attribute: String?
  let ascent: Double
  let descent: Double
  /// The room above a line that follows another.
  let leading: Double

  init(_ text: String, font choice: FontChoice, style: Style?, attribute: String?, fonts: FontLibrary) {
    let (font, pitch) = choice.resolved
    let metrics = font.family == nil ? Self.systemMetrics : fonts.metrics(of: font)
    (self.text, self.font, self.style, self.attribute) = (text, font, style, attribute)
    (ascent, descent) = (metrics.ascent * font.size, metrics.descent * font.size)
    leading =
      pitch.map { $0 - (Self.systemMetrics.ascent + Self.systemMetrics.descent) * font.size } ?? metrics.lineGap
      * font.size
  }
}

/// A text with all that it inherits, ready to be broken into lines.
final class Paragraph: Sendable {
  let spans: [TextSpan]
  let settings: TextSettings
  /// The `content` argument, which tells one text from another.
  let source: Value
  private let fonts: FontLibrary
  /// With no limit to its width or its lines, which is how most text is shown.
  private let unlimited: ShapedText
  /// Pixels per point; `nil` where nothing may round.
  private let grid: Double?

  init(_ spans: [TextSpan], source: Value, settings: TextSettings, span: SourceSpan?, in context: BuildContext) throws {
    fonts = context.setting.assets.fonts
    self.spans = spans.isEmpty ? [TextSpan("", font: settings.font, style: nil, attribute: nil, fonts: fonts)] : spans
    (self.source, self.settings, grid) = (
      source, settings, context.inherited.followsClock ? nil : context.setting.canvas.scale
    )
    guard spans.reduce(0, { $0 + $1.text.utf8.count }) <= 1 << 20 else {
      throw Diagnostic(rule: "limit", "the text passes the limit of 1 MB", hint: "split it over several views")
    }
    for span in spans { try fonts.check(span.font) }
    unlimited = fonts.shape(Self.request(for: self.spans, scale: 1, tracking: settings.tracking))
    if let missing = unlimited.missing.first {
      let code = String(missing.value, radix: 16, uppercase: true)
      context.setting.warn(
        Diagnostic(
          .warning, rule: "missing-glyph",
          "no font has U+\(String(repeating: "0", count: max(0, 4 - code.count)))\(code) (\(missing.properties.name ?? "unnamed")), so it is drawn as a box",
          hint: "install a font that has it, or list one under `fonts`", at: span))
    }
  }

  var spacing: Spacing { .text(size: spans.map(\.font.size).max() ?? 0, leading: roundedUp(max(0, spans[0].leading))) }

  /// At the largest scale that shows it all, or else cut off at the smallest.
  func block(in proposal: Proposal) -> TextBlock {
    let whole = block(scale: 1, in: proposal)
    guard whole.shaped.isTruncated || overflows(whole, proposal), settings.minimumScale < 1 else { return whole }
    var (low, high) = (settings.minimumScale, 1.0)
    var best = block(scale: low, in: proposal)
    for _ in 0..<12 where !best.shaped.isTruncated {
      let candidate = block(scale: (low + high) / 2, in: proposal)
      if candidate.shaped.isTruncated || overflows(candidate, proposal) {
        high = candidate.scale
      } else {
        (low, best) = (candidate.scale, candidate)
      }
    }
    return best
  }

  private func overflows(_ block: TextBlock, _ proposal: Proposal) -> Bool {
    block.size.height > (proposal.height ?? .infinity) + 1e-6
  }

  private func block(scale: Double, in proposal: Proposal) -> TextBlock {
    // The margin lets text fit again in exactly the width that it asked for, after sums and differences.
    let width = proposal.width.flatMap { $0.isFinite ? ($0 > 0 ? $0 + 1e-6 : 0) : nil }
    var shaped = shape(scale: scale, width: width, lineLimit: settings.lineLimit)
    var lines = verticalMetrics(of: shaped, scale: scale)
    if let height = proposal.height, case let fitting = max(1, lines.prefix { $0.bottom <= height + 1e-6 }.count),
      fitting < lines.count
    {
      shaped = shape(scale: scale, width: width, lineLimit: fitting)
      lines = verticalMetrics(of: shaped, scale: scale)
    }
    let widest = shaped.lines.map(\.width).max() ?? 0
    let size = Size(
      width: min(roundedUp(max(0, widest)), proposal.width ?? .infinity),
      height: roundedUp(max(0, lines.last?.bottom ?? 0)))
    let baselines = lines.map { line in grid.map { (line.baseline * $0).rounded() / $0 } ?? line.baseline }
    return TextBlock(paragraph: self, shaped: shaped, scale: scale, size: size, baselines: baselines)
  }

  private func shape(scale: Double, width: Double?, lineLimit: Int?) -> ShapedText {
    if scale == 1, width != 0, unlimited.lines.count <= lineLimit ?? .max,
      unlimited.lines.allSatisfy({ $0.width <= width ?? .infinity })
    {
      return unlimited
    }
    var request = Self.request(for: spans, scale: scale, tracking: settings.tracking)
    (request.width, request.lineLimit) = (width, lineLimit)
    return fonts.shape(request, like: unlimited)
  }

  private static func request(for spans: [TextSpan], scale: Double, tracking: Double) -> TextRequest {
    var request = TextRequest(
      spans: spans.map { span in
        var font = span.font
        font.size *= scale
        return TextRequest.Span(text: span.text, font: font)
      })
    request.tracking = tracking * scale
    return request
  }

  /// Each line is as high as the largest font in it.
  private func verticalMetrics(of shaped: ShapedText, scale: Double) -> [(baseline: Double, bottom: Double)] {
    var (lines, used) = ([(baseline: Double, bottom: Double)](), [spans[0]])
    for line in shaped.lines {
      if spans.count > 1, !line.clusters.isEmpty { used = Set(line.clusters.map(\.span)).map { spans[$0] } }
      func most(_ metric: (TextSpan) -> Double) -> Double { (used.map(metric).max() ?? 0) * scale }
      let baseline = (lines.last.map { $0.bottom + most(\.leading) + settings.lineSpacing } ?? 0) + most(\.ascent)
      lines.append((baseline, baseline + most(\.descent)))
    }
    return lines
  }

  private func roundedUp(_ length: Double) -> Double {
    grid.map { (length * $0 - 1e-7).rounded(.up) / $0 + 0 } ?? length
  }
}

/// A paragraph broken into lines.
struct TextBlock: Appearance {
  let paragraph: Paragraph
  let shaped: ShapedText
  let scale: Double
  let size: Size
  /// From the top.
  let baselines: [Double]

  var stretches: Bool { false }

  var likeness: (digest: Digest, size: Double)? {
    let size = paragraph.spans[0].font.size * scale
    guard size > 1e-3 else { return nil }
    let words = paragraph.spans.reduce(Digest()) { $0.adding($1.text) }
    return (shaped.lines.reduce(words) { $0.adding($1.clusters.count) }, size)
  }

  var digest: Digest {
    var digest = paragraph.source.hashed(into: Digest()).adding(paragraph.settings.alignment ?? -1)
    for font in paragraph.spans.map(\.font) {
      digest = digest.adding(font.weight).adding(font.isItalic ? 1 : 0).adding(font.family ?? font.design.rawValue)
    }
    return zip(shaped.lines, baselines).reduce(digest) {
      $0.adding($1.0.clusters.count).adding($1.0.width).adding($1.1)
    }
  }
}
