import FlipbookCore
import FlipbookPlatform
import Foundation
import Testing

/// A scene's folder `in/`, a folder `outside/` that tells when a file in it is opened, and a listener on loopback.
private final class Trap {
  let space: Workspace
  private let listener: LoopbackSocket
  private let watch: Int32 = inotify_init1(O_NONBLOCK | O_CLOEXEC)

  init() throws {
    (space, listener) = (try Workspace(scene: ""), try LoopbackSocket(ports: 0...0))
    try space.succeed("mkdir in outside")
    try #require(inotify_add_watch(watch, space.files.path("outside"), UInt32(IN_OPEN)) >= 0)
  }

  deinit {
    close(watch)
    close(listener.descriptor)
  }

  var port: Int { listener.port }

  /// Since the last call.
  func wasOpened() -> Bool {
    var (events, count) = ([UInt8](repeating: 0, count: 4096), 0)
    while read(watch, &events, 4096) > 0 { count += 1 }
    return count > 0
  }

  func wasCalled() -> Bool {
    let connection = accept(listener.descriptor, nil, nil)
    return connection >= 0 && close(connection) == 0
  }

  /// Checks that it neither opens a file outside nor connects.
  func run(
    _ command: String = "render in/scene.yaml -o null --root in", sourceLocation: SourceLocation = #_sourceLocation
  )
    throws -> Outcome
  {
    _ = wasOpened()
    let outcome = try space.run("flipbook " + command)
    #expect(!wasOpened(), "\(command): \(outcome.errors)", sourceLocation: sourceLocation)
    #expect(!wasCalled(), "\(command): \(outcome.errors)", sourceLocation: sourceLocation)
    return outcome
  }

  /// In `text`, FILE becomes the path of the folder outside, and WEB the listener's address.
  func write(_ name: String, _ text: String) throws {
    try space.files.write(
      "in/" + name,
      text.replacing("FILE", with: space.files.path("outside")).replacing("WEB", with: "http://127.0.0.1:\(port)"))
  }

  func scene(_ lines: String) throws {
    try write("scene.yaml", "canvas: {width: 16, height: 16, duration: 1f}\n" + lines)
  }
}

@Suite struct StrangerTests {
  private let refusal: String = "it leads outside the root folder `in`"

  @Test func theTrapWorks() throws {
    let trap = try Trap()
    #expect(!trap.wasOpened() && !trap.wasCalled())
    try trap.space.succeed(": >outside/a; : >/dev/tcp/127.0.0.1/\(trap.port)")
    #expect(trap.wasOpened() && trap.wasCalled())
  }

  @Test(arguments: FileUse.all) func noUseOfAFileLeavesTheRoot(use: FileUse) throws {
    let trap = try Trap()
    let space = trap.space
    try use.make(in: "outside/", of: space)
    try space.succeed("mkdir in/sub; cp outside/* in/sub; ln -s sub in/near; ln -s ../outside/\(use.file) in/")
    try use.write(naming: "near/" + use.file, in: space, folder: "in/")
    let inside = try trap.run()
    #expect(inside.status == 0, "\(inside.errors)")

    try use.write(naming: "../outside/" + use.file, in: space, folder: "in/")
    try space.succeed("! flipbook render in/scene.yaml -o null && flipbook render in/scene.yaml -o null --root /")
    #expect(try trap.run().errors.contains(refusal))

    try use.write(naming: use.file, in: space, folder: "in/")
    let linked = try trap.run()
    #expect(linked.status == 1 && linked.errors.hasPrefix("in/" + use.place), "\(linked.errors)")
    #expect(linked.errors.contains(refusal) && linked.errors.contains("hint: "), "\(linked.errors)")
    try space.succeed("rm outside/*")
    #expect(try trap.run().errors == linked.errors)
  }

  @Test(arguments: [
    "lint in/scene.yaml", "lint in --fix", "sheet in/scene.yaml -o a.png", "inspect in/scene.yaml",
    "render in/scene.yaml --data in/rows.csv -o 'out/{a}.png'", "farm in/scene.yaml -o a.mp4 --shards 2 --dry-run",
  ])
  func everyCommandKeepsToTheRoot(command: String) throws {
    let trap = try Trap()
    try trap.write("rows.csv", "a\n1")
    try trap.space.files.write("outside/secret.yaml", "canvas: {width: 16, height: 16}\nbody: {color: bleu}")
    try trap.scene("import: FILE/secret.yaml\nbody: {color: red}")
    for _ in ["named by the scene", "the scene itself"] {
      let outcome = try trap.run(command + " --root in")
      #expect(outcome.status == 1 && (outcome.errors + outcome.text).contains(refusal), "\(outcome.errors)")
      try trap.space.succeed("ln -sf ../outside/secret.yaml in/scene.yaml")
    }
  }

  @Test(arguments: [
    ("params: {rows: {file: rows.csv}}\nbody: {color: red}", "--set rows=../outside/a.csv"),
    ("params: {rows: {file: rows.csv}}\nbody: {color: red}", "--data in/rows.csv"),
    ("body: {color: red}", "--data in/shaders/link.metal"),
    ("body: {color: red, modifiers: [{colorEffect: {shader: shaders}}]}", ""),
    ("body: {color: red, modifiers: [{colorEffect: asks.metal}]}", ""),
  ])
  func norDoParamsFoldersOrQuestions(scene: String, options: String) throws {
    let trap = try Trap()
    let function = "[[stitchable]] half4 f(float2 p, half4 c) { return c; }"
    try trap.space.files.write("outside/a.csv", "a\n1")
    try trap.write("rows.csv", "rows\n../outside/a.csv")
    try trap.write("shaders/a.metal", function)
    try trap.write("asks.metal", "#if __has_include(\"FILE/a.csv\")\n#endif\n" + function)
    try trap.space.succeed("ln -s ../../outside/a.csv in/shaders/link.metal")
    try trap.scene(scene)
    let outcome = try trap.run("render in/scene.yaml -o null --root in " + options)
    #expect(outcome.status == 1 && outcome.errors.contains(refusal), "\(outcome.errors)")
  }

  @Test func aRootMustBeAFolder() throws {
    #expect(try Workspace(scene: "").run("flipbook lint scene.yaml --root scene.yaml").status == 2)
  }

  /// The later ones spell their targets so that only librsvg can read them.
  @Test(arguments: [
    ("", "<image href='TARGET/a.png' width='9' height='9'/>"), ("", "<use href='TARGET/a.svg#a'/>"),
    ("", "<xi:include xmlns:xi='http://www.w3.org/2001/XInclude' href='TARGET/a.svg' parse='text'/>"),
    ("", "<style>@import url(TARGET/a.css);</style>"),
    ("", "<style>@\\69mport 'TARGET/a.css'; @font-face {font-family: a; src: \\75rl(TARGET/a.css)}</style>"),
    ("<?xml-stylesheet type='text/css' href='TARGET/a.css'?>", ""), ("<!DOCTYPE svg SYSTEM 'TARGET/a.css'>", ""),
    ("<!DOCTYPE svg [<!ENTITY e SYSTEM 'TARGET/a.css'>]>", "<text y='9'>&e;</text>"),
    ("<!DOCTYPE svg [<!ENTITY % e SYSTEM 'TARGET/a.css'> %e;]>", ""),
    ("<!DOCTYPE svg [<!ENTITY e '&#60;image href=\"TARGET/a.png\" width=\"9\" height=\"9\"/>'>]>", "&e;"),
    (
      "",
      "<image width='9' height='9' href=\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='9' "
        + "height='9'%3E%3Cimage href='TARGET/a.png' width='9' height='9'/%3E%3C/svg%3E\"/>"
    ),
  ])
  func anSVGReadsNothingElse(preamble: String, content: String) throws {
    let trap = try Trap()
    for name in ["a.png", "a.svg", "a.css"] { try trap.space.files.write("outside/" + name, "x") }
    try trap.scene("body: {image: a.svg}")
    for target in ["WEB", "file://FILE", "../outside"] {
      let svg = "\(preamble)<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'>\(content)</svg>"
      try trap.write("a.svg", svg.replacing("TARGET", with: target))
      let outcome = try trap.run("render in/scene.yaml -o null")
      #expect(outcome.status == 0 || outcome.errors.hasPrefix("in/scene.yaml:2:"), "\(outcome.errors)")
    }
  }

  /// ffmpeg looks past an ID3 tag, and past any amount of white space before a manifest.
  @Test(arguments: [
    ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nWEB/a.ts\n#EXTINF:1,\nFILE/a.ts\n#EXT-X-ENDLIST\n"),
    ("a.m3u8", "ID3\u{3}\0\0\0\0\0\u{1}\0#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nFILE/a.ts\n#EXT-X-ENDLIST\n"),
    ("a.txt", "ID3\u{3}\0\0\0\0\0\u{1}\0ffconcat version 1.0\nfile far/a.ts\n# and enough to be looked at\n"),
    (
      "a.mpd",
      String(repeating: " ", count: 99) + "<MPD profiles='urn:mpeg:dash:profile:isoff-on-demand:2011' type='static'>"
        + "<Period><AdaptationSet contentType='video'><Representation id='1'><BaseURL>FILE/a.ts</BaseURL>"
        + "</Representation></AdaptationSet></Period></MPD>"
    ),
    ("a.idx", "# VobSub index file, v7\nid: en, index: 0\n"), ("%d.png", "a pattern"),
    ("a.sdp", "v=0\nc=IN IP4 127.0.0.1\n"),
  ])
  func aClipNamesNoOtherFile(name: String, content: String) throws {
    let trap = try Trap()
    try trap.space.files.write("outside/a.ts", "x")
    try trap.space.succeed("cd in; ln -s ../outside far; ln -s far/a.ts a.sub; ln -s far/a.ts 1.png")
    try trap.write(name, content)
    try trap.scene("body: {video: '\(name)'}")
    let outcome = try trap.run()
    #expect(outcome.status == 1 && outcome.errors.contains("[unreadable-media]"), "\(outcome.errors)")
  }

  @Test func aFontHasNoNeighbours() throws {
    let trap = try Trap()
    try trap.space.succeed("echo x >outside/a; echo no font at all >in/a.ttf; ln -s ../outside/a in/._a.ttf")
    try trap.scene("fonts: [a.ttf]\nbody: {text: a}")
    #expect(try trap.run().errors.contains("[unreadable-font]"))
  }

  @Test func anAddressIsOnlyAName() throws {
    let trap = try Trap()
    for use in FileUse.all {
      try use.write(naming: "http://127.0.0.1:\(trap.port)/\(use.file)", in: trap.space)
      #expect(try trap.run("render scene.yaml -o null").status == 1)
    }
  }

  @Test(arguments: ["concat:a|b", "-y", "$(touch ran)`touch ran`;touch ran", "pipe:0"])
  func aNameIsNeitherAnOptionNorACommand(name: String) throws {
    let space = try Workspace(making: "\(counter(frames: 1)) a.y4m")
    try space.succeed("mv a.y4m ./\(name.shellQuoted)")
    try space.write("{video: '\(name)'}")
    #expect(try space.shownFrames() == [0] && space.files.names() == [name, "scene.yaml"].sorted())
  }

  @Test func noNameOfASceneReachesTheCompiler() throws {
    let bench = try FaultBench("-o out/a.png")
    try bench.space.files.write(
      "marked.metal",
      "constant float marked_table[2] = {1, 2}; /* marked */\n"
        + "[[stitchable]] half4 marked_entry(float2 p, half4 c, float marked_gain) {\n"
        + "  float marked_local = marked_table[int(p.x) & 1] * marked_gain; return c * half(marked_local); }")
    try bench.space.write("{color: red, modifiers: [{colorEffect: {shader: marked.metal, args: [1]}}]}")
    try bench.standIn("clang", "{ echo \"$*\"; cat \"${*: -3:1}\"; } >seen; exit 1")
    #expect(try bench.run(bench.render).status == 1)
    let seen = try bench.space.files.text("seen")
    #expect(seen.contains("int shade(") && !seen.contains("marked"))
  }

  @Test(arguments: ["Language", "Evaluate", "Elements", "Driver", "Assets", "Shaders/ShaderFrontEnd"])
  func onlyTheRootMakesPathsOfNames(folder: String) throws {
    let sources = URL(filePath: #filePath).appending(path: "../../../Sources/" + folder).standardized.path
    let search = try Workspace(scene: "").run("grep -rn 'resolvePath(' " + sources.shellQuoted)
    #expect(search.status == 1, "use `Root.resolve`: \(search.text)")
  }
}
