import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// Every view of a checked scene. One that a component holds comes once for each use.
struct Templates: Analysis {
  struct Use {
    let view: ViewTemplate
    /// Views of one company come and go together.
    let company: Int
    /// Whether a `forEach` surely shows it more than once.
    let isRepeated: Bool
  }

  private(set) var uses: [Use] = []
  private var companyCount: Int = 0

  init(of subject: LintContext) {
    if let body = subject.scene?.body { add(Use(view: body, company: 0, isRepeated: false)) }
  }

  /// Each use of a modifier, with its first argument if that is the same in every frame.
  func modifiers(named name: String) -> [(use: Use, span: SourceSpan, value: Value?)] {
    uses.flatMap { use in
      use.view.modifiers.filter { $0.name == name }.map {
        (use: use, span: $0.span, value: $0.arguments.first?.constant)
      }
    }
  }

  private mutating func add(_ outer: Use) {
    let view = outer.view
    if let alternative = view.presence.alternative { add(apart(alternative, from: outer)) }
    let use = view.isAlwaysThere ? outer : apart(view, from: outer)
    uses.append(use)
    var inner = view.modifiers.flatMap(\.views)
    switch view.content {
    case .element(let element) where element.name == "viewThatFits":
      for child in view.children { add(apart(child, from: use)) }
    case .element, .views: inner += view.children
    case .slides(let slides): for slide in slides { add(apart(slide.view, from: use)) }
    case .loop(let loop, _, let body):
      let count = loop.list.constant?.list?.count ?? 0
      let company = count > 0 ? use : apart(body, from: use)
      add(Use(view: body, company: company.company, isRepeated: company.isRepeated || count > 1))
    }
    for view in inner {
      add(Use(view: view, company: use.company, isRepeated: use.isRepeated))
    }
  }

  private mutating func apart(_ view: ViewTemplate, from outer: Use) -> Use {
    companyCount += 1
    return Use(view: view, company: companyCount, isRepeated: false)
  }
}

extension ViewTemplate {
  var isAlwaysThere: Bool { presence.condition == nil && presence.show == nil }

  /// Those of its content, without those of its modifiers.
  var children: [ViewTemplate] {
    switch content {
    case .element(let element): element.views
    case .views(let views): views
    case .loop(_, _, let body): [body]
    case .slides(let slides): slides.map(\.view)
    }
  }
}

extension SourceSpan {
  /// To end a message about `other`.
  func mention(unless other: SourceSpan) -> String { self == other ? "" : "; the first is on line \(line)" }
}

extension ElementTemplate {
  var name: String { entry.declaration.name }

  func has(_ trait: Declaration.Trait) -> Bool { entry.declaration.traits.contains(trait) }
}

extension [(use: Templates.Use, span: SourceSpan, value: Value?)] {
  /// Those whose fixed value another has at the same time, each with the place of that other.
  var repeats: [(span: SourceSpan, text: String, first: SourceSpan)] {
    var firsts: [Int: [String: SourceSpan]] = [:]
    return compactMap { use, span, value in
      guard let text = value?.text else { return nil }
      if let first = firsts[use.company]?[text] { return (span, text, first) }
      firsts[use.company, default: [:]][text] = span
      return use.isRepeated ? (span, text, span) : nil
    }
  }
}
