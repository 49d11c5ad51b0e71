import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import FlipbookSyntax

// Choosing the entry point that an element runs.
extension Checker {
  /// One term for each of the element's parameters.
  func arguments(_ syntax: ElementSyntax, forShader element: any ShaderElement, in names: Names) throws -> [Term] {
    let use = element.use
    let parameters = element.declaration.parameters
    let given = try bind(syntax, to: parameters.map(\.name), mappingIsAlwaysList: true)
    guard let source = given[use.source.descriptor.name] else { throw missing(use.source.descriptor.name, of: syntax) }
    let compiled = attempt { try compile(source, function: given["function"], as: use.kind, in: names) }
    return try all(parameters) { parameter in
      guard use.parameters.contains(where: { $0.descriptor === parameter }) else {
        return try argument(given[parameter.name], for: parameter, of: syntax, in: names)
      }
      guard let compiled else { throw AlreadyReported() }
      if parameter === use.values.descriptor {
        return try shaderArguments(given["args"], for: compiled, at: syntax.span, in: names)
      }
      return Term(parameter === use.source.descriptor ? Value(wrapping: compiled) : .none, at: source.span)
    }
  }

  private func compile(_ source: Node, function: Node?, as kind: ShaderKind, in names: Names) throws
    -> ShaderUse.Compiled
  {
    let library = try library(source, in: names)
    let wanted = try function.map { try fixedText($0, as: .value(.string), named: "function", in: names) }
    let span = function?.span ?? source.span
    let named = library.entryPoints.filter { wanted == nil || $0.name == wanted }
    let usable = named.filter { $0.parameters(as: kind) != nil }
    let faulty = library.faultyEntryPointNames.filter { wanted == nil || $0 == wanted }

    if let entry = usable.first, usable.count == 1, wanted != nil || faulty.isEmpty,
      let parameters = entry.parameters(as: kind)
    {
      return ShaderUse.Compiled(program: try entry.program(as: kind), parameters: parameters)
    }
    if usable.count > 1 || (usable.count == 1 && wanted == nil) {
      let choices = (usable.map(\.name) + faulty).map { "`\($0)`" }.joined(separator: ", ")
      throw Diagnostic(
        rule: "shader-ambiguous",
        wanted.map { "several files define `\($0)`" } ?? "there are several entry points: \(choices)",
        hint: wanted == nil && kind != .transition ? "choose one with `function`" : "name only the file that you mean",
        at: span)
    }
    if let stage = library.stages.first(where: { $0.name == wanted || library.entryPoints.isEmpty }), faulty.isEmpty {
      throw Diagnostic(
        rule: "shader-kind", "`\(stage.name)` is \(stage.kind.noun), not \(kind.noun)", hint: stage.kind.usage, at: span
      )
    }
    // An error outside any function, such as a missing include, may be why there is no entry point.
    let errors =
      library.entryPoints.isEmpty && library.faultyEntryPointNames.isEmpty
      ? library.diagnostics : faulty.flatMap(library.errors(ofEntryPointNamed:))
    for error in errors { report(error.located(at: source.span)) }
    if !faulty.isEmpty || (library.entryPoints.isEmpty && errors.contains { $0.severity == .error }) {
      throw AlreadyReported()
    }
    if let other = named.first {
      throw Diagnostic(
        rule: "shader-kind", "`\(other.name)` is \(other.kind.noun), not \(kind.noun)", hint: other.kind.usage,
        at: span)
    }
    let known = library.entryPoints.map(\.name)
    throw Diagnostic(
      rule: "shader-name", wanted.map { "the shader has no entry point `\($0)`" } ?? "the shader has no entry point",
      hint: spellingHint(
        for: wanted ?? "", in: known,
        otherwise: kind == .transition
          ? "define `vec4 transition(vec2 uv)`" : "an entry point is marked `[[stitchable]]`"), at: span)
  }

  func library(_ node: Node, in names: Names) throws -> ShaderLibrary {
    guard let store = assets?.shaders else { throw AlreadyReported() }
    if names.isBuiltIn, let owner = expanding.last?.definition.builtIn, let text = owner.shader {
      let path = "<built-in \(owner.declaration.name)>.metal"
      return try store.value(for: path) { ShaderLibrary(sources: [SourceFile(path: path, text: text)]) }
    }
    let paths = try all(node.items ?? [node]) { try fixedText($0, as: .file, named: "shader", in: names) }
    let library = try store.value(for: paths.joined(separator: "\0")) {
      ShaderLibrary(paths: paths, root: options.root)
    }
    if let refusal = library.refusal { throw refusal.located(at: node.span) }
    inputPaths += library.inputPaths.filter { !inputPaths.contains($0) }
    return library
  }

  func fixedText(_ node: Node, as type: ParameterType, named name: String, in names: Names) throws -> String {
    if let text = try term(node, as: type, in: names).constant?.string { return text }
    if isCheckingUnused { throw AlreadyReported() }
    throw Diagnostic(
      rule: "wrong-stage", "`\(name)` must be known before the first frame",
      hint: "name it outright or by a param, and choose with `if`",
      at: node.span)
  }
}

extension ShaderKind {
  var noun: String {
    switch self {
    case .color: "a colour effect"
    case .distortion: "a distortion"
    case .layer: "a layer effect"
    case .style: "a shape style"
    case .transition: "a gl transition"
    case .vertex, .fragment, .kernel: "a \(rawValue) function"
    }
  }

  var usage: String {
    switch self {
    case .color, .distortion, .layer: "use it with `\(rawValue)Effect`"
    case .style: "use it as a style, as in `fill: {shader: ...}`"
    case .transition: "use it as `transition: {gl: ...}`"
    case .vertex, .fragment, .kernel: "use it as the `\(rawValue)` of a `pipeline` view"
    }
  }
}
