import FlipbookCore

/// The macros in force, and their expansion by C's rules.
struct Macros {
  private struct Macro {
    /// `nil` for a macro that is used without brackets.
    var parameters: [String]?
    var isVariadic: Bool = false
    var body: ArraySlice<ShaderToken> = []
  }

  private var table: [String: Macro] = [:]
  private var work: Int = 0

  func isDefined(_ name: String) -> Bool { table[name] != nil }

  mutating func remove(_ name: String) { table[name] = nil }

  mutating func define(_ name: ShaderToken, as text: ArraySlice<ShaderToken>) throws {
    var macro = Macro(body: text)
    if let open = text.first, open.text == "(", !open.followsSpace {
      guard let close = text.firstIndex(where: { $0.text == ")" }) else {
        throw Diagnostic.syntax("the parameters of `\(name.text)` never end", hint: "add `)`", at: open.span)
      }
      let lists = text[..<close].dropFirst().split { $0.text == "," }
      macro.isVariadic = lists.last?.last?.text == "..."
      macro.parameters = lists.compactMap(\.first).map { $0.text == "..." ? "__VA_ARGS__" : $0.text }
      macro.body = text[(close + 1)...]
    }
    table[name.text] = macro
  }

  mutating func expand(_ tokens: some BidirectionalCollection<ShaderToken>, depth: Int = 0) throws -> [ShaderToken] {
    var pending = Array(tokens.reversed())
    var output = [ShaderToken]()
    while var token = pending.popLast() {
      try spend(1, at: token.span)
      if token.text == "__LINE__" { (token.kind, token.text) = (.number, String(token.span.line)) }
      guard token.kind == .word, let macro = table[token.text], !token.origins.contains(token.text),
        macro.parameters == nil || pending.last?.text == "("
      else {
        output.append(token)
        continue
      }
      guard depth + token.origins.count < Limit.shaderDepth.most else {
        throw Diagnostic.limit(
          "macros pass the limit of \(Limit.shaderDepth)", hint: "use functions instead", at: token.span)
      }
      var arguments = [String: [ShaderToken]]()
      var origins = token.origins
      if macro.parameters != nil {
        let close: ShaderToken
        (arguments, close) = try takeArguments(of: macro, named: token, from: &pending)
        origins.formIntersection(close.origins)
      }
      origins.insert(token.text)
      for var piece in try substitute(arguments, in: macro, usedAt: token.span, depth: depth).reversed() {
        piece.origins = piece.origins.isEmpty ? origins : piece.origins.union(origins)
        pending.append(piece)
      }
    }
    return output
  }

  private mutating func spend(_ tokens: Int, at span: SourceSpan) throws {
    work += tokens
    guard work > Limit.shaderTokens.most else { return }
    throw Diagnostic.limit(
      "expanding macros and includes passes the limit of \(Limit.shaderTokens)",
      hint: "use functions instead of macros that repeat their arguments", at: span)
  }

  private func takeArguments(of macro: Macro, named name: ShaderToken, from pending: inout [ShaderToken]) throws -> (
    [String: [ShaderToken]], close: ShaderToken
  ) {
    let parameters = macro.parameters ?? []
    var lists: [[ShaderToken]] = [[]]
    var depth: Int = 0
    pending.removeLast()
    while let token = pending.popLast() {
      if token.text == ")", depth == 0 {
        if parameters.isEmpty, lists.count == 1, lists[0].isEmpty { lists = [] }
        if macro.isVariadic, lists.count == parameters.count - 1 { lists.append([]) }
        guard lists.count == parameters.count else {
          throw Diagnostic.syntax(
            "the macro `\(name.text)` takes \(counted(parameters.count, "argument")), not \(lists.count)",
            hint: "it is defined as `\(name.text)(\(parameters.joined(separator: ", ")))`", at: name.span)
        }
        return (Dictionary(zip(parameters, lists)) { first, _ in first }, token)
      }
      depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0
      if token.text == ",", depth == 0, !macro.isVariadic || lists.count < parameters.count {
        lists.append([])
      } else {
        lists[lists.count - 1].append(token)
      }
    }
    throw Diagnostic.syntax("the arguments of the macro `\(name.text)` never end", hint: "add `)`", at: name.span)
  }

  private mutating func substitute(
    _ arguments: [String: [ShaderToken]], in macro: Macro, usedAt span: SourceSpan, depth: Int
  ) throws -> [ShaderToken] {
    var body = macro.body
    var output = [ShaderToken]()
    var isPasting = false
    var leftIsEmpty = true
    while var token = body.popFirst() {
      token.span = span
      if token.text == "##" {
        isPasting = true
        continue
      }
      var pieces = [token]
      if token.text == "#", let argument = body.first.flatMap({ arguments[$0.text] }) {
        body.removeFirst()
        pieces = [ShaderToken(kind: .quoted, text: "\"\(argument.spelled)\"", span: span)]
        try spend(pieces[0].text.utf8.count, at: span)
      } else if let argument = arguments[token.text] {
        pieces = isPasting || body.first?.text == "##" ? argument : try expand(argument, depth: depth + 1)
      }
      try spend(pieces.count, at: span)
      let isEmpty = pieces.isEmpty
      if isPasting, !leftIsEmpty, let left = output.popLast() {
        if let right = pieces.first {
          try spend(left.text.utf8.count + right.text.utf8.count, at: span)
          pieces[...0] =
            ShaderLexer(left.text + right.text, at: span).tokens.map {
              ShaderToken(kind: $0.kind, text: $0.text, span: span)
            }[...]
        } else if left.text != "," {
          pieces = [left]
        }
      }
      output += pieces
      leftIsEmpty = isEmpty && (leftIsEmpty || !isPasting)
      isPasting = false
    }
    return output
  }
}
