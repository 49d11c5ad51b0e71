import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// A view that an element makes from its content, as a table makes its cells. It moves, fades and is linted as any
/// other, and is blamed on that element.
package struct GeneratedView: Sendable {
  private let entry: Registry.Entry
  private let content: (any Sendable)?
  /// Its identity among its siblings.
  private let key: Digest
  /// By name. The other parameters read as left out, whatever their defaults.
  private let arguments: [String: Value]

  package init(_ entry: Registry.Entry, content: (any Sendable)?, key: Digest, arguments: [String: Value] = [:]) {
    self.entry = entry
    self.content = content
    self.key = key
    self.arguments = arguments
  }

  /// With all that it generates in turn. `count` grows by their number.
  func subview(of owner: ElementTemplate, in outer: Scope, count: inout Int) -> Subview {
    guard let behavior = entry.element as? any ViewBehavior else { preconditionFailure("only views are generated") }
    count += 1
    var scope = outer
    scope.view = outer.view.adding(step: .generated).adding(key)
    let values = entry.declaration.parameters.map { arguments[$0.name] ?? .none }
    let template = ElementTemplate(
      entry, arguments: values.map { Term($0, at: owner.span) }, at: owner.span, within: owner.written)
    let use = ElementUse(
      behavior, template: template, scope: scope, arguments: Arguments(template.parameters, values: values),
      content: content)
    let children = behavior.generatedViews(from: content).map { $0.subview(of: owner, in: scope, count: &count) }
    return Subview(node: ViewNode(id: scope.view, use: use, children: children))
  }
}
