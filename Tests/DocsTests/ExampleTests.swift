import FlipbookAnimation
import FlipbookCore
import FlipbookManual
import FlipbookPlatform
import FlipbookScene
import FlipbookStudio
import Foundation
import Testing

private let docs = projectFolder.appending(path: "Docs")

/// Renders the example in each element's declaration. The reference's pictures are the golden ones, so they are
/// recorded before its text.
@Suite(.serialized) struct ExampleTests {
  private let scenes: ExampleScenes

  init() throws { scenes = try ExampleScenes() }

  @Test(arguments: Declaration.Kind.allCases) func examplesRenderAsTheReferenceShows(kind: Declaration.Kind) throws {
    let scale = kind == .transition || kind == .animation ? 0.8 : 1.3
    let plain = try scenes.stage("body: \(ExampleScenes.subject)", scale: scale).frame()
    var pictures = kind == .modifier ? [MarkdownReference.subjectPicture: plain] : [:]
    for declaration in ExampleScenes.declarations(of: kind) {
      let stage = try scenes.stage(ExampleScenes.source(for: declaration), scale: scale)
      pictures[MarkdownReference.picturePath(of: declaration.name, kind: kind)] = try picture(
        of: declaration, on: stage, plain: plain)
      #expect(stage.warnings + stage.compiled.takeWarnings() == [], "\(declaration.name)")
    }
    for (path, frame) in pictures { try expectGolden(frame, named: String(path.dropLast(".png".count)), in: docs) }
    for path in try picturePaths() where path.hasPrefix("reference/\(kind)-") && pictures[path] == nil {
      guard isRecording else {
        Issue.record("\(path) shows no element")
        continue
      }
      try FileManager.default.removeItem(at: docs.appending(path: path))
    }
  }

  @Test func theReferenceMatchesTheDeclarations() throws {
    let (file, text) = (docs.appending(path: "reference.md"), MarkdownReference(pictures: try picturePaths()).text)
    if isRecording { try text.write(to: file, atomically: true, encoding: .utf8) }
    let isFresh = try String(contentsOf: file, encoding: .utf8) == text
    #expect(isFresh, "run FLIPBOOK_RECORD=1 Scripts/test --filter DocsTests")
    let bytes = try picturePaths().map { try Data(contentsOf: docs.appending(path: $0)).count }.reduce(0, +)
    #expect(bytes < 2_000_000)
  }

  private func picturePaths() throws -> Set<String> {
    Set(try FileManager.default.contentsOfDirectory(atPath: docs.path + "/reference").map { "reference/" + $0 })
  }

  /// `nil` where it would show nothing, or nothing new.
  private func picture(of declaration: Declaration, on stage: Stage, plain: Frame) throws -> Frame? {
    let (frame, name) = (try stage.frame(at: 0.5), Comment(rawValue: declaration.name))
    #expect(frame.pixels.contains { $0 != 255 } || declaration.name == "hidden", name)
    switch declaration.kind {
    case .transition:
      #expect(try stage.frame(at: 1.9) == plain && stage.frame(at: 8).isFlat, name)
      #expect(try (frame != plain && !stage.frame(at: 2.3).isFlat) || declaration.name == "identity", name)
      return frame == plain ? nil : Frame(tiling: try [0.2, 0.4, 0.6, 0.8, 1].map(stage.frame), columns: 5)
    case .animation:
      #expect(try stage.frame(at: 8) == plain && stage.frame(at: 0) != plain, name)
      let example = declaration.example
      let animation = try onDeepStack { try Animation(written: example) }
      return animation.isInstant ? nil : try CurvePlot(CurveMeasures(animation)).thumbnail()
    default:
      let isAlike = Comparison(expected: plain, actual: frame, levels: 8).differingPixels <= 20
      return isAlike || declaration.name == "hidden" ? nil : frame
    }
  }
}
