import FlipbookShaderIR

extension Emitter {
  /// The index of a null pointer.
  var nullIndex: Register { integer(Int(Int32.min)) }

  func zeros(_ type: ShaderType) -> Operand {
    if type.target != nil { return Operand(type, cells: [.handle(.unset), .values([nullIndex])]) }
    work += type.scalarCount
    let cells = type.leaves.map { leaf -> StorageCell in
      leaf.scalar.map { .values(Array(repeating: constant($0, 0), count: leaf.count)) } ?? .handle(.unset)
    }
    return Operand(type, cells: cells)
  }

  /// New variables, which start as zeros.
  func allocate(_ type: ShaderType) -> Operand {
    work += type.scalarCount
    let cells = type.leaves.map { leaf -> StorageCell in
      guard let scalar = leaf.scalar else { return .slot(StorageSlot()) }
      variables.append(ShaderVariable(scalar, count: leaf.count))
      return .variable(variables.count - 1)
    }
    return Operand(type, cells: cells).with(.mutable)
  }

  /// New variables that hold a value. Outside loops, constant arrays need no instructions.
  func copy(_ value: Operand) -> Operand {
    let (value, place) = (load(value), allocate(value.type))
    for (source, cell) in zip(value.cells, place.cells) {
      if !isInLoop, case .values(let values) = source, values.count > 1, let bits = allBits(values),
        case .variable(let variable) = cell
      {
        variables[variable].initial = bits
      } else {
        write(source, to: cell, index: .zero)
      }
    }
    return place
  }

  func allBits(_ values: [Register]) -> [UInt32]? {
    let known = values.compactMap(bits)
    return known.count == values.count ? known : nil
  }

  func isConstant(_ operand: Operand) -> Bool {
    operand.index == .zero && !operand.cells.isEmpty
      && operand.cells.allSatisfy { if case .values(let values) = $0 { allBits(values) != nil } else { false } }
  }

  /// The value as it is now, in registers.
  func load(_ operand: Operand) -> Operand {
    if operand.type == .list { return operand }
    guard case .cells(let cells) = operand.memory else { return loadFromBuffer(operand) }
    let loaded = zip(cells, operand.type.leaves).map { cell, leaf -> StorageCell in
      work += leaf.count
      if case .slot(let slot) = cell {
        slot.isSealed = slot.isSealed || isInLoop
        return .handle(slot.handle)
      }
      guard let scalar = leaf.scalar else { return cell }
      if case .values(let values) = cell, values.count == leaf.count { return cell }
      let first = scaled(operand.index, by: leaf.count)
      return .values((0..<leaf.count).map { read(cell, scalar, at: $0 == 0 ? first : apply(.intAdd, first, $0)) })
    }
    return Operand(operand.type, cells: loaded)
  }

  /// Leaf by leaf, which for a vector or a matrix is the order of its components.
  func scalars(of operand: Operand) -> [Register] {
    load(operand).cells.flatMap { cell -> [Register] in if case .values(let values) = cell { values } else { [] } }
  }

  func handle(of operand: Operand) -> Handle {
    if case .handle(let handle) = load(operand).cells.first { handle } else { .unset }
  }

  /// Returns whether it could: a slot that has one handle cannot take another.
  func store(_ value: Operand, into place: Operand) -> Bool {
    zip(load(value).cells, place.cells).allSatisfy { source, cell in
      if case .slot(let slot) = cell, case .handle(let handle) = source {
        if handle == .unset || handle == slot.handle { return true }
        guard slot.handle == .unset, !slot.isSealed, outlivesItsBlock(handle) else { return false }
      }
      write(source, to: cell, index: place.index)
      return true
    }
  }

  /// Registers can be used only in the block that defines them.
  private func outlivesItsBlock(_ handle: Handle) -> Bool {
    if case .lambda = handle { return false }
    guard case .target(.cells(let cells), _) = handle else { return true }
    return cells.allSatisfy { cell in
      switch cell {
      case .values(let values): allBits(values) != nil
      case .choice: false
      case .handle(let inner): outlivesItsBlock(inner)
      case .variable, .slot: true
      }
    }
  }

  private func write(_ source: StorageCell, to cell: StorageCell, index: Register) {
    if case .slot(let slot) = cell, case .handle(let handle) = source { slot.handle = handle }
    guard case .values(let values) = source else { return }
    let first = scaled(index, by: values.count)
    for (offset, value) in values.enumerated() {
      write(value, to: cell, at: offset == 0 ? first : apply(.intAdd, first, offset))
    }
  }

  private func write(_ value: Register, to cell: StorageCell, at index: Register) {
    if case .variable(let variable) = cell {
      let count = variables[variable].count
      if count > 1, writtenArrays.insert(variable).inserted { writtenScalars += count }
      emit(.store(variable: variable, index: count > 1 ? index : nil, value))
    } else if case .choice(let selector, let options) = cell {
      for (number, option) in options.enumerated() {
        branch(apply(.intEqual, selector, number), then: capture { write(value, to: option, at: index) }.statements)
      }
    }
  }

  private func read(_ cell: StorageCell, _ type: ScalarType, at index: Register) -> Register {
    switch cell {
    case .variable(let variable):
      return define(.load(variable: variable, index: variables[variable].count > 1 ? index : nil))
    case .values(let values):
      guard values.count > 1 else { return values[0] }
      if let bits = bits(of: index) { return values[element(at: bits, of: values.count)] }
      return read(table(of: values, type), type, at: index)
    case .choice(let selector, let options):
      return options.enumerated().dropFirst().reduce(read(options[0], type, at: index)) {
        select(apply(.intEqual, selector, $1.offset), read($1.element, type, at: index), $0)
      }
    case .handle, .slot: return constant(type, 0)
    }
  }

  /// Puts values where an index that is not constant can reach them.
  private func table(of values: [Register], _ type: ScalarType) -> StorageCell {
    work += values.count / 16
    if let known = tables[values] { return .variable(known) }
    let variable = variables.count
    let bits = allBits(values)
    variables.append(ShaderVariable(type, count: values.count, initial: bits ?? []))
    if bits == nil { write(.values(values), to: .variable(variable), index: .zero) } else { tables[values] = variable }
    return .variable(variable)
  }
}
