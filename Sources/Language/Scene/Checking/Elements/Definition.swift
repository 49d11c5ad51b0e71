import FlipbookCore
import FlipbookSyntax

/// A named component, transition, effect or animation. It is checked at each use, with that use's arguments.
final class Definition {
  let name: String
  let span: SourceSpan
  let node: Node
  let parameters: [DeclaredParameter]
  let builtIn: BuiltInDefinition?
  /// `nil` for a built-in.
  var origin: DeclaredNames.Name?
  var isUsed: Bool = false

  init(
    _ name: String, at span: SourceSpan, node: Node, parameters: [DeclaredParameter], builtIn: BuiltInDefinition? = nil
  ) {
    self.name = name
    self.span = span
    self.node = node
    self.parameters = parameters
    self.builtIn = builtIn
  }

  func required(_ key: String) throws -> Node {
    if let value = node[key] { return value }
    if node.isFaulty { throw AlreadyReported() }
    throw Diagnostic(
      rule: "missing-key", "the definition of `\(name)` needs `\(key)`", hint: "add `\(key):` under it", at: span)
  }
}
