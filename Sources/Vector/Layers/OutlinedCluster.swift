import FlipbookAssets
import FlipbookCore

/// A letter with its marks, from the start of its own baseline.
struct OutlinedCluster: Sendable {
  var path: Path = Path()
  /// Of colour glyphs.
  var pictures: [VectorLayer] = []
  var advance: Double
  var span: Int = 0
  var character: Unicode.Scalar
}

extension FontLibrary {
  /// Each line from left to right.
  func outlines(of request: TextRequest) -> [[OutlinedCluster]] {
    let shaped = shape(request)
    return shaped.lines.map { line in
      line.clusters.sorted { $0.x < $1.x }.map { cluster in
        var outlined = OutlinedCluster(advance: cluster.advance, span: cluster.span, character: cluster.character)
        let back = Point(x: -cluster.x, y: 0)
        shaped.forEachGlyph(of: cluster) { glyph in
          switch glyph {
          case .outline(let outline, let origin, let size):
            outlined.path.segments +=
              outline.path.transformed(by: Affine.scale(x: size, y: size).then(.translation(origin + back))).segments
          case .bitmap(let bitmap, let rect): outlined.pictures.append(.picture(bitmap, rect.offset(by: back)))
          }
        }
        return outlined
      }
    }
  }

  /// The first of the families that is there, or that has a twin with the same widths. `nil` if none has.
  func font(among families: [String]) -> Font? {
    let generic: [String: [String]] = [
      "sans-serif": ["Noto Sans", "Inter"], "system-ui": ["Inter"], "serif": ["Noto Serif"],
      "monospace": ["JetBrains Mono"], "arial": ["Liberation Sans"], "helvetica": ["Liberation Sans"],
      "times": ["Liberation Serif"], "times new roman": ["Liberation Serif"], "courier": ["Liberation Mono"],
      "courier new": ["Liberation Mono"],
    ]
    for name in families.flatMap({ [$0] + (generic[$0.lowercased()] ?? []) }) where has(family: name) {
      var font = Font(size: 1)
      font.family = name
      return font
    }
    return nil
  }
}

extension Font {
  /// Takes the weight and the slant from a name such as "SemiBold Italic".
  mutating func take(styleName: String) {
    let name = styleName.lowercased().filter(\.isLetter)
    let weights: KeyValuePairs<String, Int> = [
      "thin": 100, "extralight": 200, "ultralight": 200, "light": 300, "medium": 500, "semibold": 600, "demi": 600,
      "extrabold": 800, "heavy": 800, "black": 900, "bold": 700,
    ]
    weight = weights.first { name.contains($0.key) }?.value ?? weight
    isItalic = isItalic || name.contains("italic") || name.contains("oblique")
  }
}
