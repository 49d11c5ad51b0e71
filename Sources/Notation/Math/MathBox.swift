import FlipbookAssets
import FlipbookCore

/// A part of a formula, from the left end of its baseline.
struct MathBox {
  var width: Double = 0
  var symbols: [Formula.Symbol] = []
  /// Bars and drawings that are as wide as the stack around them, which is not known yet.
  var stretched: [(_ width: Double) -> [Formula.Symbol]] = []

  mutating func append(_ box: MathBox) {
    symbols += width == 0 ? box.symbols : box.symbols.map { $0.moved(by: Point(x: width, y: 0)) }
    stretched += box.stretched
    width += box.width
  }

  mutating func move(by shift: Point) {
    guard shift != .zero else { return }
    symbols = symbols.map { $0.moved(by: shift) }
    stretched = stretched.map { draw in { draw($0).map { $0.moved(by: shift) } } }
  }

  mutating func stretch(to width: Double) {
    symbols = stretched.flatMap { $0(max(0, width)) } + symbols
    stretched = []
  }
}

extension Formula.Symbol {
  /// Closed contours, in ems of the formula. `size` is that of the letters around them.
  init(_ kind: String, contours: Path, size: Double, color: Color?) {
    let origin = contours.controlBounds.origin
    var path = contours.transformed(by: Affine.translation(-origin).then(.scale(x: 1 / size, y: 1 / size)))
    // It shares a path with letters, and would cancel them if it ran the other way round.
    let points = path.points
    if zip(points, points.dropFirst() + points.prefix(1)).reduce(0, { $0 + $1.0.x * $1.1.y - $1.1.x * $1.0.y }) < 0,
      path.commands.count(where: { $0 == "M" }) == path.commands.count(where: { $0 == "Z" })
    {
      path = path.reversedOutline
    }
    self.init(
      key: Digest().adding("drawing " + kind), glyphs: [.outline(Outline(path), origin: origin, size: size)],
      color: color)
  }
}
