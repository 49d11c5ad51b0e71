package enum FillRule: Hashable, Sendable {
  case nonZero, evenOdd
}

package struct Path: Hashable, Sendable {
  package enum Segment: Hashable, Sendable {
    case move(Point)
    case line(Point)
    case quadratic(Point, Point)
    case cubic(Point, Point, Point)
    case close
  }

  package var segments: [Segment]
  package var fillRule: FillRule

  package init(_ segments: [Segment] = [], fillRule: FillRule = .nonZero) {
    self.segments = segments
    self.fillRule = fillRule
  }

  /// Clockwise from the top left.
  package init(_ rect: Rect) {
    let corners = rect.corners
    self.init([.move(corners[0]), .line(corners[1]), .line(corners[2]), .line(corners[3]), .close])
  }

  /// Holds the control points too, so it may be larger than the outline.
  package var controlBounds: Rect {
    var points: [Point] = []
    points.reserveCapacity(segments.count * 3)
    for segment in segments {
      switch segment {
      case .move(let end), .line(let end): points.append(end)
      case .quadratic(let control, let end): points += [control, end]
      case .cubic(let first, let second, let end): points += [first, second, end]
      case .close: break
      }
    }
    return Rect(enclosing: points)
  }

  package func transformed(by transform: Affine) -> Path {
    let map = transform.apply
    let moved: [Segment] = segments.map { segment in
      switch segment {
      case .move(let end): .move(map(end))
      case .line(let end): .line(map(end))
      case .quadratic(let control, let end): .quadratic(map(control), map(end))
      case .cubic(let first, let second, let end): .cubic(map(first), map(second), map(end))
      case .close: .close
      }
    }
    return Path(moved, fillRule: fillRule)
  }

  package var digest: Digest {
    var digest = Digest().adding(fillRule == .nonZero ? 0 : 1)
    for segment in segments {
      switch segment {
      case .move(let end): digest = digest.adding(0).adding(end)
      case .line(let end): digest = digest.adding(1).adding(end)
      case .quadratic(let control, let end): digest = digest.adding(2).adding(control).adding(end)
      case .cubic(let first, let second, let end): digest = digest.adding(3).adding(first).adding(second).adding(end)
      case .close: digest = digest.adding(4)
      }
    }
    return digest
  }
}

/// A path that is drawn many times, such as a glyph's, with its key and bounds worked out once.
package final class Outline: Sendable {
  package let path: Path
  package let bounds: Rect
  package let digest: Digest

  package init(_ path: Path) {
    self.path = path
    bounds = path.controlBounds
    digest = path.digest
  }
}
