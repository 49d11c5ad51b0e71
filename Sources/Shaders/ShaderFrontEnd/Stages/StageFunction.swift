import FlipbookCore
import FlipbookShaderIR

/// A `vertex`, `fragment` or `kernel` function that compiled. It runs once it is linked into a pass.
package struct StageFunction: Sendable {
  /// A field that goes from the vertex function to the fragment function.
  struct Varying: Sendable {
    enum Interpolation {
      case perspective, linear, flat
    }

    let name: String
    /// What `[[user(...)]]` calls it.
    let alias: String?
    let typeName: String
    let span: SourceSpan
    let types: [ScalarType]
    /// Among the vertex program's outputs, or the uniforms that stand for them in the fragment program.
    let first: Int
    var interpolation: Interpolation = .perspective
    var isCentroid: Bool = false
  }

  package let span: SourceSpan
  package let parameters: [StageParameter]
  package let mayDiscard: Bool
  /// Where a kernel writes.
  package let writes: [SourceSpan]
  let program: ShaderProgram
  let varyings: [Varying]
  /// By the first register of a sample, which of the sampler parameters it uses.
  let samplerUses: [Register: Int]
  /// The first registers of the samples that name a `level`.
  let pointSamples: Set<Register>
  /// Among the program's images, the one that a kernel writes. It has a parameter only if it is read too.
  let output: (image: Int, isRead: Bool)?

  package var name: String { program.name }
  package var kind: ShaderKind { program.kind }
}

/// A parameter that the scene supplies. Each that holds data has the next buffer, and each texture the next image.
package struct StageParameter: Sendable {
  package enum Content: Sendable {
    case value(DataShape)
    case list(DataShape)
    /// A list with an item for each vertex.
    case vertices(DataShape)
    case texture, sampler
  }

  package let name: String
  package let typeName: String
  package let content: Content
}

/// A type as the scene fills it: one word for each scalar, in the order of the declaration.
package indirect enum DataShape: Sendable {
  case numbers(ScalarType, count: Int, typeName: String)
  case array(DataShape, count: Int)
  case record([(name: String, shape: DataShape)], typeName: String)

  /// `nil` if there is more than numbers in it.
  init?(_ type: ShaderType) {
    switch type {
    case .numeric(let type): self = .numbers(type.scalar.stored, count: type.count, typeName: type.name(in: .metal))
    case .array(let item, let count):
      guard let shape = DataShape(item) else { return nil }
      self = .array(shape, count: count)
    case .record(let record):
      let fields = record.allFields.compactMap { field in DataShape(field.type).map { (field.name, $0) } }
      guard fields.count == record.allFields.count else { return nil }
      self = .record(fields, typeName: record.name)
    default: return nil
    }
  }

  package var typeName: String {
    switch self {
    case .numbers(_, _, let name), .record(_, let name): name
    case .array(let item, let count): "\(item.typeName)[\(count)]"
    }
  }
}
