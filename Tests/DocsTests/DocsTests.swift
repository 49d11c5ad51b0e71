import FlipbookCore
import FlipbookLint
import FlipbookMovie
import FlipbookPlatform
import Foundation
import Testing

private let root = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized

private func text(of page: String) throws -> String {
  try String(contentsOf: root.appendingPathComponent(page), encoding: .utf8)
}

private let pages = ["README.md", "Docs/scenes.md", "Docs/shaders.md", "Docs/output.md", "Docs/data.md"]

/// A Metal block whose first line is `// NAME.metal` is saved beside the scenes of its page.
@Test(arguments: pages) func everySceneInTheManualIsCleanAndDraws(page: String) throws {
  let folder = FileManager.default.temporaryDirectory.appendingPathComponent("flipbook-docs-" + UUID().uuidString)
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  for sample in ["Scenes/speakers.csv", "Tests/DocsTests/Fixtures/speech.srt"].map({ root.appendingPathComponent($0) })
  {
    try FileManager.default.copyItem(at: sample, to: folder.appendingPathComponent(sample.lastPathComponent))
  }
  let blocks = try text(of: page).components(separatedBy: "```")
  for block in blocks where block.hasPrefix("metal\n// ") {
    let code = block.dropFirst("metal\n".count)
    try code.write(
      to: folder.appendingPathComponent(String(code.dropFirst(3).prefix { $0 != "\n" })), atomically: true,
      encoding: .utf8)
  }
  let scenes = blocks.filter { $0.hasPrefix("yaml\n") }.map { String($0.dropFirst("yaml\n".count)) }
  #expect(!scenes.isEmpty)
  for scene in scenes {
    try onDeepStack {
      let path = folder.appendingPathComponent("scene.yaml").path
      try scene.write(toFile: path, atomically: true, encoding: .utf8)
      #expect(try Movie.lint(path).map(\.message) == [], "\(scene)")
      let movie = try #require(try Movie.load(path).movie)
      let pixels = try movie.agreedFrame(at: Fraction(1, over: 2)).pixels
      #expect(pixels.count == movie.pixelWidth * movie.pixelHeight * 4 && pixels.contains { $0 != 0 })
    }
  }
}

@Test func linksBetweenPagesLeadSomewhere() throws {
  let docs = try FileManager.default.contentsOfDirectory(atPath: root.appendingPathComponent("Docs").path)
  for page in ["README.md"] + docs.filter({ $0.hasSuffix(".md") }).map({ "Docs/" + $0 }) {
    for link in try text(of: page).matches(of: /\]\(([^)#:]+)[#)]/) {
      let target = root.appendingPathComponent(page).deletingLastPathComponent().appendingPathComponent(String(link.1))
      #expect(FileManager.default.fileExists(atPath: target.path), "\(page) links to \(link.1)")
    }
  }
}
