import FlipbookCore
import FlipbookExpression
import FlipbookRenderTree
import FlipbookScene

/// Modifiers that can be applied without building and laying out a view for each, which for the thousands of glyphs of
/// a text renderer would cost more than drawing them.
package struct PaintChain {
  private let links: [(template: ElementTemplate, behavior: any ViewBehavior)]
  private let schedule: Schedule
  private let evaluation: Evaluation

  /// `nil` unless they all only paint, and none reads geometry.
  package init?(_ modifiers: [ElementTemplate], for painter: any Painting) {
    links = modifiers.compactMap { template in
      guard let behavior = template.entry.element as? any ViewBehavior, behavior.onlyPaints,
        !template.arguments.contains(where: { $0.dependencies.contains(.geometry) })
      else { return nil }
      return (template, behavior)
    }
    guard links.count == modifiers.count else { return nil }
    schedule = painter.sceneContext.scene.schedule
    evaluation = painter.evaluation
  }

  /// Applies the modifiers to a piece of a view, as `Painting.decorate` does.
  package func decorate(_ rect: Rect, in scope: Scope, content: (_ shift: Point) throws -> RenderNode) throws
    -> RenderNode
  {
    try apply(innermost: links.count, to: rect, shift: .zero, in: scope.decorating, content)
  }

  private func apply(
    innermost count: Int, to rect: Rect, shift: Point, in scope: Scope, _ content: (Point) throws -> RenderNode
  ) throws -> RenderNode {
    guard count > 0 else { return try content(shift) }
    let (template, behavior) = links[count - 1]
    let arguments = Arguments(
      template.parameters,
      values: try template.arguments.map { try schedule.blendedValue(of: $0, in: scope, evaluation) })
    let inner = try apply(innermost: count - 1, to: rect, shift: shift + behavior.shift(arguments), in: scope, content)
    return behavior.filter(inner, arguments).transformed(by: behavior.transform(arguments, in: rect.offset(by: shift)))
      .faded(to: behavior.opacity(arguments))
  }
}

extension Scope {
  /// An identity of its own keeps a view's residuals off the modifiers that are put around it for one frame.
  package var decorating: Scope {
    var scope = self
    scope.view = view.adding(step: .decoration)
    return scope
  }
}
