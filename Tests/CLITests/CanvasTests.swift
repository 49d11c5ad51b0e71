import Testing

private func project(body: String = "{color: soft}") throws -> Workspace {
  let space = try Workspace(scene: "import: theme/brand.yaml\ncanvas: {fps: 10, duration: 4f}\nbody: \(body)")
  try space.files.write(
    "theme/brand.yaml",
    """
    params: {accent: "#ff0000"}
    let: {soft: accent.opacity(0.2)}
    canvases: {wide: {width: 8, height: 2}, tall: {width: 2, height: 4}}
    """)
  return space
}

/// A fifth of a primary colour over white, at the size of a canvas.
private func tinted(_ channel: Int, _ count: Int) -> [[UInt8]] {
  Array(repeating: (0..<4).map { $0 == channel || $0 == 3 ? 255 : 255 / 5 * 4 }, count: count)
}

struct CanvasTests {
  @Test func theHoleRendersEveryCanvasOrTheChosenOne() throws {
    let space = try project()
    #expect(try space.succeed("flipbook render scene.yaml --time 0 -o 'all/{x}-{canvas}.png'").errors == "")
    #expect(try space.pixels(of: "all/{x}-wide.png") == tinted(0, 8 * 2))
    #expect(try space.pixels(of: "all/{x}-tall.png") == tinted(0, 2 * 4))
    try space.succeed("flipbook render scene.yaml --time 0 -o 'one/{canvas}.png' --canvas tall --set accent=#00ff00")
    #expect(try space.files.names(in: "one") == ["tall.png"] && space.pixels(of: "one/tall.png") == tinted(1, 2 * 4))
    try space.succeed("flipbook sheet scene.yaml -o 'sheets/{canvas}.png'")
    #expect(try space.files.names(in: "sheets") == ["tall.png", "wide.png"])
  }

  @Test func rowsSetImportedParamsOnEveryCanvas() throws {
    let space = try project()
    try space.files.write("rows.csv", "id,accent,extra\na,#00ff00,1\nb,#0000ff,2\n")
    let errors = try space.succeed("flipbook render scene.yaml --time 0 --data rows.csv -o '{{{id}-{canvas}.png'")
      .errors
    #expect(errors.ranges(of: "[unused-column]").count == 1 && errors.contains("`extra`"))
    #expect(
      try space.pixels(of: "{a-wide.png") == tinted(1, 8 * 2) && space.pixels(of: "{b-tall.png") == tinted(2, 2 * 4))
  }

  @Test func withoutCanvasesTheHoleIsAColumnOrAMistake() throws {
    let space = try Workspace(scene: "canvas: {width: 2, height: 2}\nbody: circle")
    try space.files.write("rows.csv", "id,canvas\n1,linen\n")
    try space.succeed("flipbook render scene.yaml --data rows.csv -o '{canvas}-{id}.png' && test -f linen-1.png")
    let outcome = try space.run("flipbook render scene.yaml -o '{canvas}.png'")
    #expect(outcome.status == 2 && outcome.errors.contains("no `canvases`"))
  }

  @Test func aFileThatIsSetForAnImportedParamIsBesideTheScene() throws {
    let space = try Workspace(
      scene: "import: theme/a.yaml\ncanvas: {width: 'count(rows)', height: 1}\nbody: {color: '#ff000033'}")
    try space.files.write("theme/a.yaml", "params: {rows: {file: rows.csv}}")
    try space.files.write("three.csv", "n\n1\n2\n3\n")
    try space.succeed("flipbook render scene.yaml -o a.png --set rows=three.csv")
    #expect(try space.pixels(of: "a.png") == tinted(0, 3))
  }

  @Test(arguments: ["render -o null", "render -o '{canvas}/'", "inspect", "lint", "sheet", "preview --port 0"])
  func anUnknownCanvasGetsASuggestion(command: String) throws {
    let outcome = try project().run("flipbook \(command) scene.yaml --canvas tal")
    #expect(outcome.status == 2 && outcome.errors.contains("did you mean `tall`?"), "\(outcome.errors)")
  }

  @Test func aCanvasThatFailsIsNamedAndTheOthersAreWritten() throws {
    let space = try project(body: "{color: soft, modifiers: [{blur: 4 - canvas.width}]}")
    let outcome = try space.run("flipbook render scene.yaml --time 0 -o 'out/{canvas}.png'")
    #expect(outcome.status == 1 && outcome.errors.contains("for the canvas `wide`"))
    #expect(try space.files.names(in: "out") == ["tall.png"])
  }

  @Test func resumingTellsCanvasesOfOneSizeApart() throws {
    let space = try Workspace(
      scene: "canvas: {width: 2, height: 2}\ncanvases: {a: {}, b: {background: black}}\nbody: spacer")
    let render = "flipbook render scene.yaml -o out/ --resume"
    #expect(try space.succeed("\(render) && \(render) --canvas a").errors.contains("[resumed]"))
    #expect(try space.succeed("\(render) --canvas b").errors.contains("for another canvas: `a`, not `b`"))
  }

  @Test func shardsAndFarmsWorkOnEachCanvas() throws {
    let space = try project()
    let render = "flipbook render scene.yaml -o '{canvas}.apng'"
    try space.succeed("\(render) --shard 1/2 && \(render) --shard 2/2 && flipbook merge tall.apng")
    #expect(try space.pixels(of: "tall.apng").count == 4 * 2 * 4)
    let plan = try space.succeed("flipbook farm scene.yaml -o 'f-{canvas}.mp4' --shards 2 --dry-run").text
    for name in ["wide", "tall"] {
      #expect(
        plan.contains("--output=f-\(name).mp4 --canvas=\(name)") && plan.contains("merge f-\(name).mp4"), "\(plan)")
    }
  }

  @Test func watchingFindsACanvasThatIsAdded() throws {
    let space = try project()
    try space.succeed(
      """
      flipbook render scene.yaml --time 0 -o '{canvas}.png' --watch 2>log &
      trap 'kill $!; wait' EXIT
      await() { for _ in $(seq 600); do "$@" && return; sleep 0.1; done; exit 1; }
      await grep -qs watching log
      sed -i 's/tall:/square: {width: 3, height: 3}, &/' theme/brand.yaml
      await test -f square.png
      """)
    #expect(try space.pixels(of: "square.png") == tinted(0, 3 * 3))
  }
}
