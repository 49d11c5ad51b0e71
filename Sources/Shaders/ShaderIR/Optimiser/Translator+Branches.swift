extension Translator {
  /// How long the state's lists were at some point.
  struct Mark {
    let written: Int
    let path: Int
    let departures: Int
  }

  var mark: Mark { Mark(written: state.written.count, path: state.path.count, departures: state.departures.count) }

  mutating func branch(on condition: Register, then: [Statement], else otherwise: [Statement]) throws(CannotUnroll)
    -> Bool
  {
    if let bits = graph.bits(of: condition) { return try run(bits != 0 ? then : otherwise) }
    let start = mark
    let before = state.slots
    let firstGoesOn = try arm(then, taken: condition)
    let first = state.slots
    state.slots = before
    let secondGoesOn = try arm(otherwise, taken: graph.unary(.not, condition))
    if firstGoesOn != nil, secondGoesOn == nil { state.slots = first }
    if firstGoesOn != nil, secondGoesOn != nil { merge(first, where: condition, in: slotsWritten(since: start)) }
    let never = graph.constant(false)
    return narrowPath(to: graph.select(condition, firstGoesOn ?? never, else: secondGoesOn ?? never))
  }

  mutating func depart(to label: Int) {
    state.departures.append(Departure(label: label, path: state.path, slots: state.slots))
  }

  /// Ends a block: the pixels that left it by its label join those that reached its end.
  mutating func join(_ label: Int, since start: Mark, fallsThrough: Bool) -> Bool {
    if fallsThrough { depart(to: label) }
    let departures = state.departures[start.departures...]
    let arrivals = departures.filter { $0.label == label }
    let leavers = departures.filter { $0.label != label }
    state.departures.replaceSubrange(start.departures..., with: leavers)
    state.path.removeSubrange(start.path...)
    guard let last = arrivals.last else { return false }

    state.slots = last.slots
    let conditions = arrivals.map { graph.all($0.path[start.path...]) }
    if arrivals.count > 1 {
      let written = slotsWritten(since: start)
      for (arrival, condition) in zip(arrivals, conditions).dropLast().reversed() {
        merge(arrival.slots, where: condition, in: written)
      }
    }
    return leavers.isEmpty || narrowPath(to: conditions.reduce(graph.constant(false)) { graph.binary(.or, $0, $1) })
  }

  /// Returns whether any pixel can go on.
  mutating func narrowPath(to condition: Register) -> Bool {
    if let bits = graph.bits(of: condition) { return bits != 0 }
    state.path.append(condition)
    return true
  }

  /// The condition under which a pixel that takes the arm reaches its end; `nil` if none does.
  private mutating func arm(_ body: [Statement], taken: Register) throws(CannotUnroll) -> Register? {
    let depth = state.path.count
    state.path.append(taken)
    defer { state.path.removeSubrange(depth...) }
    return try run(body) ? graph.all(state.path[(depth + 1)...]) : nil
  }

  private func slotsWritten(since start: Mark) -> [Int] { Set(state.written[start.written...]).sorted() }

  private mutating func merge(_ other: [Register], where condition: Register, in slots: [Int]) {
    for slot in slots { state.slots[slot] = graph.select(condition, other[slot], else: state.slots[slot]) }
  }
}
