import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookMedia
import FlipbookSyntax

// The top level of a scene file.
extension Checker {
  private static let formatVersion: Int = 1
  private static let topLevelKeys: [String] =
    ["flipbook", "canvas", "params", "state", "timeline", "body", "import", "fonts"] + definitionSections.map(\.key)

  func scene(in file: SourceFile) throws -> Scene {
    inputPaths = [file.path]
    let root = try read(file)
    let given = try topLevel(of: root)
    let names = Names(self, isBuiltIn: false)
    // Bindings and settings refer back to the names that hold them.
    defer { (names.bindings, settings) = ([:], nil) }

    addDefinitions(of: root, importedBy: [])
    let params = attempt { try declareParams(given["params"], in: names) } ?? []
    settings = attempt { try CanvasSettings(given["canvas"], at: root.span, in: names) }
    for (parameter, value) in params {
      attempt { try value.term(named: parameter.name, readIn: names, at: parameter.span) }
    }
    let canvas = settings.flatMap { attempt($0.canvas) }
    assets = attempt { Assets(fonts: try fonts(in: names)) }
    attempt { try declareState(given["state"], in: names) }

    let body = attempt {
      guard let node = given["body"] else {
        throw Diagnostic(
          rule: "missing-key", "the scene has no `body`", hint: "add one, such as `body: {text: Hello}`", at: root.span)
      }
      return ViewTemplate(.views(try views(node, in: names)), at: node.span)
    }
    let timeline = attempt { try self.timeline(given["timeline"], in: names) }
    let defaultTransition = try defaultTransition(at: root.span)
    checkUnusedDefinitions(in: names)

    guard let canvas, let assets, let body, let timeline else { throw AlreadyReported() }
    let animations = viewAnimations.compactMap { $0.constant?.unwrapped(as: Animation.self) }
    return Scene(
      canvas: canvas, body: body,
      schedule: try Schedule(initialState: initialState, timeline: timeline, body: body, canvas: canvas),
      defaultTransition: defaultTransition, viewAnimations: animations.count == viewAnimations.count ? animations : nil,
      hasTriggers: hasTriggers, assets: assets, inputPaths: inputPaths)
  }

  func topLevel(of root: Node) throws -> [String: Node] {
    let entries = try root.mapping(of: "a scene", hint: "a scene is a mapping with at least `canvas` and `body`")
    if let node = root["flipbook"], node.scalar.flatMap({ Double($0.text) }) != Double(Self.formatVersion) {
      guard let version = node.scalar.flatMap({ Double($0.text) }), version > Double(Self.formatVersion) else {
        throw node.mismatch(expected: "a format version", hint: "write `flipbook: \(Self.formatVersion)`")
      }
      throw Diagnostic(
        rule: "newer-format",
        "this scene has format version \(version.plainText), which is newer than this flipbook reads",
        hint: "upgrade flipbook; this one reads version \(Self.formatVersion)", at: node.span)
    }
    return fields(entries, known: Self.topLevelKeys, of: "a scene")
  }

  private func declareParams(_ node: Node?, in names: Names) throws -> [(DeclaredParameter, Deferred)] {
    let parameters = try parameterList(node, what: "params")
    for name in options.overrides.keys.sorted() where !parameters.contains(where: { $0.name == name }) {
      let hint = spellingHint(
        for: name, in: parameters.map(\.name), otherwise: "only names declared under `params` can be set")
      report(Diagnostic(rule: SceneOptions.faultRule, "--set \(name): the scene has no such param", hint: hint))
    }
    return parameters.map { parameter in
      let value = Deferred { [unowned self, unowned names] in
        if let text = options.overrides[parameter.name] { return try literal(text, for: parameter, in: names) }
        guard let term = try defaultValue(of: parameter, in: names) else {
          throw Diagnostic(
            rule: "missing-key", "the param `\(parameter.name)` has no value",
            hint: "give it a default, or pass `--set \(parameter.name)=VALUE`", at: parameter.span)
        }
        try require(.constant, of: term, named: parameter.name)
        return term
      }
      names.bindings[parameter.name] = .deferred(value)
      return (parameter, value)
    }
  }

  private func fonts(in names: Names) throws -> FontLibrary {
    let files = try all(fontNodes) { node in
      let term = try term(node, as: .file, in: names)
      try require(.constant, of: term, named: "fonts")
      let path = try term.value(in: Scope(), Evaluation()).text
      do { _ = try FontLibrary.families(inFile: path) } catch let fault as Diagnostic {
        throw fault.located(at: node.span)
      }
      return path
    }
    return try FontLibrary(fontFiles: files)
  }
}
