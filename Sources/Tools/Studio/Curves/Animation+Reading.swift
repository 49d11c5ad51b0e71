import FlipbookAnimation
import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookSyntax

extension Animation {
  /// Reads one that is written as in a scene, by checking a scene that plays it. Call it on a deep stack.
  package init(written text: String) throws(UsageError) {
    // Alone first: only a whole YAML value is sure to stay within the key that it is indented under.
    var errors = YAMLReader.read(SourceFile(path: "", text: text)).diagnostics
    if !errors.contains(where: { $0.severity == .error }) {
      let source = """
        canvas: {width: 1, height: 1, duration: 1s}
        body: spacer
        state: {started: false}
        timeline:
          - at: 0
            set: {started: true}
            animation:
        \(text.split(whereSeparator: \.isNewline).map { "      " + $0 }.joined(separator: "\n"))
        """
      let (compiled, diagnostics) = try CompiledScene.load(SourceFile(path: "", text: source))
      if let event = compiled?.scene.schedule.events.first {
        self = event.animation
        return
      }
      errors = diagnostics
    }
    let error = errors.first { $0.severity == .error }
    throw UsageError(error?.message ?? "this is not an animation", hint: error?.hint)
  }
}
