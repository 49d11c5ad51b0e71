import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// The interpreter: runs each instruction on a batch of pixels from one row.
final class Interpreter<L: ShaderLanes> {
  let call: ShaderInvocation
  let bytecode: Bytecode
  let code: UnsafeMutablePointer<Instruction>
  /// The registers and arrays, and after them the turns that each lane has spent alone.
  let memory: UnsafeMutableRawPointer
  let tables: [[UInt32]]
  let readers: [TextureReader<L>]

  /// The batch. Spare lanes repeat its last pixel, so they cannot run out of fuel unless that does.
  private(set) var columns: Range<Int> = 0..<1
  private(set) var groups: Int = 1
  private(set) var row: Int = 0
  private(set) var source: Surface.Row?
  /// Where a stage finds its inputs.
  private(set) var planes: LanePlanes?
  /// Turns that all lanes of the batch took, and turns that only some did.
  private var sharedIterations: Int = 0
  private var maskedIterations: Int = 0
  /// How many times an instruction has run on a group of lanes.
  var work: Int = 0

  init(_ call: ShaderInvocation, _ bytecode: Bytecode) {
    let textures = Textures<L>(call)
    self.call = call
    self.bytecode = bytecode
    code = .allocate(capacity: bytecode.instructions.count)
    code.initialize(from: bytecode.instructions, count: bytecode.instructions.count)
    memory = .allocate(byteCount: bytecode.byteCount + LaneBatch.bytes, alignment: 64)
    memory.initializeMemory(as: UInt8.self, repeating: 0, count: bytecode.byteCount + LaneBatch.bytes)
    readers = bytecode.samples.map { textures.reader($0.texture, $0.sampler) }
    tables = bytecode.tables.map {
      switch $0 {
      case .buffer(let index): call.table(buffer: index)
      case .constant(let words): words
      }
    }
    for (value, offset) in bytecode.parameters {
      (memory + offset).fill(with: call.bits(of: value), bytes: LaneBatch.groupBytes)
    }
    // Only the last stage has loops.
    _ = run(bytecode.setup)
  }

  deinit {
    code.deallocate()
    memory.deallocate()
  }

  /// Calls `finish` after each batch, while its outputs are in their registers. `source` must cover the area.
  @inline(__always) func shade(_ area: PixelRect, from source: Surface, finish: () -> Void) throws(Diagnostic) {
    for start in stride(from: area.minX, to: area.maxX, by: LaneBatch.lanes) {
      columns = start..<min(start + LaneBatch.lanes, area.maxX)
      groups = (columns.count + LaneBatch.groupLanes - 1) / LaneBatch.groupLanes
      _ = run(bytecode.columns)
      for y in area.rows {
        row = y
        self.source = source[y]
        try runBatch()
        finish()
      }
    }
  }

  func run(_ planes: LanePlanes, count: Int) throws(Diagnostic) {
    self.planes = planes
    for start in stride(from: 0, to: count, by: LaneBatch.lanes) {
      columns = start..<min(start + LaneBatch.lanes, count)
      groups = (columns.count + LaneBatch.groupLanes - 1) / LaneBatch.groupLanes
      try runBatch()
      for (plane, operand) in bytecode.outputs.enumerated() {
        let target = UnsafeMutableRawPointer(planes.outputs + plane * planes.stride + start)
        for lane in stride(from: 0, to: columns.count, by: 8) {
          (target + 4 &* lane).vector = memory.floats(operand, at: lane).bits
        }
      }
    }
  }

  @inline(__always) private func runBatch() throws(Diagnostic) {
    if maskedIterations > 0 { ownIterations.fill(with: 0, bytes: LaneBatch.bytes) }
    sharedIterations = 0
    maskedIterations = 0
    if let loop = run(bytecode.pixels) { throw .outOfFuel(in: call.program, loop: bytecode.loops[loop]) }
  }

  /// Returns whether every lane had a turn left.
  func spendFuel(_ kernel: InterpreterKernel, isMasked: Bool) -> Bool {
    let ownIterations = ownIterations
    if isMasked {
      kernel.each { offset, mask, _, _, _ in (ownIterations + offset).vector &-= mask }
      maskedIterations += 1
    } else {
      sharedIterations += 1
    }
    guard sharedIterations + maskedIterations > ShaderProgram.fuel else { return true }
    let turns = UnsafeBufferPointer(start: ownIterations.assumingMemoryBound(to: Int32.self), count: LaneBatch.lanes)
    return sharedIterations + Int(turns.reduce(0, max)) <= ShaderProgram.fuel
  }

  private var ownIterations: UnsafeMutableRawPointer { memory + bytecode.byteCount }
}
