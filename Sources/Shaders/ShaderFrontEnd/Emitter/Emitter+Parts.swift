import FlipbookShaderIR

/// The parts of values and places, and the putting together of values from parts.
extension Emitter {
  /// How far the index of a place moves from one item of an array to the next.
  func stride(of type: ShaderType, in memory: Memory) -> Int {
    guard case .buffer(_, let isRaw) = memory else { return 1 }
    return isRaw ? type.layout.size : 4 * type.scalarCount
  }

  func item(_ index: Register, of array: Operand, _ element: ShaderType, count: Int) -> Operand {
    var first = array.index
    if case .cells = array.memory { first = scaled(first, by: count) }
    let place = apply(.intAdd, first, scaled(index, by: stride(of: element, in: array.memory)))
    return Operand(element, in: array.memory, index: place, access: array.access)
  }

  func field(_ field: ShaderStruct.Field, of object: Operand) -> Operand {
    guard case .cells(let cells) = object.memory else {
      var offset = field.offset
      if case .buffer(_, isRaw: false) = object.memory {
        offset = object.type.leaves[..<field.leaves.lowerBound].reduce(0) { $0 + 4 * $1.count }
      }
      return Operand(field.type, in: object.memory, index: apply(.intAdd, object.index, offset), access: .constant)
    }
    return Operand(field.type, in: .cells(Array(cells[field.leaves])), index: object.index, access: object.access)
  }

  /// Looks in the base too.
  func field(named name: String, of object: Operand) -> Operand? {
    guard let record = object.type.record else { return nil }
    if let own = record.fields.first(where: { $0.name == name }) { return field(own, of: object) }
    return record.base == nil ? nil : field(named: name, of: field(record.fields[0], of: object))
  }

  /// The object seen as one of its bases.
  func base(_ record: ShaderStruct, of object: Operand) -> Operand {
    guard let own = object.type.record, own != record, own.base != nil else { return object }
    return base(record, of: field(own.fields[0], of: object))
  }

  /// Picks among the scalars of a vector or a matrix.
  func components(of operand: Operand, as type: Numeric, _ pick: ([StorageCell]) -> [StorageCell]) -> Operand {
    let whole = operand.cells.isEmpty ? load(operand).with(.constant) : operand
    return Operand(.numeric(type), in: .cells(pick(whole.cells)), index: whole.index, access: whole.access)
  }

  /// A component of a vector, or a column of a matrix.
  func component(_ index: Register, of operand: Operand, _ type: Numeric) -> Operand {
    let size = type.element.count
    let count = type.count / type.element.count
    if let bits = bits(of: index) {
      let first = element(at: bits, of: count) * size
      return components(of: operand, as: type.element) { Array($0[first..<first + size]) }
    }
    let clamped = minimum(maximum(index, .zero, .int), integer(count - 1), .int)
    return components(of: operand, as: type.element) { cells in
      (0..<size).map { row in .choice(clamped, (0..<count).map { cells[$0 * size + row] }) }
    }
  }

  /// An array or a struct from all of its items or fields.
  func assemble(_ type: ShaderType, from parts: [Operand]) -> Operand {
    let parts = parts.map { load($0).cells }
    guard case .array = type else { return Operand(type, cells: parts.flatMap { $0 }) }
    let cells = type.leaves.indices.map { leaf -> StorageCell in
      .values(parts.flatMap { part -> [Register] in if case .values(let values) = part[leaf] { values } else { [] } })
    }
    return Operand(type, cells: cells)
  }

  func loadFromBuffer(_ place: Operand) -> Operand {
    switch (place.type, place.memory) {
    case (.array(let element, let count), _):
      return assemble(place.type, from: (0..<count).map { item(integer($0), of: place, element, count: count) })
    case (.record(let record), _): return assemble(place.type, from: record.fields.map { field($0, of: place) })
    case (.numeric(let type), .buffer(let buffer, let isRaw)):
      let scalars = (0..<type.count).map { number -> Register in
        let offset =
          isRaw ? (number / type.rows * type.paddedRows + number % type.rows) * type.scalar.bytes : number * 4
        let address = apply(.intAdd, place.index, offset)
        let index = apply(.shiftRight, address, 2)
        guard isRaw, type.scalar.bytes < 4 else {
          return define(.bufferWord(type.scalar.stored, buffer: buffer, index: index))
        }
        let word = define(.bufferWord(.int, buffer: buffer, index: index))
        return value(ofMemoryBits: apply(.unsignedShiftRight, word, apply(.shiftLeft, address, 3)), type.scalar)
      }
      return Operand(type, scalars)
    default: return zeros(place.type)
    }
  }
}
