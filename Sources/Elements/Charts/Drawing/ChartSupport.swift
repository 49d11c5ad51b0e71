import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

// What charts and maps share in order to lay out their contents and to mix them.

/// The appearance of a chart or a map. Lint checks its labels as it does text.
protocol Labelled: PartedAppearance, Lettering {
  var decorations: [Decoration] { get }
}

extension Labelled {
  var stretches: Bool { true }
  var isTruncated: Bool { false }
  var breaksWord: Bool { false }
  var isBold: Bool { false }

  /// Nobody reads all the ticks.
  var words: String {
    decorations.lazy.compactMap { if case .text(let text, _, _) = $0.look { text.words } else { nil } }.first ?? "…"
  }
}

extension LayoutBox {
  /// Lays out the node's content, unless it has no room. An error fails the layout.
  func appearance<Content>(filling size: Size, _ make: (Content, Size) throws -> some Appearance) -> (any Appearance)? {
    guard let content = node.content as? Content, size.width > 0, size.height > 0, (size.width + size.height).isFinite
    else { return nil }
    do { return try make(content, size) } catch {
      if let error = error as? Diagnostic { fail(with: error) }
      return nil
    }
  }
}

extension RenderNode {
  /// What was drawn for a view of that size at the origin. It is stretched only if the rectangle is in flight on its own.
  func placed(from size: Size, in rect: Rect) -> RenderNode {
    let fits =
      abs(size.width - rect.width) <= 1 && abs(size.height - rect.height) <= 1 || size.width <= 0 || size.height <= 0
    return transformed(
      by: (fits ? .identity : Affine.scale(x: rect.width / size.width, y: rect.height / size.height)).then(
        .translation(rect.origin)))
  }
}

extension Rect {
  /// All the parts that have one tag, as one.
  static func around(_ parts: [(rect: Rect, presence: Double)]) -> (rect: Rect, presence: Double)? {
    let shown = parts.filter { $0.presence > 0 }
    return shown.isEmpty
      ? nil : (Rect(enclosing: shown.flatMap(\.rect.corners)), min(1, shown.reduce(0) { max($0, $1.presence) }))
  }
}

extension Color {
  init(meanOf weighted: [(color: Color, weight: Double)]) {
    let (last, total) = (weighted[weighted.count - 1].color, weighted.reduce(0) { $0 + $1.weight })
    self =
      total <= 0 || weighted.allSatisfy { $0.color == last }
      ? last : Color(oklab: weighted.reduce(.zero) { $0 + $1.color.oklab * ($1.weight / total) })
  }

  /// For words that lie on it.
  var ink: Color { oklab.x > 0.63 ? Color(hex: 0x14141A) : .white }
}
