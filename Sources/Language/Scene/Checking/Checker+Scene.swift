import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// The top level of a scene file.
extension Checker {
  private static let formatVersion: Int = 1
  func scene(in file: SourceFile) throws -> Scene {
    let root = try read(file)
    let given = try topLevel(of: root)
    let names = Names(self, isBuiltIn: false)
    defer { release(names) }
    names.ownTracks = given["audio"]
    let canvas = declare(given, of: root, in: names)
    let body = attempt {
      guard let node = given["body"] else {
        throw Diagnostic(
          rule: "missing-key", "the scene has no `body`", hint: "add one, such as `body: {text: Hello}`", at: root.span)
      }
      return ViewTemplate(.views(try views(node, in: names)), at: node.span)
    }
    let timeline = attempt { try self.timeline(given["timeline"], in: names) }
    let audio = attempt { try self.audio(given["audio"], in: names) }
    let defaultTransition = try defaultTransition(at: root.span)
    checkUnusedDefinitions(in: names)
    finishTheme(in: names)
    noteUsedImports()

    guard let canvas, let assets, let body, let timeline, let audio else { throw AlreadyReported() }
    try listSounds(among: audio, in: body, canvas: canvas)
    let schedule = try Schedule(
      initialState: initialState, timeline: timeline, body: body, canvas: canvas, media: media)
    sounds.follow(schedule)
    let animations = viewAnimations.compactMap { $0.constant?.unwrapped(as: Animation.self) }
    return Scene(
      canvas: canvas, canvasNames: canvasNames, params: sceneParams, body: body, audio: audio,
      hasPlayingViews: hasPlayingViews,
      ducks: ducks, schedule: schedule,
      defaultTransition: defaultTransition, viewAnimations: animations.count == viewAnimations.count ? animations : nil,
      triggers: triggers, matchesViews: matchesViews,
      tags: readsAnchors ? DeclaredTags(in: body, parts: partTags) : nil, assets: assets, sounds: sounds,
      inputPaths: inputPaths,
      hasComputedPaths: hasComputedPaths,
      exemptions: exemptions,
      declaredNames: declaredNames)
  }

  /// Checks a file that holds definitions or a theme but no `body`, and returns whether it is one.
  func checkLibrary(in file: SourceFile) throws -> Bool {
    let root = try read(file)
    var given = try topLevel(of: root)
    let sections = ["import", "fonts", "params", "let", "canvases"] + Grammar.definitions.map(\.key)
    guard ["body", "canvas", "timeline", "audio"].allSatisfy({ given[$0] == nil }),
      sections.contains(where: { given[$0] != nil })
    else { return false }
    let names = Names(self, isBuiltIn: false)
    defer { release(names) }
    isLibrary = true
    given["canvas"] = try read(SourceFile(path: file.path, text: "{width: 1920, height: 1080, duration: 10s}"))
    _ = declare(given, of: root, in: names)
    checkUnusedDefinitions(in: names)
    finishTheme(in: names)
    return true
  }

  /// Everything at the top level that the body and the timeline read.
  private func declare(_ given: [String: Node], of root: Node, in names: Names) -> Canvas? {
    inputPaths = [root.span.file.path]
    addDefinitions(of: root, importedBy: [])
    let params = attempt { try declareParams(given["params"], in: names) } ?? []
    let state = stateNames(of: root)
    declareTheme(besides: state, in: names)
    reportUnknownOverrides(besides: state)
    settings = attempt {
      try CanvasSettings(given["canvas"], overriddenBy: chosenCanvas(in: names), at: root.span, in: names)
    }
    for (parameter, value) in params {
      attempt {
        let term = try value.term(named: parameter.name, readIn: names, at: parameter.span)
        sceneParams.append(try sceneParam(parameter, term, in: names))
      }
    }
    let canvas = settings.flatMap { attempt($0.canvas) }
    assets = attempt {
      Assets(
        fonts: try fonts(in: names), media: media, root: options.root, dataFiles: dataFiles,
        after: options.earlierAssets)
    }
    attempt { try declareState(given["state"], in: names) }
    return canvas
  }

  func stateNames(of root: Node) -> Set<String> { Set(root["state"]?.entries?.map(\.key) ?? []) }

  /// Bindings and settings refer back to the names that hold them.
  private func release(_ names: Names) {
    names.bindings = [:]
    settings = nil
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
    Exemption.comments(in: root).forEach(exempt)
    if let rules = root[Exemption.key] { attempt { exempt(try Exemption(of: root, rules: rules)) } }
    return fields(entries, known: Grammar.keys(of: "scene"), of: "a scene")
  }

  private func fonts(in names: Names) throws -> FontLibrary {
    let earlier = options.earlierAssets?.fonts
    let files = try all(fontNodes) { node in
      let term = try term(node, as: .file, in: names)
      try require(.constant, of: term, named: "fonts")
      let path = try term.value(in: Scope(), Evaluation()).text
      if earlier?.fontFiles.contains(path) != true {
        _ = try locatingErrors(at: node.span) { try FontLibrary.families(inFile: path) }
      }
      return path
    }
    if let earlier, earlier.fontFiles == files { return earlier }
    return try FontLibrary(fontFiles: files)
  }
}
