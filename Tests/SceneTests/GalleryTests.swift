import FlipbookCore
import FlipbookDriver
import FlipbookElements
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

struct GalleryTests {
  private static let scenes: URL = projectFolder.appending(path: "Scenes")

  private func stage(_ file: URL, scale: Double) throws -> Stage {
    var options = SceneOptions()
    options.scale = scale
    return try Stage(source: String(contentsOf: file, encoding: .utf8), path: file.path, options: options)
  }

  @Test(
    arguments: try FileManager.default.subpathsOfDirectory(atPath: scenes.path).filter {
      // A theme has no picture, and this shader's thresholds on what it samples fall otherwise on a GPU.
      $0.hasSuffix(".yaml") && !$0.contains("Themes/") && $0 != "low-water.yaml"
    })
  func theProjectsScenesLintCleanAndRender(name: String) throws {
    let file = Self.scenes.appending(path: name)
    var options = SceneOptions()
    options.frameRate = Fraction(name.hasPrefix("Films") ? 1 : 10)
    #expect(try onDeepStack { try CompiledScene.lint(file.path, options: options) } == [])
    let stage = try stage(file, scale: 0.25)
    let duration = Double(stage.compiled.frameCount) / stage.compiled.frameRate.value
    let frames = try [0.1, 0.3, 0.5, 0.8].map { try stage.frame(at: $0 * duration) }
    #expect(frames.contains { !$0.isFlat })
  }

  @Test func theReelShowsEveryTransitionAndEffect() throws {
    let reel = try String(contentsOf: Self.scenes.appending(path: "Films/reel.yaml"), encoding: .utf8)
    let entries = Registry.standard.entries.filter {
      $0.declaration.kind == .transition || ($0.declaration.kind == .modifier && $0.element is BuiltInDefinition)
    }
    #expect(entries.count > 30)
    #expect(entries.map(\.declaration.name).filter { !reel.contains("{name: \($0),") } == [])
  }

  @Test(arguments: [("motion", [0, 0.35, 0.85, 1.15, 1.69, 2.1]), ("scripts", [0.45])])
  func contactSheet(name: String, times: [Double]) throws {
    let stage = try stage(testFolder.appending(path: "Goldens/\(name).yaml"), scale: 1)
    try expectGolden(Frame(tiling: times.map(stage.frame), columns: min(3, times.count)), named: name)
  }

  @Test func aComparisonShowsExpectedActualAndDifference() throws {
    let (expected, actual) = (try Stage(box("a", 20, 20)).frame(), try Stage(box("a", 30, 20)).frame())
    let comparison = Comparison(expected: expected, actual: actual, levels: 8)
    #expect(comparison.differingPixels == 200)
    #expect(
      [0, 1, 2].map { comparison.sideBySide[$0 * 202 + 88, 50] } == [[255, 255, 255], [0, 0, 0], [255, 0, 0]])
  }
}
