import FlipbookCore
import FlipbookOutput
import Foundation
import Testing

private let canvas: String = "canvas: {width: 8, height: 8, duration: 1s}\n"

extension Served {
  /// The change must give a new revision, and a picture or problems that differ; no change must give neither.
  fileprivate func expectReload(sourceLocation: SourceLocation = #_sourceLocation, _ change: () throws -> Any) throws {
    func look() throws -> [[UInt8]] { try ["/scene", "/frame?frame=0&width=8&height=8"].map { try ask($0).body } }
    let (before, looked) = (try revision(), try look())
    #expect(try revision() == before, sourceLocation: sourceLocation)
    _ = try change()
    #expect(try revision() != before, sourceLocation: sourceLocation)
    #expect(try look() != looked, sourceLocation: sourceLocation)
  }

  fileprivate func write(_ name: String, bytes: [UInt8]) throws {
    try Data(bytes).write(to: URL(fileURLWithPath: files.path(name)))
  }
}

@Suite struct ReloadTests {
  @Test func followsEveryWayOfSaving() throws {
    let served = try Served(canvas + "body: {color: teal}")
    let path = served.files.path("scene.yaml")
    try served.expectReload { rename(try served.files.write(".new", canvas + "body: {color: blue}"), path) }
    var status = stat()
    stat(path, &status)
    try served.expectReload {
      try served.files.write("scene.yaml", canvas + "body: {color: pink}")
      return utimensat(AT_FDCWD, path, [status.st_atim, status.st_mtim], 0)
    }
    try served.expectReload { unlink(path) }
    try served.expectReload { symlink(try served.files.write("other.yaml", canvas + "body: {color: red}"), path) }
    try served.expectReload { try served.files.write("other.yaml", canvas + "body: {color: mint}") }

    let revision = try served.revision()
    try served.files.write("unrelated.yaml", "")
    #expect(try served.revision() == revision)
  }

  @Test func followsImportsFromBeforeTheyExist() throws {
    let served = try Served(canvas + "import: [parts/a.yaml]\nbody: dot")
    for color in ["red", "blue"] {
      try served.expectReload { try served.files.write("parts/a.yaml", "components: {dot: {body: {color: \(color)}}}") }
      #expect(try served.problems().isEmpty)
    }
  }

  @Test func followsShadersAndTheirIncludes() throws {
    func shader(_ alpha: Int) -> String {
      "#include \"tint.h\"\n[[stitchable]] half4 tint(float2 p, half4 c) { return half4(RED, 0, 0, \(alpha)); }"
    }
    let served = try Served(
      canvas + "body: {color: teal, modifiers: [{colorEffect: tint.metal}]}", beside: ["tint.metal": shader(1)])
    for red in [1, 0] { try served.expectReload { try served.files.write("tint.h", "#define RED \(red)\n") } }
    try served.expectReload { try served.files.write("tint.metal", shader(0)) }
    #expect(try served.problems().isEmpty)
  }

  @Test func followsAnImageThatOnlyAFrameNames() throws {
    let served = try Served(canvas + "body: {image: \"${frame}.png\"}")
    #expect(try served.ask("/frame?frame=0&width=8&height=8").status == 422)
    for shade: UInt8 in [100, 200] {
      var frame = Frame(width: 8, height: 8)
      frame.pixels = frame.pixels.map { _ in shade }
      try served.expectReload { try served.write("0.png", bytes: encodePNG(frame)) }
    }
  }

  @Test func followsFonts() throws {
    let served = try Served(canvas + "fonts: [a.otf]\nbody: {text: I, modifiers: [{font: {family: Inter, size: 8}}]}")
    let regular = try Data(contentsOf: URL(fileURLWithPath: "/usr/share/fonts/opentype/inter/Inter-Regular.otf"))
    try served.expectReload { try served.write("a.otf", bytes: Array(regular)) }
    #expect(try served.problems().isEmpty)
    try served.expectReload { rename(try served.files.write(".new", "no font"), served.files.path("a.otf")) }
  }

  @Test func keepsTheLastGoodSceneWhileItIsBroken() throws {
    let served = try Served(nil)
    #expect(served.preview.diagnostics.map(\.rule) == ["unreadable-file"])
    #expect(try served.object("/scene")["movie"] is NSNull)
    let whole = canvas + "body:\n  color: teal\n  modifiers: [{padding: 1}]\n"
    try served.expectReload { try served.files.write("scene.yaml", whole) }
    let good = try served.png()

    try served.expectReload { try served.files.write("scene.yaml", whole.replacing("padding", with: "paddng")) }
    let problem = try #require(try served.problems().first)
    let place = try #require(problem["place"] as? Served.Object)
    #expect(problem["hint"] as? String == "did you mean `padding`?")
    #expect(place["line"] as? Int == 4)
    #expect((place["lines"] as? [Served.Object])?.compactMap { $0["mark"] as? [Int] } == [[15, 6]])
    #expect(try served.png() == good)

    for length in 0...whole.count {
      try served.files.write("scene.yaml", String(whole.prefix(length)))
      _ = (try served.revision(), try served.png())
    }
    #expect(try served.png() == good)
  }
}
