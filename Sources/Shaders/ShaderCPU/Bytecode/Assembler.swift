import FlipbookShaderIR

/// An instruction whose registers have no places yet.
struct InstructionDraft {
  var opcode: Opcode
  var targets: [Register] = []
  var operands: [Register] = []
  var immediate: Int = 0
}

/// Turns steps into a flat list of instructions with jumps.
struct Assembler {
  private let program: LaneProgram
  private let fusion: Fusion
  private var bytecode: Bytecode = Bytecode()
  private var drafts: [InstructionDraft] = []
  private var parameters: [(Operation, Register)] = []
  private var loops: [Range<Int>] = []
  /// For each of the program's arrays, its index among the tables or the mutable arrays.
  private var arrays: [Int] = []

  static func assemble(_ program: LaneProgram) -> Bytecode {
    var assembler = Assembler(program: program, fusion: Fusion(program))
    return assembler.assemble()
  }

  private init(program: LaneProgram, fusion: Fusion) {
    self.program = program
    self.fusion = fusion
  }

  private mutating func assemble() -> Bytecode {
    declareArrays()
    add(program.setup)
    bytecode.setup = 0..<drafts.count
    add(program.columns)
    bytecode.columns = bytecode.setup.upperBound..<drafts.count
    drafts += bytecode.arrays.indices.map { InstructionDraft(opcode: .resetArray, immediate: $0) }
    add(program.pixels)
    bytecode.pixels = bytecode.columns.upperBound..<drafts.count

    // The later stages repeat like loops, and end by reading the outputs.
    let outputs = program.outputs.map(fusion.original)
    let stages = [bytecode.pixels, bytecode.columns].map { $0.lowerBound..<drafts.count + 1 }
    let places = Allocation(
      drafts + [InstructionDraft(opcode: .copy, operands: outputs)], loops: loops + stages, preset: parameters.map(\.1),
      isVarying: program.isVarying)
    bytecode.instructions = drafts.map(places.instruction)
    bytecode.parameters = parameters.map { ($0, Int(places[$1].offset)) }
    bytecode.outputs = outputs.map { places[$0] }
    for draft in drafts where draft.opcode == .sample {
      for (index, target) in draft.targets.enumerated() {
        bytecode.samples[draft.immediate].targets[index].offset = Int(places[target].offset)
      }
    }
    bytecode.byteCount = places.byteCount
    for index in bytecode.arrays.indices {
      bytecode.arrays[index].offset = bytecode.byteCount
      bytecode.byteCount += bytecode.arrays[index].initial.count * LaneBatch.bytes
    }
    return bytecode
  }

  private mutating func declareArrays() {
    for (index, array) in program.arrays.enumerated() {
      let words = (0..<array.count).map { array.type.word(array.initialBits(at: $0)) }
      arrays.append(
        program.mutableArrays.contains(index)
          ? bytecode.arrays.add(Bytecode.MutableArray(initial: words)) : bytecode.tables.add(.constant(words)))
    }
  }

  private mutating func add(_ steps: [LaneProgram.Step]) {
    let fused = fusion.fuse(steps)
    for step in steps {
      switch step {
      case .define(let register, let operation):
        if let draft = fused.drafts[register] {
          drafts.append(draft)
        } else if !fused.absorbed.contains(register), fusion.original(register) == register {
          define(register, as: operation)
        }
      case .copy(let register, let source):
        add(.copy, [register], [source])
      case .sample(let channels, let texture, let sampler, let x, let y):
        let targets = channels.indices.filter { channels[$0] != nil }.map { (channel: $0, offset: 0) }
        let sample = Bytecode.Sample(texture: texture, sampler: sampler, targets: targets)
        add(.sample, channels.compactMap(\.self), [x, y], immediate: bytecode.samples.add(sample))
      case .store(let array, let index, let value, let mask):
        let operands = [index, value, mask].compactMap(\.self)
        add(mask == nil ? .storeElement : .storeElementMasked, [], operands, immediate: arrays[array])
      case .when(let condition, let body):
        let jump = drafts.count
        add(.jumpIfNone, [], [condition])
        add(body)
        drafts[jump].immediate = drafts.count
      case .loop(let body, let condition):
        let start = drafts.count
        add(body)
        add(.jumpIfAny, [], [condition], immediate: start)
        loops.append(start..<drafts.count)
      case .spendFuel(let mask, let span):
        add(
          mask == nil ? .spendSharedFuel : .spendFuel, [], mask.map { [$0] } ?? [], immediate: bytecode.loops.add(span))
      }
    }
  }

  private mutating func define(_ register: Register, as operation: Operation) {
    var opcode: Opcode? = nil
    var immediate: Int = 0
    switch operation {
    case .constant(let type, let bits):
      opcode = .constant
      immediate = Int(type.word(bits))
    case .input(.x): opcode = .x
    case .input(.y): opcode = .y
    case .input(let input):
      guard let plane = input.plane else { fallthrough }
      opcode = .color
      immediate = plane
    case .uniform, .textureSize: return parameters.append((operation, register))
    case .bufferWord(_, let buffer, _):
      opcode = .lookUp
      immediate = bytecode.tables.add(.buffer(buffer))
    case .load(let array, _):
      opcode = program.mutableArrays.contains(array) ? .loadElement : .lookUp
      immediate = arrays[array]
    case .unary(let unary, _): opcode = Opcode.unary[unary]
    case .binary(let binary, _, _): opcode = Opcode.binary[binary]
    case .select: opcode = .select
    }
    if opcode == nil { immediate = bytecode.scalarOperations.add(operation) }
    add(opcode ?? .scalar, [register], operation.operands, immediate: immediate)
  }

  private mutating func add(_ opcode: Opcode, _ targets: [Register], _ operands: [Register], immediate: Int = 0) {
    drafts.append(
      InstructionDraft(opcode: opcode, targets: targets, operands: operands.map(fusion.original), immediate: immediate))
  }
}

extension Opcode {
  fileprivate static let unary: [Unary: Opcode] = [
    .negate: .negate, .abs: .abs, .floor: .floor, .ceil: .ceil, .truncate: .truncate, .roundToEven: .roundToEven,
    .sqrt: .sqrt, .not: .not, .bitNot: .not, .floatToInt: .floatToInt, .intToFloat: .intToFloat,
    .floatToUnsigned: .floatToUnsigned, .unsignedToFloat: .unsignedToFloat, .floatToBits: .copy, .bitsToFloat: .copy,
  ]

  fileprivate static let binary: [Binary: Opcode] = [
    .add: .add, .subtract: .subtract, .multiply: .multiply, .divide: .divide, .min: .min, .max: .max, .less: .less,
    .lessOrEqual: .lessOrEqual, .equal: .equal, .notEqual: .notEqual, .intAdd: .intAdd, .intSubtract: .intSubtract,
    .intMultiply: .intMultiply, .intDivide: .intDivide, .intRemainder: .intRemainder, .bitAnd: .and, .bitOr: .or,
    .bitXor: .xor, .shiftLeft: .shiftLeft, .shiftRight: .shiftRight, .unsignedShiftRight: .unsignedShiftRight,
    .intLess: .intLess, .unsignedLess: .unsignedLess, .intEqual: .intEqual, .and: .and, .or: .or, .xor: .xor,
  ]
}

extension Array {
  /// Appends, and returns the index.
  fileprivate mutating func add(_ element: Element) -> Int {
    append(element)
    return count - 1
  }
}
