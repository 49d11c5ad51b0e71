import FlipbookCore
import FlipbookShaderIR
import Synchronization

/// A program for the interpreter.
struct Bytecode: Sendable {
  enum Table: Sendable {
    case buffer(Int)
    case constant([UInt32])
  }

  struct MutableArray: Sendable {
    /// Each element takes as much room as a varying register.
    var offset: Int = 0
    let initial: [UInt32]
  }

  struct Sample: Sendable {
    let texture: Texture
    let sampler: Sampler
    /// The channels that are wanted, and where each goes.
    var targets: [(channel: Int, offset: Int)]
  }

  var instructions: [Instruction] = []
  var setup: Range<Int> = 0..<0
  var columns: Range<Int> = 0..<0
  var pixels: Range<Int> = 0..<0
  /// What the call supplies, and the registers to put it in before the setup.
  var parameters: [(value: Operation, offset: Int)] = []
  var outputs: [Operand] = []
  var byteCount: Int = 0

  var tables: [Table] = []
  var arrays: [MutableArray] = []
  var samples: [Sample] = []
  var scalarOperations: [Operation] = []
  var loops: [SourceSpan] = []
}

extension Bytecode {
  private final class Entry: Sendable {
    /// Holding the program keeps its address from being used for another.
    let program: ShaderProgram
    let isAxisAligned: Bool
    let bytecode: Mutex<Bytecode?> = Mutex(nil)

    init(_ program: ShaderProgram, isAxisAligned: Bool) {
      (self.program, self.isAxisAligned) = (program, isAxisAligned)
    }
  }

  /// The most recently used comes last.
  private static let cache: Mutex<[Entry]> = Mutex([])
  private static let cacheCapacity: Int = 256

  /// Threads that want the same program wait for one of them to compile it.
  static func shared(for program: ShaderProgram, isAxisAligned: Bool) -> Bytecode {
    let entry = cache.withLock { entries in
      let index = entries.lastIndex { $0.program === program && $0.isAxisAligned == isAxisAligned }
      let entry = index.map { entries.remove(at: $0) } ?? Entry(program, isAxisAligned: isAxisAligned)
      if entries.count == cacheCapacity { entries.removeFirst() }
      entries.append(entry)
      return entry
    }
    return entry.bytecode.withLock { stored in
      let bytecode = stored ?? Assembler.assemble(LaneProgram(program, isAxisAligned: isAxisAligned))
      stored = bytecode
      return bytecode
    }
  }
}
