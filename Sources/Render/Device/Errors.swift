import FlipbookCore

extension Diagnostic {
  package static func noGPU(_ message: String) -> Diagnostic {
    Diagnostic(
      rule: "missing-gpu", message,
      hint: "use `--backend cpu`, or install a driver with EGL and OpenGL 4.5; "
        + "the Debian packages `libegl1`, `libegl-mesa0` and `libgl1-mesa-dri` hold Mesa's")
  }

  package static func gpuLost(_ device: String) -> Diagnostic {
    Diagnostic(
      rule: "gpu-lost", "the driver reset \(device), and what it was drawing is lost",
      hint: "use `--backend cpu`; a driver resets a device that one shader keeps busy for seconds")
  }

  static func gpuMemory(_ device: String) -> Diagnostic {
    Diagnostic(
      rule: "gpu-memory", "\(device) has run out of memory",
      hint: "use fewer `--jobs`, a smaller `--scale`, or `--backend cpu`")
  }

  static func gpuFailure(_ message: String) -> Diagnostic {
    Diagnostic(rule: "gpu-failed", message, hint: "use `--backend cpu`")
  }
}
