import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// The CPU back end. It plans a picture as draws in pixels, then paints what differs from its last frame, in bands
/// that stay in the processor's cache.
package final class Composer: RenderBackend {
  let cache: ContentCache
  /// One for each thread.
  private let scratches: [ThreadScratch]
  private var lastTiles: TileMap?
  /// Shares its memory with the frame that was handed out, so it is copied only if either is changed while both last.
  private var lastFrame: Frame?
  private var viewCosts: [ViewMark: Double] = [:]
  /// How many pixels the last frame painted, as opposed to keeping them or copying the background.
  private(set) var paintedPixels: Int = 0
  package private(set) var changedAreas: [FrameArea]?

  /// `cacheBudget` is the bytes kept from one frame to the next. Each frame is split among `threads`.
  package init(cacheBudget: Int, threads: Int = 1, timesViews: Bool = true) {
    cache = ContentCache(budget: cacheBudget)
    scratches = (0..<max(threads, 1)).map { _ in ThreadScratch() }
    for scratch in scratches { scratch.clock.isRunning = timesViews }
  }

  package func render(_ picture: Picture, into frame: inout Frame) throws {
    try render(picture, into: &frame, lanes: NativeLanes.self)
  }

  package func takeViewCosts() -> [ViewMark: Double] {
    defer { viewCosts = [:] }
    return viewCosts
  }

  /// Neither the lanes nor the size of a band has any effect on the bytes.
  func render<L: Lanes>(_ picture: Picture, into frame: inout Frame, lanes: L.Type, bandPixels: Int = 32768) throws {
    precondition(frame.width == picture.width && frame.height == picture.height)
    guard !frame.pixels.isEmpty else { return }
    defer {
      cache.reserved = lastFrame?.pixels.count ?? 0
      cache.endFrame()
      for scratch in scratches {
        scratch.endFrame()
        scratch.clock.move(into: &viewCosts)
      }
    }
    let plan = try DisplayListBuilder.plan(picture, cache: cache, scratch: scratches[0])
    let tiles = TileMap(plan)
    let isMuchStill = tiles.stillShare(since: lastTiles) >= 0.125
    let earlier = isMuchStill && lastFrame != nil ? lastTiles : nil
    if earlier != nil, let kept = lastFrame.take() { frame = kept }
    lastFrame = nil
    lastTiles = nil

    var work = tiles.work(since: earlier, pieceHeight: scratches.count > 4 ? 32 : 64)
    changedAreas = earlier.map { _ in (work.painted + work.bare).map { ($0.columns, $0.rows) } }
    work.painted = plan.squaring(work.painted)
    paintedPixels = work.painted.reduce(0) { $0 + $1.area }
    let paintState = FramePaintState(
      size: min(scratches.count, max(work.painted.count, 1)), cache: cache, bandPixels: bandPixels,
      isOnOpaque: picture.background.alpha >= 1)
    if let error = frame.pixels.withUnsafeMutableBytes({ paint(work, of: plan, by: paintState, to: $0, lanes: lanes) })
    {
      // What was painted after the error is incomplete.
      cache.removeAll()
      throw error
    }
    guard frame.pixels.count <= cache.budget else { return }
    lastFrame = isMuchStill ? frame : nil
    lastTiles = tiles
  }

  private func paint<L: Lanes>(
    _ work: TileMap.Work, of plan: DisplayList, by paintState: FramePaintState, to bytes: UnsafeMutableRawBufferPointer,
    lanes: L.Type
  ) -> Diagnostic? {
    let painters = scratches.prefix(paintState.size).map { Painter<L>(paintState: paintState, scratch: $0) }
    let sharedJob = SharedJob()
    let background = painters[0].pixel(of: plan.background)
    var faultyPieces = [Int](repeating: .max, count: paintState.size)
    faultyPieces.withUnsafeMutableBufferPointer { faultyPieces in
      let faultyPieces = faultyPieces
      paintState.run { member in
        let painter = painters[member]
        plan.draws.withUnsafeBufferPointer { draws in
          var sharedJob = sharedJob
          var nearby = NearbyDraws(draws, for: painter)
          sharedJob.step(pieces: work.painted.count + work.bare.count) { piece in
            guard piece < work.painted.count else {
              return ByteConversion<L>.fill(
                work.bare[piece - work.painted.count], of: plan.canvas, in: bytes, with: background)
            }
            guard painter.error == nil else { return }
            painter.paintBands(nearby.draws(for: work.painted[piece]), over: work.painted[piece]) {
              ByteConversion<L>.write($0, of: plan.canvas, to: bytes, straight: true)
            }
            if painter.error != nil { faultyPieces[member] = piece }
          }
        }
      }
    }
    return zip(painters, faultyPieces).min { $0.1 < $1.1 }?.0.error
  }
}
