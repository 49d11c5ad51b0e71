import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookRenderTree
import FlipbookScene

/// What a view or a modifier does in each phase. A modifier's first child is the view that it wraps.
///
/// The defaults make a modifier that changes nothing, and a leaf that takes all it is offered and draws nothing.
package protocol ViewBehavior: Element {
  // MARK: Building the tree

  /// Changes what the views inside inherit before layout, such as the font.
  func inherit(_ arguments: Arguments, into inherited: inout Inherited)
  /// Changes how the container treats the view.
  func annotate(_ arguments: Arguments, in scope: Scope, traits: inout Traits)
  /// Loads or prepares what the node needs later, as `ViewNode.content`.
  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)?
  /// The bytes of text that `content` would shape.
  func textLength(_ arguments: Arguments) -> Int
  func role(_ arguments: Arguments) -> Role
  /// The children that a view makes from its content. They come before those that the scene gives it.
  func generatedViews(from content: (any Sendable)?) -> [GeneratedView]
  /// Whether its appearance is a `PartedAppearance`.
  var tagsParts: Bool { get }

  // MARK: Layout

  func size(of box: LayoutBox, in proposal: Proposal) -> Size
  /// One for each child.
  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement]
  func priority(of box: LayoutBox) -> Double
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines?
  /// Whether one child's size can move the others, as in a stack.
  var childrenPushEachOther: Bool { get }
  /// Whether its children lie on top of one another, so that only the extremes among their sizes count.
  var overlapsChildren: Bool { get }
  /// Whether its size is the same whatever its children's.
  func ignoresChildSizes(_ arguments: Arguments) -> Bool
  /// What a leaf shows at its final size. A change of it cross-fades.
  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)?

  // MARK: Drawing

  /// Moves the children without moving the node, and is never rounded to pixels.
  func shift(_ arguments: Arguments) -> Point
  /// Applied to all that the node draws.
  func transform(_ arguments: Arguments, in rect: Rect) -> Affine
  /// What `draw` does to the children beyond `transform`, which anchors follow.
  func perspective(_ arguments: Arguments, in rect: Rect) -> Homography?
  /// Whether its arguments decide a shift, a transform or a perspective.
  var movesContent: Bool { get }
  /// Whether its arguments are points within its own rectangle, and not within its container's.
  var hasOwnCoordinates: Bool { get }
  /// That of its outline, if it has one, so that arrows and highlights can follow it.
  func cornerRadius(_ arguments: Arguments) -> Double?
  /// Leads from one value of an argument that reads anchors to another, where a straight line will not do.
  var mix: (@Sendable (_ from: Value, _ to: Value, _ progress: Double) -> Value)? { get }
  func opacity(_ arguments: Arguments) -> Double
  /// Changes what the views inside inherit after layout, with values that are in flight.
  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited)
  /// What it makes of the picture inside, if its arguments alone decide that.
  func filter(_ content: RenderNode, _ arguments: Arguments) -> RenderNode
  /// Whether `shift`, `transform`, `opacity` and `filter` are all that it does.
  var onlyPaints: Bool { get }
  /// Whether `passDown`, `filter` and `draw` are the defaults, so that a frame need not call them.
  var onlyPlaces: Bool { get }
  /// Whether all that it draws stays near its rectangle or where its children draw, apart from `shift` and `transform`.
  /// Long lists of such views are drawn only where they meet the canvas.
  func paintsInPlace(_ arguments: Arguments) -> Bool
  /// Whether it may read any part of the picture inside, and not only what shows.
  func readsWholePicture(_ arguments: Arguments) -> Bool
  /// The clip that a leaf with this appearance plays, and how loud.
  func playing(_ appearance: any Appearance, _ arguments: Arguments) -> (cue: MediaCue, volume: Double)?
  /// The children come in paint order.
  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode
  /// Draws each content of a leaf on its way to the others, the oldest first. The pictures are then faded by the weights
  /// and added. `nil` leaves them as they are, which is a cross-fade.
  func morph(_ contents: [WeightedContent]) throws -> [RenderNode]?
  /// In place of `morph`, draws all contents as one picture, which needs no layers.
  func blend(_ contents: [WeightedContent]) throws -> RenderNode?
}

extension ViewBehavior {
  package func inherit(_ arguments: Arguments, into inherited: inout Inherited) {}
  package func annotate(_ arguments: Arguments, in scope: Scope, traits: inout Traits) {}
  package func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? { nil }
  package func textLength(_ arguments: Arguments) -> Int { 0 }
  package func role(_ arguments: Arguments) -> Role { .plain }
  package func generatedViews(from content: (any Sendable)?) -> [GeneratedView] { [] }
  package var tagsParts: Bool { false }

  package func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    box.children.first?.size(in: proposal) ?? proposal.filled()
  }

  package func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    box.children.map { _ in Placement(origin: .zero, proposal: proposal) }
  }

  package func priority(of box: LayoutBox) -> Double { box.children.first?.priority ?? 0 }
  package func spacing(of box: LayoutBox, at edge: Edge) -> Spacing {
    box.children.first?.spacing(at: edge) ?? .ordinary
  }
  package func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    box.baselinesOfChildren(in: proposal)
  }
  package var childrenPushEachOther: Bool { false }
  package var overlapsChildren: Bool { false }
  package func ignoresChildSizes(_ arguments: Arguments) -> Bool { false }

  package func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    box.node.content.flatMap { $0 as? any Appearance }
  }

  package func shift(_ arguments: Arguments) -> Point { .zero }
  package func transform(_ arguments: Arguments, in rect: Rect) -> Affine { .identity }
  package func perspective(_ arguments: Arguments, in rect: Rect) -> Homography? { nil }
  package var movesContent: Bool { false }
  package var hasOwnCoordinates: Bool { false }
  package func cornerRadius(_ arguments: Arguments) -> Double? { nil }
  package var mix: (@Sendable (Value, Value, Double) -> Value)? { nil }
  package func morph(_ contents: [WeightedContent]) throws -> [RenderNode]? { nil }
  package func blend(_ contents: [WeightedContent]) throws -> RenderNode? { nil }
  package func opacity(_ arguments: Arguments) -> Double { 1 }
  package func passDown(
    _ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited
  ) {}
  package func filter(_ content: RenderNode, _ arguments: Arguments) -> RenderNode { content }
  package var onlyPaints: Bool { false }
  package var onlyPlaces: Bool { false }
  package func paintsInPlace(_ arguments: Arguments) -> Bool { false }
  package func readsWholePicture(_ arguments: Arguments) -> Bool { false }
  package func playing(_ appearance: any Appearance, _ arguments: Arguments) -> (cue: MediaCue, volume: Double)? { nil }
  package func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    filter(RenderNode(grouping: children), view.arguments)
  }
}

/// A view or a modifier that paints in place whatever its arguments are.
package protocol InPlaceBehavior: ViewBehavior {}

extension InPlaceBehavior {
  package func paintsInPlace(_ arguments: Arguments) -> Bool { true }
}
