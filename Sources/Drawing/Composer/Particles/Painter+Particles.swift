import FlipbookCore
import FlipbookRaster

extension Painter {
  /// A few seconds of work.
  private static var mostTiles: Int { 1 << 27 }

  /// All of the cloud is drawn when a band first needs it: any cell may land in any band.
  func dust(of cloud: ParticleCloud) -> Dust {
    if let dust = dusts[ObjectIdentifier(cloud)] { return dust }
    let level = texture(of: cloud.picture).level(0)
    let dust = Dust(clearing: keptMemory(byteCount: Dust.byteCount(cloud.bounds)), bounds: cloud.bounds)
    dusts[ObjectIdentifier(cloud)] = dust
    level.pixels.withUnsafeBytes { bytes in
      guard let pixels = bytes.baseAddress else { return }
      let kernel = SpriteKernel<L>(
        dust: dust,
        sampler: Sampler(pixels: pixels, width: level.width, height: level.height, grid: Footprint(.identity).fine),
        toCells: FloatAffine(cloud.toCells),
        toTexture: FloatAffine(cloud.toPixels.then(.translation(-cloud.picture.bounds.rect.origin))))
      draw(cloud, with: kernel)
    }
    return dust
  }

  private func draw(_ cloud: ParticleCloud, with kernel: SpriteKernel<L>) {
    let (motion, maker, columns) = (ParticleMotion<L>(cloud.grid), SpriteMaker<L>(cloud), cloud.grid.columns)
    var tiles = 0
    for row in 0..<cloud.grid.rows {
      for column in stride(from: 0, to: columns, by: 8) {
        let sprites = maker.sprites(for: motion.particles(row: row, column: column))
        tiles += withUnsafePointer(to: sprites) { kernel.draw($0, count: min(8, columns - column)) }
        guard tiles <= Self.mostTiles else {
          fault = Diagnostic(
            rule: "too-much-dust", "the particles of one frame cover more than two billion pixels in all",
            hint: "lower `endScale` or `maximumParticleCount`")
          return
        }
      }
    }
  }
}
