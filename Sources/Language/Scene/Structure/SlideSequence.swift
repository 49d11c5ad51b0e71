import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

struct SlideSequence: StructuralView {
  /// A shorter loop is written out, which finds the errors of each slide before the first frame.
  private static let leastSharedSlides: Int = 65

  var declaration: Declaration {
    Declaration(
      .view, "sequence", "Slides, one after another, each filling the sequence and with a clock of its own.",
      example: """
        sequence:
          transition: {push: trailing}
          slides:
            - {duration: 0.4s, view: {color: teal}}
            - {duration: 1s, view: {color: orange}}
        """,
      parameters: [
        Parameter<Value>(
          "slides", .custom("list of slides"), stage: .constant,
          "Each is `{view, duration, transition, outgoing, animation, state, timeline, audio}`, or a `forEach` of them."
        ),
        Parameter<Transition>(
          "transition", .transition, default: "opacity", "How slides arrive, unless they name their own."),
        Parameter<Transition?>("outgoing", .optional(.transition), "What the slide before plays meanwhile."),
        Parameter<Value>("animation", .custom("animation"), default: "default", stage: .constant, "The pace of both."),
      ])
  }

  func content(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> ViewTemplate.Content {
    // A slide has a clock of its own.
    let outer = checker.arrivals
    checker.arrivals = []
    defer { checker.arrivals = outer }
    let given = try checker.bind(syntax, to: declaration.parameters.map(\.name))
    guard let list = given["slides"] else { throw checker.missing("slides", of: syntax) }
    let shared = Shared(given: given, names: names)
    var slides = try checker.all(list.list(of: "slides")) { try self.slides($0, shared: shared, checker) }.flatMap {
      $0
    }
    // The first slide has none before it, so its `outgoing` can only mean its own way out.
    if slides.count > 1, slides[1].outgoing == nil { slides[1].outgoing = slides[0].outgoing }
    return .slides(slides)
  }

  /// The sequence's defaults, and the names that they are read with.
  private struct Shared {
    let given: [String: Node]
    let names: Names
  }

  private func slides(_ node: Node, shared: Shared, _ checker: Checker) throws -> [SlideTemplate] {
    let hint = "write `{duration: 3s, view: ...}`"
    let given = checker.fields(
      try node.mapping(of: "a slide", hint: hint),
      known: node["forEach"] == nil ? Grammar.keys(of: "slide") : ["forEach"],
      of: "a slide")
    guard let body = given["forEach"] else {
      return [try slide(given, at: node.span, in: shared.names, shared: shared, checker)]
    }

    let repeated = checker.fields(
      try body.mapping(of: "a slide", hint: hint), known: Grammar.keys(of: "repeated slide"), of: "`forEach`")
    let owner = ElementSyntax(name: "forEach", span: node.span, value: body)
    guard case (let loop?, let variables) = try checker.loop(repeated, of: owner, stage: .constant, in: shared.names)
    else {
      throw AlreadyReported()
    }
    guard let items = loop.list.constant?.list ?? (checker.isCheckingUnused ? [] : nil) else {
      throw Diagnostic(
        rule: "wrong-stage", "the list of slides must be known before the first frame",
        hint: "loop over a param or a literal list",
        at: loop.list.span)
    }
    if items.isEmpty { checker.declaredNames.isComplete = false }
    // Slides can share one template unless each has its own state, or needs its item as a constant.
    if items.count >= Self.leastSharedSlides, repeated["state"] == nil,
      var template = checker.tryingOnceForAll(
        items, of: loop,
        {
          try slide(repeated, at: node.span, in: variables, shared: shared, checker)
        })
    {
      return items.indices.map {
        template.item = SlideItem(loop: loop, value: items[$0], index: $0)
        return template
      }
    }
    return try checker.all(items.enumerated()) { index, item in
      let names = Names(in: shared.names)
      names.bindings[try repeated["indexAs"]?.identifier() ?? "index"] = .term(
        Term(.number(Double(index)), at: node.span))
      names.bindings[try repeated["as"]?.identifier() ?? "item"] = .term(
        Term(item, type: loop.list.type.itemType, at: node.span))
      return try checker.repeating { try slide(repeated, at: node.span, in: names, shared: shared, checker) }
    }
  }

  private func slide(_ given: [String: Node], at span: SourceSpan, in outer: Names, shared: Shared, _ checker: Checker)
    throws
    -> SlideTemplate
  {
    if let state = given["state"], !checker.loops.isEmpty {
      throw Diagnostic(
        rule: "wrong-stage", "a slide cannot have its own state inside a `forEach` view",
        hint: "declare the state at the top level or in a component, or use `show` and keyframes", at: state.span)
    }
    let names = Names(in: outer, isShared: true)
    names.isSlide = true
    try checker.declareState(given["state"], in: names)
    func setting(_ key: String) -> (node: Node, names: Names)? {
      given[key].map { ($0, names) } ?? shared.given[key].map { ($0, shared.names) }
    }
    func required(_ key: String) throws -> Node {
      guard let node = given[key] else {
        throw checker.missing(key, of: ElementSyntax(name: "slide", span: span, value: nil))
      }
      return node
    }
    let view = checker.attempt { ViewTemplate(.views(try checker.views(required("view"), in: names)), at: span) }
    let timeline = checker.attempt { try checker.timeline(given["timeline"], in: names) }
    let audio = checker.attempt { try checker.audio(given["audio"], in: names) }
    if given["audio"] != nil { checker.hasPlayingViews = true }
    let duration = checker.attempt {
      guard given["duration"] == nil, checker.hasPlayingViews || checker.hasTimedViews else {
        return try checker.moment(required("duration"), named: "duration", in: outer)
      }
      guard let view, let audio else { throw AlreadyReported() }
      return checker.naturalDuration(of: view, with: audio, at: span)
    }
    let animation = checker.attempt {
      try checker.eventAnimation(setting("animation")?.node, at: span, in: setting("animation")?.names ?? names)
    }
    let named = try checker.all(["transition", "outgoing"]) {
      try setting($0).map { try checker.transition($0.node, in: $0.names) }
    }
    let transition = try named[0] ?? checker.defaultTransition(at: span)
    let outgoing = named[1]
    guard let animation else { throw AlreadyReported() }
    for term in [animation] + (transition.insertion + (outgoing ?? transition).removal).compactMap(\.animation) {
      try checker.require(.constant, of: term, named: "animation")
    }
    guard let view, let duration, let timeline, let audio else { throw AlreadyReported() }
    return SlideTemplate(
      view: view, duration: duration, transition: transition, outgoing: outgoing, animation: animation,
      timeline: timeline, audio: audio)
  }
}
