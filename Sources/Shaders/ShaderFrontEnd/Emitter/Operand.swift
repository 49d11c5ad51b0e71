import FlipbookShaderIR

/// What an expression gives: a typed value, or a place that holds one.
struct Operand {
  enum Access {
    case temporary, constant, mutable
  }

  var type: ShaderType
  var memory: Memory
  /// Among cells, which repeat of the type this is in the arrays around it; in a buffer, its offset in bytes.
  var index: Register = .zero
  var access: Access = .temporary
  /// What a variable held when it was passed, since a later argument of the call may change it.
  var passed: [Register]?
  /// The contents of a list.
  var items: [(label: String?, value: Operand)] = []

  static var void: Operand { Operand(.void, cells: []) }

  init(_ type: ShaderType, in memory: Memory, index: Register, access: Access) {
    self.type = type
    self.memory = memory
    self.index = index
    self.access = access
  }

  init(_ type: ShaderType, cells: [StorageCell]) {
    self.type = type
    memory = .cells(cells)
  }
  init(_ type: ShaderType, _ handle: Handle) { self.init(type, cells: [.handle(handle)]) }
  init(_ type: Numeric, _ scalars: [Register]) { self.init(.numeric(type), cells: scalars.map { .values([$0]) }) }
  init(_ scalar: Scalar, _ value: Register) { self.init(Numeric(scalar), [value]) }

  init(pointingAt place: Operand) {
    self.init(.pointer(place.type), cells: [.handle(.target(place.memory, place.access)), .values([place.index])])
  }

  init(list items: [(label: String?, value: Operand)]) {
    self.init(.list, cells: [])
    self.items = items
  }

  /// Empty for a place in a buffer.
  var cells: [StorageCell] { if case .cells(let cells) = memory { cells } else { [] } }

  func with(_ access: Access) -> Operand {
    var copy = self
    copy.access = access
    copy.passed = nil
    return copy
  }
}

enum Memory: Equatable {
  /// One for each leaf of the type.
  case cells([StorageCell])
  /// An array argument. Raw data has Metal's layout; otherwise each scalar is one word.
  case buffer(Int, isRaw: Bool)
}

/// Where one leaf of a value lives.
enum StorageCell: Equatable {
  case values([Register])
  case variable(Int)
  /// A component of a vector, picked at run time.
  case choice(Register, [StorageCell])
  case handle(Handle)
  case slot(StorageSlot)
}

/// What is known while compiling, and has no form in the IR.
enum Handle: Equatable {
  case texture(Texture)
  case sampler(Sampler)
  /// One that the scene sets, by its place among them.
  case samplerParameter(Int)
  case target(Memory, Operand.Access)
  case lambda(Closure)
  /// A null pointer, or anything that has been given no value.
  case unset
}

/// A variable that holds a handle. It can only ever be given one.
final class StorageSlot: Equatable {
  var handle: Handle = .unset
  /// Read in a loop, where the code already written would miss a handle that a later turn brings.
  var isSealed: Bool = false

  static func == (a: StorageSlot, b: StorageSlot) -> Bool { a === b }
}

struct Closure: Equatable {
  let function: ShaderFunction

  static func == (a: Closure, b: Closure) -> Bool { a.function === b.function }
}
