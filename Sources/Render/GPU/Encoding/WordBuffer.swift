import FlipbookCore

/// The index of a word in a frame's `WordBuffer`. No record is 0.
typealias Record = Int32

/// All that the kernels are told about a frame, as 32-bit words. Its memory serves frame after frame.
final class WordBuffer {
  /// The most words that the device can bind.
  private let limit: Int
  @exclusivity(unchecked) private var capacity: Int = 1 << 14
  /// It moves when words are added.
  @exclusivity(unchecked) private(set) var start: UnsafeMutablePointer<Int32> = .allocate(capacity: 1 << 14)
  @exclusivity(unchecked) private(set) var count: Int = 1

  init(limit: Int) { self.limit = limit }

  deinit { start.deallocate() }

  var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: count * 4) }
  /// Where the next word will go.
  var next: Record { Record(truncatingIfNeeded: count) }

  var room: Int { limit - count }

  func truncate(to length: Int) { count = length }

  /// To be asked before adding any amount that a scene decides.
  func checkRoom(for more: Int = 0) throws(Diagnostic) {
    guard more <= room else { throw .tooLarge("shapes", bytes: (count + more) * 4, limit: limit * 4) }
  }

  /// Adds words for the caller to fill, before any more are added.
  @inline(__always) func extend(by more: Int) -> UnsafeMutablePointer<Int32> {
    if count &+ more > capacity { grow(by: more) }
    defer { count &+= more }
    return start + count
  }

  /// The words that `write` adds, which must not be parted by another record's.
  @inline(__always) func record(_ write: (WordBuffer) -> Void) -> Record {
    let record = next
    write(self)
    return record
  }

  @inline(__always) func add(_ value: Int32) { extend(by: 1).pointee = value }
  @inline(__always) func add(int value: Int) { add(Int32(truncatingIfNeeded: value)) }
  @inline(__always) func add(_ value: Bool) { add(int: value ? 1 : 0) }
  @inline(__always) func add(float value: Double) { add(bits: Float(value)) }
  func add(floats values: [Double]) { for value in values { add(float: value) } }

  /// For a value that is a whole number of words, with no padding.
  @inline(__always) func add<Value: BitwiseCopyable>(bits value: Value) {
    UnsafeMutableRawPointer(extend(by: MemoryLayout<Value>.size / 4)).storeBytes(of: value, as: Value.self)
  }

  func add<Value: BitwiseCopyable>(all values: [Value]) {
    values.withUnsafeBytes {
      UnsafeMutableRawBufferPointer(start: extend(by: $0.count / 4), count: $0.count).copyMemory(from: $0)
    }
  }

  @inline(never) private func grow(by more: Int) {
    capacity = (count + more) * 3 / 2
    let larger = UnsafeMutablePointer<Int32>.allocate(capacity: capacity)
    larger.moveInitialize(from: start, count: count)
    start.deallocate()
    start = larger
  }
}
