import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  private static let comparisons: Set<String> = ["<", "<=", ">", ">=", "==", "!="]

  func prefix(_ symbol: String, _ operand: Operand) throws -> Operand {
    if let result = try overloaded(symbol, [operand]) { return result }
    switch symbol {
    case "*": return try dereference(decayed(operand))
    case "&" where operand.access != .temporary: return Operand(pointingAt: operand)
    case "++", "--":
      return try store(combine(String(symbol.prefix(1)), operand, Operand(.int, ir.integer(1))), into: operand)
    case "!" where operand.type.numeric?.isVector != true: return Operand(.bool, ir.apply(.not, try truth(of: operand)))
    default: break
    }
    guard var type = operand.type.numeric, symbol != "&", symbol != "~" || !type.scalar.isReal else {
      throw typeError("`\(symbol)` cannot be applied to this \(quoted(operand.type))", hint: "check the operand")
    }
    type.scalar = symbol == "!" ? .bool : type.isScalar || type.scalar == .bool ? type.scalar.promoted : type.scalar
    let results = spread(operand, to: type).map { value -> Register in
      switch symbol {
      case "!": ir.apply(.not, value)
      case "~": ir.wrapped(ir.apply(.bitNot, value), to: type.scalar)
      case "-" where type.scalar.isReal: ir.apply(.negate, value)
      case "-": ir.wrapped(ir.apply(.intSubtract, .zero, value), to: type.scalar)
      default: value
      }
    }
    return Operand(type, results)
  }

  func postfix(_ symbol: String, _ operand: Operand) throws -> Operand {
    if let result = try overloaded(symbol, [operand, Operand(.int, .zero)]) { return result }
    let before = ir.load(operand)
    _ = try prefix(symbol, operand)
    return before
  }

  func binary(_ symbol: String, _ left: ShaderExpression, _ right: ShaderExpression) throws -> Operand {
    // A literal too large for 32 bits will do where it meets a float, as in `float(hash) / 4294967296`.
    if case .integer(let large, _) = right.kind, large > UInt32.max {
      let other = try value(of: left)
      let isReal = other.type.numeric?.scalar.isReal == true
      return try combine(symbol, other, isReal ? Operand(.float, ir.real(Float(large))) : value(of: right))
    }
    var first = try value(of: left)
    if symbol == "," { return try value(of: right) }
    if symbol == "&&" || symbol == "||", first.type.numeric?.isVector != true {
      let rest = { Operand(.bool, try self.condition(right)) }
      let settled = { Operand(.bool, self.ir.boolean(symbol == "||")) }
      let test = Operand(.bool, try truth(of: first))
      return symbol == "&&" ? try choose(test, then: rest, else: settled) : try choose(test, then: settled, else: rest)
    }
    if first.type.numeric != nil { first = ir.load(first) }
    return try combine(symbol, first, value(of: right))
  }

  func combine(_ symbol: String, _ left: Operand, _ right: Operand) throws -> Operand {
    if let a = left.type.numeric, let b = right.type.numeric {
      if let result = arithmetic(symbol, left, a, right, b) { return result }
    } else if dialect == .glsl, left.type == right.type, symbol == "==" || symbol == "!=" {
      return wholeEquality(symbol, left, right)
    }
    if let result = try overloaded(symbol, [left, right], evenForNumbers: true)
      ?? pointerArithmetic(symbol, left, right)
    {
      return result
    }
    var hint = "make the two types agree"
    if symbol == "%" { hint = "for floats, use `\(dialect == .metal ? "fmod" : "mod")(x, y)`" }
    if let a = left.type.numeric, let b = right.type.numeric, a.isVector, b.hasShape(of: a), a != b {
      hint = "vectors never convert on their own: write `\(a.name(in: dialect))(…)` around the right side"
    }
    throw typeError("`\(symbol)` cannot combine \(quoted(left.type)) and \(quoted(right.type))", hint: hint)
  }

  private func arithmetic(_ symbol: String, _ left: Operand, _ a: Numeric, _ right: Operand, _ b: Numeric) -> Operand? {
    if symbol == "*", a.isMatrix || b.isMatrix, !a.isScalar, !b.isScalar { return product(left, a, right, b) }
    let isShift = symbol == "<<" || symbol == ">>"
    guard !isShift || !b.scalar.isReal,
      var type = Numeric.common([a, isShift ? b.of(a.scalar) : b], in: dialect)
    else { return nil }
    if ["&&", "||", "^^"].contains(symbol) {
      type.scalar = .bool
    } else if type.isScalar {
      type.scalar = type.scalar.promoted
    }
    if Self.comparisons.contains(symbol) {
      let x = spread(left, to: type)
      let y = spread(right, to: type)
      if dialect == .glsl, !type.isScalar {
        return symbol == "==" || symbol == "!=" ? wholeEquality(symbol, Operand(type, x), Operand(type, y)) : nil
      }
      return Operand(type.of(.bool), zip(x, y).map { ir.compare(symbol, $0, $1, as: type.scalar) })
    }
    guard let instruction = Emitter.instruction(symbol, on: type.scalar) else { return nil }
    let pairs = zip(spread(left, to: type), spread(right, to: type))
    return Operand(type, pairs.map { ir.wrapped(ir.apply(instruction, $0, $1), to: type.scalar) })
  }

  /// A vector is a row on the left of a matrix, and a column on its right.
  private func product(_ left: Operand, _ a: Numeric, _ right: Operand, _ b: Numeric) -> Operand? {
    let (rows, inner) = a.isMatrix ? (a.rows, a.columns) : (1, a.rows)
    guard inner == b.rows, a.scalar == b.scalar || dialect == .glsl else { return nil }
    let scalar = max(a.scalar, b.scalar)
    let x = spread(left, to: a.of(scalar))
    let y = spread(right, to: b.of(scalar))
    let cells = (0..<b.columns).flatMap { column in
      (0..<rows).map { row in
        ir.dot((0..<inner).map { x[$0 * rows + row] }, Array(y[column * inner..<(column + 1) * inner]))
      }
    }
    return Operand(a.isMatrix ? Numeric(scalar, rows, columns: b.columns) : Numeric(scalar, b.columns), cells)
  }

  private func wholeEquality(_ symbol: String, _ left: Operand, _ right: Operand) -> Operand {
    let kinds = left.type.leaves.flatMap { leaf in
      repeatElement(
        leaf.scalar == .float ? Scalar.float : leaf.scalar == .int ? .int : .bool,
        count: leaf.scalar == nil ? 0 : leaf.count)
    }
    let pairs = zip(kinds, zip(ir.scalars(of: left), ir.scalars(of: right)))
    let same = ir.fold(.and, [ir.boolean(true)] + pairs.map { ir.compare("==", $1.0, $1.1, as: $0) })
    return Operand(.bool, symbol == "==" ? same : ir.apply(.not, same))
  }

  private func pointerArithmetic(_ symbol: String, _ left: Operand, _ right: Operand) -> Operand? {
    guard dialect == .metal else { return nil }
    let left = decayed(left)
    let right = decayed(right)
    guard left.type.target != nil else {
      return symbol == "+" && right.type.target != nil ? pointerArithmetic(symbol, right, left) : nil
    }
    if let count = right.type.numeric, count.isScalar, !count.scalar.isReal, symbol == "+" || symbol == "-" {
      let items = spread(right, to: Numeric(.int))[0]
      return advance(left, by: symbol == "+" ? items : ir.apply(.intSubtract, .zero, items))
    }
    guard right.type.target != nil else { return nil }
    let a = ir.scalars(of: left)[0]
    let b = ir.scalars(of: right)[0]
    if symbol == "-" { return Operand(.int, ir.apply(.intDivide, ir.apply(.intSubtract, a, b), stride(of: left))) }
    guard Self.comparisons.contains(symbol) else { return nil }
    if case .target(let x, _) = ir.handle(of: left), case .target(let y, _) = ir.handle(of: right), x != y {
      return Operand(.bool, ir.boolean(symbol == "!="))
    }
    return Operand(.bool, ir.compare(symbol, a, b, as: .int))
  }
}
