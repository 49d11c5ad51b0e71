extension Shape {
  /// The most edges that `copyEdges` writes.
  package var edgeLimit: Int { corners?.paddedCount ?? max(edges.count, 2) }

  /// Writes the outline in whichever form it is held, and returns how many edges it has. Its coverage is not stored.
  package func copyEdges(to room: UnsafeMutablePointer<Edge>) -> Int {
    precondition(stored == nil && masks == nil)
    if let corners { return copyEdges(of: corners, to: room) }
    guard edges.isEmpty else {
      room.update(from: edges, count: edges.count)
      return edges.count
    }
    let bottom = Int32(bounds.height << 14)
    room[0] = Edge(top: 0, bottom: bottom, topX: 0, slope: 0, winding: 1)
    room[1] = Edge(top: 0, bottom: bottom, topX: Float(bounds.width), slope: 0, winding: -1)
    return 2
  }

  private func copyEdges(of corners: Corners, to room: UnsafeMutablePointer<Edge>) -> Int {
    typealias L = NativeLanes
    var count = 0
    var fromX = Float.nan
    var fromY = Int32(0)
    corners.forEachEight { _, xs, ys in
      let heights = L.rounded(L.clamp(ys, 0, Float(bounds.height)) * 16384)
      for lane in 0..<8 {
        let x = xs[lane]
        let y = heights[lane]
        if y != fromY, !(x + fromX).isNaN {
          room[count] = Edge(
            top: min(fromY, y), bottom: max(fromY, y), topX: fromY < y ? fromX : x,
            slope: (x - fromX) / Float(y &- fromY), winding: fromY < y ? 1 : -1)
          count &+= 1
        }
        fromX = x
        fromY = y
      }
    }
    return count
  }
}
