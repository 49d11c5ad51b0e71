import FlipbookCore
import FlipbookDriver
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import Testing

private let brand: String = """
  params: {gap: 8, spare: 1}
  let: {double: gap * 2, unread: spare + 1}
  canvases: {wide: {width: 320, height: 180}, tall: {width: 180, height: 320}}
  """

/// A scene beside the files that it imports.
private struct Project {
  private let folder: Scratch
  private var options: SceneOptions = SceneOptions()

  init(
    _ scene: String, files: [String: String] = ["brand.yaml": brand], set: [String: String] = [:], canvas: String? = nil
  ) throws {
    folder = try Scratch()
    try folder.write("scene.yaml", scene)
    for (name, text) in files { try folder.write(name, text) }
    options.overrides = set
    options.canvas = canvas
  }

  func compiled() throws -> CompiledScene {
    let (compiled, diagnostics) = try onDeepStack {
      try CompiledScene.load(folder.path("scene.yaml"), options: options)
    }
    return try #require(compiled, "\(diagnostics.map(\.message))")
  }

  func findings(of name: String = "scene.yaml") throws -> [Diagnostic] {
    try onDeepStack { try Linter(options: options).findings(at: folder.path(name)) }
  }

  func rules(of name: String = "scene.yaml") throws -> [String] { try findings(of: name).map(\.rule) }
}

private func showing(_ expression: String, after declarations: String = "") -> String {
  "import: brand.yaml\n\(declarations)\nbody: \(probe(expression))"
}

struct ThemeTests {
  @Test(arguments: [
    ("", [:], 2 * 8), ("params: {gap: 5}", [:], 2 * 5), ("", ["gap": "7"], 2 * 7),
    ("params: {gap: 5}", ["gap": "7"], 2 * 7), ("let: {gap: canvas.width / 10}", [:], 2 * 32),
    ("params: {double: 3}", [:], 3), ("state: {gap: 4}", [:], 2 * 4), ("state: {double: 1}", [:], 1),
  ])
  func theSceneAndItsCallerOverrideAnImport(own: String, set: [String: String], expected: Int) throws {
    #expect(try Project(showing("double", after: own), set: set).compiled().tags() == ["\(expected)"])
  }

  @Test func aLetReachesComponentsTheCanvasAndTheTimeline() throws {
    let scene = try compiled(
      """
      let: {next: step + stride, stride: base + 1, side: base * 50, beat: base * 0.5s}
      params: {base: 2}
      state: {step: "${stride}"}
      canvas: {width: side, height: canvas.width / 2}
      timeline: [{at: beat, set: {step: next}, animation: none}]
      components: {label: {params: {stride: 100}, body: \(probe("next"))}}
      body: label
      """, set: ["base": "4"])
    #expect((scene.pixelWidth, scene.pixelHeight) == (4 * 50, 4 * 25))
    #expect(try [1.9, 2.1].flatMap(scene.tags) == ["\(2 * 5)", "\(3 * 5)"])
  }

  @Test(arguments: [
    ("let: {a: b, b: a}", "circular-name"), ("let: {a: nonesuch}", "unknown-name"),
    ("let: {a: 1}\nparams: {a: 2}", "duplicate-definition"), ("let: {a: 1}\nstate: {a: 2}", "duplicate-definition"),
    ("let: {a: n}\nstate: {n: 2}\ncanvas: {width: a, height: 9}", "wrong-stage"),
    ("canvases: {a: {}, b: {widht: 9}}", "unknown-key"), ("canvases: {../a: {}}", "wrong-type"),
  ])
  func aFaultyDeclarationIsOneError(declarations: String, rule: String) throws {
    #expect(try lint(declarations + "\nbody: circle").map(\.rule) == [rule])
  }

  @Test(arguments: ["params: {gap: 1}", "let: {gap: 1}"])
  func unrelatedImportsClashUnlessTheSceneDecides(declaration: String) throws {
    let files = ["a.yaml": declaration, "b.yaml": declaration, "c.yaml": "import: a.yaml\nparams: {gap: 3}"]
    let body = "\ncanvas: {width: 9, height: 9}\nbody: \(probe("gap"))"
    #expect(try Project("import: [a.yaml, b.yaml]" + body, files: files).rules() == ["duplicate-definition"])
    #expect(try Project("import: [a.yaml, b.yaml, c.yaml]" + body, files: files).rules() == ["duplicate-definition"])
    #expect(try Project("import: [c.yaml, a.yaml]" + body, files: files).compiled().tags() == ["3"])
    #expect(try Project("import: [a.yaml, b.yaml]\nlet: {gap: 2}" + body, files: files).compiled().tags() == ["2"])
  }

  @Test func unrelatedImportsCannotShareACanvasName() throws {
    let project = try Project("import: [a.yaml, b.yaml]\nbody: circle", files: ["a.yaml": brand, "b.yaml": brand])
    #expect(try project.findings().contains { $0.message.hasPrefix("`tall` is also declared in") })
  }

  @Test func importedParamsThatNothingReadsCannotFailAScene() throws {
    let params = "params: {needed: {type: color}, rows: {file: gone.csv}, odd: {type: nonesuch}, same: 1}\n"
    let files = ["a.yaml": params + "components: {dot: {body: circle}}\nbody: dot", "b.yaml": "params: {same: 2}"]
    let project = try Project("import: [a.yaml, b.yaml]\ncanvas: {width: 9, height: 9}\nbody: dot", files: files)
    #expect(try project.rules() == ["ignored-key", "unused-import"])
  }

  /// The slides of a long loop are first tried together, and the errors of that try are dropped.
  @Test func anImportedParamThatALoopReadsFirstReportsItsError() throws {
    let scene = """
      import: brand.yaml
      canvas: {width: 9, height: 9}
      body: {sequence: [{forEach: {in: range(200), duration: 1f, view: {color: tint}}}]}
      """
    #expect(try Project(scene, files: ["brand.yaml": "params: {tint: {type: color}}"]).rules() == ["missing-key"])
  }

  @Test func onlyTheScenesOwnNamesCountAsUnused() throws {
    #expect(try Project(showing("double", after: "params: {gap: 5}")).rules() == [])
    #expect(try Project(showing("gap", after: "let: {idle: 5}")).rules() == ["unused-let"])
    #expect(try Project(showing("gap")).compiled().scene.params.map(\.name) == ["gap"])
    let own = "params: {long: 9}\nlet: {side: long * 2}\ncanvases: {a: {}, b: {height: side}}"
    #expect(try Project(own + "\ncanvas: {width: 9, height: 9}\nbody: circle").rules() == [])
  }

  @Test(arguments: [
    (brand, []), ("params: {side: {type: number}}\ncanvases: {a: {width: side}}\nlet: {b: theirs + side}", []),
    ("let: {a: 1 +}", ["expression-syntax"]), ("canvases: {a: {}, b: {width: -1}}", ["out-of-range"]),
  ])
  func aThemeIsLintedAlone(theme: String, rules: [String]) throws {
    #expect(try Project("", files: ["brand.yaml": theme]).rules(of: "brand.yaml") == rules)
  }

  @Test(arguments: [
    ("", nil, "wide 320 180 30"), ("", "tall", "tall 180 320 30"),
    ("canvas: {width: 9, fps: 12}", "tall", "tall 180 320 12"),
    ("canvas: {width: 50, height: 60}\ncanvases: {tall: {fps: 5}}", nil, "tall 50 60 5"),
    ("canvases: {own: {width: 1, height: 2}}", "wide", "wide 320 180 30"),
    ("let: {n: count(canvas.name)}\ncanvases: {square: {width: n, height: n}}", nil, "square 6 6 30"),
  ])
  func aCanvasOverridesKeys(own: String, canvas: String?, expected: String) throws {
    let scene = try Project(showing("canvas.name", after: own), canvas: canvas).compiled()
    #expect(try "\(scene.tags()[0]) \(scene.pixelWidth) \(scene.pixelHeight) \(Int(scene.frameRate.value))" == expected)
  }

  @Test func wrongOptionsGetAHint() throws {
    func hint(set: [String: String] = [:], canvas: String? = nil) throws -> String? {
      try #require(throws: UsageError.self) { try Project(showing("1"), set: set, canvas: canvas).compiled() }
        .diagnostic.hint
    }
    #expect(try hint(canvas: "tal") == "did you mean `tall`?")
    #expect(try hint(set: ["gapp": "1"]) == "did you mean `gap`?")
    #expect(try hint(set: ["double": "1"])?.contains("`let`") == true)
    #expect(try hint(set: ["spare": "many"]) != nil)
  }

  @Test func lintNamesTheCanvasesThatHaveAFinding() throws {
    let scene = """
      import: brand.yaml
      params: {idle: 1}
      canvases: {thin: {width: 100, height: 320}}
      body: {circle: teal, modifiers: [{frame: {width: 20, height: 20}}, {opacity: 1 if canvas.width > 200 else 0}]}
      """
    let hidden = "this `circle` is never visible: it is transparent in every frame"
    #expect(
      try Project(scene).findings().map(\.message)
        == ["the param `idle` is never read", hidden + ", for the canvases `thin`, `tall`"])
    #expect(try Project(scene, canvas: "wide").rules() == ["unused-param"])
  }
}
