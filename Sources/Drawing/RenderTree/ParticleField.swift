/// How a picture breaks into square cells that fly away. Angles are in degrees, clockwise from +x.
package struct ParticleField: Hashable, Sendable {
  /// At 0 the picture is whole, and at 1 nothing is left.
  package var progress: Double
  package var particleSize: Double
  package var direction: Double
  package var directionSpread: Double
  package var travelDistance: Double
  /// The share of the distance by which a particle may fly further or less far.
  package var travelVariation: Double
  /// The most that a particle turns, either way.
  package var rotation: Double
  /// The share of the progress over which particles set off.
  package var stagger: Double
  package var gravity: Double
  package var turbulence: Double
  package var endScale: Double
  package var waveDirection: Double
  package var seed: Int
  /// Cells grow until there are no more than this.
  package var maximumCount: Int

  package init(
    progress: Double, particleSize: Double, direction: Double, directionSpread: Double, travelDistance: Double,
    travelVariation: Double, rotation: Double, stagger: Double, gravity: Double, turbulence: Double, endScale: Double,
    waveDirection: Double, seed: Int, maximumCount: Int
  ) {
    (self.progress, self.particleSize, self.direction) = (progress, particleSize, direction)
    (self.directionSpread, self.travelDistance) = (directionSpread, travelDistance)
    (self.travelVariation, self.rotation, self.stagger) = (travelVariation, rotation, stagger)
    (self.gravity, self.turbulence, self.endScale) = (gravity, turbulence, endScale)
    (self.waveDirection, self.seed, self.maximumCount) = (waveDirection, seed, maximumCount)
  }
}
