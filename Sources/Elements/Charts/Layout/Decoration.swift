import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import Synchronization

/// A piece of an axis or a legend, or a label.
struct Decoration: Sendable {
  enum Look: Sendable {
    /// Without a colour it takes the foreground's. A slanted text turns about its trailing edge.
    case text(TextBlock, Color?, isSlanted: Bool = false)
    /// In the foreground's colour. Its rectangle is the line.
    case gridLine
    case swatch(Color)
    case ramp([Color])
  }

  /// Those with one key travel from one content to the next.
  let key: Digest
  var rect: Rect
  let look: Look
  var opacity: Double = 1
  /// A tick's place in the data, by which it slides in and out.
  var tick: (axis: Axis, value: Double)?
}

/// Sets the labels of one chart or map.
final class LabelMaker: Sendable {
  /// Ticks, and other words that should not draw the eye.
  static let quiet: Double = 0.68

  private let context: BuildContext
  private let settings: TextSettings
  private let known: Mutex<[Digest: TextBlock]> = Mutex([:])

  init(in context: BuildContext) {
    self.context = context
    var settings = context.inherited.textSettings(emsAcross: 32)
    (settings.lineLimit, settings.minimumScale) = (nil, 1)
    self.settings = settings
  }

  var language: String? { settings.language?.tag }
  var canvasSize: Size { context.sceneContext.canvas.size }
  var pixel: Double { 1 / context.sceneContext.canvas.scale }

  var digest: Digest {
    let font = settings.font.resolved.font
    return Digest().adding(font.size).adding(font.weight).adding(font.family ?? font.design.rawValue).adding(
      language ?? "")
  }

  /// The font's size, or less in a view that is too small for it.
  func em(in size: Size) -> Double {
    max(1e-3, min(settings.font.resolved.font.size, size.width / 13, size.height / 7))
  }

  /// It is cut off after `lines` lines of that width.
  func text(
    _ words: String, size: Double, isBold: Bool = false, isNumber: Bool = false, width: Double? = nil, lines: Int = 1
  ) throws -> TextBlock {
    let key = Digest().adding(words).adding(size).adding((isBold ? 1 : 0) + (isNumber ? 2 : 0)).adding(width ?? -1)
      .adding(lines)
    if let block = known.withLock({ $0[key] }) { return block }
    var own = settings
    own.font.resize(to: size)
    if isBold { own.font.embolden() }
    (own.font.hasMonospacedDigits, own.lineLimit, own.alignment) = (
      isNumber || own.font.hasMonospacedDigits, lines, 0.5
    )
    let block = try Paragraph(String(words.prefix { $0 != "\0" }.prefix(400)), settings: own, in: context).block(
      in: Proposal(width: width))
    known.withLock { if $0.count < 2000 { $0[key] = block } }
    return block
  }

  /// The text with its `anchor` at the point, on whole pixels.
  func decoration(
    _ role: String, _ text: TextBlock, at point: Point, anchor: Point, color: Color? = nil, opacity: Double = 1
  ) -> Decoration {
    let origin = Point(
      x: snapped(point.x - anchor.x * text.size.width), y: snapped(point.y - anchor.y * text.size.height))
    return Decoration(
      key: Digest().adding(role).adding(text.words), rect: Rect(origin: origin, size: text.size),
      look: .text(text, color), opacity: opacity)
  }

  func snapped(_ length: Double) -> Double { context.grid.map { (length * $0).rounded() / $0 } ?? length }
}

/// Finds room for labels beside the places that they name. One that has none is left out.
struct LabelPlacer {
  /// Past this many a picture is full, and setting more would only cost time.
  static let mostTries: Int = 2000

  let bounds: Rect
  var taken: [Rect] = []

  /// Tries the unit points of `target` in turn, with the label outside it.
  mutating func place(_ size: Size, beside target: Rect, sides: [Point]) -> Rect? {
    for side in sides {
      let own = target.point(at: side) - Point(x: (1 - side.x) * size.width, y: (1 - side.y) * size.height)
      guard size.width <= bounds.width, size.height <= bounds.height else { return nil }
      let rect = Rect(
        x: side.x == 0.5 ? own.x.clamped(to: bounds.minX...bounds.maxX - size.width) : own.x,
        y: side.y == 0.5 ? own.y.clamped(to: bounds.minY...bounds.maxY - size.height) : own.y, width: size.width,
        height: size.height)
      guard bounds.inset(by: -1e-6).encloses(rect),
        taken.allSatisfy({ $0.intersection(rect.inset(by: 0.08 * size.height)).isEmpty })
      else { continue }
      taken.append(rect)
      return rect
    }
    return nil
  }
}

extension Point {
  /// Above, after, before and below.
  static let sides: [Point] = [Point(x: 0.5, y: 0), Point(x: 1, y: 0.5), Point(x: 0, y: 0.5), Point(x: 0.5, y: 1)]
  static let middle: Point = Point(x: 0.5, y: 0.5)
}
