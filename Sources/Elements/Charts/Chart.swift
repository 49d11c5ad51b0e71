import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Chart: InPlaceBehavior {
  fileprivate enum Source: Sendable {
    case figure(Figure)
    case race(Race)
  }

  fileprivate struct Content: Sendable {
    let source: Source
    let legend: Plot.LegendPlace
    let labels: LabelMaker
    let digest: Digest
  }

  struct Block: Labelled {
    private let content: Content
    let size: Size
    /// `nil` for a race, which is laid out for each frame.
    let plot: Plot?
    /// Marks move, so only `place` says where they are.
    let parts: [String: Rect]

    fileprivate init(_ content: Content, size: Size) throws {
      let tags: [String]
      switch content.source {
      case .figure(let figure):
        plot = try Plot(figure, size: size, legend: content.legend, labels: content.labels)
        tags = figure.layers.flatMap { $0.mark.tag?.names ?? [] }
      case .race(let race): (plot, tags) = (nil, race.tags)
      }
      (self.content, self.size) = (content, size)
      parts = Dictionary(tags.map { ($0, Rect(origin: .zero, size: size)) }) { first, _ in first }
    }

    var digest: Digest { content.digest.adding(size.width).adding(size.height) }
    var decorations: [Decoration] { (try? plots(at: 0).first?.plot.decorations) ?? [] }

    func place(ofPart name: String, among contents: [WeightedAppearance], _ arguments: Arguments) -> (
      rect: Rect, presence: Double
    )? {
      try? (Chart.frame(of: contents, arguments) ?? Chart.frame(of: [(self, 1, 1)], arguments))?.place(ofPart: name)
    }

    func plots(at progress: Double) throws -> [(plot: Plot, weight: Double)] {
      guard case .race(let race) = content.source else { return plot.map { [($0, 1)] } ?? [] }
      return try race.figures(at: progress).map {
        (try Plot($0.figure, size: size, legend: content.legend, labels: content.labels), $0.weight)
      }
    }
  }

  private static let marks: Parameter<[Arguments]> = Parameter(
    "marks", .list(.record(Mark.entries + [ParameterDescriptor.repetition])), stage: .structure,
    "What it draws, from back to front.")
  private static let xAxis: Parameter<Arguments?> = Parameter(
    "xAxis", .optional(.record(AxisOptions.all)), stage: .structure, "`false`, or its options.")
  private static let yAxis: Parameter<Arguments?> = Parameter(
    "yAxis", .optional(.record(AxisOptions.all)), stage: .structure, "The same.")
  private static let legend: Parameter<Plot.LegendPlace> = Parameter(
    "legend", .choice, default: "automatic", stage: .structure,
    "Where series are named. Lines are named at their ends if there is room.")
  static let colors: Parameter<[Color]?> = Parameter(
    "colors", .optional(.list(.color)), stage: .structure,
    "One for each series, or those through which values run from low to high.")
  private static let progress: Parameter<Double> = Parameter(
    "progress", .number(in: 0...1), default: "1", "Take it from 0 to 1 to draw it in, or to play a race.")

  private static let fixed: [any AnyParameter] = [marks, Mark.data, xAxis, yAxis, legend, colors]
  /// A layout that reads the clock is built for each frame, though the data seldom changes. The cost is in rows.
  private static let sources: LRUCache<Digest, (source: Source, rows: Int)> = LRUCache(budget: 2_500_000)

  var declaration: Declaration {
    Declaration(
      .view, "chart",
      "Marks on scales that follow the data, filling the space it is offered. When the data changes, all of it moves.",
      example: """
        chart:
          data: [{day: Mon, sales: 4, goal: 5}, {day: Tue, sales: 7, goal: 6}, {day: Wed, sales: 5, goal: 8}]
          marks: [{bar: {x: item.day, y: item.sales, values: false}}, {point: {x: item.day, y: item.goal, style: orange}}]
        """,
      parameters: Self.fixed + [Self.progress], traits: [.showsText])
  }

  var tagsParts: Bool { true }
  var movesContent: Bool { true }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let (labels, scheme) = (LabelMaker(in: context), context.sceneContext.canvas.colorScheme)
    let digest = arguments.contentDigest(ofFirst: Self.fixed.count).adding(labels.language ?? "").adding(
      scheme == .light ? 0 : 1)
    let known = try Self.sources.value(
      for: digest, cost: { 2000 + $0.rows },
      make: {
        let marks = try context.blaming(Self.marks) { try Mark.all(in: arguments[Self.marks]) }
        let setting = Figure.Setting(
          xAxis: arguments[Self.xAxis] ?? Arguments(), yAxis: arguments[Self.yAxis] ?? Arguments(),
          palette: Palette(arguments[Self.colors], in: scheme), language: labels.language)
        let source: Source = try context.blaming(Self.marks) {
          try Race(marks, setting).map(Source.race) ?? .figure(Figure(marks, setting))
        }
        return (source, marks.reduce(0) { $0 + $1.count })
      })
    return Content(
      source: known.source, legend: arguments[Self.legend], labels: labels, digest: digest.adding(labels.digest))
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { proposal.filled(ideal: Size(width: 480, height: 300)) }

  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    box.appearance(filling: size(of: box, in: proposal), Block.init)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    try blend([WeightedContent(view, weight: 1, pull: 1)]) ?? .empty
  }

  func blend(_ contents: [WeightedContent]) throws -> RenderNode? {
    guard let view = contents.last?.view,
      let frame = try Self.frame(of: contents.map { ($0.view.placed.appearance, $0.weight, $0.pull) }, view.arguments)
    else { return nil }
    var painter = ChartPainter(frame, in: view)
    let size = frame.contents.reduce(Point.zero) { $0 + Point(x: $1.plot.size.width, y: $1.plot.size.height) * $1.pull }
    return try painter.draw().placed(from: Size(width: size.x, height: size.y), in: view.rect)
  }

  private static func frame(of contents: [WeightedAppearance], _ arguments: Arguments) throws -> ChartFrame? {
    let blocks = contents.compactMap { $0.appearance as? Block }
    guard blocks.count == contents.count else { return nil }
    return ChartFrame(
      try zip(blocks, contents).flatMap { block, own in
        try block.plots(at: arguments[progress]).map {
          ChartFrame.Content(
            plot: $0.plot, weight: own.weight * $0.weight, pull: own.pull * $0.weight,
            progress: block.plot == nil ? 1 : arguments[progress])
        }
      })
  }
}
