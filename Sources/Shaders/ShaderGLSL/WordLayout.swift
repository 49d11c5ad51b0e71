import FlipbookShaderIR

/// The words that a function reads. What follows from the arguments alone is worked out here, once for a call, since a
/// device would do it again for every pixel. Tables are here too: a driver may copy a `const` array for each pixel.
struct WordLayout: Sendable {
  /// The place of a 2 that the driver's compiler cannot see through.
  static let two: Int = 0

  private let arrays: [ShaderVariable]
  private var template: [UInt32] = [2]
  /// Their operands are places in this list.
  private var operations: [Operation] = []
  private var operationIndices: [Register: Register] = [:]
  private var values: [(word: Int, operation: Int)] = []
  private var buffers: [Int: Int] = [:]
  private var tables: [Int: Int] = [:]

  init(arrays: [ShaderVariable]) { self.arrays = arrays }

  /// Takes over a step of the set-up, unless it needs what only the host knows.
  mutating func adopt(_ step: LaneProgram.Step) -> Bool {
    guard case .define(let register, let operation) = step, operation.operands.allSatisfy(knows) else { return false }
    switch operation {
    case .input, .textureSize: return false
    default: break
    }
    operations.append(operation.renamed { operationIndices[$0] ?? $0 })
    operationIndices[register] = Register(operations.count - 1)
    return true
  }

  func knows(_ register: Register) -> Bool { operationIndices[register] != nil }

  func constant(_ register: Register) -> UInt32? {
    guard let place = operationIndices[register], case .constant(_, let bits) = operations[place.index] else {
      return nil
    }
    return bits
  }

  /// Gives a word to a register that it knows.
  mutating func place(of register: Register) -> Int? {
    guard let place = operationIndices[register] else { return nil }
    values.append((template.count, place.index))
    return append([0])
  }

  /// Of two words: where the buffer starts, and its last index.
  mutating func place(ofBuffer buffer: Int) -> Int {
    let place = buffers[buffer] ?? append([0, 0])
    buffers[buffer] = place
    return place
  }

  /// Of the elements that an array starts with.
  mutating func place(ofArray array: Int) -> Int {
    let place = tables[array] ?? append((0..<arrays[array].count).map(arrays[array].initialBits))
    tables[array] = place
    return place
  }

  func words(for arguments: ShaderArguments) -> [UInt32] {
    var words: [UInt32] = template
    var results: [UInt32] = []
    results.reserveCapacity(operations.count)
    for operation in operations { results.append(bits(of: operation, after: results, arguments)) }
    for (word, operation) in values { words[word] = results[operation] }
    for (index, place) in buffers.sorted(by: <) {
      let buffer = arguments.buffer(index)
      words[place] = UInt32(clamping: words.count)
      words[place + 1] = UInt32(clamping: buffer.count - 1)
      words += buffer.isEmpty ? [0] : buffer
    }
    return words
  }

  private mutating func append(_ words: [UInt32]) -> Int {
    defer { template += words }
    return template.count
  }

  private func bits(of operation: Operation, after results: [UInt32], _ arguments: ShaderArguments) -> UInt32 {
    switch operation {
    case .constant(_, let bits): return bits
    case .uniform(_, let index): return arguments.uniform(index)
    case .bufferWord(_, let buffer, let index):
      let words = arguments.buffer(buffer)
      return words.isEmpty ? 0 : words[element(at: results[index.index], of: words.count)]
    case .load(let array, let index):
      return arrays[array].initialBits(at: element(at: index.map { results[$0.index] } ?? 0, of: arrays[array].count))
    case .unary(let unary, let a): return unary.apply(to: results[a.index])
    case .binary(let binary, let a, let b): return binary.apply(to: results[a.index], results[b.index])
    case .select(let condition, let a, let b): return results[(results[condition.index] != 0 ? a : b).index]
    case .input, .textureSize: preconditionFailure("only the host knows it")
    }
  }
}
