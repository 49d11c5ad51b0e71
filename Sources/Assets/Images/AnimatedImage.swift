import FlipbookCore
import Synchronization

/// Gives any frame of an animation, by playing on from the nearest canvas that it has kept.
package final class AnimatedImage: Sendable {
  private struct Canvases {
    /// What every `spacing`th frame finds.
    var checkpoints: [Int: PixelGrid] = [:]
    /// Threads ask for neighbouring frames in any order.
    var recent: [(index: Int, bitmap: Bitmap, left: PixelGrid)] = []
  }

  /// In bytes, for the checkpoints and for the recent frames.
  private static let budget: Int = 32 << 20

  package let digest: Digest
  private let width: Int
  private let height: Int
  private let orientation: Orientation
  private let frames: [AnimationFrame]
  private let ends: [Double]
  private let plays: Int
  private let canvases: Mutex<Canvases> = Mutex(Canvases())

  /// `plays` is 0 for an endless one. The size has been checked.
  static func picture(
    of frames: [AnimationFrame], width: Int, height: Int, plays: Int, orientation: Orientation = Orientation(),
    in file: ImageFile
  ) throws(Diagnostic) -> LoadedImage {
    guard !frames.isEmpty else { throw file.damage("it has no frames") }
    let animation = AnimatedImage(frames, width, height, plays: plays, orientation, digest: file.digest)
    let first = try animation.frame(at: 0)
    return frames.count == 1 ? .still(first) : .animated(animation)
  }

  private init(
    _ frames: [AnimationFrame], _ width: Int, _ height: Int, plays: Int, _ orientation: Orientation, digest: Digest
  ) {
    self.frames = frames
    self.width = width
    self.height = height
    self.plays = plays
    self.orientation = orientation
    self.digest = digest
    ends = frames.reduce(into: []) { $0.append(($0.last ?? 0) + $1.duration) }
  }

  package var size: Size {
    let (across, down) = orientation.swapsAxes ? (height, width) : (width, height)
    return Size(width: Double(across), height: Double(down))
  }

  /// In seconds, with all its repeats. Infinite if it loops for ever.
  package var duration: Double { plays == 0 ? .infinity : period * Double(plays) }

  /// The first frame holds before the start, and the last after the end.
  package func frame(at time: Double) throws(Diagnostic) -> Bitmap {
    // Sums of delays are inexact, and a frame that starts at this very time must show.
    let elapsed = max(time, 0) + 1e-7
    let phase = elapsed < duration ? elapsed.truncatingRemainder(dividingBy: period) : period
    let index = min(ends.partitionIndex { $0 > phase }, frames.count - 1)
    return try canvases.withLock { canvases throws(Diagnostic) in try frame(index, &canvases) }
  }

  private var period: Double { ends[ends.count - 1] }

  private func frame(_ wanted: Int, _ canvases: inout Canvases) throws(Diagnostic) -> Bitmap {
    if let known = canvases.recent.first(where: { $0.index == wanted }) { return known.bitmap }
    let capacity = Self.budget / (width * height * 4)
    let spacing = max(frames.count / (capacity + 1) + 1, 16)
    var start = wanted
    var kept = PixelGrid?.none
    while start > 0, !frames[start].startsAfresh(width: width, height: height) {
      kept = canvases.checkpoints[start] ?? canvases.recent.first { $0.index == start - 1 }?.left
      if kept != nil { break }
      start -= 1
    }
    var canvas = kept ?? PixelGrid(width: width, height: height)
    for index in start..<wanted {
      try frames[index].pass(over: &canvas)
      if (index + 1) % spacing == 0 { canvases.checkpoints[index + 1] = canvas }
    }
    var shown = canvas
    try frames[wanted].draw(on: &shown)
    if case .keep = frames[wanted].disposal { canvas = shown } else { try frames[wanted].pass(over: &canvas) }
    if (wanted + 1) % spacing == 0 { canvases.checkpoints[wanted + 1] = canvas }
    let bitmap = shown.bitmap(turned: orientation)
    canvases.recent = Array(canvases.recent.suffix(min(capacity / 2, 63))) + [(wanted, bitmap, canvas)]
    return bitmap
  }
}
