import FlipbookCore

/// A run of frames that is encoded on its own.
struct Segment: Sendable {
  let frames: Range<Int>
  /// The runs of equal frames in it.
  let pictures: [Range<Int>]
  /// Of what it shows, wherever in the video that is.
  let digest: Digest
  let hasFootage: Bool
}

/// Cuts a video into segments by its content alone, so that an edit moves no cut beyond its own slide.
///
/// Each segment costs a keyframe, which in a still video is most of its size. So a cut falls where a new slide has
/// arrived, and otherwise only after many frames that differ.
struct SegmentCutter {
  private struct Entry {
    let digest: Digest
    let hasFootage: Bool
  }

  private static let changesInEach: Double = 200

  private let leastFrames: Int
  /// Players seek from a keyframe, so even a still video needs some.
  private let framesInEach: Double
  private var segments: [Segment] = []
  private var start: Int
  private var pending: [Entry] = []
  private var changes: Int = 0
  private var slide: Digest?

  init(firstFrame: Int, frameRate: Fraction) {
    start = firstFrame
    leastFrames = max(2, frameRate.frameCount(in: Fraction(1)))
    framesInEach = max(250, 10 * frameRate.value)
  }

  mutating func add(_ frame: PictureIdentity) {
    if let arrived = frame.slide, arrived != slide {
      if slide != nil, pending.count >= leastFrames { cutAll() }
      slide = arrived
    }
    if pending.last?.digest != frame.digest { changes += 1 }
    pending.append(Entry(digest: frame.digest, hasFootage: frame.hasFootage))
    if pendingSegments >= 2, pending.count >= 2 * leastFrames { cut(after: 1) }
  }

  mutating func finish() -> [Segment] {
    if !pending.isEmpty { cutAll() }
    return segments
  }

  private var pendingSegments: Double { segments(frames: pending.count, changes: changes) }

  /// How many segments of the usual size that would make.
  private func segments(frames: Int, changes: Int) -> Double {
    max(Double(changes) / Self.changesInEach, Double(frames) / framesInEach)
  }

  private mutating func cutAll() {
    if pendingSegments > 1.2, pending.count >= 2 * leastFrames { cut(after: pendingSegments / 2) }
    cut(frames: pending.count)
  }

  private mutating func cut(after share: Double) {
    var count = 0
    var changes = 0
    while segments(frames: count, changes: changes) < share {
      if count == 0 || pending[count].digest != pending[count - 1].digest { changes += 1 }
      count += 1
    }
    cut(frames: count.clamped(to: leastFrames...pending.count - leastFrames))
  }

  private mutating func cut(frames count: Int) {
    func firsts(_ entries: [Entry]) -> [Int] {
      entries.indices.filter { $0 == 0 || entries[$0].digest != entries[$0 - 1].digest }
    }
    let entries = Array(pending.prefix(count))
    let starts = firsts(entries).map { start + $0 }
    segments.append(
      Segment(
        frames: start..<start + count, pictures: zip(starts, starts.dropFirst() + [start + count]).map { $0..<$1 },
        digest: entries.reduce(Digest()) { $0.adding($1.digest) }, hasFootage: entries.contains(where: \.hasFootage)))
    start += count
    pending.removeFirst(count)
    changes = firsts(pending).count
  }
}
