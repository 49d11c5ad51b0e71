import FlipbookCore

/// A view's rectangle as layout has it, and as it is drawn, with settled edges on whole pixels.
package struct LayoutRects: Equatable, Sendable {
  private var numbers: SIMD8<Double>

  package init(exact: Rect, drawn: Rect) {
    numbers = SIMD8(
      exact.minX, exact.minY, exact.width, exact.height, drawn.minX, drawn.minY, drawn.width, drawn.height)
  }

  /// A move of both rectangles.
  package init(shift: Point) {
    self.init(exact: Rect(origin: shift, size: .zero), drawn: Rect(origin: shift, size: .zero))
  }

  /// Zero for an empty vector.
  package init(vector: [Double]) { numbers = vector.isEmpty ? .zero : SIMD8(vector) }

  private init(_ numbers: SIMD8<Double>) { self.numbers = numbers }

  package static var zero: LayoutRects { LayoutRects(.zero) }

  // A spring that overshoots toward nothing would turn a rectangle inside out.
  package var exact: Rect { Rect(x: numbers[0], y: numbers[1], width: max(0, numbers[2]), height: max(0, numbers[3])) }
  package var drawn: Rect { Rect(x: numbers[4], y: numbers[5], width: max(0, numbers[6]), height: max(0, numbers[7])) }
  package var origin: LayoutRects { LayoutRects(numbers * SIMD8(1, 1, 0, 0, 1, 1, 0, 0)) }
  package var vector: [Double] { numbers.indices.map { numbers[$0] } }

  package var isFinite: Bool { numbers.sum().isFinite }

  /// Whether it is more than the noise of rounding.
  package var isSignificant: Bool { any(numbers * numbers .> 1e-14) }

  package static func + (a: LayoutRects, b: LayoutRects) -> LayoutRects { LayoutRects(a.numbers + b.numbers) }
  package static func - (a: LayoutRects, b: LayoutRects) -> LayoutRects { LayoutRects(a.numbers - b.numbers) }
  package static func += (a: inout LayoutRects, b: LayoutRects) { a = a + b }
}

/// A view with its place on the canvas, before transforms. Immutable, so frames and removed views share it.
package final class PlacedView: Sendable {
  /// What a view's place depends on, beyond its own rectangle.
  package struct Surroundings: Sendable {
    var scale: Double
    /// The sum of the offsets and positions around it.
    var shift: Point = .zero
    /// Whether its edges round to pixels.
    var isSteady: Bool
    var appearance: AssignedAppearance?

    package init(scale: Double, isSteady: Bool) {
      self.scale = scale
      self.isSteady = isSteady
    }
  }

  package let subview: Subview
  /// The node's, at hand since every frame asks for it.
  package let use: ElementUse
  package let rects: LayoutRects
  package let children: [PlacedView]
  package let appearance: (any Appearance)?
  let origin: Point
  let proposal: Proposal
  let surroundings: Surroundings

  package var node: ViewNode { subview.node }

  /// Offers the view the rectangle's size, and centres it there.
  package convenience init(_ view: Subview, in rect: Rect, proposal: Proposal? = nil, surroundings: Surroundings)
    throws
  {
    try self.init(LayoutBox(view, budget: LayoutBudget()), in: rect, proposal: proposal, surroundings: surroundings)
  }

  convenience init(_ box: LayoutBox, in rect: Rect, proposal: Proposal? = nil, surroundings: Surroundings) throws {
    let proposal = proposal ?? Proposal(rect.size)
    let origin = Rect(center: rect.center - surroundings.shift, size: box.size(in: proposal)).origin
    self.init(box, at: origin, proposal: proposal, surroundings: surroundings)
    try box.budget.check()
  }

  init(_ box: LayoutBox, at origin: Point, proposal: Proposal, surroundings outer: Surroundings, isHidden: Bool = false)
  {
    self.origin = origin
    let node = box.node
    let size = box.size(in: proposal)
    var own = outer
    // A view that takes all it is offered keeps its size, whatever moves inside it.
    if node.use.layoutReadsClock || (node.sizeFollowsClock && Proposal(size) != proposal) { own.isSteady = false }
    let rect = Rect(origin: origin, size: size)
    rects = LayoutRects(
      exact: rect.offset(by: own.shift),
      drawn: (own.isSteady ? rect.rounded(scale: own.scale) : rect).offset(by: own.shift))
    var subview = box.subview
    if isHidden { subview.traits.values.isHidden = true }
    self.subview = subview
    use = node.use
    self.proposal = proposal
    surroundings = outer
    guard !box.children.isEmpty else {
      children = []
      appearance = outer.appearance?.value ?? node.behavior.appearance(of: box, in: proposal)
      return
    }
    if node.holdsClockLayout, node.behavior.childrenPushEachOther { own.isSteady = false }
    if !node.use.shiftsLate { own.shift += node.behavior.shift(box.arguments) }
    appearance = nil
    children = zip(box.children, node.behavior.placements(of: box, size: size, in: proposal)).map { child, placement in
      var inner = own
      inner.shift += placement.shift
      if !node.use.isModifier || child !== box.child { inner.appearance = placement.appearance }
      return PlacedView(
        child, at: origin + placement.origin, proposal: placement.proposal, surroundings: inner,
        isHidden: placement.isHidden)
    }
  }

  /// Another build of this view, offered what this one was and centred where it is.
  package func replaced(by view: Subview) throws -> PlacedView {
    try PlacedView(view, in: rects.exact, proposal: proposal, surroundings: surroundings)
  }

  /// This view as it would be laid out in another rectangle.
  package func fitted(to rect: Rect) throws -> PlacedView {
    try PlacedView(subview, in: rect, surroundings: Surroundings(scale: surroundings.scale, isSteady: false))
  }

  /// Parents first.
  package func walk(_ visit: (PlacedView) throws -> Void) rethrows {
    try visit(self)
    for child in children { try child.walk(visit) }
  }
}

extension Rect {
  /// Each edge goes to the nearest pixel, halves upward.
  fileprivate func rounded(scale: Double) -> Rect {
    func edge(_ position: Double) -> Double { (position * scale + 0.5 + 1e-7).rounded(.down) / scale }
    return Rect(minX: edge(minX), minY: edge(minY), maxX: edge(maxX), maxY: edge(maxY))
  }
}
