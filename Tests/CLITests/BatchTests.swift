import Foundation
import Testing

private let swatch = """
  canvas: {width: side, height: 2, fps: 10, duration: hold}
  params: {tint: {type: color, default: "#ff0000"}, side: {default: 2, optional: true}, hold: 0.1s, label: Default, dim: false}
  body: {color: tint, modifiers: [{opacity: "0 if dim or label == '' else 1"}]}
  """

private func workspace(_ rows: String, named name: String = "rows.csv", scene: String = swatch) throws -> Workspace {
  let workspace = try Workspace(scene: scene)
  try workspace.files.write(name, rows)
  return workspace
}

@Test(arguments: [
  ("rows.csv", "Name;Tint; SIDE ;label;dim\n-a 1%:é;#00ff00;4;x;\n007;;;${1 / 0};no\nc;;;;\nd;;;x;TRUE"),
  (
    "rows.json",
    ##"[{"name": "-a 1%:é", "tint": "#00ff00", "side": 4}, {"name": "007", "side": null}, {"name": "c", "label": ""}, {"name": "d", "dim": true}]"##
  ),
])
func eachRowOverridesTheParams(name: String, rows: String) throws {
  let space = try workspace(rows, named: name)
  #expect(try space.succeed("flipbook render scene.yaml --data \(name) -o 'out/{name}.png'").errors == "")
  #expect(try space.files.names(in: "out") == ["-a 1%:é.png", ".flipbook", "007.png", "c.png", "d.png"])
  try space.succeed("cp out/-a* a.png")
  #expect(try space.pixels(of: "a.png") == Array(repeating: [0, 255, 0, 255], count: 8))
  #expect(try space.pixels(of: "out/007.png") == Array(repeating: [255, 0, 0, 255], count: 4))
  #expect(try ["c", "d"].allSatisfy { try space.pixels(of: "out/\($0).png")[0] == [255, 255, 255, 255] })
  try space.succeed("flipbook render scene.yaml --data \(name) -o 'set/{name}.png' --set side=1 && cp set/-a* a.png")
  #expect(try space.pixels(of: "a.png").count == 2)
}

@Test func aRowsVideoIsThatOfARunOfItsOwn() throws {
  let scene =
    "canvas: {width: 64, height: 32, fps: 10, duration: hold}\nparams: {hold: {default: 1s, optional: true}, price: 0}\nbody: {text: '${price}'}"
  let space = try workspace("id;hold;price\na;0,5;1,10\nb;300ms;12%\nc;;3", scene: scene)
  try space.succeed("flipbook render scene.yaml --data rows.csv -o '{id}.mp4'")
  #expect(try ["a", "b", "c"].map { try space.pixels(of: "\($0).mp4").count / (64 * 32) } == [5, 3, 10])
  try space.succeed(
    "sed -i 's/price: 0/price: x/' scene.yaml; flipbook render scene.yaml --set hold=0.3 --set price=12% -o own.mp4")
  #expect(try space.files.bytes("b.mp4") == space.files.bytes("own.mp4"))
}

@Test func badRowsAreNamedAndTheOthersRender() throws {
  let long = String(repeating: "é", count: 126)
  let space = try workspace(
    "name,side,colour\na,2\n../up,2\n..,2\n,2\n.hidden,2\n\"x\ty\",2\n\(long),2\nb,1 + 1\nc,2,,extra\nd,-1\nz,2")
  let outcome = try space.run("flipbook render scene.yaml --data rows.csv -o 'out/{name}.png'")
  #expect(outcome.status == 1 && outcome.errors.contains("9 of 11 rows failed: rows.csv:3-11"), "\(outcome.errors)")
  #expect((3...10).allSatisfy { outcome.errors.contains("rows.csv:\($0):1: error") })
  #expect(outcome.errors.contains("for the row at rows.csv:11") && outcome.errors.contains("`colour`"))
  #expect(try space.files.names(in: "out") == [".flipbook", "a.png", "z.png"])
  #expect(try space.files.names() == ["out", "rows.csv", "scene.yaml"])
}

@Test func aCellNeverDecidesTheKindOfOutputUnasked() throws {
  let space = try workspace("name,format\nnull,png\n-,gif\nv1.2,txt\nclip.mp4,png")
  #expect(try space.run("mkdir a; cd a; flipbook render ../scene.yaml --data ../rows.csv -o '{name}'").status == 1)
  #expect(try space.files.names(in: "a") == ["-", "null", "v1.2"])
  #expect(try space.files.names(in: "a/null").contains("frame_00000.png"))
  #expect(try space.run("flipbook render scene.yaml --data rows.csv -o 'b/{{{name}}}.{format}'").status == 1)
  #expect(try space.files.names(in: "b") == [".flipbook", "{-}.gif", "{clip.mp4}.png", "{null}.png"])
}

@Test func clashingNamesAndWrongPatternsRenderNothing() throws {
  let space = try workspace("name\nfirst\nZoë\nZOE\u{308}")
  let outcome = try space.run("flipbook render scene.yaml --data rows.csv -o 'out/{name}.png'")
  #expect(outcome.status == 1 && outcome.errors.contains("rows.csv:4:1: error: this row and the one on line 3"))
  for pattern in ["out.png", "{nmae}.png", "{name.png", "{name}.avi", "-"] {
    #expect(try space.run("flipbook render scene.yaml --data rows.csv -o '\(pattern)'").status == 2, "\(pattern)")
  }
  #expect(try space.files.names() == ["rows.csv", "scene.yaml"])
}

@Test func aFaultOfTheSceneIsShownOnce() throws {
  let space = try workspace("side\n1\n2\n3", scene: swatch.replacing("color: tint", with: "color: tnit"))
  let outcome = try space.run("flipbook render scene.yaml --data rows.csv -o null")
  #expect(
    outcome.status == 1 && outcome.errors.ranges(of: "unknown name").count == 1
      && !outcome.errors.contains("for the row"))
}

@Test func anInterruptedBatchKeepsOnlyWholeOutputs() throws {
  let space = try workspace("name,hold\na,0.1\nb,900000\nc,0.1")
  let outcome = try space.run(
    """
    flipbook render scene.yaml --data rows.csv -o 'out/{name}.mp4' &
    until [ -f out/a.mp4 ] || ! kill -0 $!; do sleep 0.02; done; kill -TERM $!; wait $!
    """)
  #expect(try outcome.status == 130 && space.files.names(in: "out").filter { $0 != ".flipbook" } == ["a.mp4"])
}

@Test func lintSaysWhichRowAFindingIsFor() throws {
  let scene = """
    canvas: {width: 200, height: 100}
    params: {name: Name, spare: 1}
    body:
      vstack:
        - {text: "${name}", modifiers: [{lineLimit: 1}]}
        - {text: "by ${name}", modifiers: [{font: 4}]}
    """
  let space = try workspace("name\nAlder\nA name that is much too long for its plate\nCedar", scene: scene)
  let outcome = try space.run("flipbook lint scene.yaml --data rows.csv --format json --strict")
  let findings = try #require(JSONSerialization.jsonObject(with: Data(outcome.bytes)) as? [[String: Any]])
  #expect(
    outcome.status == 1 && findings.map { $0["rule"] as? String } == ["unused-param", "truncated-text", "small-text"])
  let messages = findings.compactMap { $0["message"] as? String }
  #expect(messages.map { $0.hasSuffix("for the row at rows.csv:3") } == [false, true, false])
}

@Test func aRowNeverReplacesWhatAnotherReads() throws {
  let scene = "canvas: {width: 2, height: 2}\nparams: {photo: a.png}\nbody: {image: '${photo}'}"
  let space = try workspace("name,photo\nb,a.png\nc,b.png\n", scene: scene)
  try space.succeed(
    "for c in a:red b:lime; do ffmpeg -v error -f lavfi -i color=${c#*:}:2x2 -frames:v 1 ${c%:*}.png; done")
  let before = try space.files.bytes("b.png")
  let run = try space.succeed("! flipbook render scene.yaml --data rows.csv -o '{name}.png'")
  #expect(run.errors.contains("rows.csv:2") && run.errors.contains("which the row on line 3 reads"))
  #expect(try space.files.bytes("b.png") == before && space.pixels(of: "c.png") == space.pixels(of: "b.png"))
}
