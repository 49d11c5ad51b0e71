import FlipbookCore

/// A page of a PDF, on white as viewers show it. Poppler draws it, as a program, since its library is under the GPL.
struct PDFPage: Sendable {
  let size: Size
  let largestSide: Double = 100_000
  private let file: ImageFile

  init(_ file: ImageFile) throws(Diagnostic) {
    let report = try file.output(of: "pdfinfo", from: "poppler-utils") { ["-f", "1", "-l", "\(file.page)", $0] }
    // Such as `Page    2 size:  612 x 792 pts`. The title comes before these, and might imitate them.
    let lines = report.split(separator: 10).map { $0.text.split(separator: " ") }
    func numbers(_ key: Substring) -> [Double] {
      lines.last { $0.starts(with: ["Page", "\(file.page)", key]) }?.dropFirst(3).compactMap { Double($0) } ?? []
    }
    guard case let sides = numbers("size:"), sides.count >= 2 else { throw file.missingPage }
    let isOnItsSide = [90, 270].contains(numbers("rot:").first)
    size = Size(width: sides[isOnItsSide ? 1 : 0], height: sides[isOnItsSide ? 0 : 1])
    self.file = file
  }

  /// Poppler has one resolution for both axes, so a stretched page gets more pixels than the window.
  func draw(_ window: Rect, stretchedTo whole: Size) throws(Diagnostic) -> Bitmap {
    let across = whole.width / size.width
    let down = whole.height / size.height
    let scale = min(max(across, down), 2 * min(across, down))
    let stretchX = scale / across
    let stretchY = scale / down
    let crop = [
      window.minX * stretchX, window.minY * stretchY, max(1, window.width * stretchX), max(1, window.height * stretchY),
    ].map { Int(saturating: $0.rounded()) }
    try file.checkSize(width: crop[2], height: crop[3])
    let area = zip(["-x", "-y", "-W", "-H"], crop).flatMap { [$0, String($1)] }
    let png = try file.output(of: "pdftocairo", from: "poppler-utils") {
      ["-png", "-singlefile", "-cropbox", "-f", "\(file.page)", "-r", (72 * scale).printed(as: "%.6f")] + area + [
        $0, "-",
      ]
    }
    return try pixels(ofPNG: png, profile: nil, in: file).bitmap(turned: Orientation())
  }
}
