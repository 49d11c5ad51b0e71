import FlipbookCore

/// Turns one file and its includes into the tokens of a unit.
struct Preprocessor {
  private struct Conditional {
    let span: SourceSpan
    var isLive: Bool
    /// Whether no later branch may run.
    var isSettled: Bool
  }

  private let files: SourceStore
  private var macros: Macros = Macros()
  private var included: Set<String> = []
  private var includedOnce: Set<String> = []
  private var tokensRead: Int = 0
  private(set) var tokens: [ShaderToken] = []
  /// Errors that leave the meaning of the whole unit in doubt.
  private(set) var errors: [Diagnostic] = []
  /// A function that needs nothing of a missing file can still run.
  private(set) var missingIncludes: [Diagnostic] = []

  init(_ file: SourceFile, dialect: Dialect, files: SourceStore) {
    self.files = files
    do {
      try read(dialect.predefinitions, depth: 0)
      try read(file, depth: 0)
    } catch {
      errors.append(Diagnostic(caught: error))
      // Unexpanded, the text still names the entry points that this error is to be blamed for.
      tokens = files.lexed(file).tokens
    }
  }

  private mutating func read(_ file: SourceFile, depth: Int) throws {
    included.insert(file.path)
    let lexer = files.lexed(file)
    if let error = lexer.error { errors.append(error) }
    tokensRead += lexer.tokens.count
    var rest = lexer.tokens[...]
    var conditionals = [Conditional]()
    while let first = rest.first {
      let isDirective = first.startsLine && first.text == "#"
      let end = rest.dropFirst().firstIndex { $0.startsLine && (isDirective || $0.text == "#") } ?? rest.endIndex
      let run = rest[..<end]
      rest = rest[end...]
      let isLive = conditionals.last?.isLive ?? true
      do {
        if !isDirective {
          if isLive { tokens += try macros.expand(run) }
        } else if let name = run.dropFirst().first, try !branch(name, run.dropFirst(2), &conditionals), isLive {
          try obey(name, run.dropFirst(2), depth: depth)
        }
      } catch let error as Diagnostic where !error.isLimit {
        errors.append(error)
        if !isDirective { tokens += run }
      }
    }
    errors += conditionals.map { .syntax("this `#if` never ends", hint: "add `#endif`", at: $0.span) }
  }

  /// Returns whether the directive was a conditional one.
  private mutating func branch(_ name: ShaderToken, _ line: ArraySlice<ShaderToken>, _ open: inout [Conditional]) throws
    -> Bool
  {
    switch name.text {
    case "if", "ifdef", "ifndef":
      open.append(Conditional(span: name.span, isLive: false, isSettled: open.last?.isLive == false))
    case "elif", "elifdef", "elifndef", "else", "endif":
      guard !open.isEmpty else {
        throw Diagnostic.syntax("`#\(name.text)` has no `#if`", hint: "remove it, or add the `#if`", at: name.span)
      }
    default: return false
    }
    let last = open.count - 1
    open[last].isLive = false
    if name.text == "endif" {
      open.removeLast()
    } else if !open[last].isSettled, try holds(name, line) {
      open[last].isLive = true
      open[last].isSettled = true
    }
    return true
  }

  private mutating func holds(_ directive: ShaderToken, _ line: ArraySlice<ShaderToken>) throws -> Bool {
    if directive.text == "else" { return true }
    if directive.text.hasSuffix("def") {
      return macros.isDefined(try macroName(after: directive, line).text) != directive.text.hasSuffix("ndef")
    }
    var rest = line
    var answered = [ShaderToken]()
    while var token = rest.popFirst() {
      if token.text == "defined" || token.text.hasPrefix("__has_") {
        let isBracketed = rest.first?.text == "("
        let operand = isBracketed ? rest.dropFirst().prefix { $0.text != ")" } : rest.prefix(1)
        rest = rest.dropFirst(operand.count + (isBracketed ? 2 : 0))
        var answer = false
        if token.text == "defined" { answer = macros.isDefined(try macroName(after: token, operand).text) }
        if token.text == "__has_include" {
          let header = try IncludedHeader(operand, after: token)
          answer = try header.isBuiltIn || files.find(header) != nil
        }
        token.kind = .number
        token.text = answer ? "1" : "0"
      }
      answered.append(token)
    }
    return try Condition.holds(macros.expand(answered), at: directive.span)
  }

  private func macroName(after directive: ShaderToken, _ line: ArraySlice<ShaderToken>) throws -> ShaderToken {
    if let name = line.first, name.kind == .word { return name }
    throw Diagnostic.syntax(
      "`\(directive.text)` needs the name of a macro", hint: "write a name after it", at: directive.span)
  }

  private mutating func obey(_ name: ShaderToken, _ line: ArraySlice<ShaderToken>, depth: Int) throws {
    switch name.text {
    case "define": try macros.define(macroName(after: name, line), as: line.dropFirst())
    case "undef": macros.remove(try macroName(after: name, line).text)
    case "include", "import":
      let header = try IncludedHeader(line.first?.kind == .word ? macros.expand(line)[...] : line, after: name)
      try include(header, once: name.text == "import", depth: depth)
    case "pragma": if line.first?.text == "once" { includedOnce.insert(name.span.file.path) }
    case "version", "extension", "line", "warning": break
    case "error":
      throw Diagnostic.syntax("#error \(line.spelled)", hint: "the file itself asks for this error", at: name.span)
    default:
      let known = ["define", "undef", "include", "import", "pragma", "if", "ifdef", "ifndef", "elif", "else", "endif"]
      throw Diagnostic.syntax(
        "`#\(name.text)` is not a directive", hint: spellingHint(for: name.text, in: known, otherwise: "remove it"),
        at: name.span)
    }
  }

  private mutating func include(_ header: IncludedHeader, once: Bool, depth: Int) throws {
    guard !header.isBuiltIn else { return }
    guard let file = try files.find(header) else { return missingIncludes.append(header.absence) }
    if once { includedOnce.insert(file.path) }
    guard !included.contains(file.path) || !includedOnce.contains(file.path) else { return }
    // Finding a file takes as long as reading some tokens does.
    tokensRead += 32
    guard depth < Limit.shaderDepth.most, tokensRead < Limit.shaderTokens.most else {
      throw Diagnostic.limit(
        "includes pass the limit of "
          + (depth < Limit.shaderDepth.most ? "\(Limit.shaderTokens)" : "\(Limit.shaderDepth)"),
        hint: "if files include each other, start each with `#pragma once`", at: header.span)
    }
    try read(file, depth: depth + 1)
  }
}
