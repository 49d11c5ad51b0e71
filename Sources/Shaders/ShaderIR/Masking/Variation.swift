/// What a value changes with. With nothing, it is the same throughout a call.
struct Variation: OptionSet {
  static let column: Variation = Variation(rawValue: 1)
  static let row: Variation = Variation(rawValue: 2)
  /// It comes from a loop, so it is worked out with the pixels even if all of them agree.
  static let turn: Variation = Variation(rawValue: 4)

  let rawValue: UInt8
}

extension Graph {
  /// Whether each node is needed for the outputs or the effects.
  func liveness(outputs: [Register]) -> [Bool] {
    var isLive = [Bool](repeating: false, count: nodes.count)
    var pending = outputs + effects
    while let register = pending.popLast() {
      if isLive[register.index] { continue }
      isLive[register.index] = true
      pending += sources(of: register)
    }
    return isLive
  }

  /// By node. A loop's counter stays the same in all lanes even if some leave early, since they no longer read it.
  func variations(of live: [Register], isAxisAligned: Bool) -> [Variation] {
    var variations = [Variation](repeating: [], count: nodes.count)
    var users = [[Register]](repeating: [], count: nodes.count)
    for register in live {
      variations[register.index] = ownVariation(of: self[register], isAxisAligned: isAxisAligned)
      for source in sources(of: register) { users[source.index].append(register) }
    }
    var pending = live
    while let register = pending.popLast() {
      let variation = variations[register.index]
      for user in users[register.index] where !variations[user.index].isSuperset(of: variation) {
        variations[user.index].formUnion(variation)
        pending.append(user)
      }
    }
    return variations
  }

  private func ownVariation(of node: Node, isAxisAligned: Bool) -> Variation {
    switch node {
    case .operation(.input(.x)): isAxisAligned ? .column : [.column, .row]
    case .operation(.input(.y)): isAxisAligned ? .row : [.column, .row]
    case .operation(.input(let input)): [.red, .green, .blue, .alpha].contains(input) ? [.column, .row] : []
    case .operation(.load(let array, _)): mutableArrays.contains(array) ? [.column, .row] : []
    case .operation, .sample, .channel: []
    case .store, .loop, .carried, .result: .turn
    }
  }
}
