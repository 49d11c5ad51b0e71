import FlipbookAssets
import FlipbookCore
import FlipbookDriver
import FlipbookJobs
import FlipbookPlatform
import FlipbookRenderTree

/// Frames of a movie side by side, each with its time.
package struct ContactSheet {
  package static let maximumCount: Int = 200
  private static let margin: Double = 32
  private static let gap: Double = 16
  private static let headerHeight: Double = 84
  private static let captionHeight: Double = 36

  private let compiled: CompiledScene
  private let times: [Fraction]
  private let columns: Int
  private let cell: Size

  /// Without `columns`, the sheet comes out about as wide as a screen is.
  package init(_ compiled: CompiledScene, times: [Fraction], columns: Int?) throws(UsageError) {
    guard (1...Self.maximumCount).contains(times.count) else {
      throw UsageError("a sheet holds at most \(Self.maximumCount) frames", hint: "make several")
    }
    for time in times { try compiled.require(time: time) }
    let shape = Double(compiled.pixelWidth) / Double(compiled.pixelHeight)
    let count = times.count
    // Of the grids near the wanted shape, one without a short last row looks best.
    func awkwardness(_ columns: Int) -> Double {
      let rows = (count + columns - 1) / columns
      return abs(log(Double(columns) * shape / Double(rows) / 1.9)) + 2 * Double(rows * columns - count) / Double(count)
    }
    self.compiled = compiled
    self.times = times
    self.columns = min(count, columns ?? (1...count).min { awkwardness($0) < awkwardness($1) } ?? 1)
    let width = min((1840 / Double(self.columns)).clamped(to: 160...800), 640 * shape)
    cell = Size(width: max(1, width.rounded()), height: max(1, (width / shape).rounded()))
    guard max(size.width, size.height) <= 16384 else {
      throw UsageError("the sheet would be more than 16384 pixels long", hint: "choose another `--columns`")
    }
  }

  /// Evenly spread over whole frames, from the first to the last, and none twice.
  package static func times(in compiled: CompiledScene, count wanted: Int) -> [Fraction] {
    let count = min(wanted, compiled.frameCount)
    let step = Double(compiled.frameCount - 1) / Double(max(count - 1, 1))
    return (0..<count).map { compiled.frameRate.time(ofFrame: Int((Double($0) * step).rounded())) }
  }

  package func frame(title: String) throws -> Frame {
    var sketch = try Sketch(width: size.width, height: size.height)
    let facts = [
      "\(compiled.pixelWidth) × \(compiled.pixelHeight)", compiled.frameRate.value.printed(as: "%.5g") + " fps",
      compiled.endTime.value.secondsText(),
    ]
    let factsWidth = sketch.text(
      facts.joined(separator: "  ·  "), .label(17), .caption, at: Point(x: size.width - Self.margin, y: 54), anchor: 1)
    sketch.text(
      title, .label(24, weight: 600), .lettering, at: Point(x: Self.margin, y: 54),
      maximumWidth: size.width - 3 * Self.margin - factsWidth)
    for (index, time) in times.enumerated() {
      try drawFrame(at: time, in: rect(ofCell: index), on: &sketch)
      drawCaption(at: time, under: rect(ofCell: index), on: &sketch)
    }
    return try sketch.frame(scale: 1)
  }

  /// In the sheet's pixels.
  func rect(ofCell index: Int) -> Rect {
    let (row, column) = index.quotientAndRemainder(dividingBy: columns)
    let origin = Point(
      x: Self.margin + Double(column) * pitch.width, y: Self.headerHeight + Double(row) * pitch.height)
    return Rect(origin: origin, size: cell)
  }

  /// A very narrow frame still has room for its caption.
  private var pitch: Size {
    Size(width: max(cell.width, 160) + Self.gap, height: cell.height + Self.captionHeight + Self.gap)
  }

  private var size: Size {
    let rows = (times.count + columns - 1) / columns
    return Size(
      width: max(2 * Self.margin + Double(columns) * pitch.width - Self.gap, 560),
      height: Self.headerHeight + Double(rows) * pitch.height)
  }

  private func drawFrame(at time: Fraction, in rect: Rect, on sketch: inout Sketch) throws {
    var picture = try compiled.picture(at: time)
    picture.root = .transform(
      .scale(x: cell.width / Double(picture.width), y: cell.height / Double(picture.height)), picture.root)
    picture.width = Int(cell.width)
    picture.height = Int(cell.height)
    // The edge shows a frame that is as dark as the board.
    sketch.fill(rect.inset(by: -1), .rule)
    sketch.add(Self.chequers(in: rect))
    sketch.add(.image(Bitmap(premultiplying: try Frame(picture)), rect))
  }

  private func drawCaption(at time: Fraction, under rect: Rect, on sketch: inout Sketch) {
    let width = pitch.width - Self.gap
    let track = Rect(x: rect.minX, y: rect.maxY + 5, width: width, height: 2)
    sketch.fill(track, .rule)
    sketch.fill(
      Rect(origin: track.origin, size: Size(width: width * time.value / compiled.endTime.value, height: 2)), .accent)
    let baseline = rect.maxY + 28
    sketch.text(
      time.value.printed(as: "%.2f s"), .label(16, weight: 600), .lettering, at: Point(x: rect.minX, y: baseline))
    let number = min(compiled.frameRate.frame(at: time), compiled.frameCount - 1)
    sketch.text("frame \(number)", .label(14), .caption, at: Point(x: track.maxX, y: baseline), anchor: 1)
  }

  /// In middle greys, against which both white and black show.
  private static func chequers(in rect: Rect) -> RenderNode {
    let side = 12.0
    var light = Path()
    for (row, y) in stride(from: rect.minY, to: rect.maxY, by: side).enumerated() {
      for x in stride(from: rect.minX + Double(row % 2) * side, to: rect.maxX, by: 2 * side) {
        light.segments += Path(Rect(x: x, y: y, width: side, height: side).intersection(rect)).segments
      }
    }
    return .group([.fill(Path(rect), .color(Color(hex: 0x62666F))), .fill(light, .color(Color(hex: 0x747882)))])
  }
}
