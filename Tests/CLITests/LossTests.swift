import Testing

/// Nothing is lost or invented.
@Suite struct LossTests {
  @Test(arguments: ["", "--resume", "--frames 1..2", "--shard 1/1"])
  func aRetouchedFrameIsReplacedOnlyByForce(options: String) throws {
    let space = try Workspace(scene: "canvas: {width: 2, height: 2, duration: 4f}\nbody: {color: red}")
    let render = "flipbook render scene.yaml -o out " + options
    try space.succeed(
      "flipbook render scene.yaml -o out && \(render) && echo mine >>out/frame_00002.png && cp -r out kept")
    #expect(try space.succeed("! " + render).errors.contains("`out/frame_00002.png`"))
    try space.succeed("diff -r out kept && \(render) --force && cmp out/frame_00002.png out/frame_00001.png")
  }

  @Test func anotherProgramsFramesSurvive() throws {
    let space = try Workspace(scene: "canvas: {width: 2, height: 2, duration: 4f}\nbody: {color: red}")
    try space.files.write("out/frame_00003.png", "theirs")
    try space.succeed("! flipbook render scene.yaml -o out")
    #expect(try space.files.names(in: "out") == ["frame_00003.png"])
  }

  /// The reader of the pipe holds the render up while it makes the change.
  @Test(arguments: [
    ("cp b.mp4 a.mp4", "a.mp4"), ("mv b.mp4 a.mp4", "a.mp4"), ("echo '#' >>scene.yaml", "scene.yaml"),
    ("touch a.mp4 scene.yaml", nil),
  ])
  func anInputThatChangesFailsTheRender(change: String, named: String?) throws {
    let space = try Workspace(making: counter() + " a.mp4", counter(more: ",negate") + " b.mp4")
    try space.files.write("scene.yaml", "canvas: {width: 256, height: 256}\nbody: {video: a.mp4}")
    let outcome = try space.run(
      "set -o pipefail; flipbook render scene.yaml -o - | { head -c 1 >/dev/null; \(change); cat >/dev/null; }")
    #expect(outcome.status == (named == nil ? 0 : 1))
    if let named { #expect(outcome.errors.contains("`\(named)` changed during the render")) }
  }

  @Test(arguments: [
    ("rows.csv", "team,score\nnorth,\nsouth,2"), ("rows.json", #"[{"team": "north"}, {"team": "south", "score": 2}]"#),
  ])
  func anEmptyCellInventsNoNumber(name: String, rows: String) throws {
    let space = try Workspace(scene: "")
    try space.files.write(name, rows)
    let render = "flipbook render scene.yaml --data \(name) -o 'out/{team}.png'"
    try space.write("{text: '${score}'}", "params: {score: 99}")
    #expect(try space.succeed("! " + render).errors.contains("`score`: the cell is empty"))
    #expect(try space.files.names(in: "out").filter { $0.hasSuffix(".png") } == ["south.png"])
    try space.write("{text: '${score}'}", "params: {score: {default: 99, optional: true}}")
    try space.succeed(render + " && flipbook render scene.yaml -o plain.png && cmp plain.png out/north.png")
  }

  @Test(arguments: [
    "{color: red, modifiers: [{opacity: sin(time)}]}", "{color: gray, modifiers: [filmGrain]}",
    "{color: red, modifiers: [{opacity: {initial: 0, repeat: true, keyframes: [{linear: {to: 1, duration: 1s}}]}}]}",
  ])
  func motionWithoutAnEndIsNoFilmOfOneFrame(body: String) throws {
    let space = try Workspace(scene: "")
    try space.write(body)
    for output in ["a.mp4", "a.gif", "frames/"] {
      #expect(try space.succeed("! flipbook render scene.yaml -o \(output)").errors.contains("[missing-duration]"))
    }
    try space.succeed("flipbook render scene.yaml -o a.png")
    try space.write("{color: red}")
    try space.succeed("flipbook render scene.yaml -o a.mp4")
  }

  @Test func noRowOrShardReplacesWhatAnotherReadsLater() throws {
    let space = try Workspace(scene: "canvas: {width: 2, height: 2, duration: 4f}\nbody: {color: red}")
    try space.succeed(
      "flipbook render scene.yaml -o out && cp out/frame_00000.png a.png && cp a.png b.png && cp a.png c.png")
    try space.write("{image: \"${source if frame > 2 else 'c'}.png\"}", canvas: "duration: 4f", "params: {source: c}")
    try space.files.write("rows.csv", "name,source\na,c\nd,a\n")
    let errors = try space.succeed("! flipbook render scene.yaml --data rows.csv -o '{name}.png'").errors
    #expect(errors.contains("would replace `a.png`"))
    let shard = try space.run("flipbook render scene.yaml --set source=out/frame_00000 -o out --shard 1/2")
    #expect(shard.status == 2)
    try space.succeed("cmp a.png b.png && cmp out/frame_00000.png b.png")
  }

  @Test func aLinkThatCameWithASceneIsNotWrittenThrough() throws {
    let space = try Workspace(scene: "canvas: {width: 8, height: 8}\nbody: {color: red}")
    try space.succeed("echo mine >notes; mkdir out; ln -s ../notes out/.flipbook-frames; ln -s notes scene-sheet.png")
    try space.succeed("flipbook sheet scene.yaml && ! flipbook render scene.yaml -o out")
    #expect(try space.files.text("notes") == "mine\n")
  }
}
