import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Testing

struct DeclarationTests {
  @Test(arguments: [
    ("12", "12"), ("-.5", "-0.5"), ("600ms", "0.6"), ("1:30.5", "90.5"), ("16:9", "16:9"), ("True", "true"),
    ("No", "No"),
    ("'1.10'", "1.10"), ("2024-01-05", "2024-01-05"), ("'${other * 2}'", "6"), ("[1, a, {b: 2s}]", "[1, a, {b: 2}]"),
    ("{type: color, default: orange}", "#ff9500"), ("{type: angle, default: 0.5turn}", "180"),
    ("{type: point, default: topTrailing}", "[1, 0]"), ("{type: point, default: {width: 3, height: 4}}", "[3, 4]"),
    ("{type: string, default: 007}", "007"), ("{type: number, default: other + 1, range: [0, 9], doc: Four}", "4"),
    ("{type: record, default: {initial: A}}", "{initial: A}"),
  ])
  func aParamIsReadByItsTypeOrItsLook(declaration: String, expected: String) throws {
    #expect(try evaluate("p", with: "params: {p: \(declaration), other: 3}") == expected)
  }

  @Test(arguments: [
    ("1", "50%", "0.5"), ("1s", "12f", "0.4"), ("1s", "1:00", "60"), ("false", "true", "true"), ("a", "007", "007"),
    ("a", "${1 + 1}", "${1 + 1}"), ("a", "x: [y # z", "x: [y # z"), ("[a]", "b, c", "[b, c]"), ("[1]", "[]", "[]"),
    ("{type: color}", "#f00", "#ff0000"), ("{type: color}", "rgb(0, 0, 1)", "#0000ff"),
    ("{type: point}", "3,4", "[3, 4]"),
    ("{a: 1}", "{a: '${x}'}", "{a: ${x}}"),
  ])
  func aValueFromOutsideIsParsedButNeverEvaluated(declaration: String, text: String, expected: String) throws {
    #expect(try evaluate("p", with: "params: {p: \(declaration)}", set: ["p": text]) == expected)
  }

  @Test(arguments: [
    ("p: 1", "1 + 1"), ("p: 1", "nan"), ("p: true", "yes"), ("p: [1]", "a, b"), ("q: 1", "1"),
    ("p: {default: 1, range: [0, 2]}", "3"), ("p: {type: color}", "mix(red, blue, 0.5)"),
  ])
  func aValueThatDoesNotSuitIsWrongUsage(declaration: String, text: String) {
    #expect(throws: UsageError.self) { try compiled("params: {\(declaration)}\nbody: spacer", set: ["p": text]) }
  }

  @Test func theCanvasReadsParamsAndItsOwnOtherSide() throws {
    let scene = "params: {side: 40}\ncanvas: {width: side, height: canvas.width / 2, scale: 3}\nbody: spacer"
    let wide = try compiled(scene, set: ["side": "60"])
    #expect([wide.pixelWidth, wide.pixelHeight] == [180, 90])
  }

  @Test func aDefaultMayBeAnInfiniteMaximum() throws {
    let scene = """
      params: {widest: {type: number, default: infinity}}
      body: {text: a, modifiers: [{frame: {maxWidth: widest}}, {tag: box}]}
      """
    #expect(try compiled(scene).box().width == 100)
  }

  @Test func stateStaysInItsRange() throws {
    let declarations = """
      state: {n: {default: 2, range: [0, 3]}}
      timeline: [{at: 0, set: {n: n + 5}, animation: none}]
      """
    #expect(try evaluate("n", with: declarations) == "3")
  }

  @Test func aSlotIsReadWhereItWasWrittenAndABodySeesOnlyItsParamsAndTheScenes() throws {
    let scene = """
      params: {name: scene, other: scene}
      components:
        card:
          params: {name: card, content: {type: view, default: []}}
          body: [\(probe("[name, other]")), {slot: content}]
      body:
        let: {other: "'caller'"}
        card: {name: outer, content: [card, \(probe("['slot', name, other]"))]}
      """
    #expect(try compiled(scene).tags() == ["[card, scene]", "[outer, scene]", "[slot, scene, caller]"])
  }

  @Test func aDefinitionShadowsABuiltInAndMayWrapIt() throws {
    let scene = """
      effects: {padding: {params: {by: 1}, modifiers: [{padding: by * 10}]}}
      body: {color: red, modifiers: [{tag: box}, {padding: 2}]}
      """
    #expect(try compiled(scene).box().width == 60)
  }

  @Test func importsAreRelativeToTheirFileAndTheNearerDefinitionWins() throws {
    let scratch = try Scratch()
    func component(_ name: String, _ tag: String) -> String { "\(name): {body: \(probe(tag))}" }
    try scratch.write("parts/base.yaml", "components: {\(component("a", "'base'")), \(component("b", "accent"))}")
    let theme = try scratch.write("parts/theme.yaml", "import: base.yaml")
    let brand = try scratch.write("parts/brand.yaml", "import: theme.yaml\ncomponents: {\(component("a", "'brand'"))}")
    let scene = try compiled("import: [\(theme), \(brand)]\nparams: {accent: pink}\nbody: [a, b]")
    #expect(try scene.tags() == ["brand", "pink"])
    for name in ["base", "theme", "brand"] {
      #expect(try onDeepStack { try CompiledScene.lint(scratch.path("parts/\(name).yaml")) } == [])
    }
  }

  @Test func importedFilesAreCheckedToo() throws {
    let scratch = try Scratch()
    let first = try scratch.write("first.yaml", "import: second.yaml\ncomponents: {a: {body: {txt: a}}}")
    try scratch.write("second.yaml", "import: first.yaml")
    let slip = try scratch.write("slip.yaml", "components: {a: {body: {txt: a}}}")
    #expect(try onDeepStack { try CompiledScene.lint(first) }.map(\.rule) == ["circular-import"])
    #expect(try onDeepStack { try CompiledScene.lint(slip) }.map(\.rule) == ["unknown-element"])
    #expect(try lint("import: \(slip)\nbody: a").map(\.span?.file.path) == [slip])
  }
}
