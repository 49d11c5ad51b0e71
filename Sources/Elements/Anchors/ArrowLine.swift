import FlipbookCore
import FlipbookExpression
import FlipbookLayout

/// The course of an arrow, from a gap outside one view's edge to a gap outside another's.
struct ArrowLine {
  let from: Anchor
  let to: Anchor
  let gap: Double

  /// It is aimed from middle to middle. `bend` is how far it bows to the left of its way, as a share of that distance.
  func curved(by bend: Double) -> Path {
    let (start, end) = (from.rect.center, to.rect.center)
    let chord = end - start
    let control = start + chord * 0.5 + Point(x: chord.y, y: -chord.x) * (2 * bend)
    func blossom(_ a: Double, _ b: Double) -> Point {
      start * ((1 - a) * (1 - b)) + control * (a * (1 - b) + b * (1 - a)) + end * (a * b)
    }
    func exit(from anchor: Anchor, at inside: Double) -> Double {
      var (near, far) = (inside, 1 - inside)
      for _ in 0..<32 {
        let middle = (near + far) / 2
        if anchor.distance(to: blossom(middle, middle)) < gap(at: anchor) { near = middle } else { far = middle }
      }
      return near
    }
    let (first, last) = (exit(from: from, at: 0), exit(from: to, at: 1))
    guard first < last else { return Path() }
    let finish = blossom(last, last)
    return Path([.move(blossom(first, first)), bend == 0 ? .line(finish) : .quadratic(blossom(first, last), finish)])
  }

  /// Across the wider of the two spaces between the views, or along `axis` if there is room, with a step halfway.
  func inRightAngles(cornerRadius: Double, along axis: Axis? = nil) -> Path {
    let (a, b) = (from.rect, to.rect)
    let across = max(b.minX - a.maxX, a.minX - b.maxX)
    let down = max(b.minY - a.maxY, a.minY - b.maxY)
    guard max(across, down) > gap(at: from) + gap(at: to) else { return Path() }
    let hasRoom = min(across, down) > gap(at: from) + gap(at: to)
    let way =
      (hasRoom ? axis.map { $0 == .horizontal } : nil) ?? (across >= down)
      ? Point(x: b.center.x > a.center.x ? 1 : -1, y: 0) : Point(x: 0, y: b.center.y > a.center.y ? 1 : -1)
    func side(of anchor: Anchor, facing way: Point) -> Point {
      anchor.rect.point(at: (way + Point(x: 1, y: 1)) * 0.5) + way * gap(at: anchor)
    }
    let (start, end) = (side(of: from, facing: way), side(of: to, facing: -way))
    let half = way * (((end.x - start.x) * way.x + (end.y - start.y) * way.y) / 2)
    let points = [start, start + half, end - half, end]
    return Path(Path.roundedCorners(count: 4, radius: cornerRadius) { points[$0.clamped(to: 0...3)] })
  }

  /// The part of a path from middle to middle that is clear of both views.
  func following(_ path: Path) -> Path {
    let measured = MeasuredPath(path)
    // A step as long as what is missing from the gap cannot pass it.
    func exit(from anchor: Anchor, start: Double, direction: Double) -> Double {
      var distance = start
      for _ in 0..<200 {
        guard let point = measured.place(at: distance)?.point,
          case let missing = gap(at: anchor) - anchor.distance(to: point), missing > 1e-3
        else { break }
        distance += direction * missing
      }
      return distance / measured.length
    }
    let (first, last) = (
      exit(from: from, start: 0, direction: 1), exit(from: to, start: measured.length, direction: -1)
    )
    return first < last ? path.trimmed(from: first, to: last) : Path()
  }

  /// Moves a label off the line, upward or to the right, until it is clear of both views too.
  func place(_ label: Rect, beside way: Point, clearance: Double) -> Rect {
    let across = Point(x: way.y, y: -way.x)
    let side = across.x > across.y ? across : -across
    func reach(of rect: Rect) -> Double { (abs(side.x) * rect.width + abs(side.y) * rect.height) / 2 }
    let near = label.offset(by: side * (reach(of: label) + clearance))
    let further = [from.rect, to.rect].filter { !$0.intersection(near).isEmpty }.map { view in
      let distance = view.center - label.center
      return distance.x * side.x + distance.y * side.y + reach(of: view)
    }
    return near.offset(by: side * max(0, further.max() ?? 0))
  }

  /// A point is reached exactly.
  private func gap(at anchor: Anchor) -> Double { min(gap, anchor.rect.width + anchor.rect.height) }
}
