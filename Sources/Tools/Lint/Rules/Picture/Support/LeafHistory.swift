import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookMotion
import FlipbookRenderTree
import FlipbookScene

/// A leaf in one frame in which it is drawn.
struct LeafSample {
  /// Its place among the frames that were looked at.
  let index: Int
  let frame: Int
  let placement: LeafPlacement
  let flags: AnnotatedFrame.ViewFlags
  let words: String
  let isTruncated: Bool
  let breaksWord: Bool
  let isBold: Bool

  var isInPicture: Bool { !placement.reach.isEmpty && placement.opacity > 0.01 }

  /// The words, short enough for a message.
  var quote: String {
    let line = words.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    return "`\(line.count > 32 ? line.prefix(29) + "..." : line)`"
  }

  fileprivate func looks(like other: LeafSample) -> Bool {
    let own = placement.bounds
    let theirs = other.placement.bounds
    let slack = placement.fontSize > 0 ? placement.fontSize / 10 : max(own.width, own.height) / 100
    return words == other.words && placement.glyphCount == other.placement.glyphCount
      && abs(own.minX - theirs.minX) <= slack && abs(own.maxX - theirs.maxX) <= slack
      && abs(own.minY - theirs.minY) <= slack && abs(own.maxY - theirs.maxY) <= slack
      && abs(placement.density - other.placement.density) <= 0.02
      && abs(placement.blur - other.placement.blur) <= slack / 10
      && abs(own.intersection(placement.window).area - theirs.intersection(other.placement.window).area) <= own.area
        / 20
  }
}

/// A time for which a leaf is at rest. A leaf that never rests has one: all its frames outside transitions.
struct RestInterval {
  /// Anything shorter is part of a motion.
  static let leastDuration: Double = 0.4

  /// At least one.
  let samples: [LeafSample]
  let isAtRest: Bool

  var first: LeafSample { samples[0] }
  var last: LeafSample { samples[samples.count - 1] }

  /// Whether it is going somewhere, as a marquee is, not merely pulsing or floating.
  var travels: Bool {
    let route = Rect(enclosing: samples.map(\.placement.bounds.center))
    return !isAtRest && max(route.width, route.height) > 2 * first.placement.fontSize
  }
}

/// One leaf through the whole scene.
final class LeafHistory {
  let id: Digest
  let name: String
  let span: SourceSpan
  let caption: Caption?
  /// The innermost that it is in.
  let slide: Scope.Slide?
  private(set) var samples: [LeafSample] = []
  private(set) var isText: Bool = false
  /// Whether it has anything to show, as a spacer, a clear colour and a `hidden` view do not.
  private(set) var isMeantToShow: Bool = false
  private(set) var isDriven: Bool = false
  private(set) var isScrolled: Bool = false
  /// Whether layout ever gives it an area.
  private(set) var hasRoom: Bool = false
  /// A `scaledToFill` that has made a container around it larger than the canvas.
  private var overflowCause: SourceSpan?
  private(set) lazy var rests: [RestInterval] = findStays()
  private let frameRate: Double
  private let frameCount: Int

  init(_ leaf: AnnotatedFrame.Leaf, frameRate: Double, frameCount: Int) {
    id = leaf.view.node.id
    name = leaf.template.entry.declaration.name
    span = leaf.template.span.authored
    caption = leaf.view.node.use.arguments[CaptionParameters.file]
    slide = leaf.view.node.use.scope.slide
    self.frameRate = frameRate
    self.frameCount = frameCount
  }

  func add(_ leaf: AnnotatedFrame.Leaf, at placement: LeafPlacement?, _ index: Int, frame: Int) {
    let lettering = leaf.view.appearance as? any Lettering
    isText = isText || lettering != nil
    isDriven = isDriven || leaf.flags.isDriven
    isScrolled = isScrolled || leaf.flags.isScrolled
    overflowCause = overflowCause ?? leaf.flags.overflowCause
    hasRoom = hasRoom || !leaf.view.rects.exact.isEmpty
    let words = lettering?.words ?? ""
    // Text and images load something, and mean to show it even where they get no room to draw it.
    func hasContent() -> Bool {
      leaf.view.node.content != nil && leaf.template.parameters.contains { $0.stage == .structure }
    }
    if !isMeantToShow, !leaf.flags.isHidden {
      isMeantToShow =
        lettering.map { _ in !words.allSatisfy(\.isWhitespace) } ?? leaf.drawing.map { !$0.isClear }
        ?? hasContent()
    }
    guard let placement else { return }
    samples.append(
      LeafSample(
        index: index, frame: frame, placement: placement, flags: leaf.flags, words: words,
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
  func firstLasting(_ test: (LeafSample) -> Bool) -> LeafSample? { rests.first { $0.samples.allSatisfy(test) }?.first }

  private func findStays() -> [RestInterval] {
    let calm = samples.filter { !$0.flags.isInTransition && $0.placement.opacity > 0.01 }
    var runs: [[LeafSample]] = []
    for sample in calm {
      if let first = runs.last?.first, runs.last?.last?.index == sample.index - 1, sample.looks(like: first) {
        runs[runs.count - 1].append(sample)
      } else {
        runs.append([sample])
      }
    }
    func lasts(_ run: [LeafSample]) -> Bool {
      guard let first = run.first?.frame, let last = run.last?.frame else { return false }
      let length = last - first + 1
      return Double(length) / frameRate >= RestInterval.leastDuration - 1e-9 || length == frameCount
    }
    let rests = runs.filter(lasts).map { RestInterval(samples: $0, isAtRest: true) }
    return rests.isEmpty && lasts(calm) ? [RestInterval(samples: calm, isAtRest: false)] : rests
  }
}
