import FlipbookCore
import FlipbookDevice

/// The buffers through which one frame at a time goes to the device and comes back. Whoever holds it may use their
/// memory on any thread, while none of its frames is running.
final class FrameSlot: @unchecked Sendable {
  /// The status, the words and the images that the device lacks.
  fileprivate(set) var upload: GPUBuffer
  /// The status and the frame.
  fileprivate(set) var readBack: GPUBuffer

  fileprivate init(upload: GPUBuffer, readBack: GPUBuffer) {
    self.upload = upload
    self.readBack = readBack
  }
}

/// The context and all that lives in it. Only the queue's thread touches it.
final class Engine {
  /// Compiled kernels that are kept.
  static var mostPrograms: Int { 256 }

  let context: GPUContext
  private let heap: Heap
  private var programs: [Digest: GPUProgram] = [:]
  private var words: GPUBuffer

  init(_ device: GPUDevice, catalogue: Heap.Catalogue, limits: GPUQueue.Limits) throws(Diagnostic) {
    context = try GPUContext(device)
    let limit = min(context.storageLimit, limits.heap) / 4
    heap = Heap(in: context, catalogue: catalogue, limit: limit, imageBudget: limits.images / 4)
    words = try GPUBuffer(bytes: 1 << 20, in: context)
    _ = try program(for: .paint(knowing: context.isSoftware ? PaintCommand.Set(.color) : .all))
  }

  /// A slot of at least these bytes, made of the old one where that is large enough.
  func slot(replacing old: FrameSlot?, upload: Int, readBack: Int) throws(Diagnostic) -> FrameSlot {
    func buffer(_ old: GPUBuffer?, _ size: Int, spare: Int, _ use: GPUBuffer.Use) throws(Diagnostic) -> GPUBuffer {
      if let old, old.size >= size { old } else { try GPUBuffer(bytes: size + spare, use, in: context) }
    }
    let upload = try buffer(old?.upload, upload, spare: min(upload, 32 << 20), .upload)
    let readBack = try buffer(old?.readBack, readBack, spare: 0, .readBack)
    guard let old else { return FrameSlot(upload: upload, readBack: readBack) }
    old.upload = upload
    old.readBack = readBack
    return old
  }

  /// Queues all of the job's commands. Its status and `wordBytes` of words are in the slot.
  func start(_ job: Job, wordBytes: Int, in slot: FrameSlot) throws(Diagnostic) -> GPUFence {
    if words.size < wordBytes { words = try GPUBuffer(bytes: min(wordBytes * 2, context.storageLimit), in: context) }
    let pixels = try heap.prepare(for: job, upload: slot.upload) { image, address in
      slot.upload.memory.storeBytes(
        of: Int32(address), toByteOffset: Status.byteCount + Int(image.record) * 4, as: Int32.self)
    }
    slot.upload.copy(0..<Status.byteCount, to: pixels)
    slot.upload.copy(Status.byteCount..<Status.byteCount + wordBytes, to: words)
    words.bind(at: 0)
    pixels.bind(at: 1)
    for (index, batch) in job.batches.enumerated() {
      let program = try program(for: batch.kernel)
      for first in stride(from: 0, to: batch.tileCount, by: batch.kernel.tilesAtOnce) {
        program.set(0, SIMD4(batch.table, Int32(batch.passCount), Int32(first), 2))
        program.dispatch(min(batch.kernel.tilesAtOnce, batch.tileCount - first))
      }
      if index + 1 == job.batches.count || job.batches[index + 1].level > batch.level { context.barrier() }
    }
    pixels.copy(0..<Status.byteCount + job.frameWords * 4, to: slot.readBack)
    return GPUFence(in: context)
  }

  private func program(for kernel: Kernel) throws(Diagnostic) -> GPUProgram {
    if let program = programs[kernel.digest] { return program }
    if programs.count >= Self.mostPrograms { programs = [:] }
    let program = try GPUProgram(compute: kernel.source, in: context)
    programs[kernel.digest] = program
    return program
  }
}
