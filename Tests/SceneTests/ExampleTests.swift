import FlipbookCore
import FlipbookElements
import FlipbookScene
import Foundation
import Testing

/// Compiles and renders the example in each element's declaration, in a folder with the files that examples name.
final class ExampleTests {
  private static let subject: String = """
    {vstack: [{symbol: sun.max.fill, modifiers: [{foregroundStyle: orange}]}, {text: Day 11 of 40 at sea}], \
    modifiers: [{frame: {width: 110, height: 70}}, {background: {linearGradient: [mint.opacity(0.5), cyan]}}]}
    """

  private let folder: URL = FileManager.default.temporaryDirectory.appending(path: "flipbook-\(UUID())")

  init() throws {
    var photo = Frame(width: 48, height: 32)
    photo.pixels = (0..<48 * 32).flatMap { (index: Int) -> [UInt8] in
      let (y, x) = index.quotientAndRemainder(dividingBy: 48)
      return [UInt8(x * 5), UInt8(y * 8), x < 24 ? 40 : 220, 255]
    }
    try photo.write(to: folder.appending(path: "photo.png"))
    let fixtures = testFolder.appending(path: "Fixtures")
    for name in (try? FileManager.default.contentsOfDirectory(atPath: fixtures.path)) ?? [] {
      try FileManager.default.copyItem(at: fixtures.appending(path: name), to: folder.appending(path: name))
    }
  }

  deinit { try? FileManager.default.removeItem(at: folder) }

  private func stage(_ source: String) throws -> Stage {
    let canvas = "canvas: {width: 200, height: 130, scale: 0.5, duration: 9}\n"
    return try Stage(source: canvas + source, path: folder.appending(path: "scene.yaml").path)
  }

  private func scene(for declaration: Declaration) -> String {
    // An example is in block or flow style, and means the same as an item of a block list.
    let item = "- " + declaration.example.split(separator: "\n").joined(separator: "\n      ")
    let value = declaration.example.contains(":") ? "{\(declaration.example)}" : declaration.example
    let around = "body:\n  zstack: [\(Self.subject)]\n"
    return switch declaration.kind {
    case .view where declaration.example.split(separator: "\n").contains { $0.hasPrefix("body:") }: declaration.example
    case .view: "body:\n  zstack:\n    \(item)"
    case .modifier: "\(around)  modifiers:\n    \(item)"
    case .shape: "\(around)  modifiers: [{clipShape: \(value)}]"
    case .style: "\(around)  modifiers: [{overlay: {content: \(value), in: circle}}]"
    case .transition: "\(around)  if: on\n  modifiers: [{transition: \(value)}]\n\(toggling(at: 0, 2))"
    case .animation: "\(around)  modifiers: [{offset: {x: 0 if on else -45}}]\n\(toggling(at: 0.3, with: value))"
    }
  }

  /// The sheet shows each example at 0.5 s, in the order of the registry.
  @Test(arguments: Declaration.Kind.allCases) func examplesRender(kind: Declaration.Kind) throws {
    let (plain, declarations) = (
      try stage("body: \(Self.subject)").frame(), Registry.standard.entries.map(\.declaration)
    )
    var frames: [Frame] = []
    for declaration in declarations where declaration.kind == kind {
      let (stage, name) = (try stage(scene(for: declaration)), Comment(rawValue: declaration.name))
      let frame = try stage.frame(at: 0.5)
      frames.append(frame)
      #expect(stage.warnings + stage.movie.takeWarnings() == [], name)
      #expect(frame.pixels.contains { $0 != 255 } || declaration.name == "hidden", name)
      if kind == .transition {
        #expect(try stage.frame(at: 1.9) == plain && stage.frame(at: 8).isFlat, name)
        #expect(try (frame != plain && !stage.frame(at: 2.3).isFlat) || declaration.name == "identity", name)
      } else if kind == .animation {
        #expect(try stage.frame(at: 8) == plain && stage.frame(at: 0) != plain, name)
      }
    }
    try expectGolden(Frame(tiling: frames, columns: 9), named: "\(kind.rawValue)-examples")
  }
}
