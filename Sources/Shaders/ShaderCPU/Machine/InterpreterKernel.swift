import FlipbookRaster

/// Runs one instruction over the lanes of a batch.
struct InterpreterKernel {
  let memory: UnsafeMutableRawPointer
  let instruction: UnsafePointer<Instruction>
  let groups: Int

  /// Calls `body` for each vector, with its offset in a varying register and the four operands. Those that `body`
  /// ignores are never loaded.
  @inline(__always) func each(_ body: (_ offset: Int, Ints, Ints, Ints, Ints) -> Void) {
    let code = instruction.pointee
    var a = memory + Int(code.a.offset)
    var b = memory + Int(code.b.offset)
    var c = memory + Int(code.c.offset)
    var d = memory + Int(code.d.offset)
    var offset = 0
    var remaining = groups
    repeat {
      // Swift would unroll a `for` before `body` is inlined, and then leave it a call. LLVM unrolls this one after.
      var step = 0
      repeat {
        body(offset &+ step, (a + step).vector, (b + step).vector, (c + step).vector, (d + step).vector)
        step &+= LaneBatch.vectorBytes
      } while step != LaneBatch.groupBytes
      a = a + Int(code.a.step)
      b = b + Int(code.b.step)
      c = c + Int(code.c.step)
      d = d + Int(code.d.step)
      offset = offset &+ LaneBatch.groupBytes
      remaining = remaining &- 1
    } while remaining > 0
  }

  @inline(__always) var target: UnsafeMutableRawPointer { memory + Int(instruction.pointee.target) }

  @inline(__always) func ints(_ value: (Ints, Ints, Ints, Ints) -> Ints) {
    let target = target
    each { (target + $0).vector = value($1, $2, $3, $4) }
  }

  @inline(__always) func floats(_ value: (Floats, Floats, Floats, Floats) -> Floats) {
    let target = target
    each { (target + $0).vector = value($1.asFloats, $2.asFloats, $3.asFloats, $4.asFloats).bits }
  }

  /// All of the first operand's vectors, ored together.
  @inline(__always) var union: Ints {
    var union = Ints.zero
    each { _, a, _, _, _ in union |= a }
    return union
  }
}

extension UnsafeMutableRawPointer {
  @inline(__always) var vector: Ints {
    get { assumingMemoryBound(to: Ints.self).pointee }
    nonmutating set { assumingMemoryBound(to: Ints.self).pointee = newValue }
  }

  /// Eight lanes of a register, from a multiple of eight.
  @inline(__always) func floats(_ operand: InstructionOperand, at lane: Int) -> Floats {
    (self + Int(operand.offset) + (operand.step == 0 ? 0 : 4 &* lane)).vector.asFloats
  }

  @inline(__always) func fill(with word: UInt32, bytes: Int) {
    assumingMemoryBound(to: UInt32.self).update(repeating: word, count: bytes / 4)
  }
}
