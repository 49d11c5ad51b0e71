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
    let name = try term(node, as: .value(.string), in: names)
    let root = options.root
    let scene = node.span.authored.file.path
    let resolved = name.map(.string) { .string(try root.resolve($0.text, besideFile: scene)) }
    if name.constant == nil { hasComputedPaths = true }
    if let known = resolved.constant?.string {
      inputPaths.append(known)
    } else if let refused = name.constant, isReachable {
      _ = try path(of: refused.text, namedAt: node.span)
    }
    return resolved
  }
}
