import FlipbookCore

/// SwiftUI's `HStack` and `VStack`.
package struct StackLayout {
  private let axis: Axis
  private let spacing: Double?
  private let guide: Guide

  package init(axis: Axis, spacing: Double?, guide: Guide) {
    (self.axis, self.spacing, self.guide) = (axis, spacing, guide)
  }

  package func size(of children: [LayoutBox], in proposal: Proposal) -> Size {
    let gaps = gaps(between: children)
    var (length, cross) = (gaps.reduce(0, +), GuidedExtent())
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
    var (position, cross) = (0.0, GuidedExtent())
    for (child, offer) in zip(children, offers) { cross.add(child, guide: guide, on: axis.cross, in: offer) }
    return children.indices.map { index in
      let (child, offer) = (children[index], offers[index])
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
    guard length.isFinite, priorities.count > 1 else { return offers }
    let lows = priorities.indices.map { answer($0, 0) }
    let ranges = priorities.indices.map { answer($0, .infinity) - lows[$0] }
    let order = priorities.indices.sorted { a, b in
      if priorities[a] != priorities[b] { return priorities[a] > priorities[b] }
      return ranges[a].isInfinite && ranges[b].isInfinite ? lows[a] > lows[b] : ranges[a] < ranges[b]
    }
    var (left, reserved, rest) = (length, lows.reduce(0, +), order[...])
    while let first = rest.first {
      let group = rest.prefix { priorities[$0] == priorities[first] }
      rest = rest.dropFirst(group.count)
      reserved = rest.isEmpty ? 0 : reserved - group.reduce(0) { $0 + lows[$1] }
      for (served, item) in group.enumerated() {
        offers[item] = max(0, (left - reserved) / Double(group.count - served))
        left -= answer(item, offers[item])
      }
    }
    return offers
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
