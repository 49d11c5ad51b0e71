import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// A view or a modifier at one moment, with all that is in flight added.
package final class ResolvedView: Sendable {
  /// What the views around it decide.
  package struct Surroundings: Sendable {
    /// From its space to the canvas, in points. Perspective is left out.
    package var toCanvas: Affine = .identity
    /// On the canvas.
    var viewport: Rect
    package var inherited: Inherited = Inherited()
    /// `geometry` leaves out a view's own effects: the transform around the view, and the shifts that read `geometry`.
    var viewTransform: Affine = .identity
    var ownShift: Point = .zero
    /// The part of its place that is owed to scrolling, offsets that follow the clock, and moving geometry groups.
    var shift: LayoutRects = .zero
    /// Whether it is part of a removed view.
    package var isLeaving: Bool = false
    /// Whether it is one of the modifiers that a transition puts around a view, or lies beside the view in one.
    package var isDecoration: Bool = false

    /// What a view in `rect` reads as `geometry`.
    func geometry(of rect: Rect) -> Geometry {
      Geometry(size: rect.size, frame: viewTransform.bounds(of: rect.offset(by: -ownShift)), viewport: viewport)
    }
  }

  /// Earlier content of a leaf, which is still fading out.
  package struct FadingContent: Sendable {
    /// The current content gets the weight that these leave.
    package let leaving: [(view: PlacedView, weight: Double)]
    /// The unit point by which contents of different sizes line up.
    package let anchor: Point
    var successor: PlacedView?

    /// Those that show, with weights that add up to no more than 1 even where a spring overshoots.
    package var visibleLeaving: [(view: PlacedView, weight: Double)] {
      var remaining = 1.0
      return leaving.compactMap { view, overshooting in
        let weight = overshooting.clamped(to: 0...remaining)
        remaining -= weight
        return weight > 0 ? (view, weight) : nil
      }
    }

    /// All contents, the oldest first, with what `WeightedContent` says of each.
    package func contents(endingWith current: PlacedView) -> [(view: PlacedView, weight: Double, pull: Double)] {
      let visible = visibleLeaving
      return leaving.map { view, pull in (view, visible.first { $0.view === view }?.weight ?? 0, pull) }
        + [(successor ?? current, 1 - visible.reduce(0) { $0 + $1.weight }, 1 - leaving.reduce(0) { $0 + $1.weight })]
    }
  }

  package let placed: PlacedView
  /// Before transforms.
  package let rects: LayoutRects
  package let arguments: Arguments
  package let surroundings: Surroundings
  /// Its own, applied to all that it draws.
  package let transform: Affine
  package let opacity: Double
  /// In paint order, with those that are leaving. A modifier's first is the view that it wraps.
  package let children: [ResolvedView]
  /// Takes the place of `children` where the resolver had them painted early.
  package let paintedChildren: [RenderNode]
  package let crossFade: FadingContent?
  package let blends: ChildBlends?
  /// It reads a view that is not there, and so has neither children nor a picture.
  package let isAbsent: Bool

  init(
    _ placed: PlacedView, rects: LayoutRects, arguments: Arguments, surroundings: Surroundings, transform: Affine,
    opacity: Double, children: Resolver.Children, crossFade: FadingContent?,
    isAbsent: Bool = false
  ) {
    self.placed = placed
    self.rects = rects
    self.arguments = arguments
    self.surroundings = surroundings
    self.transform = transform
    self.opacity = opacity
    self.children = children.views
    paintedChildren = children.painted
    self.crossFade = crossFade
    blends = children.blends
    self.isAbsent = isAbsent
  }

  convenience init(absent placed: PlacedView, rects: LayoutRects, surroundings: Surroundings) {
    self.init(
      placed, rects: rects, arguments: placed.use.arguments, surroundings: surroundings, transform: .identity,
      opacity: 0,
      children: Resolver.Children(), crossFade: nil, isAbsent: true)
  }

  package var id: Digest { placed.node.id }
  package var use: ElementUse { placed.use }
  package var geometry: Geometry { surroundings.geometry(of: rects.exact) }
  /// How far the views around it have carried it from its place in the layout.
  package var carriedBy: Point { surroundings.shift.exact.origin }

  package var tag: String? { if case .tag(let name) = use.role { name } else { nil } }

  /// Visits it and all that is inside, parents first.
  package func walk(_ visit: (ResolvedView) throws -> Void) rethrows {
    try visit(self)
    for child in children { try child.walk(visit) }
  }
}
