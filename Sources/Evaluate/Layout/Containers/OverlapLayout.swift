import FlipbookCore

/// SwiftUI's `ZStack`.
package struct OverlapLayout {
  private let alignment: Alignment

  package init(alignment: Alignment) { self.alignment = alignment }

  package func size(of children: [LayoutBox], in proposal: Proposal) -> Size {
    let (across, down) = extents(of: children, in: proposal)
    return Size(width: across.length, height: down.length)
  }

  package func placements(of children: [LayoutBox], in size: Size) -> [Placement] {
    let proposal = Proposal(size)
    let (across, down) = extents(of: children, in: proposal)
    return children.map {
      let x = across.before - $0.offset(of: alignment.horizontal, on: .horizontal, in: proposal)
      let y = down.before - $0.offset(of: alignment.vertical, on: .vertical, in: proposal)
      return Placement(origin: Point(x: x, y: y), proposal: proposal)
    }
  }

  /// Only the children of the highest priority count.
  private func extents(of children: [LayoutBox], in proposal: Proposal) -> (GuidedExtent, GuidedExtent) {
    let highest = children.lazy.map(\.priority).max()
    var across = GuidedExtent()
    var down = GuidedExtent()
    for child in children where child.priority == highest {
      across.add(child, guide: alignment.horizontal, on: .horizontal, in: proposal)
      down.add(child, guide: alignment.vertical, on: .vertical, in: proposal)
    }
    return (across, down)
  }
}

/// The room that views take on one axis when their guides are lined up.
package struct GuidedExtent {
  /// From the start to the common guide.
  package private(set) var before: Double = 0
  private var after: Double = 0

  package init() {}

  package var length: Double { before + after }

  package mutating func add(_ box: LayoutBox, guide: Guide, on axis: Axis, in proposal: Proposal) {
    let extent = box.size(in: proposal)[axis]
    guard extent.isFinite else {
      after = .infinity
      return
    }
    let offset = box.offset(of: guide, on: axis, in: proposal)
    before = max(before, offset)
    after = max(after, extent - offset)
  }
}
