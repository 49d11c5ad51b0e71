import FlipbookCore
import FlipbookShaderIR

/// Compiles every entry point of a set of files, then checks whatever none of them reached.
struct Compilation {
  private(set) var entryPoints: [EntryPoint] = []
  private(set) var diagnostics: [Diagnostic] = []
  private(set) var faultyEntryPoints: [(name: String, errors: [Diagnostic])] = []
  private(set) var stages: [StageFunction] = []
  private(set) var faultyStages: [(name: String, kind: ShaderKind, errors: [Diagnostic])] = []

  init(failing error: Diagnostic) { diagnostics = [error] }

  init(_ files: SourceStore) {
    let units = files.roots.compactMap { file in
      Dialect(path: file.path).map { TranslationUnit(file, dialect: $0, files: files) }
    }
    diagnostics = files.errors + units.flatMap(\.errors)
    var compiled: Set<Place> = []
    for unit in units {
      for (name, error) in unit.lostEntryPoints { fail(name, [error], in: unit) }
      for function in entryFunctions(of: unit) {
        let name = function.syntax.name
        // A file that is both compiled and included gives its entry points once.
        if compiled.insert(Place(name: name.text, span: name.span)).inserted { compile(function, units) }
      }
      for (name, kind, error) in unit.lostStages { fail(stage: name, kind, [error], in: unit) }
      for function in unit.stages {
        let name = function.syntax.name
        if compiled.insert(Place(name: name.text, span: name.span)).inserted { compile(stage: function, units) }
      }
    }
    for unit in units where unit.blockingErrors.isEmpty { checkRemainder(of: unit, units) }
    diagnostics = Self.inReadingOrder(diagnostics.withoutRepeats)
    withExtendedLifetime(units) {}
  }

  private static func inReadingOrder(_ diagnostics: [Diagnostic]) -> [Diagnostic] {
    func place(_ error: Diagnostic) -> (String, Int, Int) {
      error.span.map { ($0.file.path, $0.line, $0.column) } ?? ("", 0, 0)
    }
    return diagnostics.sorted { place($0) < place($1) }
  }

  private struct Place: Hashable {
    let name: String
    let span: SourceSpan
  }

  private mutating func entryFunctions(of unit: TranslationUnit) -> [ShaderFunction] {
    let defined = unit.functions.filter { $0.syntax.body != nil && $0.syntax.template.isEmpty }
    if unit.dialect == .metal {
      // The attribute may be on the prototype alone.
      let prototypes = unit.functions.map(\.syntax).filter { $0.role == .stitchable && $0.body == nil }
      return defined.filter { function in
        function.syntax.role == .stitchable
          || prototypes.contains {
            $0.name.text == function.syntax.name.text && $0.parameters.count == function.syntax.parameters.count
          }
      }
    }
    let named = defined.filter { $0.syntax.name.text == "transition" }
    if named.isEmpty, unit.lostEntryPoints.isEmpty {
      let absence = Diagnostic(
        rule: "shader-kind", "this file defines no `transition`", hint: "a GL transition is `vec4 transition(vec2 uv)`",
        at: SourceSpan(file: unit.file, line: 1, column: 1))
      fail("transition", unit.errors.isEmpty ? [absence] : unit.errors, in: unit)
    }
    return (named.first { $0.syntax.parameters.count == 1 } ?? named.first).map { [$0] } ?? []
  }

  private mutating func compile(_ function: ShaderFunction, _ units: [TranslationUnit]) {
    let name = function.syntax.name
    let unit = function.scope.unit
    let compiler = EntryCompiler(function, linkedWith: units)
    guard unit.blockingErrors.isEmpty, let entryPoint = compiler.compile() else {
      return fail(name.text, compiler.lowerer.errors, in: unit)
    }
    if unit.dialect == .metal, let twin = entryPoints.first(where: { $0.name == name.text && $0.kind != .transition }) {
      diagnostics.append(
        Diagnostic(
          .warning, rule: "shader-duplicate", "`\(name.text)` is also defined at \(twin.file):\(twin.span.line)",
          hint: "rename one, or list only one of the files", at: name.span))
    }
    entryPoints.append(entryPoint)
  }

  private mutating func fail(_ name: String, _ errors: [Diagnostic], in unit: TranslationUnit) {
    let all = unit.blockingErrors.isEmpty ? unit.missingIncludes + errors : unit.blockingErrors
    faultyEntryPoints.append((name, all))
    diagnostics += all
  }

  private mutating func compile(stage function: ShaderFunction, _ units: [TranslationUnit]) {
    guard let kind = function.syntax.role.stage else { return }
    let compiler = StageCompiler(function, as: kind, linkedWith: units)
    let unit = function.scope.unit
    guard unit.blockingErrors.isEmpty, let stage = compiler.compile() else {
      return fail(stage: function.syntax.name.text, kind, compiler.lowerer.errors, in: unit)
    }
    stages.append(stage)
  }

  /// A file of effects may well hold a stage that needs what we lack, which is an error only for a pass that uses it.
  private mutating func fail(stage name: String, _ kind: ShaderKind, _ errors: [Diagnostic], in unit: TranslationUnit) {
    faultyStages.append((name, kind, unit.blockingErrors.isEmpty ? unit.missingIncludes + errors : unit.blockingErrors))
    guard unit.blockingErrors.isEmpty else { return }
    guard var lack = errors.first(where: { $0.isUnsupported || $0.rule == "shader-kind" }) else {
      diagnostics += errors
      return
    }
    lack.severity = .warning
    diagnostics.append(lack)
  }

  /// Callers go before their callees, so that few bodies are lowered twice. A feature that we lack is no error here:
  /// the code may well serve a `kernel`.
  private mutating func checkRemainder(of unit: TranslationUnit, _ units: [TranslationUnit]) {
    let start = SourceSpan(file: unit.file, line: 1, column: 1)
    var lowerer = Lowerer(in: unit, linkedWith: units, at: start)
    var found: [Diagnostic] = []
    var work: Int = 0
    func check(in scope: ShaderScope, _ body: () throws -> Void) {
      guard work < Limit.shaderOperations.most else { return }
      lowerer.scope = scope
      let before = lowerer.ir.work
      let isSound = lowerer.checking(body) != nil
      work += lowerer.ir.work - before
      guard !isSound else { return }
      found += lowerer.errors.filter { !$0.isUnsupported && !$0.isLimit && $0.rule != "shader-link" }
      lowerer = Lowerer(in: unit, linkedWith: units, at: start)
    }
    for function in unit.functions.reversed() where !function.isChecked {
      check(in: function.scope) { try lowerer.checkAlone(function) }
    }
    for global in unit.globals.reversed() where global.syntax.initial != nil && !global.isChecked {
      check(in: global.scope) { _ = try lowerer.value(of: global) }
    }
    for (condition, scope) in unit.assertions { check(in: scope) { try lowerer.check(assertion: condition) } }
    diagnostics += found
  }
}

extension Lowerer {
  /// Lowers a function with stand-ins for its arguments. Templates are checked only where they are used.
  fileprivate func checkAlone(_ function: ShaderFunction) throws {
    let syntax = function.syntax
    guard syntax.body != nil, syntax.template.isEmpty, syntax.name.isPlain,

      !syntax.parameters.contains(where: { $0.type.word == "auto" })
    else { return }
    try at(syntax.name.span) {
      let signature = Signature(function: function, scope: scope, parameters: try parameterTypes(of: syntax, in: scope))
      _ = try inline(
        signature, signature.parameters.map(ir.allocate), on: function.owner.map { ir.allocate(.record($0)) })
    }
  }
}
