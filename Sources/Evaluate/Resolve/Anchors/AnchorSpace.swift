import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// The space in which a node's children are resolved, from which any of them can be resolved again. With `outer` it
/// lists a view's ancestors. Only a scene that reads anchors has any.
final class AnchorSpace {
  /// A tagged view's own rectangle, with the map from its space to the canvas.
  struct Location {
    let rect: Rect
    let toCanvas: Homography
    let presence: Double
  }

  struct Key: Hashable {
    let target: Digest
    let part: String?
    let atRest: Bool
  }

  let view: PlacedView
  let outer: AnchorSpace?
  /// With perspective.
  let toCanvas: Homography
  /// The top left of the node.
  let origin: Point
  /// Set for a camera's content while the camera is being aimed, when no map leads out of it.
  let isUnaimed: Bool
  /// `nil` for a view that turned out absent.
  var locations: [Key: Location?] = [:]
  /// Without itself, which would be a cycle.
  private let storedContext: Resolver.Context

  init(of view: PlacedView, map: Homography, origin: Point, isUnaimed: Bool, _ context: Resolver.Context) {
    self.view = view
    outer = context.space
    toCanvas = outer.map { map.then($0.toCanvas) } ?? map
    self.origin = origin
    self.isUnaimed = isUnaimed
    storedContext = context
  }

  var context: Resolver.Context {
    var context = storedContext
    context.space = self
    return context
  }

  /// Whether it is a slide, a removed view or a diagram, inside which a tag is looked for first.
  var isBoundary: Bool {
    if case .tagScope = view.use.role { return true }
    return !view.subview.traits.isPlain && view.subview.traits.values.slide != nil
      || storedContext.surroundings.isLeaving && outer?.storedContext.surroundings.isLeaving == false
  }

  /// Innermost first.
  var ancestry: some Sequence<AnchorSpace> { sequence(first: self) { $0.outer } }
}

/// The way to one tagged view, while the resolver follows it.
final class AnchorRoute {
  let steps: ArraySlice<TagIndex.Step>
  /// The part of the last view that is meant, if one is.
  let part: String?
  let atRest: Bool
  var presence: Double = 1
  var location: AnchorSpace.Location?

  init(_ steps: ArraySlice<TagIndex.Step>, part: String?, atRest: Bool) {
    self.steps = steps
    self.part = part
    self.atRest = atRest
  }

  /// Ends it at the last view.
  func arrive(
    at view: PlacedView, in rect: Rect, _ arguments: Arguments, fading: ResolvedView.FadingContent?,
    toCanvas: Homography
  ) {
    guard let part else {
      location = AnchorSpace.Location(rect: rect, toCanvas: toCanvas, presence: presence)
      return
    }
    let contents = (fading ?? ResolvedView.FadingContent(leaving: [], anchor: .zero)).contents(endingWith: view)
    let weighted = contents.map { ($0.view.appearance, $0.weight, $0.pull) }
    location = (view.appearance as? any PartedAppearance)?.place(ofPart: part, among: weighted, arguments).map {
      AnchorSpace.Location(rect: $0.rect.offset(by: rect.origin), toCanvas: toCanvas, presence: presence * $0.presence)
    }
  }

  /// `nil` for the last node, and for the modifiers of transitions.
  func step(after id: Digest) -> TagIndex.Step? {
    steps.dropLast().firstIndex { $0.id == id }.map { steps[$0 + 1] }
  }
}
