import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookMotion
import FlipbookRenderTree
import FlipbookScene

/// A leaf in one frame in which it is drawn.
struct Sighting {
  /// Its place among the frames that were looked at.
  let sample: Int
  let frame: Int
  let spot: Spot
  let circumstances: Take.Circumstances
  let words: String
  let isTruncated: Bool
  let breaksWord: Bool
  let isBold: Bool

  var isInPicture: Bool { !spot.reach.isEmpty && spot.opacity > 0.01 }

  /// The words, short enough for a message.
  var quote: String {
    let line = words.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    return "`\(line.count > 32 ? line.prefix(29) + "..." : line)`"
  }

  fileprivate func looks(like other: Sighting) -> Bool {
    let (own, theirs) = (spot.bounds, other.spot.bounds)
    let slack = spot.fontSize > 0 ? spot.fontSize / 10 : max(own.width, own.height) / 100
    return words == other.words && spot.glyphCount == other.spot.glyphCount
      && abs(own.minX - theirs.minX) <= slack && abs(own.maxX - theirs.maxX) <= slack
      && abs(own.minY - theirs.minY) <= slack && abs(own.maxY - theirs.maxY) <= slack
      && abs(spot.density - other.spot.density) <= 0.02 && abs(spot.blur - other.spot.blur) <= slack / 10
      && abs(own.intersection(spot.window).area - theirs.intersection(other.spot.window).area) <= own.area / 20
  }
}

/// A time for which a leaf is at rest. A leaf that never rests has one: all its frames outside transitions.
struct Stay {
  /// Anything shorter is part of a motion.
  static let leastDuration: Double = 0.4

  /// At least one.
  let sightings: [Sighting]
  let isAtRest: Bool

  var first: Sighting { sightings[0] }
  var last: Sighting { sightings[sightings.count - 1] }

  /// Whether it is going somewhere, as a marquee is, not merely pulsing or floating.
  var travels: Bool {
    let route = Rect(enclosing: sightings.map(\.spot.bounds.center))
    return !isAtRest && max(route.width, route.height) > 2 * first.spot.fontSize
  }
}

/// One leaf through the whole scene.
final class Track {
  let id: Digest
  let name: String
  let span: SourceSpan
  /// The innermost that it is in.
  let slide: Scope.Slide?
  private(set) var sightings: [Sighting] = []
  private(set) var isText: Bool = false
  /// Whether it has anything to show, as a spacer, a clear colour and a `hidden` view do not.
  private(set) var isMeantToShow: Bool = false
  private(set) var isDriven: Bool = false
  private(set) var isScrolled: Bool = false
  /// Whether layout ever gives it an area.
  private(set) var hasRoom: Bool = false
  /// A `scaledToFill` that has made a container around it larger than the canvas.
  private var overflowCause: SourceSpan?
  private(set) lazy var stays: [Stay] = findStays()
  private let frameRate: Double
  private let frameCount: Int

  init(_ leaf: Take.Leaf, frameRate: Double, frameCount: Int) {
    (id, name, span) = (leaf.view.node.id, leaf.template.entry.declaration.name, leaf.template.span.authored)
    (slide, self.frameRate, self.frameCount) = (leaf.view.node.use.scope.slide, frameRate, frameCount)
  }

  func add(_ leaf: Take.Leaf, at spot: Spot?, _ sample: Int, frame: Int) {
    let lettering = leaf.view.appearance as? any Lettering
    isText = isText || lettering != nil
    isDriven = isDriven || leaf.circumstances.isDriven
    isScrolled = isScrolled || leaf.circumstances.isScrolled
    overflowCause = overflowCause ?? leaf.circumstances.overflowCause
    hasRoom = hasRoom || !leaf.view.frames.exact.isEmpty
    let words = lettering?.words ?? ""
    // Text and images load something, and mean to show it even where they get no room to draw it.
    func hasContent() -> Bool {
      leaf.view.node.content != nil && leaf.template.parameters.contains { $0.stage == .structure }
    }
    if !isMeantToShow, !leaf.circumstances.isHidden {
      isMeantToShow =
        lettering.map { _ in !words.allSatisfy(\.isWhitespace) } ?? leaf.drawing.map { !$0.isClear }
        ?? hasContent()
    }
    guard let spot else { return }
    sightings.append(
      Sighting(
        sample: sample, frame: frame, spot: spot, circumstances: leaf.circumstances, words: words,
        isTruncated: lettering?.isTruncated == true, breaksWord: lettering?.breaksWord == true,
        isBold: lettering?.isBold == true))
  }

  /// What to do if it is off the canvas through no modifier of its own.
  var overflowHint: String? {
    overflowCause.map {
      "the picture on line \($0.line) fills by growing, as `scaledToFill` does, and takes its stack beyond the canvas: "
        + "follow that with a `frame` and `clipped`, or make it a `background`"
    }
  }

  /// The start of the first stay in all of which `test` holds.
  func firstLasting(_ test: (Sighting) -> Bool) -> Sighting? { stays.first { $0.sightings.allSatisfy(test) }?.first }

  private func findStays() -> [Stay] {
    let calm = sightings.filter { !$0.circumstances.isInTransition && $0.spot.opacity > 0.01 }
    var runs: [[Sighting]] = []
    for sighting in calm {
      if let first = runs.last?.first, runs.last?.last?.sample == sighting.sample - 1, sighting.looks(like: first) {
        runs[runs.count - 1].append(sighting)
      } else {
        runs.append([sighting])
      }
    }
    func lasts(_ run: [Sighting]) -> Bool {
      guard let first = run.first?.frame, let last = run.last?.frame else { return false }
      let length = last - first + 1
      return Double(length) / frameRate >= Stay.leastDuration - 1e-9 || length == frameCount
    }
    let rests = runs.filter(lasts).map { Stay(sightings: $0, isAtRest: true) }
    return rests.isEmpty && lasts(calm) ? [Stay(sightings: calm, isAtRest: false)] : rests
  }
}
