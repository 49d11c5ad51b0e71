import FlipbookCore
import FlipbookShaderIR

indirect enum ShaderType: Equatable {
  case void
  case numeric(Numeric)
  case array(ShaderType, Int)
  case record(ShaderStruct)
  case pointer(ShaderType)
  case layer, sampler, lambda
  case texture(Scalar)
  /// Such as `address::repeat`.
  case option(String, String)
  /// Values in braces, which take the type of whatever they are given to.
  case list

  static func of(_ scalar: Scalar, _ rows: Int = 1) -> ShaderType { .numeric(Numeric(scalar, rows)) }

  var numeric: Numeric? { if case .numeric(let type) = self { type } else { nil } }
  var record: ShaderStruct? { if case .record(let record) = self { record } else { nil } }
  var target: ShaderType? { if case .pointer(let target) = self { target } else { nil } }

  /// What is left without the arrays and pointers around it.
  var innermost: ShaderType {
    switch self {
    case .array(let inner, _), .pointer(let inner): inner.innermost
    default: self
    }
  }

  /// One scalar of a type, with its repeats in the arrays around it: an array of `float3` has three leaves.
  struct Leaf: Equatable {
    /// `nil` for what exists only while compiling, such as a texture or the target of a pointer.
    var scalar: ScalarType?
    var count: Int = 1
  }

  var leaves: [Leaf] {
    switch self {
    case .void, .option, .list: []
    case .numeric(let type): Array(repeating: Leaf(scalar: type.scalar.stored), count: type.count)
    case .array(let element, let count): element.leaves.map { Leaf(scalar: $0.scalar, count: $0.count * count) }
    case .record(let record): record.leaves
    case .pointer: [Leaf(), Leaf(scalar: .int)]
    case .layer, .sampler, .lambda, .texture: [Leaf()]
    }
  }

  var scalarCount: Int { leaves.reduce(0) { $0 + $1.count } }

  /// In bytes, as Metal lays data out.
  var layout: (size: Int, alignment: Int) {
    switch self {
    case .numeric(let type):
      let column = type.scalar.bytes * type.paddedRows
      return (column * type.columns, type.isPacked ? type.scalar.bytes : column)
    case .array(let element, let count):
      let (size, alignment) = element.layout
      return (size * count, alignment)
    case .record(let record): return (record.size, record.alignment)
    case .void: return (1, 1)
    default: return (8, 8)
    }
  }

  func name(in dialect: Dialect) -> String {
    switch self {
    case .void: "void"
    case .numeric(let type): type.name(in: dialect)
    case .array(let element, let count): element.name(in: dialect) + "[\(count)]"
    case .record(let record): record.name
    case .pointer(let target): target.name(in: dialect) + " *"
    case .layer: "SwiftUI::Layer"
    case .sampler: "sampler"
    case .lambda: "function"
    case .texture(let scalar): dialect == .glsl ? "sampler2D" : "texture2d<\(scalar.name)>"
    case .option(let group, _): group
    case .list: "{…}"
    }
  }
}

/// A struct or a class, or one instance of a template of them.
final class ShaderStruct: Equatable {
  struct Field {
    let name: String
    let type: ShaderType
    let initial: ShaderExpression?
    let leaves: Range<Int>
    let offset: Int
    let attributes: [String]
    let span: SourceSpan
  }

  let name: String
  /// Holds its methods, constants and nested types.
  let scope: ShaderScope
  let templateArguments: [Entity]
  /// A base is the first field, under this name.
  static let baseName: String = "(base)"
  private(set) var fields: [Field] = []
  private(set) var leaves: [ShaderType.Leaf] = []
  private(set) var alignment: Int = 1
  private var end: Int = 0
  var isComplete: Bool = false

  init(name: String, scope: ShaderScope, templateArguments: [Entity]) {
    self.name = name
    self.scope = scope
    self.templateArguments = templateArguments
  }

  /// A struct in a header is declared anew by each unit that includes it, yet is one type.
  static func == (a: ShaderStruct, b: ShaderStruct) -> Bool {
    a === b || (a.name == b.name && a.leaves == b.leaves && a.fields.map(\.name) == b.fields.map(\.name))
  }

  var size: Int { max(aligned(to: alignment), 1) }
  var base: ShaderStruct? { fields.first?.name == Self.baseName ? fields[0].type.record : nil }
  /// With those of the base in its place.
  var allFields: [Field] { (base?.allFields ?? []) + fields.filter { $0.name != Self.baseName } }
  var fieldNames: [String] { allFields.map(\.name) }

  func descends(from other: ShaderStruct) -> Bool { self == other || base?.descends(from: other) == true }

  func add(_ name: String, _ type: ShaderType, declaredAs syntax: VariableSyntax?, at span: SourceSpan) {
    let first = leaves.count
    let layout = type.layout
    let offset = aligned(to: layout.alignment)
    leaves += type.leaves
    fields.append(
      Field(
        name: name, type: type, initial: syntax?.initial, leaves: first..<leaves.count, offset: offset,
        attributes: syntax?.attributes ?? [], span: span))
    end = offset + layout.size
    alignment = max(alignment, layout.alignment)
  }

  private func aligned(to alignment: Int) -> Int { (end + alignment - 1) / alignment * alignment }
}
