import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

/// Runs a command once for each canvas if its output has a `{canvas}` hole, and says nothing twice.
final class CanvasRun {
  private static let hole: String = "canvas"

  private let printer: DiagnosticPrinter = DiagnosticPrinter(to: .standardError)
  private var invocations: [Invocation] = []
  /// The one that is being worked on, if there are several.
  private var canvas: String?
  private var shownEarlier: Set<Diagnostic> = []
  private var shown: Set<Diagnostic> = []

  /// In a batch, the hole is a column if the scene has no `canvases`.
  init(_ invocation: Invocation, output: Option<String>, isBatch: Bool = false) throws {
    let name = invocation[output] ?? ""
    let pattern = isBatch ? try OutputPattern(name) : OutputPattern(name, withOnlyHole: Self.hole)
    invocations = [invocation]
    guard pattern.columns.contains(Self.hole) else { return }
    var canvases = invocation[SceneArguments.canvas].map { [$0] } ?? []
    if canvases.isEmpty {
      let scene = CompiledScene.interface(
        of: try SceneArguments.file(of: invocation), options: SceneArguments.options(of: invocation))
      guard scene.errors.isEmpty else {
        invocations = []
        try printer.print(scene.errors.inSourceOrder)
        return
      }
      canvases = scene.canvases
    }
    guard !canvases.isEmpty else {
      if isBatch { return }
      throw UsageError(
        "the output names `{canvas}`, but the scene has no `canvases`",
        hint: "declare them, as in `canvases: {wide: {width: 1920, height: 1080}}`")
    }
    invocations = canvases.map { canvas in
      let filled = pattern.filling(Self.hole, with: canvas)
      return invocation.setting(SceneArguments.canvas, to: canvas)
        .setting(output, to: isBatch ? filled.written : filled.sample)
    }
  }

  /// Calls `body` with the command as it would be typed for each canvas, even after one has failed.
  func perform(_ body: (Invocation) throws -> ExitStatus) throws -> ExitStatus {
    var status: ExitStatus = invocations.isEmpty ? .error : .success
    for invocation in invocations {
      canvas = invocations.count > 1 ? invocation[SceneArguments.canvas] : nil
      shownEarlier = shown
      do { if try body(invocation) != .success { status = .error } } catch let error as Diagnostic {
        throw named(error)
      }
    }
    return status
  }

  func print(_ diagnostics: [Diagnostic]) throws { try printer.print(worded(diagnostics)) }

  /// Leaves out what an earlier canvas has said about the scene, and names the canvas in what is about this one's run.
  func worded(_ diagnostics: [Diagnostic]) -> [Diagnostic] {
    guard canvas != nil else { return diagnostics }
    shown.formUnion(diagnostics.filter { $0.span != nil || $0.severity == .warning })
    return diagnostics.filter { !shownEarlier.contains($0) }.map { $0.severity == .warning ? $0 : named($0) }
  }

  private func named(_ diagnostic: Diagnostic) -> Diagnostic {
    canvas.map { diagnostic.naming(canvases: [$0]) } ?? diagnostic
  }
}
