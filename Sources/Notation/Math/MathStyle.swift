import FlipbookAssets
import FlipbookCore

/// What KaTeX's style sheet lets an element inherit.
struct MathStyle {
  /// The order in which the rows of a stack are written.
  enum Order {
    case upward, downward, fromBaseline
  }

  private static let sizes: [Double] = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.44, 1.728, 2.074, 2.488]
  private static let families: [Substring: String] = [
    "textrm": "Main", "mainrm": "Main", "mathit": "Main", "mathbf": "Main", "mathnormal": "Math", "boldsymbol": "Math",
    "textsf": "SansSerif", "mathsf": "SansSerif", "mathboldsf": "SansSerif", "textboldsf": "SansSerif",
    "mathitsf": "SansSerif", "textitsf": "SansSerif", "mathsfit": "SansSerif", "texttt": "Typewriter",
    "mathtt": "Typewriter", "amsrm": "AMS", "mathbb": "AMS", "textbb": "AMS", "mathcal": "Caligraphic",
    "mathfrak": "Fraktur", "textfrak": "Fraktur", "mathboldfrak": "Fraktur", "mathscr": "Script", "textscr": "Script",
    "small-op": "Size1", "large-op": "Size2", "delim-size1": "Size1", "delim-size4": "Size4",
  ]

  /// In ems of the formula.
  private(set) var size: Double = 1
  private var family: String = "Main"
  private var isBold: Bool = false
  private var isItalic: Bool = false
  var color: Color?
  /// The share of a stack's spare width that goes before a row.
  private(set) var alignment: Double = 0
  private(set) var order: Order = .upward
  /// Whether the next stack is a column of a table.
  var isColumn: Bool = false

  /// One em high.
  var font: Font {
    var font = Font(size: 1)
    font.family = "KaTeX_" + family
    font.design = .serif
    font.weight = isBold ? 700 : 400
    font.isItalic = isItalic
    return font
  }

  /// Brackets and operators are the same in all their sizes.
  var key: Digest {
    Digest().adding(family.hasPrefix("Size") ? "Main" : family).adding((isBold ? 1 : 0) + (isItalic ? 2 : 0))
  }

  mutating func enter(_ element: MathElement) {
    for name in element.classes {
      family = Self.families[name] ?? family
      switch name {
      case "mathnormal", "mathit", "textit", "mathitsf", "textitsf", "mathsfit": isItalic = true
      case "mathbf", "textbf", "mathboldsf", "textboldsf", "mathboldfrak": isBold = true
      case "boldsymbol": (isBold, isItalic) = (true, true)
      case "mathrm", "mainrm": isItalic = false
      case "mfrac": (alignment, order) = (0.5, .downward)
      case "sqrt": order = .downward
      case "op-limits": (alignment, order) = (0.5, .fromBaseline)
      case "accent", "x-arrow", "mover", "munder": (alignment, order) = (0.5, .upward)
      case "msupsub": (alignment, order) = (0, .upward)
      case "svg-align": alignment = 0
      case "col-align-l": (alignment, isColumn) = (0, true)
      case "col-align-c": (alignment, isColumn) = (0.5, true)
      case "col-align-r": (alignment, isColumn) = (1, true)
      default: break
      }
    }
    func step(_ prefix: String) -> Int? {
      element.classes.first { $0.hasPrefix(prefix) }.flatMap { Int($0.dropFirst(prefix.count)) }?.clamped(to: 1...11)
    }
    guard let own = step("size") else { return }
    if let outer = step("reset-size") {
      size *= Self.sizes[own - 1] / Self.sizes[outer - 1]
    } else if element.has("delimsizing") {
      family = "Size\(own)"
    }
  }
}
