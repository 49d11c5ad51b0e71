import FlipbookCore
import FlipbookPlatform
import Synchronization

/// Refuses an SVG whose filters would run for minutes. librsvg cannot be stopped once it has started.
///
/// The cost depends on the area of each filtered element, which only librsvg knows. So the picture is drawn at doubling
/// sizes until the filters take most of the time, and that time is extrapolated.
final class SVGFilterCost: Sendable {
  /// In seconds: the most that one picture may be expected to take, and the least that a trial can measure.
  private static let longest: Double = 60
  private static let measurable: Double = 0.05
  /// Even the smallest trial would not end. An octave past the tenth is below one level of 255.
  private static let mostOctaves: Double = 1000

  private let file: ImageFile
  /// The longest side, in pixels, that has passed.
  private let passed: Mutex<Double> = Mutex(64)

  /// `nil` for a file without filters.
  init?(of file: ImageFile, tags: [MarkupTag]) throws(Diagnostic) {
    guard tags.contains(where: { $0.name == "filter" }) else { return nil }
    self.file = file
    let octaves = tags.flatMap(\.attributes).filter { $0.name == "numOctaves" }.compactMap {
      Double($0.value.text.trimmed)
    }
    guard octaves.allSatisfy({ $0 <= Self.mostOctaves }) else { throw refusal }
  }

  /// `draw` draws the whole picture with that longest side.
  func check(side wanted: Double, draw: (_ side: Double) throws(Diagnostic) -> Void) throws(Diagnostic) {
    // Filters never get more pixels than this.
    let wanted = min(wanted, 4096)
    guard wanted > passed.withLock({ $0 }) else { return }
    var side = 8.0
    var earlier = Double.infinity
    while side <= wanted / 4 {
      let start = threadSeconds()
      try draw(side)
      let seconds = threadSeconds() - start
      if seconds > Self.measurable, seconds > 2.5 * earlier {
        guard seconds * pow(wanted / side, 2) <= Self.longest else { throw refusal }
        break
      }
      side = 2 * side
      earlier = seconds
    }
    passed.withLock { $0 = 1.25 * wanted }
  }

  private var refusal: Diagnostic {
    file.failure(
      "its filters would pass the limit of \(Self.longest.secondsText()) for one picture",
      hint: "lower `numOctaves` or `order`, filter fewer elements, or export a PNG")
  }
}
