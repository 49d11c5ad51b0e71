import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// A view or a modifier as it shows at one moment.
package struct InspectedView: Sendable {
  package let name: String
  package let span: SourceSpan
  /// On the canvas, unrounded, with offsets but without scaling and rotation.
  package let frame: Rect
  /// With the opacities around it and those of the modifiers that it wraps.
  package fileprivate(set) var opacity: Double
  package let tag: String?
  package let isLeaving: Bool
  package fileprivate(set) var children: [InspectedView] = []
  fileprivate let isModifier: Bool
}

/// Collects the views that a presenter visits.
final class Inspector {
  private struct Level {
    var view: InspectedView?
    var children: [InspectedView] = []
    let opacity: Double
  }

  var removedDepth: Int = 0
  private var levels: [Level] = [Level(opacity: 1)]

  var roots: [InspectedView] { levels[0].children }

  func open(_ view: PlacedView, frame: Rect, opacity own: Double) {
    let opacity = own * levels[levels.count - 1].opacity
    let inspected = view.node.use.template.map { template in
      let tag: String? = if case .tag(let name) = view.node.use.role { name } else { nil }
      return InspectedView(
        name: template.entry.declaration.name, span: template.span, frame: frame, opacity: opacity, tag: tag,
        isLeaving: removedDepth > 0, isModifier: template.entry.declaration.kind == .modifier)
    }
    levels.append(Level(view: inspected, opacity: opacity))
  }

  /// The containers that no scene names hand their children up.
  func close() {
    var level = levels.removeLast()
    level.view?.children = level.children
    if level.view?.isModifier == true, let wrapped = level.children.first { level.view?.opacity = wrapped.opacity }
    levels[levels.count - 1].children += level.view.map { [$0] } ?? level.children
  }
}
