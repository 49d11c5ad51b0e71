import FlipbookCore
import FlipbookLayout
import FlipbookResolve
import FlipbookScene

/// A view or a modifier as it shows at one moment.
package struct InspectedView: Sendable {
  package let name: String
  package let span: SourceSpan
  /// On the canvas, unrounded, with offsets but without scaling and rotation.
  package let frame: Rect
  /// With the opacities around it and those of the modifiers that it wraps.
  package let opacity: Double
  package let tag: String?
  package let isLeaving: Bool
  package let children: [InspectedView]

  /// Returns a resolved view, or its children if it is a container that no scene names.
  static func all(in view: ResolvedView, opacity outer: Double = 1) -> [InspectedView] {
    let opacity = view.opacity * outer
    let children = view.children.flatMap { all(in: $0, opacity: opacity) }
    guard let template = view.use.template else { return children }
    let wrapped = template.entry.declaration.kind == .modifier ? children.first : nil
    return [
      InspectedView(
        name: template.entry.declaration.name, span: template.span, frame: view.rects.exact,
        opacity: wrapped?.opacity ?? opacity, tag: view.tag, isLeaving: view.surroundings.isLeaving, children: children)
    ]
  }
}
