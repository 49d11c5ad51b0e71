import FlipbookCore
import FlipbookShaderIR

/// One file with its includes, parsed, and with its names declared but not yet checked.
final class TranslationUnit {
  let file: SourceFile
  let dialect: Dialect
  /// Errors that fail every entry point of the unit.
  let blockingErrors: [Diagnostic]
  let missingIncludes: [Diagnostic]
  private(set) var errors: [Diagnostic] = []
  private(set) lazy var scope: ShaderScope = ShaderScope(of: self)
  private(set) var functions: [ShaderFunction] = []
  private(set) var globals: [Global] = []
  private(set) var assertions: [(condition: ShaderExpression, scope: ShaderScope)] = []
  /// Entry points whose very heading could not be parsed.
  private(set) var lostEntryPoints: [(name: String, error: Diagnostic)] = []
  private(set) var stages: [ShaderFunction] = []
  private(set) var lostStages: [(name: String, kind: ShaderKind, error: Diagnostic)] = []
  /// Functions with bodies and variables with values, by their full names.
  private(set) var definitions: [String: [Entity]] = [:]
  private var retainedScopes: [ShaderScope] = []

  init(_ file: SourceFile, dialect: Dialect, files: SourceStore) {
    self.file = file
    self.dialect = dialect
    let source = Preprocessor(file, dialect: dialect, files: files)
    blockingErrors = source.errors
    missingIncludes = source.missingIncludes
    let parser = ShaderParser(source.tokens, dialect: dialect, endingAt: SourceSpan(file: file, line: 1, column: 1))
    for declaration in parser.unit() { declare(declaration, in: scope) }
    // After an error in preprocessing, the parser's would only be its echoes.
    errors = blockingErrors + missingIncludes + (blockingErrors.isEmpty ? parser.errors : [])
  }

  /// Scopes and what they declare refer to each other, so they have to be taken apart.
  deinit {
    for scope in retainedScopes {
      scope.entities = [:]
      scope.imports = []
      scope.record = nil
    }
  }

  func retain(_ scope: ShaderScope) { if retainedScopes.last !== scope { retainedScopes.append(scope) } }

  func declare(_ declaration: DeclarationSyntax, in scope: ShaderScope) {
    retain(scope)
    switch declaration {
    case .variable(let syntax):
      let global = Global(syntax, in: scope)
      if syntax.name.isPlain { scope.add(.global(global), as: syntax.name.text) }
      guard !scope.isPrivate, syntax.initial != nil || !syntax.qualifiers.contains(.external) else { return }
      globals.append(global)
      definitions[scope.prefix + syntax.name.spelled, default: []].append(.global(global))
    case .function(let syntax):
      let function = ShaderFunction(syntax, in: scope)
      guard syntax.role.stage == nil else {
        if syntax.body != nil, syntax.template.isEmpty, !scope.isPrivate { stages.append(function) }
        return
      }
      if syntax.name.isPlain { scope.add(.function(function), as: syntax.name.text) }
      guard !scope.isPrivate else { return }
      functions.append(function)
      if syntax.body != nil { definitions[scope.prefix + syntax.name.spelled, default: []].append(.function(function)) }
    case .record(let syntax): scope.add(.record(RecordDefinition(syntax, in: scope)), as: syntax.name.text)
    case .alias(let name, let type, let template): scope.add(.alias(type, template: template, scope), as: name)
    case .namespace(let name, let members):
      let known = scope.entities[name]?.lazy.compactMap(\.namespace).first
      let inner = known ?? ShaderScope(in: scope, named: name)
      if known == nil { scope.add(.namespace(inner), as: name) }
      for member in members { declare(member, in: inner) }
    case .usingNamespace(let name):
      if let found = namespace(name.qualifiers + [name.last], from: scope) { scope.imports.append(found) }
    case .usingName(let name):
      for entity in namespace(name.qualifiers, from: scope)?.members(name.text, where: { _ in true }) ?? [] {
        scope.add(entity, as: name.text)
      }
    case .assertion(let condition): if !scope.isPrivate { assertions.append((condition, scope)) }
    case .faulty(let name, let role, let error):
      guard let name else { return }
      scope.add(.faulty(error), as: name)
      if let kind = role.stage { lostStages.append((name, kind, error)) }
      if role == .stitchable || (dialect == .glsl && name == "transition") { lostEntryPoints.append((name, error)) }
    }
  }

  /// `nil` for the built-in namespaces too, whose names are always in sight.
  private func namespace(_ path: [NameSyntax.Part], from scope: ShaderScope) -> ShaderScope? {
    guard let first = path.first else { return nil }
    return path.dropFirst().reduce(scope.lookUp(first.text) { $0.namespace != nil }.first?.namespace) {
      $0?.members($1.text) { $0.namespace != nil }.first?.namespace
    }
  }
}
