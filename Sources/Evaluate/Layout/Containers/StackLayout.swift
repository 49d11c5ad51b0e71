import FlipbookCore

/// SwiftUI's `HStack` and `VStack`.
package struct StackLayout {
  private let axis: Axis
  private let spacing: Double?
  private let guide: Guide

  package init(axis: Axis, spacing: Double?, guide: Guide) {
    self.axis = axis
    self.spacing = spacing
    self.guide = guide
  }

  package func size(of children: [LayoutBox], in proposal: Proposal) -> Size {
    let gaps = gaps(between: children)
    var length = gaps.reduce(0, +)
    var cross = GuidedExtent()
    for (child, offer) in zip(children, offers(to: children, gaps: gaps, in: proposal)) {
      length += child.size(in: offer)[axis]
      cross.add(child, guide: guide, on: axis.cross, in: offer)
    }
    return Size(axis, main: max(0, length), cross: cross.length)
  }

  package func placements(of children: [LayoutBox], size: Size, in proposal: Proposal) -> [Placement] {
    let gaps = gaps(between: children)
    let offers = offers(
      to: children, gaps: gaps,
      in: Proposal(axis, main: proposal[axis], cross: proposal[axis.cross] ?? size[axis.cross]))
    var position = 0.0
    var cross = GuidedExtent()
    for (child, offer) in zip(children, offers) { cross.add(child, guide: guide, on: axis.cross, in: offer) }
    return children.indices.map { index in
      let child = children[index]
      let offer = offers[index]
      position += gaps[index]
      defer { position += child.size(in: offer)[axis] }
      return Placement(
        origin: Point(axis, main: position, cross: cross.before - child.offset(of: guide, on: axis.cross, in: offer)),
        proposal: offer)
    }
  }

  package func spacing(of children: [LayoutBox], at edge: Edge) -> Spacing {
    guard edge.axis == axis else { return .union(children.map { $0.spacing(at: edge) }, touchesIfAnyDoes: true) }
    return (edge == axis.edges.start ? children.first : children.last)?.spacing(at: edge) ?? .none
  }

  /// Shares `length` out among items: by priority, and then to the least flexible first, each getting an equal part
  /// of what is left. `answer` gives an item's length for an offer; the result is the offer that each was made.
  package static func share(_ length: Double, priorities: [Double], answer: (_ item: Int, _ offer: Double) -> Double)
    -> [Double]
  {
    var offers = priorities.map { _ in max(0, length) }
    guard length.isFinite, length > 0, priorities.count > 1 else { return offers }
    // Each question may be put to a whole subtree, so none is asked whose answer is not needed.
    let groups = Dictionary(grouping: priorities.indices) { priorities[$0] }.sorted { $0.key > $1.key }.map(\.value)
    var left = length
    var reserved = groups.dropFirst().joined().reduce(0) { $0 + answer($1, 0) }
    for (rank, group) in groups.enumerated() {
      if rank > 0 { reserved = rank + 1 == groups.count ? 0 : group.reduce(reserved) { $0 - answer($1, 0) } }
      for (served, item) in leastFlexibleFirst(group, answer: answer).enumerated() {
        offers[item] = max(0, (left - reserved) / Double(group.count - served))
        left -= answer(item, offers[item])
      }
    }
    return offers
  }

  private static func leastFlexibleFirst(_ items: [Int], answer: (Int, Double) -> Double) -> [Int] {
    guard items.count > 1 else { return items }
    typealias Extent = (item: Int, low: Double, high: Double)
    func precedes(_ a: Extent, _ b: Extent) -> Bool {
      a.high.isInfinite && b.high.isInfinite ? a.low > b.low : a.high - a.low < b.high - b.low
    }
    let extents: [Extent] = items.map { ($0, answer($0, 0), answer($0, .infinity)) }
    return extents.sorted(by: precedes).map(\.item)
  }

  private func offers(to children: [LayoutBox], gaps: [Double], in proposal: Proposal) -> [Proposal] {
    guard let length = proposal[axis] else { return children.map { _ in proposal } }
    let cross = proposal[axis.cross]
    return Self.share(length - gaps.reduce(0, +), priorities: children.map(\.priority)) {
      children[$0].size(in: Proposal(axis, main: $1, cross: cross))[axis]
    }.map { Proposal(axis, main: $0, cross: cross) }
  }

  /// The gap before each child.
  private func gaps(between children: [LayoutBox]) -> [Double] {
    children.indices.map { index in
      guard index > 0 else { return 0 }
      return spacing
        ?? children[index - 1].spacing(at: axis.edges.end).gap(to: children[index].spacing(at: axis.edges.start))
    }
  }
}
