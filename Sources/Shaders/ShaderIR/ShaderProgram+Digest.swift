import FlipbookCore

extension ShaderProgram {
  static func digest(kind: ShaderKind, variables: [ShaderVariable], body: [Statement], outputs: [Register]) -> Digest {
    let declared = variables.reduce(Digest().adding(kind.rawValue).adding(variables.count)) {
      $0.adding([$1.type.rawValue, $1.count] + $1.initial.map(Int.init))
    }
    return declared.adding(body).adding(outputs.map(\.index))
  }
}

extension Digest {
  fileprivate func adding(_ numbers: [Int]) -> Digest { numbers.reduce(adding(numbers.count)) { $0.adding($1) } }

  fileprivate func adding(_ statements: [Statement]) -> Digest {
    statements.reduce(adding(statements.count)) { digest, statement in
      switch statement {
      case .define(let result, let operation): digest.adding([0, result.index]).adding(operation.numbers)
      case .store(let variable, let index, let value): digest.adding([1, variable, index?.index ?? -1, value.index])
      case .sample(let results, let texture, let sampler, let x, let y):
        digest.adding([2, texture.number, x.index, y.index] + results.map(\.index))
          .adding([sampler.coordinates.rawValue, sampler.address.rawValue, sampler.isLinear ? 1 : 0])
      case .branch(let condition, let first, let second):
        digest.adding([3, condition.index]).adding(first).adding(second)
      case .block(let label, let body): digest.adding([4, label]).adding(body)
      case .loop(let label, let body, _): digest.adding([5, label]).adding(body)
      case .exit(let label): digest.adding([6, label])
      }
    }
  }
}

extension Operation {
  fileprivate var numbers: [Int] {
    switch self {
    case .constant(let type, let bits): [0, type.rawValue, Int(bits)]
    case .input(let input): [1, input.rawValue]
    case .uniform(let type, let index): [2, type.rawValue, index]
    case .bufferWord(let type, let buffer, let index): [3, type.rawValue, buffer, index.index]
    case .textureSize(let texture, let isHeight): [4, texture.number, isHeight ? 1 : 0]
    case .load(let variable, let index): [5, variable, index?.index ?? -1]
    case .unary(let kind, let operand): [6, kind.rawValue, operand.index]
    case .binary(let kind, let left, let right): [7, kind.rawValue, left.index, right.index]
    case .select(let condition, let first, let second): [8, condition.index, first.index, second.index]
    }
  }
}

extension Texture {
  fileprivate var number: Int {
    switch self {
    case .layer: -2
    case .destination: -1
    case .image(let index): index
    }
  }
}
