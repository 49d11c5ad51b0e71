import FlipbookCore
import FlipbookLayout

extension Figure {
  /// All that one mark draws.
  struct Layer: Sendable {
    /// A bar, a dot, a rule, a cell or a sector. A sector's `x` is its share of the turn.
    struct Item: Sendable {
      var key: UInt64
      /// Opposite corners. A bar grows from `start`. Infinity is the edge of the plot.
      var start: Point
      var end: Point
      var value: Double = .nan
      /// A dot's share of the largest radius; NaN where all are alike.
      var size: Float = .nan
      var color: Int32
      var row: Int32
      /// Set for a bar that `top` leaves out, which may come in from its place past the end.
      var isBeyond: Bool = false
    }

    /// One series of a line or an area. `steps` rise, and a NaN in `points` is a gap.
    struct Curve: Sendable {
      let name: String
      let color: Color
      var steps: [Double] = []
      var points: [Point] = []
      /// An area's other edge, along the value axis.
      var bases: [Double] = []

      func picking(_ places: [Int]) -> Curve {
        Curve(
          name: name, color: color, steps: places.map { steps[$0] }, points: places.map { points[$0] },
          bases: bases.isEmpty ? [] : places.map { bases[$0] })
      }
    }

    /// The same for the second `line` of any chart.
    let key: Digest
    let mark: Mark
    let valueAxis: Axis
    var items: [Item] = []
    /// Two layers that have this alike have the same items in the same order.
    var order: Digest = Digest()
    var colors: [Color] = []
    var curves: [Curve] = []
    var isStacked: Bool = false
    /// Of its values.
    var spelling: NumberSpelling
  }
}
