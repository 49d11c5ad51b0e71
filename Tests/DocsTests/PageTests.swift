import FlipbookCore
import FlipbookDriver
import FlipbookElements
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

/// The examples in the manual. CLITests checks its commands, and Tests/Installation/library its program.
struct PageTests {
  private let scenes: ExampleScenes

  init() throws { scenes = try ExampleScenes() }

  @Test(arguments: Page.all) func everySceneIsCleanAndDraws(page: Page) throws {
    let blocks = try page.blocks
    for block in blocks where block.language == "metal" || block.fileName == "brand.yaml" {
      try scenes.folder.write(try #require(block.fileName), block.code)
    }
    // The commands' test shows what is wrong with a `slip.yaml`, and a `brand.yaml` is drawn by its importers.
    for block in blocks where block.language == "yaml" && !["slip.yaml", "brand.yaml"].contains(block.fileName) {
      try expectCleanAndDrawn(block.code)
    }
  }

  @Test func theSwiftUITableHoldsViewsModifiersAndTimelines() throws {
    let cells = try Page(path: "Docs/swiftui.md").text.matches(of: /\| `([^`]+)` \|\n/).map { String($0.1) }
    #expect(cells.count > 20)
    for cell in cells {
      let name = String(cell.prefix { $0 != ":" })
      let use =
        name == "timeline"
        ? cell + "\nbody: {text: '${count}'}"
        : Registry.standard[.modifier, name] != nil
          ? "body:\n  text: Hi\n  modifiers:\n  - \(cell)" : "body:\n- \(cell)"
      let canvas = "canvas: {width: 320, height: 180, duration: 4s}\n"
      try expectCleanAndDrawn(canvas + "params: {rows: [{name: a}]}\nstate: {count: 0, shown: true}\n" + use)
    }
  }

  @Test(arguments: Page.all) func blocksNameALanguageAndListingsAreTheirFiles(page: Page) throws {
    for block in try page.blocks {
      #expect(
        ["yaml", "metal", "swift", "sh", "console", "csv", "lua", "text"].contains(block.language), "\(block.code)")
      guard block.language == "swift", let name = block.fileName, name.contains("/") else { continue }
      #expect(try block.code == "// \(name)\n" + Page(path: name).text)
    }
  }

  @Test(arguments: Page.all) func linksLeadSomewhere(page: Page) throws {
    for link in try page.text.matches(of: /\]\(([^)#:]*)(?:#([^)]+))?\)/) {
      let target = link.1.isEmpty ? page.url : page.url.deletingLastPathComponent().appending(path: link.1)
      #expect(FileManager.default.fileExists(atPath: target.path), "\(link.0)")
      guard let anchor = link.2 else { continue }
      let headings = try String(contentsOf: target, encoding: .utf8).split(separator: "\n").filter { $0.hasPrefix("#") }
      let anchors = headings.map {
        $0.drop { "# ".contains($0) }.lowercased().replacing(" ", with: "-").filter {
          $0.isLetter || $0.isNumber || $0 == "-"
        }
      }
      #expect(anchors.contains(String(anchor)), "\(link.0)")
    }
  }

  @Test func theReadmeListsEveryPageAndShowsItsScene() throws {
    let readme = Page(path: "README.md")
    let text = try readme.text
    #expect(Page.all.dropFirst().filter { !text.contains("](\($0.path)) |") }.map(\.path) == [])
    let scenes = try [readme.blocks[0].code, Page(path: "Scenes/hello.yaml").text]
    #expect(Set(scenes.map { $0.drop { $0 != "\n" } }).count == 1)
  }

  private func expectCleanAndDrawn(_ scene: String) throws {
    let path = try scenes.folder.write("scene.yaml", scene)
    try onDeepStack {
      #expect(try Linter(rules: []).findings(at: path).map(\.message) == [], "\(scene)")
      var options = SceneOptions()
      options.scale = 1
      let compiled = try #require(try CompiledScene.load(path, options: options).compiled)
      let pixels = try compiled.agreedFrame(at: Fraction(1, over: 2)).pixels
      #expect(pixels.count == compiled.pixelWidth * compiled.pixelHeight * 4 && pixels.contains { $0 != 0 })
    }
  }
}
