import FlipbookCore
import FlipbookDevice
import FlipbookPlatform

/// One device, for any number of threads to run frames on.
package final class GPUQueue: Sendable {
  /// The most memory that it may use, in bytes.
  package struct Limits: Sendable {
    /// Of all layers and images, if the device allows as much.
    package var heap: Int = .max
    /// Of the images that stay on the device. One frame's may come to more.
    package var images: Int = 256 << 20

    package init() {}
  }

  private struct Slots: Sendable {
    var free: [FrameSlot] = []
    var takenCount: Int = 0
    var serialNumber: UInt32 = 0
  }

  /// Enough for some frames to be copied in and out while others are drawn.
  private static var slotCount: Int { 8 }

  package let deviceName: String
  package let isSoftware: Bool
  /// The most words that a frame may have.
  let wordLimit: Int
  private let thread: EngineThread
  private let catalogue: Heap.Catalogue = Heap.Catalogue()
  private let slots: Monitor<Slots> = Monitor(Slots())

  package init(_ device: GPUDevice, limits: Limits = Limits()) throws {
    thread = try EngineThread { [catalogue] () throws(Diagnostic) in
      try Engine(device, catalogue: catalogue, limits: limits)
    }
    var facts = (name: "", isSoftware: false, storageLimit: 0)
    try thread.perform {
      facts = ($0.context.name, $0.context.isSoftware, $0.context.storageLimit)
      return nil
    }
    deviceName = facts.name
    isSoftware = facts.isSoftware
    wordLimit = min(facts.storageLimit, 1 << 30) / 4
  }

  /// Buffers can be freed only on the thread of their context.
  deinit {
    try? thread.perform { [slots] _ in
      slots.update { $0.free = [] }
      return nil
    }
  }

  /// Copying in and out is done on the calling thread, so that the device's own has little to do.
  func run(_ planned: Job, words: WordBuffer, into frame: inout Frame) throws(Diagnostic) -> Status {
    var (slot, status) = slots.update {
      $0.takenCount < Self.slotCount
    } then: { slots in
      slots.takenCount = slots.takenCount + 1
      slots.serialNumber = slots.serialNumber &+ 1
      return (slots.free.popLast(), Status(serialNumber: slots.serialNumber))
    }
    defer {
      slots.update { [slot] slots in
        slots.takenCount -= 1
        if let slot { slots.free.append(slot) }
      }
    }
    var job = planned
    var end = Status.byteCount + words.bytes.count
    for index in job.images.indices where !catalogue.holds(job.images[index].bitmap) {
      (job.images[index].stagedAt, end) = (end, end + job.images[index].bitmap.pixels.count)
    }
    let ready = try fitted(slot, upload: end, readBack: Status.byteCount + frame.pixels.count)
    slot = ready
    stage(job, status: status, words: words, in: ready.upload.memory)
    try thread.perform { [job, count = words.bytes.count] engine throws(Diagnostic) in
      try engine.start(job, wordBytes: count, in: ready)
    }
    let memory = ready.readBack.memory
    let serialNumber = status.serialNumber
    status = memory.loadUnaligned(as: Status.self)
    guard status.serialNumber == serialNumber else { throw .gpuLost(deviceName) }
    frame.pixels.withUnsafeMutableBytes {
      $0.copyMemory(from: UnsafeRawBufferPointer(rebasing: memory[Status.byteCount...].prefix($0.count)))
    }
    return status
  }

  private func fitted(_ slot: FrameSlot?, upload: Int, readBack: Int) throws(Diagnostic) -> FrameSlot {
    if let slot, slot.upload.size >= upload, slot.readBack.size >= readBack { return slot }
    var larger: FrameSlot?
    try thread.perform { engine throws(Diagnostic) in
      larger = try engine.slot(replacing: slot, upload: upload, readBack: readBack)
      return nil
    }
    return try fitted(larger, upload: upload, readBack: readBack)
  }

  private func stage(_ job: Job, status: Status, words: WordBuffer, in memory: UnsafeMutableRawBufferPointer) {
    func copy(_ bytes: UnsafeRawBufferPointer, to start: Int) {
      UnsafeMutableRawBufferPointer(rebasing: memory[start...]).copyMemory(from: bytes)
    }
    memory.storeBytes(of: status, as: Status.self)
    copy(words.bytes, to: Status.byteCount)
    for image in job.images {
      if let start = image.stagedAt { image.bitmap.pixels.withUnsafeBytes { copy($0, to: start) } }
    }
  }
}
