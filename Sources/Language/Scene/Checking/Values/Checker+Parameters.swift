import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// A param or a state variable, as a scene declares it.
struct DeclaredParameter {
  let name: String
  let span: SourceSpan
  /// `nil` when it follows from the default.
  var type: ValueType?
  var isView: Bool = false
  var fallback: Node?
  /// Names a data file, whose content is the default.
  var file: Node?
  var fileOptions: [(key: DataOptions.Key, value: Node)] = []
  var range: Node?
  /// Whether a row of a batch may leave a number empty, and so get the default.
  var isOptional: Bool = false
  var doc: String?
}

extension Checker {
  private static let typeNames: [String: ValueType] = [
    "number": .number, "time": .time, "angle": .angle, "bool": .bool, "string": .string, "color": .color,
    "point": .point, "date": .date,
    "list": .list(.any), "record": .record([:]), "any": .any,
  ]
  func parameterList(_ node: Node?, what: String) throws -> [DeclaredParameter] {
    let entries = try node?.mapping(of: "a mapping of \(what)", hint: "write `name: default` for each") ?? []
    return entries.map { entry in
      attempt { try declaration(entry) }
        ?? DeclaredParameter(name: entry.key, span: entry.keySpan, fallback: Node(.faulty, at: entry.keySpan))
    }
  }

  /// `nil` when the parameter is required.
  func defaultValue(of parameter: DeclaredParameter, in names: Names) throws -> Term? {
    if parameter.isView {
      throw Diagnostic(
        rule: "wrong-type", "only a component's params can be views", hint: "define a component instead",
        at: parameter.span)
    }
    if let file = parameter.file { return try data(inFileNamedBy: file, for: parameter, in: names) }
    guard let node = parameter.fallback else { return nil }
    let term = try parameter.type.map { try value(node, as: $0, in: names) } ?? data(node, in: names)
    // Whether `infinity` suits is decided where it is read.
    if term.constant == .number(.infinity), parameter.range == nil { return term }
    return try confined(term, to: range(of: parameter, in: names))
  }

  func argument(_ node: Node, for parameter: DeclaredParameter, from caller: Names, in callee: Names) throws -> Term {
    let term: Term
    switch try parameter.type ?? defaultValue(of: parameter, in: callee)?.type {
    case nil: term = node["keyframes"] == nil ? try data(node, in: caller) : try value(node, as: .any, in: caller)
    case .string where parameter.type == nil:
      // The default may be a colour or a choice, so what is passed keeps its type.
      term =
        node["keyframes"] != nil
        ? try value(node, as: .any, in: caller)
        : node.scalar == nil || node.isBlank ? try data(node, in: caller) : try text(node, in: caller)
    case .list(let item) where !item.isNumeric: term = try value(node, as: .list(.any), in: caller)
    case .record: term = try value(node, as: .record([:]), in: caller)
    case let type?: term = try value(node, as: type, in: caller)
    }
    let range = try range(of: parameter, in: callee)
    return range == nil ? term : try confined(term, to: range)
  }

  /// Parses a value from outside the scene. It is never evaluated.
  func literal(_ text: String, for parameter: DeclaredParameter, in names: Names) throws -> Term {
    let type = try type(of: parameter, in: names)
    var node = Node(text: text, isQuoted: !type.isNumeric && type != .bool && type != .any, at: parameter.span)
    if type.itemType != nil || type.isRecord || parameter.file != nil || (type == .point && text.contains(",")) {
      let isBare = !text.hasPrefix("[") && !text.hasPrefix("{")
      let (root, errors) = YAMLReader.read(SourceFile(path: "--set", text: isBare ? "[\(text)]" : text))
      if let error = errors.first { throw error }
      node = root ?? node
    }
    return try conforming(data(node, in: names, evaluatesHoles: false), to: parameter, in: names)
  }

  /// A constant from outside the scene, in the param's type and range.
  func conforming(_ term: Term, to parameter: DeclaredParameter, in names: Names) throws -> Term {
    let type = try type(of: parameter, in: names)
    let loose: ValueType = type.itemType != nil ? .list(.any) : type.isRecord ? .record([:]) : type
    let value = try term.value(in: Scope(), Evaluation()).converted(to: loose, in: names.colorScheme)
    if let item = type.itemType, item.isNumeric { _ = try value.converted(to: type, in: names.colorScheme) }
    let known = type == .any || type.itemType != nil || type.isRecord ? term.type : type
    return try guarded(Term(value, type: known, at: parameter.span), range: range(of: parameter, in: names))
  }

  /// A file is not read to find this out, since it need not be there when something takes its place.
  func type(of parameter: DeclaredParameter, in names: Names) throws -> ValueType {
    if let type = parameter.type { return type }
    guard parameter.file == nil else { return .any }
    var type = ValueType.any
    guard attempt({ type = try defaultValue(of: parameter, in: names)?.type ?? .any }) != nil else {
      throw AlreadyReported()
    }
    return type
  }

  private func declaration(_ entry: Node.Entry) throws -> DeclaredParameter {
    let node = entry.value
    var parameter = DeclaredParameter(
      name: try Node(text: entry.key, at: entry.keySpan).identifier(), span: entry.keySpan)
    if let hint = entry.splitHint {
      throw Diagnostic(rule: "empty-value", "`\(entry.key)` has no value", hint: hint, at: entry.keySpan)
    }
    let keys = node.entries?.map(\.key) ?? []
    guard
      keys.contains("type") || keys.contains("file")
        || (keys.contains("default")
          && keys.allSatisfy {
            nearestSpelling(to: $0, in: Grammar.keys(of: "declaration").dropLast(DataOptions.Key.allCases.count)) != nil
          })
    else {
      parameter.fallback = node.isBlank && node.scalar?.swallowedComment == nil && !node.isInFlow ? nil : node
      return parameter
    }
    let given = fields(
      node.entries ?? [], known: Grammar.keys(of: "declaration"), of: "the declaration of `\(entry.key)`")
    guard given.count == keys.count else { throw AlreadyReported() }
    parameter.fallback = given["default"]
    parameter.file = given["file"]
    parameter.range = given["range"]
    if let file = parameter.file, parameter.fallback != nil {
      throw Diagnostic(
        rule: "conflicting-keys", "`\(entry.key)` has both a `file` and a `default`", hint: "keep one", at: file.span)
    }
    parameter.fileOptions = DataOptions.Key.allCases.compactMap { key in given[key.rawValue].map { (key, $0) } }
    if let (key, node) = parameter.fileOptions.first, parameter.file == nil {
      throw Diagnostic(
        rule: "missing-key", "`\(key)` is about a data file, but `\(entry.key)` has no `file`",
        hint: "add one, or remove this", at: node.span)
    }
    if let node = given["optional"] {
      guard let flag = node.scalar.flatMap({ Bool(literal: $0.text) }) else {
        throw node.mismatch(expected: "a boolean", hint: "write `true` or `false`")
      }
      parameter.isOptional = flag
    }
    parameter.doc = given["doc"]?.scalar?.text
    if let node = given["type"] {
      let name = node.scalar?.text ?? ""
      parameter.type = Self.typeNames[name]
      parameter.isView = name == "view"
      guard parameter.type != nil || parameter.isView else {
        let known = Self.typeNames.keys.sorted() + ["view"]
        let error = node.mismatch(expected: "a type", hint: spellingHint(for: name, in: known, otherwise: ""))
        throw (error as? Diagnostic)?.suggesting(for: name, in: known) ?? error
      }
    }
    if let options = try given["options"]?.list(of: "names") {
      parameter.type = .choice(try all(options) { try $0.identifier() })
    }
    return parameter
  }

  func range(of parameter: DeclaredParameter, in names: Names) throws -> ClosedRange<Double>? {
    guard let node = parameter.range else { return nil }
    let bound: ValueType = parameter.type == .angle ? .angle : .number
    guard let bounds = try value(node, as: .list(bound), in: names).constant?.vector, bounds.count == 2,
      bounds[0] <= bounds[1]
    else {
      throw Diagnostic(
        rule: "wrong-type", "a range is two fixed numbers, the lower first", hint: "write `[0, 100]`", at: node.span)
    }
    return bounds[0]...bounds[1]
  }
}
