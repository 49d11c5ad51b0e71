import FlipbookCore
import FlipbookShaderIR

extension EntryCompiler {
  /// Makes each uniform of a GL transition a parameter, but for those that the host supplies.
  func bindUniforms(of unit: TranslationUnit) throws {
    for global in unit.globals where global.syntax.qualifiers.contains(.uniform) {
      var uniform = global.syntax
      uniform.initial = try uniform.initial ?? Self.commentedDefault(after: uniform.name.span)
      let value = try lowerer.at(uniform.name.span) { () -> Operand in
        let name = uniform.name.text
        let type = try lowerer.resolve(uniform.type)
        if let input = lowerer.transitionInput(name) { return input }
        if case .texture = type, name == "from" || name == "to" {
          return Operand(type, .texture(name == "from" ? .layer : .destination))
        }
        return try supply(uniform, [type])[0]
      }
      lowerer.globals[ObjectIdentifier(global)] = .success(value.with(.constant))
    }
  }

  /// The value in the first `// = value` or `/* = value */` that follows a name on its line. Prose may follow it.
  private static func commentedDefault(after name: SourceSpan) throws -> ShaderExpression? {
    let line = Array(name.file.line(name.line).unicodeScalars)
    let opening = line.indices.dropLast().dropFirst(name.column).first {
      line[$0] == "/" && ["/", "*"].contains(line[$0 + 1])
    }
    guard let opening, let sign = line[(opening + 2)...].firstIndex(where: { $0 != " " && $0 != "\t" }),
      line[sign] == "="
    else { return nil }
    let end = line.indices.dropLast().dropFirst(sign).first { line[$0] == "*" && line[$0 + 1] == "/" } ?? line.count
    let start = SourceSpan(file: name.file, line: name.line, column: sign + 2)
    let tokens = ShaderLexer(String(scalars: line[(sign + 1)..<end]), at: start).tokens
    return try ShaderParser(tokens, dialect: .glsl, endingAt: start, called: "the end of the comment").assignment()
  }
}
