import CText
import FlipbookAssets
import FlipbookCore

/// Places the glyphs of KaTeX's boxes, as a browser does with its style sheet. Nothing wraps, so boxes are only set side
/// by side on a baseline, or stacked at given heights.
final class MathSetter {
  /// On the left and the right, in ems.
  private static let paddings: [Substring: (Double, Double)] = [
    "x-arrow-pad": (0.5, 0.5), "cd-arrow-pad": (0.27778, 0.55556), "boxpad": (0.3, 0.3), "cancel-pad": (0.2, 0.2),
    "anglpad": (0.03889, 0.03889), "cancel-lap": (-0.2, -0.2), "root": (5.0 / 18, -10.0 / 18), "angl": (0, 0.03889),
    "vertical-separator": (-0.02, 0.02),
  ]
  /// The pieces of a long arrow or brace: where each starts and how long it is, as shares of the whole.
  private static let pieces: [Substring: (start: Double, length: Double)] = [
    "halfarrow-left": (0, 0.502), "halfarrow-right": (0.498, 0.502), "brace-left": (0, 0.251),
    "brace-center": (0.25, 0.5), "brace-right": (0.749, 0.251),
  ]

  private let fonts: FontLibrary
  private let namedColor: (String) -> Color?
  private(set) var missing: [Unicode.Scalar] = []

  init(fonts: FontLibrary, namedColor: @escaping (String) -> Color?) throws {
    self.fonts = fonts
    self.namedColor = namedColor
    do { try fonts.check(MathStyle().font) } catch var error {
      error.hint = "install the Debian package `fonts-katex`"
      throw error
    }
  }

  func box(of element: MathElement, in outer: MathStyle) throws -> MathBox {
    guard element.text.isEmpty else { return letters(element.text, in: outer) }
    var style = outer
    style.enter(element)
    if let name = element.properties["color"] { style.color = try color(named: name) }
    func length(_ property: Substring) -> Double { (element.length(property) ?? 0) * style.size }

    var box = MathBox()
    if element.has("vlist-t") {
      box = try stack(element.first("vlist")?.children ?? [], in: style)
    } else {
      for child in element.children where child.name != "svg" && Self.piece(child) == nil {
        box.append(try self.box(of: child, in: style))
      }
    }
    if element.has("mtable") { box.symbols.sort { $0.row < $1.row - 1e-3 } }
    if element.has("mult"), let first = box.symbols.first {
      let glyphs = box.symbols.flatMap(\.glyphs)
      box.symbols = [Formula.Symbol(key: first.key, glyphs: glyphs, color: first.color)]
    }
    if element.properties["text-shadow"] != nil {
      box.symbols += box.symbols.map { $0.moved(by: Point(x: 0.02, y: 0.01) * style.size) }
    }
    try decorate(&box, as: element, in: style)
    if let share = element.has("llap") || element.has("cd-label-left") ? 1 : element.has("clap") ? 0.5 : nil {
      box.move(by: Point(x: -share * box.width, y: 0))
    }
    // The labels of an upright arrow are placed from its middle and its lower end.
    if element.has("cd-label-left") || element.has("cd-label-right") {
      box.move(by: Point(x: (element.has("cd-label-left") ? 0.175 : -0.175) * style.size, y: 0.644 * style.size))
    }
    let takesNoRoom = ["llap", "rlap", "clap", "thinbox", "cd-label-left", "cd-label-right"].contains(
      where: element.has)
    if takesNoRoom || (element.has("accent-body") && !element.has("accent-full")) { box.width = 0 }

    let padding = element.classes.lazy.compactMap { Self.paddings[$0] }.first ?? (0, 0)
    let before = length("margin-left") + length("padding-left") + padding.0 * style.size
    box.move(by: Point(x: before + length("left"), y: length("top") - length("bottom") - length("vertical-align")))
    box.width += before + length("margin-right") + padding.1 * style.size
    if element.has("vertical-separator") { box.width = 0 }
    return box
  }

  /// Gives the box the width that the element asks for, and adds its background, borders and drawings.
  private func decorate(_ box: inout MathBox, as element: MathElement, in style: MathStyle) throws {
    let size = style.size
    let isUpright = element.has("rule") || element.has("vertical-separator")
    let fixed =
      element.length(isUpright ? "border-right-width" : "width") ?? (element.has("nulldelimiter") ? 0.12 : nil)
    box.width = fixed.map { $0 * size } ?? (element.length("min-width").map { max(box.width, $0 * size) } ?? box.width)
    let height = (element.length("height") ?? 0) * size
    guard height > 0 || element.has("sout") || !element.properties.isEmpty && element.children.isEmpty,
      !element.has("strut")
    else { return }
    let background = try element.properties["background-color"].map(color)
    let border = try element.properties["border-color"].map(color) ?? style.color
    let pieces =
      [(element, (start: 0.0, length: 1.0))]
      + element.children.compactMap { child in Self.piece(child).map { (child, $0) } }
    func symbols(width: Double) -> [Formula.Symbol] {
      let rect = Rect(x: 0, y: -height, width: width, height: height)
      let drawings = pieces.flatMap { piece, share in
        let own = Rect(x: share.start * width, y: -height, width: share.length * width, height: height)
        return piece.children.filter { $0.name == "svg" }.map { $0.drawing(in: own, size: size) }
      }
      let lines = element.borders(around: rect, size: size).map { Path($0) }
      let kinds = [
        ("background", background == nil ? [] : [Path(rect)], background), ("lines", lines, border),
        ("shape", drawings, style.color),
      ]
      return kinds.compactMap { kind, paths, color in
        let parts = paths.map { Formula.Symbol(kind, contours: $0, size: size, color: color) }
        guard let first = parts.first, color?.alpha != 0 else { return nil }
        let key = first.key.adding(element.classes.first.map(String.init) ?? "")
        return Formula.Symbol(
          key: key, glyphs: parts.flatMap(\.glyphs), color: color, isBackground: kind == "background")
      }
    }
    guard size > 0, !element.has("mspace"), !element.has("arraycolsep") else { return }
    if fixed == nil { box.stretched.append(symbols) } else { box.symbols += symbols(width: box.width) }
  }

  /// Each row has a strut and its content, and is moved up from the baseline by `top`.
  private func stack(_ rows: [MathElement], in outer: MathStyle) throws -> MathBox {
    var inner = outer
    inner.isColumn = false
    var set = try rows.filter { $0.children.count > 1 }.map { row in
      var style = inner
      style.enter(row)
      var box = MathBox()
      for child in row.children.dropFirst() { box.append(try self.box(of: child, in: style)) }
      func length(_ property: Substring) -> Double { (row.length(property) ?? 0) * style.size }
      let y = length("top") + (row.children[0].length("height") ?? 0) * style.size
      return (
        box: box, y: y, left: length("margin-left"), right: length("margin-right"), shift: length("left"),
        alignment: style.alignment
      )
    }
    var stack = MathBox(width: set.reduce(0) { max($0, $1.left + $1.box.width + $1.right) })
    switch outer.order {
    case .upward: break
    case .downward: set.reverse()
    case .fromBaseline: set.sort { abs($0.y) < abs($1.y) }
    }
    for var row in set {
      let room = stack.width - row.left - row.right
      let spare = row.box.stretched.isEmpty ? (room - row.box.width) * row.alignment : 0
      row.box.stretch(to: room)
      row.box.move(by: Point(x: row.left + row.shift + spare, y: row.y))
      for index in row.box.symbols.indices where outer.isColumn { row.box.symbols[index].row = row.y }
      stack.symbols += row.box.symbols
    }
    return stack
  }

  private func letters(_ text: String, in style: MathStyle) -> MathBox {
    let shaped = fonts.shape(TextRequest(spans: [.init(text: text, font: style.font)]))
    missing += shaped.missing
    var box = MathBox(width: shaped.lines[0].width * style.size)
    for cluster in shaped.lines[0].clusters where style.color?.alpha != 0 {
      var glyphs: [ShapedText.Glyph] = []
      shaped.forEachGlyph(of: cluster) { glyphs.append($0.placed(at: .zero, scale: style.size)) }
      guard !glyphs.isEmpty else { continue }
      let key = style.key.adding(Int(cluster.character.value))
      box.symbols.append(Formula.Symbol(key: key, glyphs: glyphs, color: style.color))
    }
    return box
  }

  private static func piece(_ element: MathElement) -> (start: Double, length: Double)? {
    element.classes.first.flatMap { pieces[$0] }
  }

  private func color(named written: Substring) throws(Diagnostic) -> Color {
    let name = String(written)
    if let known = name == "transparent" ? .clear : namedColor(name) { return known }
    var parsed = PangoColor()
    guard pango_color_parse(&parsed, name) != 0 else {
      throw Diagnostic(
        rule: "bad-formula", "in the formula, `\\color` has no colour `\(name.prefix(40))`",
        hint: "write a name such as `teal`, or `#0a84ff`")
    }
    return Color(
      red: Double(parsed.red) / 65535, green: Double(parsed.green) / 65535, blue: Double(parsed.blue) / 65535)
  }
}
