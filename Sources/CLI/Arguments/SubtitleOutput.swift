import FlipbookCore
import FlipbookDriver
import FlipbookPlatform

/// The file that `--subtitles` names.
struct SubtitleOutput {
  private let path: String
  private let compiled: CompiledScene

  init(_ path: String, of compiled: CompiledScene) throws(UsageError) {
    (self.path, self.compiled) = (path, compiled)
    guard [".srt", ".vtt"].contains(where: path.lowercased().hasSuffix) else {
      throw UsageError("flipbook does not write subtitles as `\(path)`", hint: "name a `.srt` or a `.vtt` file")
    }
    guard let input = compiled.inputPaths.first(where: { isSameFile($0, path) }) else { return }
    throw UsageError(
      "the subtitles `\(path)` would replace `\(input)`, which the render reads", hint: "write somewhere else")
  }

  /// Returns a warning if there are none.
  func write(frames: Range<Int>) throws -> [Diagnostic] {
    let text = try onDeepStack {
      try compiled.subtitles(ofFrames: frames, asWebVTT: path.lowercased().hasSuffix(".vtt"))
    }
    guard text.contains(" --> ") else {
      return [
        Diagnostic(
          .warning, rule: "unseen-caption", "no caption shows, so `\(path)` is not written",
          hint: "add a `captions` view")
      ]
    }
    try writeFile(Array(text.utf8), to: path)
    return []
  }
}
