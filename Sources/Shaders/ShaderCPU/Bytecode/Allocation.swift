import FlipbookShaderIR

/// Gives registers their places, reusing the one freed last so that a batch's values stay in the nearest cache.
struct Allocation {
  private(set) var byteCount: Int = 0
  private var places: [InstructionOperand]
  private let isVarying: [Bool]

  /// `loops` has inner loops before outer ones. `preset` registers have their values from the start.
  init(_ drafts: [InstructionDraft], loops: [Range<Int>], preset: [Register], isVarying: [Bool]) {
    places = Array(repeating: InstructionOperand(), count: isVarying.count)
    self.isVarying = isVarying
    var first = isVarying.map { _ in Int.max }
    var last = isVarying.map { _ in -1 }
    for register in preset { first[register.index] = -1 }
    for (position, draft) in drafts.enumerated() {
      for register in draft.targets + draft.operands {
        first[register.index] = min(first[register.index], position)
        last[register.index] = position
      }
    }
    let used = first.indices.filter { first[$0] != .max }
    // What a loop takes from outside must last through all its turns.
    for loop in loops {
      for index in used where first[index] < loop.lowerBound && loop.contains(last[index]) {
        last[index] = loop.upperBound
      }
    }

    let births = Dictionary(grouping: used) { first[$0] }
    let deaths = Dictionary(grouping: used) { last[$0] }
    var free: [Bool: [InstructionOperand]] = [:]
    for position in -1..<drafts.count {
      // Kernels read a vector of each operand before they write one, so a target can take an operand's place.
      let dying = deaths[position, default: []]
      for index in dying where first[index] < position { free[isVarying[index], default: []].append(places[index]) }
      for index in births[position, default: []] {
        places[index] = free[isVarying[index]]?.popLast() ?? newPlace(isVarying: isVarying[index])
      }
      for index in dying where first[index] == position { free[isVarying[index], default: []].append(places[index]) }
    }
  }

  subscript(register: Register) -> InstructionOperand { places[register.index] }

  func instruction(_ draft: InstructionDraft) -> Instruction {
    let operands = (0..<4).map { $0 < draft.operands.count ? self[draft.operands[$0]] : InstructionOperand() }
    let writesArray = draft.opcode == .storeElement || draft.opcode == .storeElementMasked
    return Instruction(
      opcode: draft.opcode,
      isVarying: writesArray || (draft.targets.first ?? draft.operands.first).map { isVarying[$0.index] } ?? true,
      immediate: UInt32(draft.immediate), target: draft.targets.first.map { self[$0].offset } ?? 0,
      a: operands[0], b: operands[1], c: operands[2], d: operands[3])
  }

  private mutating func newPlace(isVarying: Bool) -> InstructionOperand {
    defer { byteCount += isVarying ? LaneBatch.bytes : LaneBatch.groupBytes }
    return InstructionOperand(offset: UInt32(byteCount), step: isVarying ? UInt32(LaneBatch.groupBytes) : 0)
  }
}
