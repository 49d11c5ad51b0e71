import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import Synchronization

/// A text with all that it inherits, ready to be broken into lines.
final class Paragraph: Sendable {
  private struct Breaking: Equatable {
    let scale: Double
    let width: Double?
    let lineLimit: Int?
  }

  /// The lines' measures without their glyphs, small enough to keep for every text in a frame.
  private struct Fit {
    let breaking: Breaking
    let width: Double
    let lines: [(baseline: Double, bottom: Double)]
    let isTruncated: Bool
  }

  private static let mostFits: Int = 16

  let spans: [TextSpan]
  let settings: TextSettings
  /// The `content` argument, which tells one text from another.
  let source: Value
  private let fonts: FontLibrary
  /// With no limit to its width or its lines, which is how most text is shown.
  private let unlimited: ShapedText
  private let fits: Mutex<[Fit]> = Mutex([])
  /// Pixels per point; `nil` where nothing may round.
  let grid: Double?

  init(_ spans: [TextSpan], source: Value, settings: TextSettings, span: SourceSpan?, in context: BuildContext) throws {
    fonts = context.sceneContext.assets.fonts
    self.spans = spans.isEmpty ? [TextSpan("", font: settings.font, style: nil, attribute: nil, fonts: fonts)] : spans
    self.source = source
    self.settings = settings
    grid = context.grid
    guard spans.reduce(0, { $0 + $1.text.utf8.count }) <= Limit.textBytes.most else {
      throw Limit.textBytes.passed(by: "the text", hint: "make it shorter")
    }
    for span in spans { try fonts.check(span.font) }
    unlimited = fonts.shape(Self.request(for: self.spans, scale: 1, settings))
    context.warn(ofMissing: unlimited.missing, at: span)
  }

  /// Plain words, for a view that is not itself a text.
  convenience init(_ words: String, settings: TextSettings, in context: BuildContext) throws {
    var span = TextSpan(
      words, font: settings.font, style: nil, attribute: nil, fonts: context.sceneContext.assets.fonts)
    (span.isUnderlined, span.isStruck) = (settings.isUnderlined, settings.isStruck)
    try self.init([span], source: .string(words), settings: settings, span: context.template?.span, in: context)
  }

  var spacing: Spacing { .text(size: spans.map(\.font.size).max() ?? 0, leading: roundedUp(max(0, spans[0].leading))) }

  func block(in proposal: Proposal) -> TextBlock {
    let fit = fit(in: proposal)
    return TextBlock(
      paragraph: self, shaped: shape(fit.breaking), scale: fit.breaking.scale, size: size(of: fit, in: proposal),
      baselines: baselines(of: fit))
  }

  func size(in proposal: Proposal) -> Size { size(of: fit(in: proposal), in: proposal) }
  /// From the top.
  func baselines(in proposal: Proposal) -> [Double] { baselines(of: fit(in: proposal)) }

  private func size(of fit: Fit, in proposal: Proposal) -> Size {
    Size(
      width: min(roundedUp(max(0, fit.width)), proposal.width ?? .infinity),
      height: roundedUp(max(0, fit.lines.last?.bottom ?? 0)))
  }

  private func baselines(of fit: Fit) -> [Double] {
    fit.lines.map { line in grid.map { (line.baseline * $0).rounded() / $0 } ?? line.baseline }
  }

  /// At the largest scale that shows it all, or else cut off at the smallest.
  private func fit(in proposal: Proposal) -> Fit {
    func showsAll(_ fit: Fit) -> Bool {
      !fit.isTruncated && size(of: fit, in: proposal).height <= (proposal.height ?? .infinity) + 1e-6
    }
    let whole = fit(scale: 1, in: proposal)
    guard settings.minimumScale < 1, !showsAll(whole) else { return whole }
    var best = fit(scale: settings.minimumScale, in: proposal)
    var high = 1.0
    for _ in 0..<12 where !best.isTruncated {
      let candidate = fit(scale: (best.breaking.scale + high) / 2, in: proposal)
      if showsAll(candidate) { best = candidate } else { high = candidate.breaking.scale }
    }
    return best
  }

  private func fit(scale: Double, in proposal: Proposal) -> Fit {
    // The margin lets text fit again in exactly the width that it asked for, after sums and differences.
    let width = proposal.width.flatMap { $0.isFinite ? ($0 > 0 ? $0 + 1e-6 : 0) : nil }
    let tall = measure(Breaking(scale: scale, width: width, lineLimit: settings.lineLimit))
    let fitting = max(1, tall.lines.prefix { $0.bottom <= (proposal.height ?? .infinity) + 1e-6 }.count)
    return fitting < tall.lines.count ? measure(Breaking(scale: scale, width: width, lineLimit: fitting)) : tall
  }

  private func measure(_ breaking: Breaking) -> Fit {
    if let known = fits.withLock({ $0.first { $0.breaking == breaking } }) { return known }
    let shaped = shape(breaking)
    let fit = Fit(
      breaking: breaking, width: shaped.lines.map(\.width).max() ?? 0,
      lines: verticalMetrics(of: shaped, scale: breaking.scale), isTruncated: shaped.isTruncated)
    fits.withLock { if $0.count < Self.mostFits { $0.append(fit) } }
    return fit
  }

  private func shape(_ breaking: Breaking) -> ShapedText {
    let scale = breaking.scale
    let width = breaking.width
    let lineLimit = breaking.lineLimit
    if scale == 1, width != 0, unlimited.lines.count <= lineLimit ?? .max,
      unlimited.lines.allSatisfy({ $0.width <= width ?? .infinity })
    {
      return unlimited
    }
    var request = Self.request(for: spans, scale: scale, settings)
    request.width = width
    request.lineLimit = lineLimit
    return fonts.shape(request, like: unlimited)
  }

  private static func request(for spans: [TextSpan], scale: Double, _ settings: TextSettings) -> TextRequest {
    var request = TextRequest(
      spans: spans.map { span in
        var font = span.font
        font.size *= scale
        var shaped = TextRequest.Span(text: span.drawing == nil ? span.text : InlineDrawing.placeholder, font: font)
        shaped.drawing = span.drawing
        shaped.isRightToLeft = span.isRightToLeft
        return shaped
      })
    request.tracking = settings.tracking * scale
    request.language = settings.language
    return request
  }

  /// Each line is as high as the largest font in it.
  private func verticalMetrics(of shaped: ShapedText, scale: Double) -> [(baseline: Double, bottom: Double)] {
    var lines = [(baseline: Double, bottom: Double)]()
    var used = [spans[0]]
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
