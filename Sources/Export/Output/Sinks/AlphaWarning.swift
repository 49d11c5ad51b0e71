import FlipbookCore

/// Says, once, what has become of transparency that a file cannot hold.
struct AlphaWarning {
  private let path: String
  private let format: VideoFormat
  private let report: (Diagnostic) -> Void
  private var isGiven: Bool = false

  init(path: String, format: VideoFormat, report: @escaping (Diagnostic) -> Void) {
    self.path = path
    self.format = format
    self.report = report
  }

  mutating func consider(_ loss: AlphaLoss?, number: Int) {
    guard let loss, !isGiven else { return }
    isGiven = true
    let place = "(first in frame \(number))"
    let onBlack = "so the scene is shown on black"
    let remedy = "give the canvas an opaque `background`, or keep the alpha in `.webm`, `.mov`, `.webp` or PNG frames"
    let (message, hint) =
      switch (loss, format.feed) {
      case (.cut, _):
        (
          "cannot hold partial transparency \(place), so what is under half opaque vanishes and the rest turns solid",
          remedy
        )
      case (.flattened, .yuv420(_, holdsAlpha: false)): ("cannot hold transparency \(place), \(onBlack)", remedy)
      case (.flattened, _):
        (
          "has no alpha, since the canvas is opaque, but a blend mode cuts through it \(place), \(onBlack)",
          "give the canvas `background: clear`, or keep the blend mode inside a `compositingGroup`"
        )
      }
    report(Diagnostic(.warning, rule: "transparency-lost", "`\(path)` " + message, hint: hint))
  }
}
