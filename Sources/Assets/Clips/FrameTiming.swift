import FlipbookCore

/// When each picture of a clip shows, and where decoding can start.
struct FrameTiming: Sendable {
  /// In ticks, rising.
  private let starts: [Int]
  private let secondsPerTick: Double
  /// The frames that need no earlier one; none if the file cannot be entered by time.
  private let keyframes: [Int]
  /// Whether a seek is sure to land on the keyframe before its time.
  private let isIndexed: Bool
  /// How much later than its true time a frame may be stamped.
  private let slack: Double
  /// Whether the decoder must number the frames, since the file does not stamp them all in order.
  let isCounted: Bool
  let duration: Double

  init(_ report: ProbeReport) throws {
    guard let (facts, index, packets) = report.stream(ofKind: "video"), let tick = facts.ratio("time_base") else {
      throw Diagnostic.damagedMedia(report.path, "its video has no clock")
    }
    // For a raw stream, newer ffprobes give the rate of fields.
    let rawPeriod = packets[0].stamp == nil ? Double(packets[0].duration) * tick : 0
    let period = max(rawPeriod, 1 / (facts.ratio("r_frame_rate") ?? 25))
    var starts = [Int]()
    var keys = Set<Int>()
    // The clock of files that were joined starts again.
    let order = packets.compactMap(\.decodingStamp)
    isCounted =
      packets.contains { $0.stamp == nil } || zip(order, order.dropFirst()).contains { Double($0 - $1) * tick > 0.25 }
    if isCounted {
      let step = Int(saturating: (period / tick).rounded()).clamped(to: 1...1 << 32)
      for stamp in try report.decodedStamps(ofStream: index) {
        starts.append(starts.last.map { last in stamp.flatMap { $0 > last ? $0 : nil } ?? last + step } ?? stamp ?? 0)
      }
    } else {
      keys = Set(packets.filter(\.isKey).compactMap(\.stamp))
      // What comes before the first keyframe cannot be decoded.
      let first = keys.min() ?? .min
      starts = Set(packets.filter { !$0.isDiscarded }.compactMap(\.stamp)).filter { $0 >= first }.sorted()
    }
    guard let first = starts.first, let last = starts.last else {
      throw Diagnostic.damagedMedia(report.path, "it has no frames")
    }
    self.starts = starts
    secondsPerTick = tick
    keyframes = starts.indices.filter { keys.contains(starts[$0]) }
    isIndexed = ["mov", "matroska"].contains(report.container)
    // WebM rounds to milliseconds: the third frame at 30 fps is stamped 67, and must still show at 66.67.
    slack = tick < period / 4 ? tick / 2 : 0

    // In an MP4, a packet's duration is the gap to the next one to be decoded, not shown.
    let stated = report.container == "mov" ? (facts.integer("duration_ts") ?? 0) - (last - first) : 0
    let lastLength = stated > 0 ? stated : packets.last { $0.stamp == last }?.duration ?? 0
    let length = Double(last - first) * tick + (lastLength > 0 ? Double(lastLength) * tick : period)
    // A loop would add up the same rounding.
    let regular = Double(starts.count) * period
    duration = abs(length - regular) <= 3 * slack ? regular : length
  }

  var count: Int { starts.count }
  var origin: Double { Double(starts[0]) * secondsPerTick }

  /// What the decoder calls that frame.
  func stamp(of frame: Int) -> Int { isCounted ? frame : starts[frame] }

  /// The last frame that starts by `position`, but none that starts at `end` or later.
  func frame(at position: Double, before end: Double) -> Int {
    // Sums of times are inexact, and a frame that starts at this very time must show.
    let margin = slack + 1e-7
    let limit = min(position + margin, end - margin)
    return max(0, starts.partitionIndex { Double($0 - starts[0]) * secondsPerTick > limit } - 1)
  }

  func keyframe(atOrBefore frame: Int) -> Int { keyframes[..<keyframes.partitionIndex { $0 > frame }].last ?? 0 }

  /// Where to try entering the file for a frame, by its own clock and the quickest first. `nil` is its start.
  func entrances(for frame: Int) -> [Double?] {
    let key = keyframe(atOrBefore: frame)
    let earlier = keyframe(atOrBefore: key - 1)
    let frames = (isIndexed && key > 0 ? [frame] : []) + (earlier > 0 ? [earlier] : [])
    return frames.map { Double(starts[$0]) * secondsPerTick } + [nil]
  }
}
