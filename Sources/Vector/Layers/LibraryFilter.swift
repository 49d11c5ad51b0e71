import FlipbookAssets
import FlipbookCore
import FlipbookPlatform
import FlipbookRenderTree

/// An SVG filter that librsvg runs on the pixels of its source.
package struct LibraryFilter: Sendable {
  struct Primitive: Sendable {
    enum Content: Sendable {
      case markup(String)
      case picture(VectorLayer)
      case morphology(radius: Point, input: String, settings: String)
    }

    let content: Content
    /// Its `result` attribute.
    let result: String
    let region: Rect
  }

  /// In seconds: the most that one picture may be expected to take, and the least that a trial can measure.
  private static let longest: Double = 60
  private static let measurable: Double = 0.05

  let path: String
  let region: Rect
  let primitives: [Primitive]

  func apply(to source: RenderNode, in window: PixelWindow, painting paint: (VectorLayer) throws -> RenderNode) throws
    -> RenderNode
  {
    var digest = source.digest.adding(region.origin).adding(region.width).adding(region.height)
    for primitive in primitives {
      digest = digest.adding(primitive.result).adding(primitive.region.markup)
      switch primitive.content {
      case .markup(let text): digest = digest.adding(text)
      case .picture(let layer): digest = digest.adding(try paint(layer).digest)
      case .morphology(let radius, let input, let settings): digest = digest.adding(radius).adding(input + settings)
      }
    }
    let bitmap = try window.bitmap(for: digest) {
      func picture(_ node: RenderNode, _ window: PixelWindow) throws -> String {
        "\(window.rect.markup) preserveAspectRatio='none' href='\(try window.frame(of: node).dataURL())'"
      }
      let steps = try primitives.map { primitive in
        let area = primitive.region.intersection(window.rect).intersection(region)
        let pixels = window.toPixels.bounds(of: area)
        // librsvg ends the process if it has to tile an empty area.
        guard min(pixels.width, pixels.height) > 0.01 else { return "<feFlood flood-opacity='0' \(primitive.result)/>" }
        switch primitive.content {
        case .markup(let text): return text
        case .picture(let layer):
          let own = PixelWindow(area, width: pixels.width.rounded(), height: pixels.height.rounded())
          return "<feImage \(primitive.result) \(try picture(paint(layer), own))/>"
        case .morphology(let radius, let input, let settings):
          // librsvg stops at a radius of ten pixels, and is far quicker along one axis at a time.
          let scales = window.toPixels.axisScales
          let passes = [(radius.x, scales.width, true), (radius.y, scales.height, false)].flatMap {
            length, scale, isAcross in
            let whole = Int(saturating: (length * scale).rounded()).clamped(to: 0...4096)
            return stride(from: whole, to: 0, by: -9).map { (Double(min($0, 9)) - 1e-3) / scale }.map {
              isAcross ? "\($0) 0" : "0 \($0)"
            }
          }
          return "<feOffset \(input)/>" + passes.map { "<feMorphology radius='\($0)' \(settings)/>" }.joined()
            + "<feOffset \(primitive.result) \(area.markup)/>"
        }
      }
      try checkCost(of: steps.joined(), in: window)
      return try draw(steps.joined(), on: "<image \(picture(source, window))/>", over: window.rect, at: window.size)
    }
    return .image(bitmap, window.rect)
  }

  private func draw(_ steps: String, on source: String, over rect: Rect, at size: Size) throws -> Bitmap {
    let markup = """
      <svg xmlns='http://www.w3.org/2000/svg' viewBox='\(rect.minX) \(rect.minY) \(rect.width) \(rect.height)'
        preserveAspectRatio='none'><filter id='f' filterUnits='userSpaceOnUse' \(region.markup)>\(steps)</filter>
        <g filter='url(#f)'>\(source)</g></svg>
      """
    return try Bitmap(drawingSVG: markup, at: size, for: path)
  }

  /// librsvg cannot be stopped, so the filter runs at doubling sizes until its time can be extrapolated.
  private func checkCost(of steps: String, in window: PixelWindow) throws {
    let wanted = max(window.size.width, window.size.height)
    var (side, earlier) = (8.0, Double.infinity)
    while side <= wanted / 4 {
      let trial = PixelWindow(
        window.rect, width: window.size.width * side / wanted, height: window.size.height * side / wanted)
      let start = threadSeconds()
      _ = try draw(steps, on: "<rect \(window.rect.markup)/>", over: window.rect, at: trial.size)
      let seconds = threadSeconds() - start
      if seconds > Self.measurable, seconds > 2.5 * earlier {
        guard seconds * pow(wanted / side, 2) <= Self.longest else { throw Self.refusal(of: path) }
        return
      }
      (side, earlier) = (2 * side, seconds)
    }
  }

  private static func refusal(of path: String) -> Diagnostic {
    ImageFile(path: path, bytes: []).failure(
      "its filters would pass the limit of \(longest.secondsText()) for one picture",
      hint: "use fewer filters or a lower `order`, or export a PNG")
  }
}

extension Rect {
  var markup: String { "x='\(minX)' y='\(minY)' width='\(width)' height='\(height)'" }
}
