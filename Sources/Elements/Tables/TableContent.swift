import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// The cells of a table, as text that is ready to be set.
struct TableContent: Sendable {
  struct Column: Sendable {
    let key: Digest
    /// The share of the spare width that goes before a cell.
    let alignment: Double
    /// Whether its cells line up at their units, and never wrap.
    let isNumeric: Bool
  }

  struct Row: Sendable {
    let key: Digest
    let cells: [Paragraph]
    var tag: String?
    var isHeader: Bool = false
  }

  private static let rule: Registry.Entry = Registry.Entry(TableRule())

  let columns: [Column]
  let rows: [Row]
  let fontSize: Double
  /// For each cell, row by row: the room that it leaves for the longer decimals of others.
  let insets: [Double]

  init(columns: [Column], rows: [Row], fontSize: Double) {
    self.columns = columns
    self.rows = rows
    self.fontSize = fontSize
    let tails = rows.map { row in
      zip(columns, row.cells).map { $0.isNumeric && $0.alignment == 1 && !row.isHeader ? Self.tail(of: $1) : nil }
    }
    let longest = columns.indices.map { column in tails.reduce(0) { max($0, $1[column] ?? 0) } }
    insets = tails.flatMap { zip($0, longest).map { own, most in own.map { most - $0 } ?? 0 } }
  }

  /// Each row's rule, and then its cells.
  var views: [GeneratedView] {
    rows.flatMap { row in
      let line = TableRule.Line(opacity: row.isHeader ? 0.6 : 0.15, width: fontSize / (row.isHeader ? 16 : 24))
      return [
        GeneratedView(Self.rule, content: line, key: row.key, arguments: ["tag": row.tag.map(Value.string) ?? .none])
      ]
        + zip(columns, row.cells).map { GeneratedView(Text.entry, content: $1, key: row.key.adding($0.key)) }
    }
  }

  /// Whether text reads as a number with its sign, its currency or its unit.
  static func isNumber(_ text: String) -> Bool {
    let core = text.drop { "+-−±~≈<>( ".contains($0) || $0.isCurrencySymbol }
    let unit = core.drop { $0.isNumber || ".,’' \u{A0}\u{202F}".contains($0) }
    return (core.drop { $0 == "." }.first?.isNumber ?? false) && unit.count <= 4 && !unit.contains(where: \.isNumber)
  }

  /// The width of what follows the units: a number's decimals and its unit.
  private static func tail(of cell: Paragraph) -> Double? {
    let line = cell.block(in: Proposal()).shaped.lines[0]
    let characters = line.clusters.map { Character($0.character) }
    guard let last = characters.lastIndex(where: \.isNumber) else { return nil }
    let mark = characters[...last].lastIndex { $0 == "." || $0 == "," }
    // A lone comma before three digits parts thousands.
    let isDecimal =
      mark.map {
        characters[$0] == "." ? characters.count { $0 == "." } == 1 : last - $0 != 3 || characters.contains(".")
      } ?? false
    return line.clusters[(isDecimal ? mark ?? last : last + 1)...].reduce(0) { $0 + $1.advance }
  }
}

/// A row's whole band, with a line along its bottom. It erases the rows behind it, so that rows which pass each other
/// stay legible on any background.
private struct TableRule: InPlaceBehavior {
  struct Line: Sendable {
    let opacity: Double
    let width: Double
  }

  private static let tag: Parameter<String?> = Parameter("tag", .optional(.string), stage: .layout, "Of the row.")

  var declaration: Declaration { Declaration(.view, "table", "", example: "", parameters: [Self.tag]) }

  func role(_ arguments: Arguments) -> Role { arguments[Self.tag].map(Role.tag) ?? .plain }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard let line = view.placed.node.content as? Line else { return .empty }
    let width = max(1, (line.width * view.canvas.scale).rounded()) / view.canvas.scale
    let rect = Rect(x: view.rect.minX, y: view.rect.maxY - width, width: view.rect.width, height: width)
    let band = Rect(minX: rect.minX, minY: view.rect.minY + width, maxX: rect.maxX, maxY: rect.maxY)
    return .group([
      .blend(.destinationOut, .fill(Path(band), .color(.black))),
      RenderNode.fill(Path(rect), try view.paint(view.foreground)).faded(to: line.opacity),
    ])
  }
}
