import FlipbookCore

package enum Axis: String, CaseIterable, Sendable {
  case horizontal, vertical

  package var cross: Axis { self == .horizontal ? .vertical : .horizontal }
  package var edges: (start: Edge, end: Edge) { self == .horizontal ? (.leading, .trailing) : (.top, .bottom) }
}

package enum Edge: Int, CaseIterable, Sendable {
  case top, leading, bottom, trailing

  /// The axis that crosses this edge.
  package var axis: Axis { self == .top || self == .bottom ? .vertical : .horizontal }
}

/// The size that a parent offers. On each axis, 0 asks for the minimum, infinity for the maximum, `nil` for the ideal.
package struct Proposal: Hashable, Sendable {
  package var width: Double?
  package var height: Double?

  package init(width: Double? = nil, height: Double? = nil) {
    self.width = width
    self.height = height
  }
  package init(_ size: Size) { self.init(width: size.width, height: size.height) }

  package init(_ axis: Axis, main: Double?, cross: Double?) {
    (width, height) = axis == .horizontal ? (main, cross) : (cross, main)
  }

  package subscript(axis: Axis) -> Double? {
    get { axis == .horizontal ? width : height }
    set { if axis == .horizontal { width = newValue } else { height = newValue } }
  }

  /// Returns all that is offered, with `ideal` on an open axis.
  package func filled(ideal: Size = Size(width: 10, height: 10)) -> Size {
    Size(width: width ?? ideal.width, height: height ?? ideal.height)
  }
}

extension Size {
  package init(_ axis: Axis, main: Double, cross: Double) {
    self = axis == .horizontal ? Size(width: main, height: cross) : Size(width: cross, height: main)
  }

  package subscript(axis: Axis) -> Double { axis == .horizontal ? width : height }
}

extension Point {
  package init(_ axis: Axis, main: Double, cross: Double) {
    self = axis == .horizontal ? Point(x: main, y: cross) : Point(x: cross, y: main)
  }

  package subscript(axis: Axis) -> Double { axis == .horizontal ? x : y }
}
