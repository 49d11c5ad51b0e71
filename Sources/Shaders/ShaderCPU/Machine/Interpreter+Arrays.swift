import FlipbookRaster
import FlipbookShaderIR

// Work in which each lane may go its own way.
extension Interpreter {
  @inline(never) func lookUp(_ kernel: InterpreterKernel, table: Int) {
    tables[table].withUnsafeBytes { bytes in
      guard let words = bytes.baseAddress else { return }
      let count = Int32(clamping: bytes.count / 4)
      kernel.ints { index, _, _, _ in
        let index = L.clamp(index, count: count)
        guard L.isZero(index ^ index[0]) else { return L.gather(words, at: index, scale: 4) }
        return Ints(repeating: words.load(fromByteOffset: 4 &* Int(index[0]), as: Int32.self))
      }
    }
  }

  @inline(never) func reset(array: Int) {
    let array = bytecode.arrays[array]
    for (element, word) in array.initial.enumerated() {
      (memory + array.offset + element * LaneBatch.bytes).fill(with: word, bytes: LaneBatch.bytes)
    }
  }

  @inline(never) func loadElement(_ kernel: InterpreterKernel, array: Int) {
    let ((start, count), target) = (elements(of: array), kernel.target)
    kernel.each { offset, index, _, _, _ in
      let places = L.clamp(index, count: count) &* Int32(LaneBatch.lanes)
      (target + offset).vector =
        L.isZero(places ^ places[0])
        ? (start + offset + 4 &* Int(places[0])).vector : L.gather(start + offset, at: places &+ .ramp, scale: 4)
    }
  }

  @inline(never) func storeElement(_ kernel: InterpreterKernel, array: Int, isMasked: Bool) {
    let (start, count) = elements(of: array)
    kernel.each { offset, index, value, mask, _ in
      let index = L.clamp(index, count: count)
      let mask = isMasked ? mask : Ints(repeating: -1)
      if L.isZero(index ^ index[0]) {
        let element = start + offset + Int(index[0]) &* LaneBatch.bytes
        element.vector = L.select(mask, value, else: element.vector)
      } else {
        for lane in 0..<8 where mask[lane] < 0 {
          (start + offset + Int(index[lane]) &* LaneBatch.bytes + 4 &* lane).storeBytes(of: value[lane], as: Int32.self)
        }
      }
    }
  }

  @inline(never) func applyToEachLane(_ kernel: InterpreterKernel, operation: Int) {
    let operation = bytecode.scalarOperations[operation]
    kernel.ints { a, b, _, _ in
      var result = a.asUnsigned
      for lane in 0..<8 {
        if case .unary(let unary, _) = operation { result[lane] = unary.apply(to: result[lane]) }
        if case .binary(let binary, _, _) = operation {
          result[lane] = binary.apply(to: result[lane], b.asUnsigned[lane])
        }
      }
      return result.bits
    }
  }

  @inline(__always) private func elements(of array: Int) -> (start: UnsafeMutableRawPointer, count: Int32) {
    // Places within an array have 32 bits.
    (memory + bytecode.arrays[array].offset, Int32(min(bytecode.arrays[array].initial.count, 1 << 23)))
  }
}
