import FlipbookCore
import Synchronization

/// Reads forward through a clip for any number of threads, and keeps the last pictures for those that come late.
final class ClipReader: Sendable {
  private struct State {
    /// `nil` before the first picture and after the last.
    var decoder: VideoDecoder?
    var frames: [ClipFrame] = []
    var hasDroppedFrames: Bool = false
    var error: (any Error)?
  }

  /// A packet may hold no picture of its own, as VP8's hidden frames do. More in a row means that pictures are lost.
  private static let longestGap: Int = 2

  let file: MediaFile
  let first: Int
  /// How many pictures it keeps.
  let depth: Int
  private let video: VideoStream
  private let state: Mutex<State> = Mutex(State())

  init(_ file: MediaFile, _ video: VideoStream, from first: Int, depth: Int) {
    self.file = file
    self.video = video
    self.first = first
    self.depth = depth
  }

  /// `nil` if that frame is behind it by now.
  func frame(_ index: Int) throws -> ClipFrame? {
    let wanted = video.timing.stamp(of: index)
    let oldest = video.timing.stamp(of: max(0, index - Self.longestGap))
    return try state.withLock { state in
      do { if state.error == nil { try advance(&state, to: wanted) } } catch {
        state.error = error
        state.decoder = nil
      }
      if let error = state.error, state.frames.last.map({ $0.stamp < wanted }) ?? true { throw error }
      var found = state.frames.last { $0.stamp <= wanted }
      if found == nil {
        guard first == 0, !state.hasDroppedFrames else { return nil }
        found = index <= Self.longestGap ? state.frames.first : nil
      }
      guard let found, found.stamp >= oldest else { throw lost(index) }
      return found
    }
  }

  private func advance(_ state: inout State, to wanted: Int) throws {
    if state.frames.isEmpty { try open(&state) }
    while let decoder = state.decoder, let last = state.frames.last, last.stamp < wanted {
      guard let frame = try decoder.next() else {
        let reached = (0..<video.timing.count).partitionIndex { video.timing.stamp(of: $0) > last.stamp }
        guard video.timing.count - reached <= Self.longestGap else { throw lost(reached) }
        state.decoder = nil
        return
      }
      state.frames.append(frame)
      if state.frames.count > depth {
        state.frames.removeFirst()
        state.hasDroppedFrames = true
      }
    }
  }

  /// A seek may land too late, or where the decoder cannot start. The file's start always serves.
  private func open(_ state: inout State) throws {
    let latest = video.timing.stamp(of: min(first + Self.longestGap, video.timing.count - 1))
    for entrance in video.timing.entrances(for: video.deinterlacing == nil ? first : max(0, first - 1)) {
      let decoder = try VideoDecoder(file, video, from: first, entrance: entrance)
      let frame = entrance == nil ? try decoder.next() : try? decoder.next()
      guard let frame, frame.stamp <= latest else { continue }
      state.decoder = decoder
      state.frames = [frame]
      return
    }
    throw lost(first)
  }

  private func lost(_ index: Int) -> Diagnostic { .damagedMedia(file.path, "frame \(index) cannot be decoded") }
}
