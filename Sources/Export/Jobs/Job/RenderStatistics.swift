import FlipbookCore

package struct RenderProgress: Equatable, Sendable {
  package enum Stage: String, Sendable {
    /// Every frame is laid out, to find an error before any output is touched.
    case checking
    case rendering
  }

  package var stage: Stage
  package var completed: Int
  package var total: Int
}

package struct RenderStatistics: Sendable {
  /// Seconds, summed over all threads. Writing includes waiting for the video's encoder or the reader of a pipe.
  package struct Phases: Sendable {
    package var layout: Double = 0
    package var compose: Double = 0
    package var encode: Double = 0
    package var write: Double = 0

    package static func += (sum: inout Phases, more: Phases) {
      sum.layout += more.layout
      sum.compose += more.compose
      sum.encode += more.encode
      sum.write += more.write
    }
  }

  package var frameNumbers: Range<Int>
  /// Set for a still, whose time need not be that of its frame.
  package var stillTime: Fraction?
  /// Frames that were not composed or encoded, since they were the same as another.
  package var reusedFrames: Int = 0
  /// Frames of video that came from the cache.
  package var cachedFrames: Int = 0
  /// Frames that an earlier run had finished.
  package var keptFrames: Int = 0
  package var width: Int
  package var height: Int
  package var jobs: Int
  /// `nil` for the processor. Its start includes the trial frames, and is part of `wallSeconds`.
  package var gpu: (name: String, startSeconds: Double)?
  package var wallSeconds: Double = 0
  package var phases: Phases = Phases()
  /// Of this process, in bytes; ffmpeg's is not counted.
  package var peakMemory: Int = 0

  package var frames: Int { frameNumbers.count - keptFrames }
  package var framesPerSecond: Double { Double(frames) / max(wallSeconds - (gpu?.startSeconds ?? 0), 1e-9) }

  /// A table for people, ending in a line break.
  package var text: String {
    let rows = [
      ("layout", phases.layout), ("compose", phases.compose), ("encode", phases.encode), ("write", phases.write),
    ]
    let total = max(rows.reduce(0) { $0 + $1.1 }, 1e-9)
    let table = rows.map { name, seconds in
      name + String(repeating: " ", count: 8 - name.count) + seconds.printed(as: "%9.3f")
        + (seconds * 1000 / Double(frames)).printed(as: "%12.2f") + (seconds * 100 / total).printed(as: "%7.0f%%\n")
    }
    let start = gpu.map { "\nstart-up     \($0.startSeconds.printed(as: "%.3f")) s" } ?? ""
    return """
      frames       \(frames) of \(width)×\(height)
      reused       \(reusedFrames)
      cached       \(cachedFrames)
      device       \(gpu?.name ?? "the processor")\(start)
      wall time    \(wallSeconds.printed(as: "%.3f")) s
      speed        \(framesPerSecond.printed(as: "%.1f")) fps\(gpu == nil ? "" : " after start-up")
      jobs         \(jobs)
      peak memory  \((Double(peakMemory) / 0x1p20).printed(as: "%.0f")) MB

      phase     seconds  ms a frame   share
      \(table.joined())
      """
  }
}
