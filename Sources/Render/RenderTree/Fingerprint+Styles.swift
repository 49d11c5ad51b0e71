import FlipbookCore
import FlipbookShaderIR

extension Fingerprint {
  package mutating func add(_ paint: Paint) {
    switch paint {
    case .color(let color):
      add(tag: 0)
      add(color)
    case .gradient(let gradient):
      add(1, gradient.stops.count)
      add(gradient.geometry)
      add(gradient.spread == .pad ? 0 : gradient.spread == .repeat ? 1 : 2, gradient.blendsChannels ? 1 : 0)
      add(gradient.transform)
      for stop in gradient.stops {
        add(stop.color)
        add(stop.location, 0)
      }
    case .mesh(let mesh):
      add(tag: 2)
      add(mesh.columns, mesh.rows)
      add(mesh.points.count, mesh.colors.count)
      for point in mesh.points { add(point) }
      for color in mesh.colors { add(color) }
    case .backdrop(let backdrop):
      add(tag: 3, backdrop.sigma)
      add(backdrop.filter)
      add(backdrop.tint)
    case .shader(let call):
      add(tag: 4)
      add(call)
    }
  }

  package mutating func add(_ style: StrokeStyle) {
    let cap = if case .butt = style.cap { 0 } else if case .round = style.cap { 1 } else { 2 }
    let join = if case .miter = style.join { 0 } else if case .round = style.join { 1 } else { 2 }
    add(cap, join)
    add(style.width, style.miterLimit)
    add(tag: style.dash.count, style.dashPhase)
    for length in style.dash { add(length, 0) }
  }

  package mutating func add(_ mode: BlendMode) { add(name: mode.rawValue) }

  package mutating func add(_ matrix: ColorMatrix) {
    for index in 0..<4 {
      add(matrix.red[index], matrix.green[index])
      add(matrix.blue[index], 0)
    }
  }

  package mutating func add(_ call: ShaderCall) {
    add(call.program.digest)
    add(call.bounds)
    add(words: call.arguments.uniforms)
    add(call.arguments.buffers.count, call.arguments.images.count)
    for buffer in call.arguments.buffers { add(words: buffer) }
    for image in call.arguments.images { add(image.digest) }
  }

  package mutating func add(_ field: ParticleField) {
    add(field.progress, field.particleSize)
    add(field.direction, field.directionSpread)
    add(field.travelDistance, field.travelVariation)
    add(field.rotation, field.stagger)
    add(field.gravity, field.turbulence)
    add(field.endScale, field.waveDirection)
    add(field.seed, field.maximumCount)
  }

  private mutating func add(_ geometry: Gradient.Geometry) {
    switch geometry {
    case .linear(let start, let end):
      add(tag: 0)
      add(start)
      add(end)
    case .radial(let center, let startRadius, let endRadius):
      add(tag: 1)
      add(center)
      add(startRadius, endRadius)
    case .angular(let center, let startDegrees):
      add(tag: 2, startDegrees)
      add(center)
    case .focal(let focus, let startRadius, let center, let endRadius):
      add(tag: 3)
      add(focus)
      add(center)
      add(startRadius, endRadius)
    }
  }
}
