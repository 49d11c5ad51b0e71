import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// Evaluates templates into the view tree for one state and time.
package final class TreeBuilder {
  let evaluation: Evaluation
  var watch: EventWatch?
  /// The templates that it has gone through, whether or not they gave a view.
  private(set) var visitCount: Int = 0
  private var viewCount: Int = 0
  private var modifierCount: Int = 0
  private var textBytes: Int = 0
  private var depth: Int = 0
  private var chainLength: Int = 0
  private var clockReads: Int = 0
  /// Those of the geometry readers, as the last pass laid them out.
  private var readerSizes: [Digest: Size] = [:]
  /// Whether a geometry reader was built without its children, since its size was not known.
  private(set) var hasEmptyReader: Bool = false

  package init(_ evaluation: Evaluation) { self.evaluation = evaluation }

  /// Whether what it has built holds only for this very time.
  package var hasReadClock: Bool { clockReads > 0 }

  /// Runs a pass that builds with this builder and lays out, once more for each level of geometry readers. A reader's
  /// size does not depend on its children, so each pass finds the sizes that the next needs.
  package func layOut(_ pass: (TreeBuilder) throws -> PlacedView) throws -> PlacedView {
    while true {
      (viewCount, modifierCount, textBytes, visitCount, hasEmptyReader) = (0, 0, 0, 0, false)
      let placed = try pass(self)
      let known = readerSizes.count
      guard hasEmptyReader else { return placed }
      placed.walk { if case .geometryReader = $0.use.role { readerSizes[$0.node.id] = $0.rects.exact.size } }
      guard readerSizes.count > known else { return placed }
    }
  }

  package func root(of sceneContext: SceneContext, afterEventCount count: Int) throws -> Subview {
    var scope = Scope()
    scope.eventCount = count
    var context = BuildContext(sceneContext: sceneContext, scope: scope)
    context.iterations = Digest()
    context.inherited[Inherited.canvasSize] = sceneContext.canvas.size
    defer { sceneContext.viewsBuilt.add(visitCount, ordering: .relaxed) }
    return Subview(node: try layers([sceneContext.scene.body], in: context))
  }

  /// The same view in the same state, at this builder's time; `nil` if time makes no difference or it is gone.
  package func rebuild(_ view: Subview) throws -> Subview? {
    guard let origin = view.traits.values.origin else { return nil }
    return try views(of: origin.template, in: origin.context).first { $0.node.id == view.node.id }
  }

  /// Puts modifiers around a `Placeholder` of the given size.
  package func decoration(_ modifiers: [ElementTemplate], around size: Size, in context: BuildContext) throws -> Subview
  {
    let placeholder = ViewNode(
      id: context.scope.view, use: ElementUse(Placeholder(size: size), scope: context.scope), children: [])
    return try applying(modifiers[...], in: context) { _ in [Subview(node: placeholder)] }[0]
  }

  func views(of template: ViewTemplate, in outer: BuildContext) throws -> [Subview] {
    visitCount += 1
    let presence = template.presence
    let readsBefore = clockReads
    var context = outer
    try spend(6 + 12 * template.modifiers.count, at: template.span)
    let isPresent = try presence.condition.map { try value(of: $0, in: context) == .bool(true) } ?? true
    let isShown = try isPresent && (presence.show.map { try isShowing($0, in: context) } ?? true)
    if !isShown {
      if let alternative = presence.alternative {
        context.scope.view = context.scope.view.adding(step: .alternative)
        return try views(of: alternative, in: context)
      }
      guard isPresent, let show = presence.show, try value(of: show.keepsSpace, in: context) == .bool(true) else {
        return []
      }
    }
    if let id = presence.id { context.scope.view = try value(of: id, in: context).hashed(into: context.scope.view) }

    let container = watch?.container
    defer { watch?.container = container }
    if !isShown || !template.modifiers.isEmpty { watch?.container = nil }
    chainLength += template.modifiers.count
    defer { chainLength -= template.modifiers.count }
    try Self.keep(chainLength, within: .modifierDepth, at: template.span)
    var result = try applying(template.modifiers[...], in: context) { try views(of: template.content, in: $0) }
    for index in result.indices {
      if !isShown { result[index].traits.values.isHidden = true }
      // The innermost template that gives the view its identity is the cheapest to build again.
      if clockReads > readsBefore, !template.modifiers.isEmpty || template.content.isSingle {
        result[index].traits.values.origin = (template, outer)
      }
    }
    return result
  }

  private func views(of content: ViewTemplate.Content, in context: BuildContext) throws -> [Subview] {
    switch content {
    case .views(let templates): return try views(of: templates, in: context)
    case .loop(let loop, let key, let body): return try views(of: loop, key: key, body: body, in: context)
    case .slides(let slides): return [Subview(node: try sequence(slides, in: context))]
    case .element(let template):
      viewCount += 1
      depth += 1
      defer { depth -= 1 }
      try Self.keep(viewCount, within: .views, at: template.span)
      try Self.keep(depth, within: .viewDepth, at: template.span)
      let use = try use(of: template, in: context)
      var inner = context
      inner.inherited.stackAxis = nil
      watch?.container = context.scope.view
      use.behavior.inherit(use.arguments, into: &inner.inherited)
      var templates = template.views
      if case .geometryReader(let variable) = use.role {
        let size = readerSizes[context.scope.view]
        if size == nil { (templates, hasEmptyReader) = ([], true) }
        let room = Point(x: size?.width ?? 0, y: size?.height ?? 0)
        let proxy = Record(
          names: ["width", "height", "size"], values: [.number(room.x), .number(room.y), .point(room)])
        inner.scope = inner.scope.binding(variable, to: .record(proxy))
        // When its entries are there may follow its size, so no index of them can be kept.
        inner.iterations = nil
      }
      var children = try views(of: templates, in: inner)
      if use.content != nil, case let generated = use.behavior.generatedViews(from: use.content), !generated.isEmpty {
        children = generated.map { $0.subview(of: template, in: context.scope, count: &viewCount) } + children
        try Self.keep(viewCount, within: .views, at: template.span)
      }
      var view = Subview(node: ViewNode(id: context.scope.view, use: use, children: children))
      use.behavior.annotate(use.arguments, in: context.scope, traits: &view.traits)
      return [view]
    }
  }

  /// The last modifier is the outermost, so it is the first to change what is inherited and the last to wrap.
  private func applying(
    _ modifiers: ArraySlice<ElementTemplate>, in context: BuildContext, to content: (BuildContext) throws -> [Subview]
  ) throws -> [Subview] {
    guard let modifier = modifiers.last else { return try content(context) }
    let use = try use(of: modifier, in: context)
    var inner = context
    if use.layoutReadsClock { inner.inherited.followsClock = true }
    if case .animation(let animation, _) = use.role { inner.scope.snaps = animation.isInstant }
    use.behavior.inherit(use.arguments, into: &inner.inherited)
    let views = try applying(modifiers.dropLast(), in: inner, to: content)
    modifierCount += views.count
    try Self.keep(modifierCount, within: .modifiers, at: modifier.span)
    return try views.map { view in
      let id = view.node.id.adding(step: .modifier)
      var children = [Subview(node: view.node)]
      if modifier.holdsViews {
        var beside = context
        beside.scope.view = id.adding(step: .layer)
        children.append(Subview(node: try layers(modifier.views, in: beside)))
      }
      var wrapped = Subview(node: ViewNode(id: id, use: use, children: children), traits: view.traits)
      use.behavior.annotate(use.arguments, in: context.scope, traits: &wrapped.traits)
      return wrapped
    }
  }

  func layers(_ templates: [ViewTemplate], in context: BuildContext, fills: Bool = false) throws -> ViewNode {
    let container = watch?.container
    defer { watch?.container = container }
    watch?.container = context.scope.view
    var inner = context
    // A spacer or a divider alone in an overlay still takes its direction from the stack outside.
    if fills || templates.count > 1 { inner.inherited.stackAxis = nil }
    return ViewNode(
      id: context.scope.view, use: ElementUse(Layers(fills: fills), scope: context.scope),
      children: try views(of: templates, in: inner))
  }

  private func use(of template: ElementTemplate, in context: BuildContext) throws -> ElementUse {
    guard let behavior = template.entry.element as? any ViewBehavior else {
      preconditionFailure("`\(template.entry.declaration.name)` is registered as a view or a modifier but is neither")
    }
    var values = [Value]()
    var late = [Int]()
    var layoutReadsClock = false
    let changing: Dependencies = context.scope.blendsChanges ? [.clock, .geometry, .state] : [.clock, .geometry]
    values.reserveCapacity(template.arguments.count)
    for (parameter, term) in zip(template.parameters, template.arguments) {
      if parameter.stage == .paint, !term.dependencies.isDisjoint(with: changing) {
        late.append(values.count)
        values.append(.none)
      } else {
        layoutReadsClock = layoutReadsClock || (parameter.stage == .layout && term.dependencies.contains(.clock))
        values.append(try value(of: term, in: context))
        try spend(values[values.count - 1].weight, at: term.span)
      }
    }
    let arguments = Arguments(template.parameters, values: values)
    textBytes += behavior.textLength(arguments)
    try Self.keep(textBytes, within: .textBytes, in: "the text of the frame", at: template.span)
    var own = context
    own.template = template
    do {
      return ElementUse(
        behavior, template: template, scope: context.scope, arguments: arguments, lateArguments: late,
        content: try behavior.content(arguments, in: own), layoutReadsClock: layoutReadsClock)
    } catch let error as Diagnostic {
      throw error.located(at: template.span)
    }
  }

  private func isShowing(_ show: Show, in context: BuildContext) throws -> Bool {
    let edges = try show.edges(in: context.scope, evaluation)
    return edges.appears.map { hasHappened($0, in: context) } != false
      && edges.leaves.map { hasHappened($0, in: context) } != true
  }

  func hasHappened(_ cue: Cue, in context: BuildContext) -> Bool {
    if let known = context.sceneContext.scene.schedule.hasHappened(cue, after: context.scope.eventCount) {
      if !known { watch?.note(event: context.sceneContext.scene.schedule.eventIndex(of: cue)) }
      return known
    }
    clockReads += 1
    return evaluation.time >= cue.time.value
  }

  func value(of term: Term, in context: BuildContext) throws -> Value {
    note(term)
    return try term.value(in: context.scope, evaluation)
  }

  func note(_ term: Term) {
    if term.dependencies.contains(.clock) { clockReads += 1 }
  }

  private func spend(_ steps: Int, at span: SourceSpan) throws {
    do { try evaluation.spend(steps) } catch let error as Diagnostic { throw error.located(at: span) }
  }

  private static func keep(_ count: Int, within limit: Limit, in subject: String = "the frame", at span: SourceSpan)
    throws
  {
    guard count > limit.most else { return }
    throw limit.passed(by: subject, hint: "show less at once, or split the scene into slides", at: span)
  }
}

extension ViewTemplate.Content {
  fileprivate var isSingle: Bool {
    switch self {
    case .element, .slides: true
    case .views, .loop: false
    }
  }
}
