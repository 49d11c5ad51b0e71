import FlipbookCore
import FlipbookPlatform
import Synchronization

/// Keeps one reader running for each place at which a clip is being played, whichever threads and views ask.
final class ClipReaders: Sendable {
  private struct Entry {
    let reader: ClipReader
    var viewer: Digest
    /// The last frame that it has been asked for.
    var furthest: Int
    var lastUse: Int
  }

  private struct State {
    var entries: [Entry] = []
    /// Counts requests.
    var clock: Int = 0
  }

  private static let mostReaders: Int = 64
  /// Workers start together, and any of them may be the first to ask.
  private static let lead: Int = max(4, Machine.coreCount)
  /// Reading on over this many frames costs about as much as starting ffmpeg again.
  private static let longestSkip: Int = 48
  /// In bytes, for each reader. A short loop that fits the least is decoded only once.
  private static let budget: ClosedRange<Int> = 32 << 20...max(64 << 20, Machine.memoryLimit / 16)

  private let state: Mutex<State> = Mutex(State())

  func frame(_ index: Int, of file: MediaFile, _ video: VideoStream, for viewer: Digest) throws -> ClipFrame {
    var mayShare = true
    while true {
      // Those that are dropped end outside the lock, since that waits for their programs.
      let (reader, dropped) = state.withLock { state in
        state.clock += 1
        let before = state.entries
        let place = (mayShare ? nearest(to: index, of: file, video, in: before) : nil)
        if place == nil { state.entries.append(entry(for: index, of: file, video, viewer: viewer, beside: before)) }
        var entry = state.entries.remove(at: place ?? before.count)
        (entry.viewer, entry.furthest, entry.lastUse) = (viewer, max(entry.furthest, index), state.clock)
        state.entries.append(entry)
        if place == nil { makeRoom(for: viewer, in: &state.entries) }
        let stale = state.clock - 32 - 4 * state.entries.count
        state.entries.removeAll { $0.lastUse < stale }
        return (entry.reader, before)
      }
      withExtendedLifetime(dropped) {}
      if let frame = try reader.frame(index) { return frame }
      mayShare = false
    }
  }

  private func nearest(to index: Int, of file: MediaFile, _ video: VideoStream, in entries: [Entry]) -> Int? {
    // A new reader would have to decode from the keyframe, too.
    let reach = Self.longestSkip + (index - video.timing.keyframe(atOrBefore: index)) / 2
    return entries.indices.filter { place in
      let entry = entries[place]
      return entry.reader.file === file && index >= entry.reader.first
        && (1 - entry.reader.depth...reach).contains(index - entry.furthest)
    }.min { abs(index - entries[$0].furthest) < abs(index - entries[$1].furthest) }
  }

  private func entry(for index: Int, of file: MediaFile, _ video: VideoStream, viewer: Digest, beside others: [Entry])
    -> Entry
  {
    let bytes = video.width * video.height * 4
    let least = max(Self.lead + 2, min(Self.budget.lowerBound / bytes, 1024))
    // A frame that was only just missed shows that threads are further apart than a reader remembers.
    let outrun = others.filter {
      $0.reader.file === file && $0.viewer == viewer && (0..<4 * $0.reader.depth).contains($0.furthest - index)
        && index >= $0.reader.first
    }
    let wanted = max(least, 2 * (outrun.map(\.reader.depth).max() ?? 0))
    let depth = min(wanted, max(4, Self.budget.upperBound / bytes))
    // A clip that plays backwards has just stepped off the start of a reader. The next one holds all that it can.
    let isBackwards = others.contains {
      $0.reader.file === file && $0.viewer == viewer && (1...Self.longestSkip).contains($0.reader.first - index)
    }
    let kept = isBackwards ? max(depth, min(48, Self.budget.upperBound / 4 / bytes)) : depth
    let reader = ClipReader(
      file, video, from: max(0, index - (isBackwards ? max(0, kept - 1 - Self.lead) : min(Self.lead, depth - 1))),
      depth: kept)
    return Entry(reader: reader, viewer: viewer, furthest: index, lastUse: 0)
  }

  /// A view needs two readers where its loop starts again, and one for each segment that is being made. Scrubbing
  /// would leave one behind at every jump.
  private func makeRoom(for viewer: Digest, in entries: inout [Entry]) {
    for index in entries.indices.filter({ entries[$0].viewer == viewer }).dropLast(Self.lead).reversed() {
      entries.remove(at: index)
    }
    entries = entries.suffix(Self.mostReaders)
  }
}
