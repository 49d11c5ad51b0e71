import FlipbookShaderIR

/// Writes the code that gives a fragment its inputs, from its triangle's record and the outputs of the corners.
/// They follow from the pixel's coordinates alone, so a derivative finds its neighbours on the same triangle.
struct Interpolator {
  private let ir: Emitter
  private let vertices: Int
  private let record: Register
  private let corners: [Register]
  /// Each corner's share of the pixel on the screen, over its w.
  private let shares: [Real]

  /// `vertices` is the buffer of the outputs, and the records are in the next.
  init(in ir: Emitter, vertices: Int) {
    let record = ir.scaled(ir.apply(.floatToInt, ir.fixed(.input(.triangle))), by: TriangleRecord.words)
    func word(_ type: ScalarType, _ place: Int) -> Register {
      ir.define(.bufferWord(type, buffer: vertices + 1, index: ir.apply(.intAdd, record, place)))
    }
    let point = [Input.x, .y].enumerated().map {
      Real(ir.subtract(ir.fixed(.input($1)), word(.float, TriangleRecord.origin + $0)), in: ir)
    }
    shares = (0..<3).map { corner in
      let plane = (0..<3).map { Real(word(.float, TriangleRecord.planes + 3 * corner + $0), in: ir) }
      return plane[0] + Real.dot(Array(plane[1...]), point)
    }
    corners = (0..<3).map { word(.int, TriangleRecord.corners + $0) }
    self.ir = ir
    self.vertices = vertices
    self.record = record
  }

  var position: [Register] {
    let depth = Real.dot(shares, outputs(at: 2))
    let sum = ir.fold(.add, shares.map(\.register))
    return [ir.fixed(.input(.x)), ir.fixed(.input(.y)), depth.register, sum]
  }

  var isFront: Register {
    ir.define(.bufferWord(.bool, buffer: vertices + 1, index: ir.apply(.intAdd, record, TriangleRecord.isFront)))
  }

  /// `first` is the varying's place among the outputs.
  func values(of varying: StageFunction.Varying, at first: Int) -> [Register] {
    if varying.interpolation == .flat {
      return varying.types.enumerated().map { output($1, of: corners[0], at: first + $0) }
    }
    var weights = varying.interpolation == .linear ? zip(shares, outputs(at: 3)).map { $0 * $1 } : shares
    // An edge pixel's centre may lie outside the triangle, and this moves it onto the edge.
    if varying.isCentroid { weights = weights.map { $0.apply(.max, 0) } }
    let whole = 1 / (weights[0] + weights[1] + weights[2])
    let others = [weights[1] * whole, weights[2] * whole]
    return varying.types.indices.map {
      // By differences, so that a value that the corners share stays exact.
      let values = outputs(at: first + $0)
      return (values[0] + Real.dot(others, [values[1] - values[0], values[2] - values[0]])).register
    }
  }

  private func outputs(at index: Int) -> [Real] { corners.map { Real(output(.float, of: $0, at: index), in: ir) } }

  private func output(_ type: ScalarType, of corner: Register, at place: Int) -> Register {
    ir.define(.bufferWord(type, buffer: vertices, index: ir.apply(.intAdd, corner, place)))
  }
}
