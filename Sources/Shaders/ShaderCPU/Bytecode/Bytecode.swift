import FlipbookCore
import FlipbookShaderIR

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
  var outputs: [InstructionOperand] = []
  var byteCount: Int = 0

  var tables: [Table] = []
  var arrays: [MutableArray] = []
  var samples: [Sample] = []
  var scalarOperations: [Operation] = []
  var loops: [SourceSpan] = []
}
