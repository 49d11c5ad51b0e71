import FlipbookShaderIR

/// Finds the innermost block in which each register can be declared. One that was declared outside a loop without need
/// would be kept from turn to turn, and a device runs fewer pixels at once the more each of them keeps.
///
/// Blocks are numbered in the order in which they open, from 0 for the function's body.
struct Scopes {
  private var parents: [Int] = [0]
  private var homes: [Register: Int] = [:]
  /// The block that first names a register, if it does so by setting it.
  private var births: [Register: Int] = [:]
  /// By block: the registers that it must declare at its start. The others are declared where they are first set.
  private(set) var declaredEarly: [[Register]] = []

  init(_ steps: [LaneProgram.Step], outputs: [Register]) {
    visit(steps, in: 0)
    for output in outputs { note(output, in: 0) }
    declaredEarly = parents.map { _ in [] }
    for (register, home) in homes.sorted(by: { $0.key.index < $1.key.index }) where births[register] != home {
      declaredEarly[home].append(register)
    }
  }

  private mutating func visit(_ steps: [LaneProgram.Step], in block: Int) {
    for step in steps {
      switch step {
      case .when(let condition, let body), .loop(let body, let condition):
        let inner = parents.count
        parents.append(block)
        visit(body, in: inner)
        if case .loop = step { note(condition, in: inner) } else { note(condition, in: block) }
      default:
        for register in step.reads { note(register, in: block) }
        for register in step.writes {
          if homes[register] == nil { births[register] = block }
          note(register, in: block)
        }
      }
    }
  }

  private mutating func note(_ register: Register, in block: Int) {
    var a = homes[register] ?? block
    var b = block
    while a != b { (a, b) = (parents[max(a, b)], min(a, b)) }
    homes[register] = a
  }
}
