import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree
import Synchronization

/// Gives each segment of a video, from the cache or by drawing and encoding it. Any thread may ask.
final class SegmentMaker: Sendable {
  /// What has been done so far.
  struct Tally {
    var frames: Int = 0
    var reusedFrames: Int = 0
    var cachedFrames: Int = 0
    var phases: RenderStatistics.Phases = RenderStatistics.Phases()
  }

  /// The cache is trimmed whenever it has gained this many bytes.
  private static let trimmingStep: Int = 64 << 20

  let codec: SegmentCodec
  let tally: Mutex<Tally> = Mutex(Tally())
  private let cache: DiskCache?
  /// Where segments are kept and looked for.
  private let stores: [DiskCache]
  private let job: RenderJob
  private let plan: FramePlan
  private let pictures: KeptPictures
  private let backend: Digest
  private let makeBackend: @Sendable () -> any RenderBackend
  private let keptBytes: Atomic<Int> = Atomic(0)

  /// `backend` stands for what draws. `resumeStore` keeps segments as the cache does, but never evicts one.
  init(
    _ job: RenderJob, plan: FramePlan, codec: SegmentCodec, pictures: KeptPictures, backend: Digest,
    resumeStore: DiskCache?,
    makeBackend: @escaping @Sendable () -> any RenderBackend
  ) {
    self.job = job
    self.plan = plan
    self.codec = codec
    self.pictures = pictures
    self.backend = backend
    self.makeBackend = makeBackend
    cache = job.cache
    stores = [resumeStore, job.cache].compactMap(\.self)
  }

  func has(_ segment: Segment) -> Bool { stores.contains { $0.hasEntry(for: key(of: segment)) } }

  private func key(of segment: Segment) -> Digest {
    codec.identity(frameCount: segment.frames.count).adding(buildIdentity ?? Digest()).adding(backend)
      .adding(segment.digest).adding(segment.hasFootage ? 1 : 0)
  }

  /// `threads` draw its frames, if they have to be drawn.
  func make(_ segment: Segment, threads: Int) throws -> EncodedSegment {
    for store in stores {
      guard let bytes = store.bytes(for: key(of: segment)) else { continue }
      tally.withLock {
        $0.frames += segment.frames.count
        $0.cachedFrames += segment.frames.count
      }
      return EncodedSegment(bytes: bytes)
    }
    var counted = segment.frames.lowerBound
    let encoded = try codec.encode(frameCount: segment.frames.count, hasFootage: segment.hasFootage) { add in
      try draw(segment, threads: threads) { frames, product in
        var seconds = 0.0
        try timing(&seconds) { try add(product.frame.content(until: job.cancellation), frames.count) }
        // A segment that passes its level's caps is made twice.
        let isNew = frames.lowerBound == counted
        counted = max(counted, frames.upperBound)
        tally.withLock {
          $0.frames += isNew ? frames.count : 0
          $0.reusedFrames += isNew ? frames.count - 1 : 0
          $0.phases += product.phases
          $0.phases.write += seconds
        }
      }
    }
    guard !stores.isEmpty else { return encoded }
    // A photo or a clip that was replaced meanwhile must not be kept under the old one's digest.
    try job.requireUnchangedInputs()
    let bytes = encoded.bytes
    let kept = keptBytes.add(bytes.count, ordering: .relaxed)
    for store in stores { store.keep(bytes, for: key(of: segment), trims: false) }
    if kept.oldValue / Self.trimmingStep < kept.newValue / Self.trimmingStep { cache?.trim() }
    return encoded
  }

  func trimCache() { if keptBytes.load(ordering: .relaxed) > 0 { cache?.trim() } }

  private func draw(_ segment: Segment, threads: Int, consume: (Range<Int>, FrameWorker.Product) throws -> Void) throws
  {
    let store = FrameStore()
    let threads = min(threads, segment.pictures.count)
    let work = OrderedWork<FrameWorker.Product>(
      numbers: segment.pictures.indices, threadCount: threads, window: threads + 2, cancellation: job.cancellation)
    try work.run { [self] in
      let worker = FrameWorker(
        source: job.source, backend: makeBackend(), encoder: codec.encoding.makeEncoder(), store: store,
        reusesFrames: false)
      return { [self] index in
        let number = segment.pictures[index].lowerBound
        return try worker.makeFrame(at: plan.time(ofFrame: number), picture: pictures.take(frame: number))
      }
    } consume: {
      try consume(segment.pictures[$0], $1)
    }
  }
}
