import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

struct LottieLayer: Sendable {
  enum Content: Sendable {
    case nothing
    case shapes([LottieShape])
    case solid(Size, Color)
    case picture(id: String)
    case text(LottieText)
    case composition(id: String, size: Size?, start: Double, stretch: Double, seconds: Animated?)
  }

  struct Mask: Sendable {
    enum Mode: String {
      case add = "a"
      case subtract = "s"
      case intersect = "i"
      case lighten = "l"
      case darken = "d"
      case difference = "f"
    }

    let mode: Mode
    let isInverse: Bool
    let (path, opacity, expansion, feather): (Animated, Animated, Animated, Animated)
  }

  enum Effect: Sendable {
    case blur(Animated)
    /// A layer style has its opacity in percent and names where the light is. An effect counts to 255 and names the shadow's way.
    case shadow(
      color: Animated, opacity: Animated, angle: Animated, distance: Animated, softness: Animated, isStyle: Bool,
      isAlone: Bool)
    case fill(color: Animated, opacity: Animated)
    case tint(black: Animated, white: Animated, amount: Animated)
  }

  let name: String
  var content: Content = .nothing
  let transform: LottieTransform
  let frames: (first: Double, end: Double)
  /// Hidden layers and mattes only serve others.
  let isDrawn: Bool
  var parent: Int?
  var matte: (layer: Int, isInverse: Bool, isLuminance: Bool)?
  var blend: BlendMode = .normal
  var masks: [Mask] = []
  var effects: [Effect] = []
}

struct LottieTransform: Sendable {
  let (anchor, scale, rotation, opacity, skew, skewAxis): (Animated, Animated, Animated, Animated, Animated, Animated)
  /// One for both axes, or one for each.
  let position: [Animated]
  /// A further turn, about each axis.
  let orientation: Animated
  /// Drawn without perspective.
  let tilt: (x: Animated, y: Animated)
  var followsRoute: Bool = false
}

indirect enum LottieShape: Sendable {
  enum Ink: Sendable {
    case color(Animated)
    /// The stops are `colorCount` colours, and then any opacities, each after its place.
    case gradient(
      stops: Animated, colorCount: Int, start: Animated, end: Animated, highlight: (length: Animated, angle: Animated)?)
  }

  struct Style: Sendable {
    let name: String
    let ink: Ink
    let opacity: Animated
    let blend: BlendMode
    let rule: FillRule
    var stroke: (style: StrokeStyle, width: Animated, dashes: [Animated], phase: Animated)?
  }

  struct Star: Sendable {
    let (center, points, rotation): (Animated, Animated, Animated)
    /// The outer one, and for a star the inner one.
    let rings: [(radius: Animated, roundness: Animated)]
  }

  enum Outline: Sendable {
    case path(Animated)
    case rectangle(center: Animated, size: Animated, radius: Animated)
    case ellipse(center: Animated, size: Animated)
    case star(Star)
  }

  enum Modifier: Sendable {
    case trim(start: Animated, end: Animated, offset: Animated, isSequential: Bool)
    case roundCorners(Animated)
    case pucker(Animated)
    case zigZag(size: Animated, ridges: Animated, kind: Animated)
    case offset(Animated, join: StrokeStyle.Join, miterLimit: Animated)
    case merge(PathAlgebra.Operation)
  }

  struct Repeater: Sendable {
    let (copies, offset, startOpacity, endOpacity): (Animated, Animated, Animated, Animated)
    let transform: LottieTransform
    let putsCopiesAbove: Bool
  }

  case group(name: String, [LottieShape], LottieTransform?, BlendMode)
  case outline(Outline, isReversed: Bool)
  case style(Style)
  case modifier(Modifier)
  /// With all that stands before it in its group.
  case repeater(Repeater, [LottieShape])
}

struct LottieText: Sendable {
  struct Typeface: Sendable {
    let family: String
    /// As a share of the size.
    let ascent: Double
    /// A stand-in, if it is not installed.
    let font: Font
    let isInstalled: Bool
    /// Those that the file brings, at a size of 100.
    let glyphs: [Character: OutlinedCluster]
  }

  struct Document: Sendable {
    let time: Double
    let text: String
    let typeface: Typeface
    let (size, lineHeight, tracking, rise, justification, strokeWidth): (Double, Double, Double, Double, Double, Double)
    let (fill, stroke): (Color?, Color?)
    let hasStrokeAbove: Bool
    let isUppercase: Bool
    let box: Rect?
  }

  struct Animator: Sendable {
    /// What it counts: 1 for characters, 2 for those without spaces, 3 for words and 4 for lines.
    let unit: Int
    let shape: Int
    let countsPercent: Bool
    let (start, end, offset, amount, easeHigh, easeLow, smoothness):
      (Animated, Animated, Animated, Animated, Animated, Animated, Animated)
    /// By their keys in the file.
    let properties: [String: Animated]
  }

  let documents: [Document]
  let slot: String?
  let animators: [Animator]
  /// What turns about one anchor, counted as an animator's `unit` but from 2 for words, and where that lies in percent.
  let grouping: (unit: Int, alignment: Animated)
  let guide: (path: Animated, margin: Animated, isReversed: Bool)?
}
