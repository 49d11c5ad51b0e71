/// Finds the conditions under which each node is needed, so that it can be skipped where no lane meets them.
/// A value that only one side of a select reads, directly or not, is needed only when that side is chosen.
struct Demand {
  struct Condition: Equatable {
    let register: Register
    let holds: Bool
  }

  /// Leaving conditions out is always safe: it only skips less.
  private static let mostConditions: Int = 16

  private let graph: Graph
  /// Outermost first, and counted from the start of a turn of the node's own loop.
  private var conditions: [[Condition]?]

  init(_ graph: Graph, live: [Register], isLive: [Bool], outputs: [Register]) {
    self.graph = graph
    conditions = Array(repeating: nil, count: graph.nodes.count)
    for output in outputs { need(output, in: nil, under: []) }
    for register in live.reversed() {
      let scope = graph.scopes[register.index]
      let own = conditions[register.index] ?? []
      switch graph[register] {
      case .operation(.select(let condition, let then, let otherwise)):
        need(condition, in: scope, under: own)
        need(then, in: scope, under: adding(condition, true, to: own))
        need(otherwise, in: scope, under: adding(condition, false, to: own))
      case .operation(.binary(let operation, let a, let b)) where operation == .and || operation == .or:
        need(a, in: scope, under: own)
        need(b, in: scope, under: adding(a, operation == .and, to: own))
      case .operation, .sample, .channel:
        for source in graph.sources(of: register) { need(source, in: scope, under: own) }
      case .store(_, let index, let value, let mask):
        need([index, value], in: scope, if: mask)
      case .loop(let index):
        let loop = graph.loops[index]
        let carried = loop.carried.filter { isLive[$0.register.index] }
        need(carried.map(\.initial), in: scope, if: loop.mask)
        need(carried.map(\.next), in: index, if: loop.continues)
        for exit in loop.exits {
          need(zip(exit.values, loop.results).filter { isLive[$1.index] }.map(\.0), in: index, if: exit.condition)
        }
      case .carried, .result:
        break
      }
    }
  }

  /// Those that are known by the time the node runs.
  func conditions(of register: Register) -> [Condition] {
    conditions[register.index]?.filter { $0.register.index < register.index } ?? []
  }

  private mutating func need(_ registers: [Register], in scope: Int?, if mask: Register) {
    need(mask, in: scope, under: [])
    let conditions = adding(mask, true, to: [])
    for register in registers { need(register, in: scope, under: conditions) }
  }

  private mutating func need(_ register: Register, in scope: Int?, under wanted: [Condition]) {
    var scope = scope
    var wanted = wanted
    // What a loop reads from outside is needed whenever the loop is entered.
    while scope != graph.scopes[register.index], let loop = scope {
      (scope, wanted) = (graph.loops[loop].parent, adding(graph.loops[loop].mask, true, to: []))
    }
    let known = conditions[register.index] ?? wanted
    conditions[register.index] = zip(known, wanted).prefix { $0 == $1 }.map(\.0)
  }

  /// Splits a conjunction, since its first parts are known earlier than the whole.
  private func adding(_ register: Register, _ holds: Bool, to conditions: [Condition]) -> [Condition] {
    var conditions = conditions
    var pending = [Condition(register: register, holds: holds)]
    for _ in 0..<4 * Self.mostConditions {
      guard conditions.count < Self.mostConditions, let next = pending.popLast() else { break }
      switch graph[next.register] {
      case .operation(.unary(.not, let opposite)):
        pending.append(Condition(register: opposite, holds: !next.holds))
      case .operation(.binary(next.holds ? .and : .or, let a, let b)):
        pending += [Condition(register: b, holds: next.holds), Condition(register: a, holds: next.holds)]
      case .operation(.constant):
        break
      default:
        if !conditions.contains(next) { conditions.append(next) }
      }
    }
    return conditions
  }
}
