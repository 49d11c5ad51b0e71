import FlipbookCore

extension Diagnostic {
  static func tooLarge(_ what: String, bytes: Int, limit: Int) -> Diagnostic {
    Diagnostic(
      rule: "gpu-memory", "a frame needs \(bytes >> 20) MB for its \(what), and the GPU's limit is \(limit >> 20) MB",
      hint: "use `--backend cpu` or a smaller `--scale`, or apply effects to groups instead of to each view")
  }

  static func tooBusy(_ device: String) -> Diagnostic {
    Diagnostic(
      rule: "gpu-failed", "\(device) allows a pixel 65,535 loop turns in all, and one of this frame needs more",
      hint: "use `--backend cpu`")
  }
}
