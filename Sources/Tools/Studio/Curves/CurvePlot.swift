import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// An animation's progress over time, with its peak and the moment at which it settles.
package struct CurvePlot {
  private let measures: CurveMeasures
  /// Time across and progress upward.
  private let samples: [Point]
  private let extent: Rect

  package init(_ measures: CurveMeasures) {
    let animation = measures.animation
    // One that goes on and on is cut off while its swings can still be told apart.
    let end = min(measures.settlingTime, animation.delay + measures.period * (measures.settlingTime.isFinite ? 30 : 4))
    let length = end > 1e-6 ? end * 1.15 : 1
    let times = (0...1200).map { length * Double($0) / 1200 }
    samples = [.zero] + times.map { Point(x: $0, y: animation.progress(at: $0)) }
    extent = Rect(enclosing: samples + [Point(x: 0, y: 1)])
    self.measures = measures
  }

  /// Draws the plot with a title, the figures, and the spacing of its frames.
  package func frame(title: String) throws -> Frame {
    var sketch = try Sketch(width: 800, height: 500)
    sketch.text(
      title, .label(19, weight: 500, design: .monospaced), .lettering, at: Point(x: 32, y: 48), maximumWidth: 736)
    var x = 32.0
    for (fact, color) in zip(measures.facts, [Color.settled, .highlight, .lettering]) {
      sketch.text(fact.label, .label(12), .caption, at: Point(x: x, y: 82))
      x += max(sketch.text(fact.figure, .label(20, weight: 600), color, at: Point(x: x, y: 107)), 80) + 40
    }
    let area = Rect(minX: 72, minY: 146, maxX: 700, maxY: 446)
    draw(in: area, on: &sketch)
    drawSpacing(at: 744, beside: area, on: &sketch)
    return try sketch.frame(scale: 2)
  }

  /// The plot alone.
  package func thumbnail() throws -> Frame {
    var sketch = try Sketch(width: 400, height: 170)
    draw(in: Rect(minX: 50, minY: 18, maxX: 380, maxY: 136), on: &sketch)
    return try sketch.frame(scale: 1)
  }

  func place(_ time: Double, _ progress: Double, in area: Rect) -> Point {
    area.point(at: Point(x: time / extent.width, y: (extent.maxY - progress) / extent.height))
  }

  private func draw(in area: Rect, on sketch: inout Sketch) {
    drawGrid(in: area, on: &sketch)
    func across(_ progress: Double) -> [Point] {
      [place(extent.width, progress, in: area), place(0, progress, in: area)]
    }
    let points = samples.map { place($0.x, $0.y, in: area) }
    sketch.add(.fill(Path(through: points + across(0)), .color(Color.accent.opacity(0.1))))
    sketch.line(through: across(1), .caption, dash: [4, 4])
    sketch.line(through: points, .accent, width: 2.5)
    if let peak = measures.peak {
      mark(place(peak.time, 1 + peak.overshoot, in: area), .highlight, above: area.maxY, on: &sketch)
    }
    if measures.settlingTime <= extent.width {
      mark(place(measures.settlingTime, 1, in: area), .settled, above: area.maxY, on: &sketch)
    }
  }

  private func drawGrid(in area: Rect, on sketch: inout Sketch) {
    for progress in Self.ticks(from: extent.minY, to: extent.maxY, count: area.height / 40) {
      let left = place(0, progress, in: area)
      sketch.line(through: [left, Point(x: area.maxX, y: left.y)], .rule)
      sketch.text((progress * 100).plainText + "%", .label(11), .caption, at: left + Point(x: -10, y: 4), anchor: 1)
    }
    for time in Self.ticks(from: 0, to: extent.width, count: area.width / 56) {
      let foot = place(time, extent.minY, in: area)
      sketch.line(through: [foot, Point(x: foot.x, y: area.minY)], .rule)
      sketch.text(time.plainText + " s", .label(11), .caption, at: foot + Point(x: 0, y: 21), anchor: 0.5)
    }
  }

  private func mark(_ point: Point, _ color: Color, above floor: Double, on sketch: inout Sketch) {
    sketch.line(through: [point, Point(x: point.x, y: floor)], color.opacity(0.6), dash: [2, 3])
    sketch.dot(at: point, .board, diameter: 13)
    sketch.dot(at: point, color, diameter: 8)
  }

  /// An animator's spacing chart: where the value is in each frame.
  private func drawSpacing(at x: Double, beside area: Rect, on sketch: inout Sketch) {
    let frameRate = 30.0
    sketch.line(through: [Point(x: x, y: area.minY), Point(x: x, y: area.maxY)], .rule)
    for frame in 0...min(Int(saturating: extent.width * frameRate), 2000) {
      let y = place(0, measures.animation.progress(at: Double(frame) / frameRate), in: area).y
      sketch.dot(at: Point(x: x, y: y), Color.accent.opacity(0.65), diameter: 7)
    }
    sketch.text("at \(frameRate.plainText) fps", .label(11), .caption, at: Point(x: x, y: area.maxY + 21), anchor: 0.5)
  }

  /// Round numbers, at most `count` steps apart from first to last.
  private static func ticks(from low: Double, to high: Double, count: Double) -> [Double] {
    let least = (high - low) / count
    let power = pow(10, log10(least).rounded(.down))
    let step = power * ([1, 2, 2.5, 5].first { $0 * power >= least } ?? 10)
    let first = (low / step - 1e-9).rounded(.up)
    let last = (high / step + 1e-9).rounded(.down)
    return stride(from: Int(saturating: first), through: Int(saturating: last), by: 1).map { Double($0) * step }
  }
}
