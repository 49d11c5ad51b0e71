import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct TableView: InPlaceBehavior, TaggingElement {
  private static let field: Parameter<String> = Parameter(
    "field", .string, stage: .structure, "The name of the rows' field.")
  private static let title: Parameter<String?> = Parameter(
    "title", .optional(.string), stage: .structure, "The field's name unless given.")
  private static let format: Parameter<String?> = Parameter(
    "format", .optional(.string), stage: .structure,
    "As for the function `format`. Without one, cells show as they were typed.")
  private static let alignment: Parameter<Double?> = Parameter(
    "alignment", .optional(.choice([("leading", 0.0), ("center", 0.5), ("trailing", 1)])), stage: .structure,
    "Unless given, numbers line up at their units and all else is leading.")

  private static let rows: Parameter<[Value]> = Parameter(
    "rows", Form(.value(.list(.any))) { $0.list ?? [] }, stage: .structure,
    "Records, as a data file gives, or lists of which the first holds the titles.")
  private static let columns: Parameter<[Arguments]?> = Parameter(
    "columns", .optional(.list(.record([field, title, format, alignment, ParameterDescriptor.repetition]))),
    stage: .structure,
    "Those to show, in order; all unless given.")
  private static let key: Parameter<String?> = Parameter(
    "key", .optional(.string), stage: .structure,
    "The field that tells rows apart, so that they move when their order changes. Unless given, it is the first whose values all differ, text before numbers."
  )
  private static let tags: Parameter<Value?> = Parameter(
    "tags", .optional(.record), stage: .structure, "Tags for rows, each with that row's key.")
  private static let header: Parameter<Bool> = Parameter(
    "header", .bool, default: "true", stage: .structure, "Whether the titles show.")
  private static let resizable: Parameter<Bool> = Parameter(
    "resizable", .bool, default: "false", stage: .layout, "Whether it spreads over the width that it is offered.")

  var declaration: Declaration {
    Declaration(
      .view, "table",
      "Rows of data with their numbers lined up. Rows move when they are sorted anew, and come and go with the data.",
      example:
        "table: {rows: [{Fruit: Figs, Price: 12.5}, {Fruit: Limes, Price: 3}], columns: [Fruit, {field: Price, format: .2f}]}",
      parameters: [Self.rows, Self.columns, Self.key, Self.tags, Self.header, Self.resizable], traits: [.showsText])
  }

  var tagParameter: any AnyParameter { Self.tags }
  var childrenPushEachOther: Bool { true }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let data = try context.blaming(Self.rows) { try TableData(arguments[Self.rows]) }
    let written =
      arguments[Self.columns] ?? data.names.map { Arguments([Self.field.descriptor], values: [.string($0)]) }
    guard data.count * (written.count + 1) <= Limit.views.most else {
      throw Limit.views.passed(by: "the table", hint: "show fewer rows, as in `slice(rows, 0, 10)`")
    }
    let settings = context.inherited.textSettings(emsAcross: 27)
    var (columns, cells) = ([TableContent.Column](), [[Paragraph]]())
    for (column, identity) in zip(written, written.map { Digest().adding($0[Self.field]) }.numbered) {
      let (values, texts) = try context.blaming(Self.columns) {
        let values = try data.column(column[Self.field])
        return (
          values,
          try values.map { value in
            try column[Self.format].flatMap {
              value.text.isEmpty || value.cell?.isGap == true ? nil : try value.formatted(by: $0)
            } ?? value.text
          }
        )
      }
      let numbers = zip(values, texts).count { !$0.isDate && ($0.number != nil || TableContent.isNumber($1)) }
      let isNumeric = 2 * numbers > texts.count { !$0.isEmpty }
      var own = settings
      own.font.hasMonospacedDigits = isNumeric || values.contains(where: \.isDate) || own.font.hasMonospacedDigits
      own.alignment = column[Self.alignment] ?? (isNumeric ? 1 : nil)
      columns.append(TableContent.Column(key: identity, alignment: own.alignment ?? 0, isNumeric: isNumeric))
      var bold = own
      bold.font.emphasise(italic: false, bold: true)
      cells.append(
        try [Paragraph(column[Self.title] ?? column[Self.field], settings: bold, in: context)]
          + texts.map { try Paragraph($0, settings: own, in: context) })
    }
    let keys = try context.blaming(Self.key) { try data.keys(by: arguments[Self.key]) }
    var rows = keys.map { Digest().adding($0) }.numbered.enumerated().map { place, key in
      TableContent.Row(key: key, cells: cells.map { $0[place + 1] })
    }
    if let tags = arguments[Self.tags]?.record {
      for (name, value) in zip(tags.names, tags.values) {
        if let place = keys.firstIndex(of: value.text) {
          rows[place].tag = name
        } else if context.isFixed(Self.rows, Self.tags) {
          try context.blaming(Self.tags) { throw PartTag.notFound(name, value, in: "rows' keys") }
        }
      }
    }
    let titles = TableContent.Row(key: Digest(), cells: cells.map { $0[0] }, isHeader: true)
    return TableContent(
      columns: columns, rows: (arguments[Self.header] ? [titles] : []) + rows,
      fontSize: settings.font.resolved.font.size)
  }

  func generatedViews(from content: (any Sendable)?) -> [GeneratedView] { (content as? TableContent)?.views ?? [] }
  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }
  func size(of box: LayoutBox, in proposal: Proposal) -> Size { layout(of: box, in: proposal)?.size ?? .zero }
  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    layout(of: box, in: proposal)?.placements ?? []
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    .isolated(RenderNode(grouping: children))
  }

  private func layout(of box: LayoutBox, in proposal: Proposal) -> TableLayout? {
    (box.node.content as? TableContent).map {
      TableLayout($0, boxes: box.children, in: proposal, fills: box[Self.resizable])
    }
  }
}

extension [Digest] {
  /// Each with the number of those like it that come before, so that all differ.
  var numbered: [Digest] {
    var counts: [Digest: Int] = [:]
    return map { digest in
      counts[digest, default: 0] += 1
      return digest.adding(counts[digest] ?? 0)
    }
  }
}
