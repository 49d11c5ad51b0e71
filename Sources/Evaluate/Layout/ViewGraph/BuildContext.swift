import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// Where in the tree a view is being built.
package struct BuildContext: Sendable {
  package let sceneContext: SceneContext
  package var scope: Scope
  package var inherited: Inherited = Inherited()
  /// The element that is being built, to blame for errors.
  package internal(set) var template: ElementTemplate?
  /// The places in the enclosing loops, which with a template decide its times. `nil` within a transition's modifiers.
  var iterations: Digest?

  package init(sceneContext: SceneContext, scope: Scope) {
    self.sceneContext = sceneContext
    self.scope = scope
  }

  /// Points an error at the argument that caused it.
  package func blaming<Result>(_ parameter: some AnyParameter, _ body: () throws -> Result) throws -> Result {
    try locatingErrors(at: template?.argument(for: parameter)?.span, body)
  }
}
