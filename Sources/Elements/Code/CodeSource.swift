import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookNotation

/// Code with all that it inherits, ready to be given a size.
struct CodeSource: Sendable {
  enum Frame: Equatable, Sendable {
    case none, panel, window
  }

  /// Lengths at one font size.
  struct Metrics {
    let size: Double
    let advance: Double
    let lineHeight: Double
    let padding: Point
    let barHeight: Double
    let gutter: Double
    /// With all its lines.
    let whole: Size

    /// From the top of a line. Small letters then lie in its middle.
    let baseline: Double
  }

  let listing: Listing
  let glyphs: CodeGlyphs
  let fontSize: Double
  /// Pixels per point; `nil` where nothing may round.
  let grid: Double?
  var theme: CodeTheme
  private(set) var lines: Range<Int>
  /// The indentation that all those lines share, which is left out, and the column after the longest.
  private(set) var columns: Range<Int> = 0..<0
  var hasNumbers: Bool = false
  var frame: Frame = .none
  var title: Paragraph?
  /// Set if it scrolls, even while no line is in focus.
  var focus: Set<Int>?
  var fits: Bool = true
  var fills: (width: Bool, height: Bool) = (false, false)
  /// In columns and lines.
  var parts: [String: Rect] = [:]

  init(_ listing: Listing, lines range: Range<Int>? = nil, font: Font, theme: CodeTheme, in context: BuildContext)
    throws
  {
    let fonts = context.sceneContext.assets.fonts
    try fonts.check(font)
    var unit = font
    unit.size = 1
    self.listing = listing
    self.theme = theme
    glyphs = .of(listing, font: unit, fonts: fonts)
    fontSize = font.size
    grid = context.grid
    lines = range?.clamped(to: listing.lines.indices) ?? listing.lines.indices
    let shown = listing.lines[lines].lazy
    let indent = range == nil ? 0 : shown.compactMap(\.tokens.first?.column).min() ?? 0
    columns = indent..<shown.reduce(indent) { max($0, $1.width) }
    context.warn(ofMissing: glyphs.missing, at: context.template?.span)
  }

  func metrics(size: Double) -> Metrics {
    func rounded(_ length: Double, _ rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero) -> Double {
      grid.flatMap { size * $0 >= 6 ? (length * $0 - 1e-7).rounded(rule) / $0 + 0 : nil } ?? length
    }
    let (advance, lineHeight) = (glyphs.advance * size, rounded(1.45 * size))
    let padding = frame == .none ? .zero : Point(x: rounded(size), y: rounded(0.75 * size))
    let barHeight = frame == .window ? rounded(1.9 * size) : 0
    let gutter = hasNumbers ? Double(String(lines.upperBound).count + 2) * advance : 0
    let titleWidth = frame == .window ? (8 + (title?.size(in: Proposal()).width ?? 0) / max(fontSize, 1e-9)) * size : 0
    let width = max(gutter + Double(columns.count) * advance + 2 * padding.x, titleWidth)
    let height = Double(lines.count) * lineHeight + 2 * padding.y + barHeight
    return Metrics(
      size: size, advance: advance, lineHeight: lineHeight, padding: padding, barHeight: barHeight, gutter: gutter,
      whole: Size(width: rounded(width, .up), height: height), baseline: rounded(0.73 * lineHeight))
  }

  /// At the largest size that fits. Code that scrolls need only fit across.
  func metrics(in proposal: Proposal) -> Metrics {
    func isSmallEnough(_ own: Metrics) -> Bool {
      own.whole.width <= (proposal.width ?? .infinity) + 1e-6
        && (focus != nil || own.whole.height <= (proposal.height ?? .infinity) + 1e-6)
    }
    let full = metrics(size: fontSize)
    guard fits, !isSmallEnough(full) else { return full }
    let steps = grid == nil ? 1 << 24 : 1024
    let tooLarge = (1..<steps).partitionIndex { !isSmallEnough(metrics(size: fontSize * Double($0) / Double(steps))) }
    return metrics(size: fontSize * Double(tooLarge - 1) / Double(steps))
  }

  /// How many lines show at once.
  func rowCount(_ metrics: Metrics, in proposal: Proposal) -> Int {
    guard focus != nil, let height = proposal.height, height < metrics.whole.height, metrics.lineHeight > 0 else {
      return lines.count
    }
    return max(
      1, lines.count - Int(saturating: ((metrics.whole.height - height) / metrics.lineHeight - 1e-6).rounded(.up)))
  }

  func size(in proposal: Proposal) -> Size {
    let metrics = metrics(in: proposal)
    let height = metrics.whole.height - Double(lines.count - rowCount(metrics, in: proposal)) * metrics.lineHeight
    return Size(
      width: max(metrics.whole.width, fills.width ? proposal.width ?? 0 : 0),
      height: max(height, fills.height ? proposal.height ?? 0 : 0))
  }
}
