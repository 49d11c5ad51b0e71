import FlipbookCore
import FlipbookPlatform

/// A scene to start from.
package enum Template: String, CaseIterable, Sendable {
  case title, social, slides, shader
  case lowerThird = "lower-third"

  package var summary: String {
    switch self {
    case .title: "A title card whose words come into focus over drifting light"
    case .social: "A vertical clip with a headline and cards that spring in"
    case .slides: "Four slides with transitions, a list and a counter"
    case .shader: "A looping background, drawn by a Metal file that is written beside the scene"
    case .lowerThird: "A name plate on a transparent canvas"
    }
  }

  /// Writes all of its files or none, and replaces nothing. Returns their paths, the scene's first.
  package func create(named name: String) throws -> [String] {
    let suffix = [".yaml", ".yml"].first(where: name.hasSuffix)
    let stem = String(name.dropLast(suffix?.count ?? 0))
    // The name goes into the scene, where these would end a comment or start an expression.
    let isSafe = stem.unicodeScalars.allSatisfy { $0 == " " || !$0.properties.isWhitespace && $0.value > 0x20 }
    guard isSafe, !["", ".", ".."].contains(fileName(of: stem)), !fileName(of: stem).contains("${") else {
      throw UsageError("this cannot be a scene's name", hint: "write one such as `intro` or `clips/intro.yaml`")
    }
    let scene = stem + (suffix ?? ".yaml")
    let metal = stem + ".metal"
    var files = [(path: scene, text: header(for: fileName(of: scene)) + source(shader: fileName(of: metal)))]
    if self == .shader { files.append((metal, Self.metal + "\n")) }
    for (index, file) in files.enumerated() {
      do { try createFile(Array(file.text.utf8), at: file.path) } catch {
        for made in files[..<index] { try removeFile(at: made.path) }
        throw error
      }
    }
    return files.map(\.path)
  }

  private func header(for file: String) -> String {
    """
    # \(summary).
    #   flipbook preview \(file)
    #   flipbook render \(file) -o \(self == .lowerThird ? "frames/" : "out.mp4")
    #   flipbook docs NAME      explains any name in this file
    flipbook: 1


    """
  }

  private func source(shader: String) -> String {
    switch self {
    case .title: Self.titleScene + "\n"
    case .social: Self.socialScene + "\n"
    case .slides: Self.slidesScene + "\n"
    case .shader: Self.shaderScene(file: JSON.string(shader).text) + "\n"
    case .lowerThird: Self.lowerThirdScene + "\n"
    }
  }
}
