import FlipbookCore
import FlipbookScene

/// Where a parent puts a child, relative to its own origin, and what it finally offers it.
package struct Placement {
  package var origin: Point
  package var proposal: Proposal
  /// Added to the origin, but never rounded to pixels.
  package var shift: Point
  /// It then counts as absent.
  package var isHidden: Bool = false
  /// For a leaf whose look its container works out, as a diagram does the course of an edge.
  package var appearance: AssignedAppearance?

  package init(origin: Point, proposal: Proposal, shift: Point = .zero) {
    self.origin = origin
    self.proposal = proposal
    self.shift = shift
  }
}

/// What one layout pass may still ask. Where each level makes its offers new, remembering answers does not help.
final class LayoutBudget {
  fileprivate static let measurementsOfEachNode: Int = 32

  fileprivate var left: Int = Limit.measurements.most
  /// The innermost element that was being measured when it ran out. All sizes after that are void.
  fileprivate var culprit: SourceSpan?
  fileprivate var failure: Diagnostic?

  func check() throws(Diagnostic) {
    if let failure { throw failure }
    guard left < 0 else { return }
    throw Limit.measurements.passed(
      by: "the layout", hint: "nest stacks and `aspectRatio` less deeply, or give some of the levels a fixed `frame`",
      at: culprit)
  }
}

/// A node during one layout pass. It remembers its answers, without which nested stacks would cost 3^depth.
package final class LayoutBox {
  package let subview: Subview
  package let children: [LayoutBox]
  private var sizes: AnswerMemo<Size> = AnswerMemo()
  private var knownBaselines: AnswerMemo<Baselines?> = AnswerMemo()
  private var spacings: [Spacing?] = []
  let budget: LayoutBudget

  init(_ subview: Subview, budget: LayoutBudget) {
    self.subview = subview
    self.budget = budget
    budget.left += LayoutBudget.measurementsOfEachNode
    children = subview.node.children.map { LayoutBox($0, budget: budget) }
  }

  /// The same container around other children, which keep what they remember.
  init(like other: LayoutBox, children: [LayoutBox]) {
    subview = other.subview
    budget = other.budget
    budget.left += LayoutBudget.measurementsOfEachNode * children.count
    self.children = children
  }

  package var node: ViewNode { subview.node }
  package var arguments: Arguments { subview.node.use.arguments }
  /// What a modifier wraps.
  package var child: LayoutBox { children[0] }
  package private(set) lazy var priority: Double = node.behavior.priority(of: self)

  package subscript<Content>(parameter: Parameter<Content>) -> Content { arguments[parameter] }

  package func size(in proposal: Proposal) -> Size {
    if let known = sizes[proposal] { return known }
    guard mayAsk() else { return .zero }
    let size = node.behavior.size(of: self, in: proposal)
    sizes.insert(size, for: proposal)
    return size
  }

  /// Whether it gives the same answer to all that `other` has been asked, and so could take its place unnoticed.
  func answers(like other: LayoutBox) -> Bool {
    // Every question is put, so that this box then remembers as much as the other.
    let misses =
      other.sizes.all.count { size(in: $0) != $1 } + other.knownBaselines.all.count { baselines(in: $0) != $1 }
    return misses == 0 && priority == other.priority
      && Edge.allCases.allSatisfy { spacing(at: $0) == other.spacing(at: $0) }
  }

  /// Makes the pass throw in the end, for a view that cannot be laid out.
  package func fail(with error: Diagnostic) {
    budget.failure = budget.failure ?? node.use.template.map { error.located(at: $0.span) } ?? error
  }

  private func mayAsk() -> Bool {
    budget.left -= 1
    guard budget.left < 0 else { return true }
    budget.culprit = budget.culprit ?? node.use.template?.span
    return false
  }

  package func spacing(at edge: Edge) -> Spacing {
    guard children.count > 1 else { return node.behavior.spacing(of: self, at: edge) }
    if spacings.isEmpty { spacings = Edge.allCases.map { _ in nil } }
    let spacing = spacings[edge.rawValue] ?? node.behavior.spacing(of: self, at: edge)
    spacings[edge.rawValue] = spacing
    return spacing
  }

  package func baselines(in proposal: Proposal) -> Baselines? {
    if let known = knownBaselines[proposal] { return known }
    guard mayAsk() else { return nil }
    let baselines = node.behavior.baselines(of: self, in: proposal)
    knownBaselines.insert(baselines, for: proposal)
    return baselines
  }

  /// The highest first baseline and the lowest last one among the children that have text.
  package func baselinesOfChildren(in proposal: Proposal) -> Baselines? {
    baselinesOfChildren(at: node.behavior.placements(of: self, size: size(in: proposal), in: proposal))
  }

  /// The same for a view that offers its children its own size in the end. They have already had `offer`, and unless
  /// an axis was open they lie the same way in both; asking anew at each level would double the work with each.
  package func baselinesOfChildren(in proposal: Proposal, measuredWith offer: Proposal, at alignment: Alignment)
    -> Baselines?
  {
    guard offer.width != nil, offer.height != nil, case .share = alignment.vertical else {
      return baselinesOfChildren(in: proposal)
    }
    return baselinesOfChildren(
      at: children.map { $0.placement(in: size(in: proposal), at: alignment, proposal: offer) })
  }

  private func baselinesOfChildren(at placements: [Placement]) -> Baselines? {
    var result: Baselines?
    for (child, placement) in zip(children, placements) {
      guard let own = child.baselines(in: placement.proposal), placement.origin.y.isFinite else { continue }
      let first = own.first + placement.origin.y
      let last = own.last + placement.origin.y
      result = Baselines(first: min(result?.first ?? first, first), last: max(result?.last ?? last, last))
    }
    return result
  }

  /// How far the guide is from the start of `axis`.
  package func offset(of guide: Guide, on axis: Axis, in proposal: Proposal) -> Double {
    (node.hasGuide ? movedOffset(of: guide, on: axis, in: proposal) : nil)
      ?? ownOffset(of: guide, on: axis, in: proposal)
  }

  private func movedOffset(of guide: Guide, on axis: Axis, in proposal: Proposal) -> Double? {
    if case .guide(guide, axis, let base, let offset) = node.use.role {
      return child.offset(of: base, on: axis, in: proposal) + offset
    }
    guard child.node.hasGuide else { return nil }
    let placement = node.behavior.placements(of: self, size: size(in: proposal), in: proposal)[0]
    return child.movedOffset(of: guide, on: axis, in: placement.proposal).map { $0 + placement.origin[axis] }
  }

  private func ownOffset(of guide: Guide, on axis: Axis, in proposal: Proposal) -> Double {
    let extent = size(in: proposal)[axis]
    return switch guide {
    case .share(let share): share == 0 ? 0 : share * extent
    case .firstBaseline: baselines(in: proposal)?.first ?? extent
    case .lastBaseline: baselines(in: proposal)?.last ?? extent
    }
  }

  /// Lines it up in a rectangle of `size`, whose baselines are its bottom edge unless they are given.
  package func placement(in size: Size, at alignment: Alignment, proposal: Proposal, baselines: Baselines? = nil)
    -> Placement
  {
    func start(on axis: Axis) -> Double {
      let line =
        switch alignment[axis] {
        case .share(let share): share * size[axis]
        case .firstBaseline: baselines?.first ?? size[axis]
        case .lastBaseline: baselines?.last ?? size[axis]
        }
      return line - offset(of: alignment[axis], on: axis, in: proposal)
    }
    return Placement(origin: Point(x: start(on: .horizontal), y: start(on: .vertical)), proposal: proposal)
  }
}

/// Most views are asked once or a few times, which a short list answers faster than a dictionary.
private struct AnswerMemo<Answer> {
  private var first: (proposal: Proposal, answer: Answer)?
  private var few: [(proposal: Proposal, answer: Answer)] = []
  private var many: [Proposal: Answer] = [:]

  var all: [(Proposal, Answer)] { (first.map { [$0] } ?? []) + (many.isEmpty ? few : many.map { ($0, $1) }) }

  subscript(proposal: Proposal) -> Answer? {
    if let first, first.proposal == proposal { return first.answer }
    return many.isEmpty ? few.first { $0.proposal == proposal }?.answer : many[proposal]
  }

  mutating func insert(_ answer: Answer, for proposal: Proposal) {
    if first == nil {
      first = (proposal, answer)
    } else if few.count < 12 {
      few.append((proposal, answer))
    } else {
      if many.isEmpty { for known in few { many[known.proposal] = known.answer } }
      many[proposal] = answer
    }
  }
}
