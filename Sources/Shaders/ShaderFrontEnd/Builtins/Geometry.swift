import FlipbookShaderIR

extension Emitter {
  fileprivate func length(_ v: [Register]) -> Register { v.count == 1 ? apply(.abs, v[0]) : apply(.sqrt, dot(v, v)) }

  fileprivate func difference(_ a: [Register], _ b: [Register]) -> [Register] { zip(a, b).map(subtract) }

  fileprivate func times(_ v: [Register], _ factor: Register) -> [Register] { v.map { multiply($0, factor) } }

  /// The signed determinant of a square matrix without one column and one row.
  fileprivate func cofactor(_ m: [Register], size: Int, column: Int, row: Int) -> Register {
    let minor = m.indices.filter { $0 / size != column && $0 % size != row }.map { m[$0] }
    let value = determinant(minor, size: size - 1)
    return (column + row).isMultiple(of: 2) ? value : apply(.negate, value)
  }

  fileprivate func determinant(_ m: [Register], size: Int) -> Register {
    size == 1 ? m[0] : dot(Array(m.prefix(size)), (0..<size).map { cofactor(m, size: size, column: 0, row: $0) })
  }
}

extension Intrinsic {
  static let geometry: KeyValuePairs<String, Intrinsic> = [
    "dot": measure(2) { ir, x in ir.dot(x[0], x[1]) },
    "length": measure(1) { ir, x in ir.length(x[0]) },
    "length_squared": measure(1) { ir, x in ir.dot(x[0], x[0]) },
    "distance": measure(2) { ir, x in ir.length(ir.difference(x[0], x[1])) },
    "distance_squared": measure(2) { ir, x in
      let between = ir.difference(x[0], x[1])
      return ir.dot(between, between)
    },
    "normalize": vector(1) { ir, x in
      let length = ir.length(x[0])
      return x[0].map { ir.divide($0, length) }
    },
    "cross": vector(2, rows: 3) { ir, x in
      [(1, 2), (2, 0), (0, 1)].map { ir.subtract(ir.multiply(x[0][$0], x[1][$1]), ir.multiply(x[0][$1], x[1][$0])) }
    },
    "reflect": vector(2) { ir, x in ir.difference(x[0], ir.times(x[1], ir.multiply(ir.real(2), ir.dot(x[1], x[0])))) },
    "refract": vector(3) { ir, x in
      let cosine = ir.dot(x[1], x[0])
      let ratio = x[2][0]
      let one = ir.real(1)
      let k = ir.subtract(one, ir.multiply(ir.multiply(ratio, ratio), ir.subtract(one, ir.multiply(cosine, cosine))))
      let bend = ir.times(x[1], ir.add(ir.multiply(ratio, cosine), ir.apply(.sqrt, k)))
      let isReflected = ir.apply(.less, k, ir.real(0))
      return ir.difference(ir.times(x[0], ratio), bend).map { ir.select(isReflected, ir.real(0), $0) }
    },
    "faceforward": vector(3) { ir, x in
      let faces = ir.apply(.less, ir.dot(x[2], x[1]), ir.real(0))
      return x[0].map { ir.select(faces, $0, ir.apply(.negate, $0)) }
    },
    "transpose": Intrinsic(arity: 1, domain: .matrix) { _, type, x in
      let cells = (0..<type.count).map { x[0][$0 % type.columns * type.rows + $0 / type.columns] }
      return Operand(Numeric(type.scalar, type.columns, columns: type.rows), cells)
    },
    "determinant": Intrinsic(arity: 1, domain: .square) { ir, type, x in
      Operand(type.scalar, ir.determinant(x[0], size: type.rows))
    },
    "inverse": Intrinsic(arity: 1, domain: .square) { ir, type, x in
      let (size, determinant) = (type.rows, ir.determinant(x[0], size: type.rows))
      let adjugate = x[0].indices.map { ir.cofactor(x[0], size: size, column: $0 % size, row: $0 / size) }
      return Operand(type, adjugate.map { ir.divide($0, determinant) })
    },
  ]

  private static func measure(_ arity: Int, _ body: @escaping @Sendable (Emitter, [[Register]]) -> Register)
    -> Intrinsic
  {
    Intrinsic(arity: arity, domain: .real) { ir, type, x in Operand(type.scalar, body(ir, x)) }
  }

  private static func vector(
    _ arity: Int, rows: Int? = nil, _ body: @escaping @Sendable (Emitter, [[Register]]) -> [Register]
  ) -> Intrinsic {
    Intrinsic(arity: arity, domain: .real, rows: rows) { ir, type, x in Operand(type, body(ir, x)) }
  }
}
