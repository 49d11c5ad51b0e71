import FlipbookCore
import FlipbookLayout
import FlipbookScene

extension BuildContext {
  /// Pixels per point; `nil` where nothing may round.
  var grid: Double? { inherited.followsClock ? nil : sceneContext.canvas.scale }

  /// Whether these arguments are the same throughout the scene.
  func isFixed(_ parameters: any AnyParameter...) -> Bool {
    parameters.allSatisfy { template?.argument(for: $0)?.isClosed == true }
  }

  func warn(ofMissing scalars: [Unicode.Scalar], at span: SourceSpan?) {
    guard let missing = scalars.first else { return }
    let code = String(missing.value, radix: 16, uppercase: true)
    sceneContext.warn(
      Diagnostic(
        .warning, rule: "missing-glyph",
        "no font has U+\(String(repeating: "0", count: max(0, 4 - code.count)))\(code) (\(missing.properties.name ?? "unnamed")), so it is drawn as a box",
        hint: "install a font that has it, or list one under `fonts`", at: span))
  }
}

extension Inherited {
  /// Unless a `font` has given a size, so many ems span the canvas's shorter side.
  func textSettings(emsAcross: Double) -> TextSettings {
    var settings = self[TextSettings.key]
    let size = self[Self.canvasSize]
    settings.font.enlargeDefault(to: (min(size.width, size.height) / emsAcross).rounded())
    settings.transition = self[ContentTransition.key]
    return settings
  }
}
