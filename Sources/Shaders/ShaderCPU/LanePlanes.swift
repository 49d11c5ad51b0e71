import FlipbookShaderIR

/// Borrowed memory for a batch of a stage's inputs and outputs: a plane for each, with a word for each lane.
package struct LanePlanes {
  /// In the order of their planes.
  static let inputs: [Input] = [.x, .y, .triangle]

  package let inputs: UnsafeMutablePointer<Float>
  /// Integers are there as their bits.
  package let outputs: UnsafeMutablePointer<Float>
  package let stride: Int

  /// `stride` is a multiple of 32, and the memory is aligned to 64 bytes.
  package init(stride: Int, in memory: UnsafeMutableRawPointer) {
    self.stride = stride
    inputs = memory.assumingMemoryBound(to: Float.self)
    outputs = inputs + Self.inputs.count * stride
  }

  package static func byteCount(stride: Int, outputs: Int) -> Int { 4 * stride * (inputs.count + outputs) }

  /// Spare lanes repeat the last one, so they cannot run out of fuel unless that does.
  func pad(after count: Int) {
    for plane in Self.inputs.indices {
      let last = inputs + plane * stride + count - 1
      (last + 1).update(repeating: last.pointee, count: -count & (LaneBatch.groupLanes - 1))
    }
  }
}
