import FlipbookCore
import FlipbookExpression
import FlipbookPlatform
import FlipbookSyntax

// From the names of files to their paths. There is no other way, so none can lead outside the root.
extension Checker {
  func path(of name: String, namedAt span: SourceSpan) throws -> String {
    try locatingErrors(at: span) { try options.root.resolve(name, besideFile: span.authored.file.path) }
  }

  /// The name may be known only in some frame.
  func path(_ node: Node, in names: Names) throws -> Term {
    // Beside a param `speech`, `speech.json` would be taken for a forgotten hole.
    if let name = node.scalar?.text, names.binding(named: String(name.prefix { $0 != "." })) != nil,
      (try? path(of: name, namedAt: node.span)).flatMap(fileKind) != nil
    {
      return try path(Term(.string(name), at: node.span), at: node.span)
    }
    return try path(term(node, as: .value(.string), in: names), at: node.span)
  }

  func path(_ name: Term, at span: SourceSpan) throws -> Term {
    let root = options.root
    let scene = span.authored.file.path
    let resolved = name.map(.string) { .string(try root.resolve($0.text, besideFile: scene)) }
    if name.constant == nil { hasComputedPaths = true }
    if let known = resolved.constant?.string {
      inputPaths.append(known)
    } else if let refused = name.constant, isReachable {
      _ = try path(of: refused.text, namedAt: span)
    }
    return resolved
  }
}
