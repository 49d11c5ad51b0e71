// What a back end gives the programs of a pipeline, and what it gets from them. They are ordinary programs:
// interpolation and the filtering of textures are written out in them, so every back end does those alike.
//
// A vertex program runs with its vertex as `x` and its instance as `y`, and gives a position in clip space and then its
// varyings. A fragment or kernel program runs with the pixel's centre as `x` and `y`, and gives a colour and a verdict.
// After its own buffers, a fragment program has two more: the outputs of all vertices, and the `TriangleRecord`s.
//
// The uniforms are the target's width and height, and then `Pyramid.words` for each texture.
extension ShaderKind {
  package var isStage: Bool { self == .vertex || self == .fragment || self == .kernel }
}

extension Input {
  /// For a fragment program, the number of its triangle's record.
  package static var triangle: Input { .red }
}

/// The fifth output of a fragment or kernel program.
package enum Verdict {
  package static var discarded: Float { 0 }
  package static var kept: Float { 1 }
  /// Plus the index of the `write` that went to another pixel.
  package static var strayed: Float { 2 }
}

/// Where the words about a triangle lie in its record.
package enum TriangleRecord {
  /// Two floats: the point that the planes count from.
  package static var origin: Int { 0 }
  /// For each corner, its share of a point over its w, as a value at the origin and a slope along x and y.
  package static var planes: Int { 2 }
  /// For each corner, where its outputs start. The first gives what is flat.
  package static var corners: Int { 11 }
  package static var isFront: Int { 14 }
  package static var words: Int { 15 }
}

/// A texture and all its halvings in one picture: the whole on the left, and the others in a column beside it. Each has
/// a border of one pixel that repeats its opposite edge. An odd last row or column is halved with itself.
package struct Pyramid: Sendable {
  package let width: Int
  package let height: Int
  /// The level that the shader takes for the texture itself. One below it is finer than the shader knows.
  package let baseLevel: Int

  package init(width: Int, height: Int, baseLevel: Int) {
    self.width = width
    self.height = height
    self.baseLevel = baseLevel
  }

  package var words: [UInt32] { [Float(width).bitPattern, Float(height).bitPattern, UInt32(baseLevel)] }
  package var levels: Range<Int> { 0..<Int.bitWidth - max(width, height).leadingZeroBitCount }
  package var size: SIMD2<Int> { SIMD2(width + size(of: 1).x + 4, height + 4 * levels.count + 2) }

  package func size(of level: Int) -> SIMD2<Int> { (SIMD2(width, height) &+ (1 << level - 1)) &>> level }

  package func origin(of level: Int) -> SIMD2<Int> {
    level == 0 ? SIMD2(1, 1) : SIMD2(width + 3, height - size(of: level - 1).y + 4 * level - 3)
  }
}
