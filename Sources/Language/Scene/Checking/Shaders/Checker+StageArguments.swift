import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import FlipbookSyntax

/// What a pass's `args` give one of its functions.
struct StageArguments {
  /// One for each parameter.
  var terms: [Term] = []
  var textures: [PipelineUse.Stage.Texture] = []
  var bindings: LinkedStage.Bindings = LinkedStage.Bindings()
}

extension Checker {
  private static let filter: Parameter<Bool> = Parameter(
    "filter", .choice([("linear", true), ("nearest", false)]), default: "linear", stage: .constant, "")
  private static let address: Parameter<Sampler.Address> = Parameter(
    "address",
    .choice([
      ("clampToEdge", .clampToEdge), ("clampToZero", .clampToZero), ("repeat", .repeat),
      ("mirrorRepeat", .mirroredRepeat),
    ]), default: "clampToEdge", stage: .constant, "")

  /// Parameters of one name take the same argument.
  func stageArguments(
    _ node: Node?, for functions: [StageFunction], _ draft: PipelineDraft, at span: SourceSpan, in names: Names
  ) throws -> [StageArguments] {
    let signature = functions.map { function in
      "`\(function.name)` takes "
        + (function.parameters.isEmpty ? "no arguments" : function.parameters.map(\.phrase).joined(separator: ", "))
    }.joined(separator: "; ")
    let given = fields(
      try node?.mapping(of: "arguments by name", hint: signature) ?? [],
      known: functions.flatMap(\.parameters).map(\.name).withoutRepeats, of: "the pass's shader")
    return try all(functions) { function in
      var bound = StageArguments()
      let terms = try all(function.parameters) { parameter -> Term in
        let own = given[parameter.name] ?? draft.sharedArguments?[parameter.name]
        draft.takenArguments.insert(parameter.name)
        let path = parameter.name
        switch (parameter.content, own) {
        case (.sampler, _):
          bound.bindings.samplers.append(try sampler(own, named: path, at: span, in: names))
          return Term(.none, at: span)
        case (_, nil):
          throw Diagnostic(
            rule: "shader-arguments", "`\(function.name)` needs an argument for \(parameter.phrase)", hint: signature,
            at: node?.span ?? span)
        case (.value(let shape), let own?): return try bufferValue(own, as: shape, named: path, in: names)
        case (.list(let shape), let own?), (.vertices(let shape), let own?):
          return try bufferList(own, of: shape, named: path, in: names)
        case (.texture, let own?):
          let (texture, term) = try texture(own, named: path, draft, in: names)
          bound.textures.append(texture)
          bound.bindings.allowsPyramid.append(own["pass"] == nil)
          return term
        }
      }
      bound.terms = terms
      return bound
    }
  }

  private func sampler(_ node: Node?, named name: String, at span: SourceSpan, in names: Names) throws -> Sampler {
    let parameters = [Self.filter.descriptor, Self.address.descriptor]
    let terms = try arguments(ElementSyntax(name: name, span: span, value: node), for: parameters, in: names)
    guard terms.allSatisfy({ $0.constant != nil }) else {
      if isCheckingUnused { throw AlreadyReported() }
      throw Diagnostic(
        rule: "wrong-stage", "the sampler `\(name)` must be known before the first frame",
        hint: "name its `filter` and `address` outright or by a param", at: node?.span)
    }
    let given = Arguments(parameters, values: terms.compactMap(\.constant))
    return Sampler(coordinates: .normalized, address: given[Self.address], isLinear: given[Self.filter])
  }

  private func texture(_ node: Node, named name: String, _ draft: PipelineDraft, in names: Names) throws
    -> (PipelineUse.Stage.Texture, Term)
  {
    let nothing = Term(.none, at: node.span)
    switch node.entries?.count == 1 ? node.entries?.first : nil {
    case let entry? where entry.key == "image": return (.image, try imagePath(entry.value, named: name, in: names))
    case let entry? where entry.key == "view":
      if !draft.viewNodes.contains(where: { $0 === node }) {
        let content = Term(Value(wrapping: try views(entry.value, in: names)), at: node.span)
        let holder = ElementTemplate(draft.element.textureHolder, arguments: [content], at: entry.keySpan)
        draft.views.append(ViewTemplate(.element(holder), at: entry.keySpan))
        draft.viewNodes.append(node)
      }
      return (.view(draft.viewNodes.firstIndex { $0 === node } ?? 0), nothing)
    case let entry? where entry.key == "pass":
      let wanted = try entry.value.identifier()
      guard let index = draft.targets.firstIndex(where: { $0.name == wanted }) else {
        throw Diagnostic(
          rule: "unknown-name", "no earlier pass is named `\(wanted)`",
          hint: spellingHint(for: wanted, in: draft.targets.map(\.name), otherwise: "give one `name: \(wanted)`"),
          at: entry.value.span)
      }
      draft.targets[index].isRead = true
      return (.target(index), nothing)
    default:
      if node.isFaulty { throw AlreadyReported() }
      throw Diagnostic(
        rule: "shader-arguments", "the texture `\(name)` cannot take \(node.summary)",
        hint: "write `{view: VIEW}`, `{image: FILE}` or `{pass: NAME}`", at: node.span)
    }
  }
}

extension StageParameter {
  fileprivate var phrase: String { "`\(name)` (\(typeName))" }
}
