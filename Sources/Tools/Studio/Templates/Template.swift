import FlipbookCore
import FlipbookPlatform

/// A scene to start from.
package enum Template: String, CaseIterable, Sendable {
  case title, social, slides, shader
  case lowerThird = "lower-third"
  case explainer, short, promo, data, theme

  package var summary: String {
    switch self {
    case .title: "A title card whose words come into focus over drifting light"
    case .social: "A vertical clip with a headline and cards that spring in"
    case .slides: "Four slides with transitions, a list and a counter"
    case .shader: "A looping background, drawn by a Metal file that is written beside the scene"
    case .lowerThird: "A name plate on a transparent canvas"
    case .explainer: "Code that changes, an equation and a diagram, timed by the words of a subtitle file"
    case .short: "A vertical short with word-by-word captions, ready for your footage, voice and music"
    case .promo: "A button that is tapped, a number that rolls, confetti, and a card that carries over"
    case .data: "Lines, a race and a map, from a table that is written beside the scene"
    case .theme: "A scene on two canvases, with a theme to import and a table for a batch"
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
    let base = fileName(of: stem)
    let files =
      [(path: scene, text: header(for: fileName(of: scene)) + source(named: base) + "\n")]
      + companions.map { (path: stem + $0.suffix, text: $0.text + "\n") }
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

  /// The files beside the scene, by what follows its name.
  private var companions: [(suffix: String, text: String)] {
    switch self {
    case .shader: [(".metal", Self.metal)]
    case .explainer: [(".srt", Self.explainerWords)]
    case .short: [(".srt", Self.shortWords)]
    case .data: [(".csv", Self.dataTable)]
    case .theme: [("-theme.yaml", Self.themeFile), (".csv", Self.themeRows)]
    case .title, .social, .slides, .lowerThird, .promo: []
    }
  }

  private func source(named name: String) -> String {
    let files = companions.map { JSON.string(name + $0.suffix).text }
    return switch self {
    case .title: Self.titleScene
    case .social: Self.socialScene
    case .slides: Self.slidesScene
    case .shader: Self.shaderScene(file: files[0])
    case .lowerThird: Self.lowerThirdScene
    case .explainer: Self.explainerScene(words: files[0])
    case .short: Self.shortScene(words: files[0])
    case .promo: Self.promoScene
    case .data: Self.dataScene(table: files[0])
    case .theme: Self.themeScene(theme: files[0], rows: files[1])
    }
  }
}
