import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene
import FlipbookVector

/// What a scene does with the elements of an SVG.
enum SVGParts {
  struct Part {
    var modifiers: [ElementTemplate] = []
    var settings: Arguments = Arguments()
  }

  fileprivate static let modifiers: Parameter<[ElementTemplate]?> = Parameter(
    "modifiers", .optional(.modifiers(binding: [])), "In the SVG's units, about the part's own bounds.")
  fileprivate static let fill: Parameter<Style?> = Parameter("fill", .optional(.style), "In place of its fills.")
  fileprivate static let stroke: Parameter<Style?> = Parameter(
    "stroke", .optional(.style), "In place of its strokes' paint.")
  fileprivate static let trim: Parameter<(Double, Double)?> = Parameter(
    "trim", .optional(.pair(.number(in: 0...1), .number(in: 0...1))),
    "The part of each outline to keep, as `[from, to]`.")
  fileprivate static let presence: Parameter<Double?> = Parameter(
    "if", .optional(Form(.value(.bool)) { ($0.number ?? 1).clamped(to: 0...1) }), "Whether it shows. A change fades it."
  )

  static let parts: Parameter<[(name: String, value: Part)]> = Parameter(
    "parts", .dictionary(form), "Of an SVG, by id or class. Each is also a tag.")
  /// The keys of `parts`, which layout needs.
  static let names: Parameter<[String]> = Parameter(
    "names", .list(.string), default: "[]", stage: .constant, "", reading: .derived)
  static let drawIn: Parameter<Double> = Parameter(
    "drawIn", .number(in: 0...1), default: "1", "From 0 to 1, an SVG draws itself, shape by shape.")

  private static let form: Form<Part> = .either(
    Form.modifiers(binding: []).map { Part(modifiers: $0) },
    or: Form.record([modifiers, fill, stroke, trim, presence]).map {
      Part(modifiers: $0[modifiers] ?? [], settings: $0)
    }
  ) { $0.record == nil }

  /// As a number, `if` animates.
  static func derive(_ arguments: inout WrittenArguments) {
    guard case .record(let fields) = arguments[parts].type, !fields.isEmpty else { return }
    arguments[names] = Term(.list(fields.keys.sorted().map(Value.string)), at: arguments[parts].span)
    arguments[parts] = arguments[parts].map(.any) { all in
      guard let record = all.record else { return all }
      let values: [Value] = record.values.map { part in
        part.record.map {
          .record($0.replacing($0.values.map { value in value.bool.map { .number($0 ? 1 : 0) } ?? value }))
        } ?? part
      }
      return .record(record.replacing(values))
    }
  }
}

extension SVGDrawing {
  func check(path: String, ignoring: [String], in context: BuildContext) throws {
    try omissions.require(ignoring: ignoring, in: path)
    guard let animated, !ignoring.contains("animation") else { return }
    context.sceneContext.warn(
      Diagnostic(
        .warning, rule: "unplayed-animation",
        "`\(path)` animates \(animated), and is drawn as it is before that starts",
        hint: "animate it with `parts` or `drawIn`, and write `ignoring: [animation]`",
        at: context.template?.span.authored))
  }

  /// At its natural size.
  func bounds(ofParts names: [String], path: String) throws(Diagnostic) -> [String: Rect] {
    let found = layer.partBounds(of: Set(names), under: toNatural)
    guard let name = names.first(where: { found[$0] == nil }) else { return found }
    throw Diagnostic(
      rule: "unknown-name", "`\(path)` draws nothing with the id or class `\(name.prefix(60))`",
      hint: spellingHint(
        for: name, in: partNames.subtracting([name]).sorted(),
        otherwise: "export it with the names of its layers as ids"))
  }

  func node(for view: ShownView) throws -> RenderNode {
    let parts = view[SVGParts.parts]
    let wanted = Set(parts.map(\.name))
    func ink(_ style: Style?, over bounds: Rect) throws -> LayerPainter.Ink? {
      try style.map { (try view.paint($0, in: bounds), bounds) }
    }
    func draw(
      _ rest: ArraySlice<Int>, in bounds: Rect, _ change: LayerPainter.Change,
      _ content: @escaping (LayerPainter.Change) throws -> RenderNode
    )
      throws -> RenderNode
    {
      guard let part = rest.last.map({ parts[$0].value }) else { return try content(change) }
      var own = change
      (own.fill, own.stroke) = try (
        change.fill ?? ink(part.settings[SVGParts.fill], over: bounds),
        change.stroke ?? ink(part.settings[SVGParts.stroke], over: bounds)
      )
      own.trim = change.trim ?? part.settings[SVGParts.trim]
      var outer = view.inherited
      outer[ForegroundStyle.key] = nil
      return try view.painter.decorate(bounds, with: part.modifiers, in: view.scope, inheriting: outer) {
        [own] shift, inherited in
        var inner = own
        // A foreground style of its own recolours all of it.
        if let tint = try ink(inherited[ForegroundStyle.key], over: bounds) {
          (inner.fill, inner.stroke) = (own.fill ?? tint, own.stroke ?? tint)
        }
        return try draw(rest.dropLast(), in: bounds, inner, content).transformed(by: .translation(shift))
      }.faded(to: part.settings[SVGParts.presence] ?? 1)
    }
    return try view.paint(layer, size: size, toNatural: toNatural, progress: view[SVGParts.drawIn]) {
      names, bounds, content in
      guard names.contains(where: wanted.contains) else { return nil }
      return try draw(
        parts.indices.filter { names.contains(parts[$0].name) }[...], in: bounds, LayerPainter.Change(), content)
    }
  }
}

extension ShownView {
  /// Stretches a drawing of that natural size over the view, and cuts off what lies outside.
  func paint(
    _ layer: VectorLayer, size: Size, toNatural: Affine = .identity, progress: Double = 1,
    decorator: LayerPainter.Decorator? = nil
  ) throws -> RenderNode {
    func stretching(to whole: Size) -> Affine {
      toNatural.then(.scale(x: whole.width / size.width, y: whole.height / size.height))
    }
    guard !rect.isEmpty, let area = toNatural.inverse?.bounds(of: Rect(origin: .zero, size: size)) else {
      return .empty
    }
    let pixels = coveredPixels.quantised(atMost: 0x1p21)
    var painter = LayerPainter(toPoints: stretching(to: rect.size), toPixels: stretching(to: pixels), pixelSize: pixels)
    (painter.change.foreground, painter.decorator) = ((try paint(foreground, in: area), area), decorator)
    let map = stretching(to: rect.size).then(.translation(rect.origin))
    return .clip(Path(rect), try painter.paint(layer, progress: progress).transformed(by: map))
  }
}
