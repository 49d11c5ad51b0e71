import FlipbookCore

extension Diagnostic {
  /// Says which of a scene's `canvases` it holds for.
  package func naming(canvases: [String]) -> Diagnostic {
    let list = canvases.map { "`\($0)`" }.joined(separator: ", ")
    return qualified(by: "for the canvas\(canvases.count == 1 ? "" : "es") \(list)")
  }
}
