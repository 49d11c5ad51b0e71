import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// Values from outside the scene.
extension Checker {
  /// What `--set` or a batch's row gives a param, if either does.
  func override(of parameter: DeclaredParameter, in names: Names) throws -> Term? {
    if let text = options.overrides[parameter.name] {
      if let data = try otherFile(named: text, for: parameter, in: names) { return data }
      do { return try literal(text, for: parameter, in: names) } catch let error as Diagnostic {
        throw Diagnostic(rule: SceneOptions.errorRule, "--set \(parameter.name): \(error.message)", hint: error.hint)
      }
    }
    guard let row = options.row, row.columns[parameter.name] != nil || row.record[parameter.name] != nil else {
      return nil
    }
    let type = try type(of: parameter, in: names)
    // An object in JSON may lack a key that the other rows have.
    guard let cell = row.record[parameter.name] ?? (type.isNumeric || type == .date ? .string("") : nil) else {
      return nil
    }
    do { return try term(cell, as: type, for: parameter, in: names) } catch let error as Diagnostic {
      throw Diagnostic(rule: error.rule, "`\(parameter.name)`: \(error.message)", hint: error.hint, at: row.span)
    }
  }

  /// The content of the file that a declaration names.
  func data(inFileNamedBy node: Node, for parameter: DeclaredParameter, in names: Names) throws -> Term {
    let path = try fixedText(node, as: .file, named: "file", in: names)
    return try data(at: path, for: parameter, namedAt: node.span, in: names)
  }

  private func otherFile(named text: String, for parameter: DeclaredParameter, in names: Names) throws -> Term? {
    guard let node = parameter.file, !text.hasPrefix("["), !text.hasPrefix("{") else { return nil }
    // It is found beside the scene, even if an import declares the param.
    let path = try locatingErrors(at: node.span) { try options.root.resolve(text, besideFile: inputPaths[0]) }
    inputPaths.append(path)
    return try data(at: path, for: parameter, namedAt: node.span, in: names)
  }

  private func data(at path: String, for parameter: DeclaredParameter, namedAt span: SourceSpan, in names: Names) throws
    -> Term
  {
    var options = DataOptions()
    for (key, node) in parameter.fileOptions {
      try locatingErrors(at: node.span) {
        try options.set(key, to: fixedText(node, as: .value(.string), named: key.rawValue, in: names))
      }
    }
    let content: DataFile
    do {
      content = try dataFiles.value(for: path + options.identity) { () throws(Diagnostic) in
        try DataFile(at: path, options: options)
      }
    } catch {
      throw error.blamed(on: span)
    }
    if let error = content.errors.min(by: { $0.key < $1.key }) { throw error.value.blamed(on: span) }
    for warning in content.warnings { report(warning.blamed(on: span)) }
    return try Term(content.value, type: content.type, at: span)
      .converted(to: parameter.type ?? .any, in: names.colorScheme)
  }

  /// `nil` leaves the param its default.
  private func term(_ cell: Value, as type: ValueType, for parameter: DeclaredParameter, in names: Names) throws
    -> Term?
  {
    let isScalar = cell.list == nil && cell.record == nil
    guard !isScalar || !cell.text.isEmpty else {
      let hasDefault = parameter.fallback != nil || parameter.file != nil
      if type == .string || (type == .any && !hasDefault) { return Term(.string(""), at: parameter.span) }
      if hasDefault, type.isNumeric || type == .date, !parameter.isOptional {
        throw Diagnostic(
          rule: "empty-value", "the cell is empty, and the scene's own value would pass for data",
          hint: "fill it in, or declare the param as `{default: ..., optional: true}`")
      }
      if hasDefault { return nil }
      throw Diagnostic(rule: "empty-value", "the cell is empty, and the param has no default", hint: "fill it in")
    }
    if isScalar, let data = try otherFile(named: cell.text, for: parameter, in: names) { return data }
    switch type {
    case .string where isScalar: return Term(.string(cell.text), at: parameter.span)
    case _ where type.isNumeric && cell.number != nil:
      // It stays a cell, so that `1.10` and `12%` show as they were typed.
      return try guarded(Term(cell, type: type, at: parameter.span), range: range(of: parameter, in: names))
    case _ where !isScalar || type == .any || type == .date || (type.isNumeric && cell.cell?.meaning == .ambiguous):
      return try conforming(Term(cell, at: parameter.span), to: parameter, in: names)
    case .bool where cell.cell != nil:
      if let flag = try? cell.converted(to: .bool, in: .light) { return Term(flag, at: parameter.span) }
    default: break
    }
    return try literal(cell.text, for: parameter, in: names)
  }
}
