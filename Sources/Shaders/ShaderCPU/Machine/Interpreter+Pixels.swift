import FlipbookCore
import FlipbookRaster

// The ways in and out of a batch.
extension Interpreter {
  /// In doubles and from each pixel's own coordinates, so that it does not matter where the batch starts.
  @inline(never) func loadPosition(_ kernel: InterpreterKernel, isY: Bool) {
    if let planes { return load(kernel, from: planes, plane: isY ? 1 : 0) }
    let map = call.position
    let target = kernel.target
    let (perColumn, perRow, origin) = isY ? (map.b, map.d, map.ty) : (map.a, map.c, map.tx)
    let start = perRow * (Double(row) + 0.5) + origin
    let first = Double(columns.lowerBound) + 0.5
    let last = Int32(truncatingIfNeeded: columns.count - 1)
    let lanes = target.assumingMemoryBound(to: Float.self)
    for lane in 0..<Int32(truncatingIfNeeded: kernel.groups &* LaneBatch.groupLanes) {
      lanes[Int(lane)] = Float(perColumn * (first + Double(min(lane, last))) + start)
    }
  }

  @inline(never) func loadColor(_ kernel: InterpreterKernel, plane: Int) {
    if let planes { return load(kernel, from: planes, plane: 2) }
    guard let words = source?.address(columns.lowerBound, plane: plane) else { return }
    let target = kernel.target
    let count = columns.count
    for lane in stride(from: 0, to: count, by: 16) {
      let (low, high) = L.widen(Words(at: words + lane))
      (target + 4 &* lane).vector = (L.floats(low) * 0x1p-14).bits
      (target + 4 &* lane + LaneBatch.vectorBytes).vector = (L.floats(high) * 0x1p-14).bits
    }
    let last = target.load(fromByteOffset: 4 * (count - 1), as: UInt32.self)
    (target + 4 * count).fill(with: last, bytes: kernel.groups * LaneBatch.groupBytes - 4 * count)
  }

  private func load(_ kernel: InterpreterKernel, from planes: LanePlanes, plane: Int) {
    kernel.target.copyMemory(
      from: planes.inputs + plane * planes.stride + columns.lowerBound, byteCount: kernel.groups * LaneBatch.groupBytes)
  }

  @inline(never) func sample(_ kernel: InterpreterKernel, index: Int) {
    let targets = bytecode.samples[index].targets
    // A read takes as long as this many plain instructions.
    work &+= 60 &* kernel.groups
    switch readers[index] {
    case .transparent:
      for target in targets { (memory + target.offset).fill(with: 0, bytes: kernel.groups * LaneBatch.groupBytes) }
    case .layer(let reader):
      read(reader, kernel, into: targets)
    case .image(let image, let sampler):
      image.pixels.withUnsafeBytes { bytes in
        if let pixels = bytes.baseAddress { read(ImageReader<L>(image, pixels, sampler), kernel, into: targets) }
      }
    }
  }

  @inline(never) private func read(
    _ reader: some Reader, _ kernel: InterpreterKernel, into targets: [(channel: Int, offset: Int)]
  ) {
    let memory = kernel.memory
    let x = kernel.instruction.pointee.a
    let y = kernel.instruction.pointee.b
    for index in 0..<kernel.groups &* 4 {
      let footprint = reader.footprint(x: memory.floats(x, at: 8 &* index), y: memory.floats(y, at: 8 &* index))
      for (channel, offset) in targets {
        (memory + offset + index &* LaneBatch.vectorBytes).vector = footprint.value(of: channel).bits
      }
    }
  }

  /// Writes the batch's own pixels and no others.
  func store(into target: Surface) {
    let destination = target[row]
    let count = columns.count
    let memory = memory
    for (plane, operand) in bytecode.outputs.enumerated() {
      let words = destination.address(columns.lowerBound, plane: plane)
      @inline(__always) func block(at lane: Int) -> Words {
        let low = memory.floats(operand, at: lane)
        let high = memory.floats(operand, at: lane &+ 8)
        return L.words(L.clamp(low, 0, 1) * 16384, L.clamp(high, 0, 1) * 16384)
      }
      for index in 0..<count >> 4 { block(at: index &* 16).store(at: words + index &* 16) }
      if count & 15 != 0 {
        let rest = block(at: count & ~15)
        for lane in 0..<count & 15 { words[count & ~15 + lane] = rest[lane] }
      }
    }
  }
}
