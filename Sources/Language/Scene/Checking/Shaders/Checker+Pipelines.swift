import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import FlipbookSyntax

/// What the passes of one pipeline have in common while they are checked.
final class PipelineDraft {
  let element: any PipelineElement
  let library: ShaderLibrary
  /// One for each target that has ended.
  var targets: [(name: String, span: SourceSpan, isRead: Bool)] = []
  var views: [ViewTemplate] = []
  /// The nodes that the views were written as.
  var viewNodes: [Node] = []
  var startsTarget: Bool = true
  /// The `args` beside `passes`, and the names of those that some pass has taken.
  var sharedArguments: Node?
  var takenArguments: Set<String> = []

  init(_ element: any PipelineElement, _ library: ShaderLibrary) {
    self.element = element
    self.library = library
  }
}

extension Checker {
  /// One term for each parameter, and after them one for any views.
  func arguments(_ syntax: ElementSyntax, forPipeline element: any PipelineElement, in names: Names) throws -> [Term] {
    let parameters = element.declaration.parameters
    let given = try bind(syntax, to: parameters.map(\.name), mappingIsAlwaysList: true)
    guard let source = given["shader"] else { throw missing("shader", of: syntax) }
    let draft = PipelineDraft(element, try library(source, in: names))
    let written = try passes(in: given, of: syntax)
    if given["passes"] != nil { draft.sharedArguments = given["args"] }
    let checked = try all(written.enumerated()) { place, own in
      let name = try own.keys["name"].map { (try $0.identifier(), $0.span) }
      defer {
        if let name { draft.targets.append((name.0, name.1, false)) }
        draft.startsTarget = name != nil
      }
      if let name { try check(name: name.0, at: name.1, isLast: place == written.count - 1, draft) }
      return try pass(own.keys, own.syntax, draft, source: source, in: names)
    }
    let shared = try draft.sharedArguments?.mapping(of: "arguments by name", hint: "write `args: {name: value}`")
    _ = fields(shared ?? [], known: draft.takenArguments.sorted(), of: "the passes' shader")
    if let unread = draft.targets.first(where: { !$0.isRead }) {
      throw Diagnostic(
        rule: "shader-arguments", "no later pass reads `\(unread.name)`, so what it draws never shows",
        hint: "give a texture `{pass: \(unread.name)}`, or remove the name to draw over it", at: unread.span)
    }
    let terms = parameters.map { parameter in
      if parameter === PipelineUse.values.descriptor { return Term.list(checked.map(\.values), at: syntax.span) }
      return Term(parameter.name == "shader" ? Value(wrapping: checked.map(\.pass)) : .none, at: source.span)
    }
    return terms + (draft.views.isEmpty ? [] : [Term(Value(wrapping: draft.views), at: syntax.span)])
  }

  private func passes(in given: [String: Node], of syntax: ElementSyntax) throws
    -> [(keys: [String: Node], syntax: ElementSyntax)]
  {
    guard let list = given["passes"] else { return [(given, syntax)] }
    try refuse(
      PipelineUse.ofOnePass, in: given.filter { $0.key != "args" }, beside: "`passes`", hint: "move it into a pass")
    let items = try list.entries == nil ? list.list(of: "passes") : [list]
    guard (1...Limit.passes.most).contains(items.count) else {
      throw Diagnostic(
        rule: "limit", "there are \(items.count) passes, and the limit is \(Limit.passes)",
        hint: "give from 1 to \(Limit.passes.most)", at: list.span)
    }
    let keys = ([PipelineUse.name] + PipelineUse.ofOnePass).map(\.descriptor.name)
    return try all(items) { item in
      let entries = try item.mapping(of: "a pass", hint: "write `{vertex: NAME, fragment: NAME, vertices: 3}`")
      return (fields(entries, known: keys, of: "a pass"), ElementSyntax(name: "passes", span: item.span, value: item))
    }
  }

  private func check(name: String, at span: SourceSpan, isLast: Bool, _ draft: PipelineDraft) throws {
    if isLast {
      throw Diagnostic(
        rule: "conflicting-keys", "the last pass draws the view itself, so it cannot be a texture",
        hint: "remove `name`", at: span)
    }
    guard draft.targets.contains(where: { $0.name == name }) else { return }
    throw Diagnostic(rule: "duplicate-definition", "two passes are named `\(name)`", hint: "rename one", at: span)
  }

  private func refuse(_ keys: [any AnyParameter], in given: [String: Node], beside other: String, hint: String) throws {
    guard let key = keys.map(\.descriptor.name).first(where: { given[$0] != nil }) else { return }
    throw Diagnostic(rule: "conflicting-keys", "`\(key)` does not go with \(other)", hint: hint, at: given[key]?.span)
  }

  private func pass(
    _ given: [String: Node], _ syntax: ElementSyntax, _ draft: PipelineDraft, source: Node, in names: Names
  )
    throws -> (pass: PipelineUse.Pass, values: Term)
  {
    let kinds = Set(draft.library.stages.map(\.kind) + draft.library.faultyStages.map(\.kind))
    let isKernel = given["kernel"] != nil || (kinds == [.kernel] && given["vertex"] == nil && given["fragment"] == nil)
    if isKernel {
      let keys = [PipelineUse.vertex, PipelineUse.fragment] + PipelineUse.drawing
      try refuse(keys, in: given, beside: "a kernel", hint: "a kernel runs once for each pixel: remove it")
    }
    if !draft.startsTarget {
      try refuse(
        [PipelineUse.clear], in: given, beside: "a pass that draws over the one before",
        hint: "move it to the first pass, or give the one before a `name`")
    }
    let settings = attempt {
      try all(PipelineUse.settings) { try argument(given[$0.name], for: $0, of: syntax, in: names) }
    }
    let functions = try all(isKernel ? [ShaderKind.kernel] : [.vertex, .fragment]) {
      try stage($0, named: given[$0.rawValue], in: draft.library, at: syntax.span, source: source, names)
    }
    let bound = try stageArguments(given["args"], for: functions, draft, at: syntax.span, in: names)
    guard let settings else { throw AlreadyReported() }
    var linked: [LinkedStage] = []
    if isKernel {
      linked = [LinkedStage(kernel: functions[0], bound[0].bindings)]
    } else {
      try checkCount(
        given, Arguments(PipelineUse.settings, values: settings.map { $0.constant ?? .none }), functions[0], syntax)
      let pair = try LinkedStage.pair(
        vertex: (functions[0], bound[0].bindings), fragment: (functions[1], bound[1].bindings))
      linked = [pair.vertex, pair.fragment]
    }
    let stages = functions.indices.map {
      PipelineUse.Stage(linked: linked[$0], parameters: functions[$0].parameters, textures: bound[$0].textures)
    }
    let pass = PipelineUse.Pass(
      vertex: isKernel ? nil : stages[0], fragment: stages[stages.count - 1], function: functions[stages.count - 1],
      startsTarget: draft.startsTarget, span: syntax.span)
    let parts = [settings, isKernel ? [] : bound[0].terms, bound[bound.count - 1].terms]
    return (pass, .list(parts.map { .list($0, at: syntax.span) }, at: syntax.span))
  }

  /// `known` has the settings that never change.
  private func checkCount(_ given: [String: Node], _ known: Arguments, _ vertex: StageFunction, _ syntax: ElementSyntax)
    throws
  {
    if given["indices"] != nil {
      try refuse([PipelineUse.vertices], in: given, beside: "`indices`", hint: "the indices say how many: remove it")
    }
    let hasList = vertex.parameters.contains { if case .vertices = $0.content { true } else { false } }
    guard let node = given["indices"] ?? given["vertices"] else {
      if hasList { return }
      throw Diagnostic(
        rule: "missing-key", "nothing says how many vertices `\(vertex.name)` is to make",
        hint: "add `vertices: 3` for each triangle", at: syntax.span)
    }
    // In a mesh that large, it is a vertex like any other.
    if let indices = known[PipelineUse.indices], indices.contains(65_535), !indices.contains(65_534) {
      throw Diagnostic(
        rule: "shader-unsupported", "restarting a strip with the index 65535 is not supported",
        hint: "repeat the last index of one strip and the first of the next", at: node.span)
    }
    guard let count = known[PipelineUse.indices]?.count ?? known[PipelineUse.vertices], count % 3 != 0,
      known[PipelineUse.primitive] == .triangle, given["primitive"]?.scalar?.text ?? "triangle" == "triangle"
    else { return }
    throw Diagnostic(
      rule: "wrong-count", "\(count) vertices do not make whole triangles",
      hint: "use three for each, or `primitive: triangleStrip`", at: node.span)
  }

  private func stage(
    _ kind: ShaderKind, named node: Node?, in library: ShaderLibrary, at pass: SourceSpan, source: Node, _ names: Names
  ) throws -> StageFunction {
    let wanted = try node.map { try fixedText($0, as: .value(.string), named: kind.rawValue, in: names) }
    let sound = library.stages.filter { $0.kind == kind && $0.name == wanted ?? $0.name }
    let faulty = library.faultyStages.filter { $0.kind == kind && $0.name == wanted ?? $0.name }
    let span = node?.span ?? pass
    guard sound.count + faulty.count < 2 else {
      let choices = (sound.map(\.name) + faulty.map(\.name)).map { "`\($0)`" }.joined(separator: ", ")
      throw Diagnostic(
        rule: "shader-ambiguous",
        wanted.map { "several files define `\($0)`" } ?? "there are several \(kind.rawValue) functions: \(choices)",
        hint: wanted == nil ? "choose one with `\(kind.rawValue)`" : "name only the file that you mean", at: span)
    }
    if let found = sound.first { return found }
    // An error outside any function, such as a missing file, may be why there is none.
    let isEmpty = library.stages.isEmpty && library.faultyStages.isEmpty
    let errors = faulty.first?.errors ?? (isEmpty ? library.diagnostics.filter { $0.severity == .error } : [])
    for error in errors { report(error.located(at: source.span)) }
    guard errors.isEmpty else { throw AlreadyReported() }
    let other =
      library.stages.first { $0.name == wanted }?.kind ?? library.entryPoints.first { $0.name == wanted }?.kind
    if let other, let wanted {
      throw Diagnostic(
        rule: "shader-kind", "`\(wanted)` is \(other.noun), not \(kind.noun)", hint: other.usage, at: span)
    }
    throw Diagnostic(
      rule: "shader-name", "the shader has no \(kind.rawValue) function" + (wanted.map { " `\($0)`" } ?? ""),
      hint: spellingHint(
        for: wanted ?? "", in: library.stages.filter { $0.kind == kind }.map(\.name),
        otherwise: "define one that starts with `\(kind.rawValue)`"), at: span)
  }
}
