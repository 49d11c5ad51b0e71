import FlipbookCore
import FlipbookExpression
import FlipbookPlatform
import FlipbookSyntax

extension Checker {
  /// A file's own definitions win over those it imports.
  func addDefinitions(of root: Node, importedBy chain: [String]) {
    let file = root.span.file
    let path = canonicalPath(file.path) ?? file.path
    let rank = importedFiles.count
    importedFiles[path] = []
    for item in root["import"].map({ $0.items ?? [$0] }) ?? [] {
      if attempt({ try importFile(named: item, by: chain + [path]) }) == nil { hasFailedImport = true }
    }
    let imported = importedFiles[path] ?? []
    for (key, kind, mapping) in Grammar.definitions {
      let entries = attempt {
        try root[key]?.mapping(of: "named definitions", hint: "write `name:` and indent its definition") ?? []
      }
      for entry in entries ?? [] {
        if let other = definitions[kind]?[entry.key], !imported.contains(canonicalPath(other.span.file.path) ?? "") {
          report(
            Diagnostic(
              rule: "duplicate-definition", "`\(entry.key)` is also defined in `\(other.span.file.path)`",
              hint: "rename one of them",
              at: entry.keySpan))
        }
        let faulty = Definition(entry.key, at: entry.keySpan, node: Node(.faulty, at: entry.keySpan), parameters: [])
        let checked = attempt { try definition(entry, kind: kind, keys: mapping.map(Grammar.keys) ?? []) } ?? faulty
        let hidden = definitions[kind, default: [:]].updateValue(checked, forKey: entry.key)
        checked.origin = declaredNames.declare(entry.key, .definition(kind), at: entry.keySpan, hiding: hidden?.origin)
      }
    }
    addTheme(of: root, at: path, rank: rank)
    fontNodes += root["fonts"].map { $0.items ?? [$0] } ?? []
  }

  func definition(of builtIn: BuiltInDefinition, in entry: Registry.Entry) -> Definition? {
    if let known = builtInDefinitions[ObjectIdentifier(entry)] { return known }
    let definition = attempt { try self.definition(of: builtIn, usedAt: nil) }
    builtInDefinitions[ObjectIdentifier(entry)] = definition
    return definition
  }

  /// Read for one use, its files are found beside that use, and its errors and findings are reported there.
  func definition(of builtIn: BuiltInDefinition, usedAt use: SourceSpan?) throws -> Definition {
    let name = builtIn.declaration.name
    let root = try read(SourceFile(builtIn: name, text: builtIn.source, usedAt: use))
    return Definition(
      name, at: root.span, node: root, parameters: try parameterList(root["params"], what: "params"), builtIn: builtIn)
  }

  /// Binds the arguments of one use, and checks the definition with them.
  func instantiate<Result>(
    _ definition: Definition, _ syntax: ElementSyntax, in caller: Names, body: (Names) throws -> Result
  )
    throws -> Result
  {
    if definition.node.isFaulty { throw AlreadyReported() }
    let known = definition.parameters.map(\.name)
    let takesMapping =
      definition.builtIn != nil && (definition.parameters.first?.type == .point || syntax.value?.isKeyframes == true)
    let given = try bind(syntax, to: known, mappingIsAlwaysList: !takesMapping)
    let names = Names(in: definition.builtIn == nil ? caller.shared : Names(self, isBuiltIn: true))
    for parameter in definition.parameters {
      if definition.builtIn == nil { names.declare(parameter.name, .definitionParam, at: parameter.span) }
      names.bindings[parameter.name] =
        attempt { try binding(given[parameter.name], for: parameter, of: syntax, from: caller, in: names) } ?? .faulty
    }
    let result = try expand(definition, at: syntax.span) { try body(names) }
    if names.bindings.values.contains(where: { if case .faulty = $0 { true } else { false } }) {
      throw AlreadyReported()
    }
    return result
  }

  /// A definition that nothing uses is checked with its defaults, and with unknown values for the rest.
  func checkUnusedDefinitions(in names: Names) {
    let saved = (isReachable, initialState, viewAnimations, triggers, hasPlayingViews)
    defer { (isReachable, initialState, viewAnimations, triggers, hasPlayingViews) = saved }
    isReachable = false
    isCheckingUnused = true
    defer { isCheckingUnused = false }
    for (_, kind, _) in Grammar.definitions {
      for definition in (definitions[kind] ?? [:]).values.sorted(by: { $0.name < $1.name }) where !definition.isUsed {
        // An imported definition may read the names of other scenes than this one.
        guard definition.span.file.path == inputPaths.first, !definition.node.isFaulty else { continue }
        let use = Node(text: definition.name, at: definition.span)
        attempt {
          switch kind {
          case .view: _ = try view(use, in: names)
          case .modifier: _ = try modifiers(Node(.list([use]), at: use.span), in: names)
          case .transition: _ = try transition(use, in: names)
          default: _ = try animation(use, in: names)
          }
        }
      }
    }
  }

  func read(_ file: SourceFile) throws -> Node {
    let (root, errors) = YAMLReader.read(file)
    errors.forEach(report)
    guard let root else { throw AlreadyReported() }
    return root
  }

  private func binding(
    _ node: Node?, for parameter: DeclaredParameter, of owner: ElementSyntax, from caller: Names, in callee: Names
  )
    throws -> Names.Binding
  {
    let standsIn = isCheckingUnused && expanding.isEmpty
    if parameter.isView {
      if let node { return .view(node, caller, expanding: expanding) }
      if let fallback = parameter.fallback {
        return .view(fallback, Names(in: callee.shared, callee.bindings), expanding: expanding)
      }
      guard standsIn else { throw missing(parameter.name, of: owner) }
      return .view(Node(.list([]), at: owner.span), caller, expanding: expanding)
    }
    if let node { return .term(try argument(node, for: parameter, from: caller, in: callee)) }
    if let term = try defaultValue(of: parameter, in: callee) { return .term(term) }
    guard standsIn else { throw missing(parameter.name, of: owner) }
    return .term(Term(Variable(), type: parameter.type ?? .any, dependencies: [], at: parameter.span))
  }

  private func definition(_ entry: Node.Entry, kind: Declaration.Kind, keys: [String]) throws -> Definition {
    if kind == .view, Grammar.viewKeyNames.contains(entry.key) {
      throw Diagnostic(
        rule: "reserved-name", "`\(entry.key)` is a key of every view", hint: "choose another name", at: entry.keySpan)
    }
    guard kind != .animation else { return Definition(entry.key, at: entry.keySpan, node: entry.value, parameters: []) }
    let entries = try entry.value.mapping(
      of: "a definition", hint: "give it `\(keys[1])`, and `params` if it takes any")
    let given = fields(entries, known: keys, of: "the definition of `\(entry.key)`")
    if given.values.contains(where: \.isFaulty) { throw AlreadyReported() }
    return Definition(
      entry.key, at: entry.keySpan, node: entry.value, parameters: try parameterList(given["params"], what: "params"))
  }
}
