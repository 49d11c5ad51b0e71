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
    self.progress = progress
    self.particleSize = particleSize
    self.direction = direction
    self.directionSpread = directionSpread
    self.travelDistance = travelDistance
    self.travelVariation = travelVariation
    self.rotation = rotation
    self.stagger = stagger
    self.gravity = gravity
    self.turbulence = turbulence
    self.endScale = endScale
    self.waveDirection = waveDirection
    self.seed = seed
    self.maximumCount = maximumCount
  }
}
