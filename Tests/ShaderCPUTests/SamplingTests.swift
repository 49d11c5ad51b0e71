import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR
import Testing

@testable import FlipbookShaderCPU

@Suite struct SamplingTests {
  private func call(_ texture: Texture, _ sampler: Sampler, at points: [Point]) -> ShaderInvocation {
    let program = ProgramBuilder.program { b in
      let place = (0..<2).map { b.define(.bufferWord(.float, buffer: $0, index: b.column)) }
      return b.sample(texture, sampler, x: place[0], y: place[1])
    }
    return ShaderInvocation(
      program, buffers: [points.map { Float($0.x).bitPattern }, points.map { Float($0.y).bitPattern }])
  }

  /// Scattered points, and then a run along a row.
  private func points(in range: ClosedRange<Double>, step: Double) -> [Point] {
    var generator = SeededGenerator(seed: 3)
    let numbers = (0..<400).map { _ in Double(Float(Double.random(in: range, using: &generator))) }
    return (0..<200).map { Point(x: numbers[$0], y: numbers[200 + $0]) }
      + (0..<40).map { Point(x: (Double($0) - 8.7) * step, y: 2.2 * step) }
  }

  private func expect(
    _ call: ShaderInvocation, at places: [Point], isLinear: Bool = true, pixel: (Int, Int) -> [Double]
  )
    throws
  {
    let canvas = Canvas(PixelRect(width: places.count))
    let found = try call.outputs(on: canvas)
    #expect(try call.outputs(on: canvas, lanes: PortableLanes.self) == found)
    let errors = zip(places, found).flatMap { place, color in
      let (x, y) = isLinear ? (place.x - 0.5, place.y - 0.5) : (floor(place.x), floor(place.y))
      let (column, row) = (Int(floor(x)), Int(floor(y)))
      return (0..<4).map { channel in
        let rows = [row, row + 1].map { mix(pixel(column, $0)[channel], pixel(column + 1, $0)[channel], x - floor(x)) }
        return abs(mix(rows[0], rows[1], y - floor(y)) - Double(color[channel]))
      }
    }
    #expect(errors.allSatisfy { $0 < 2e-4 })
  }

  @Test(arguments: [Sampler.Address.clampToZero, .clampToEdge, .repeat, .mirroredRepeat], [true, false])
  func imagesFollowTheirSampler(address: Sampler.Address, isLinear: Bool) throws {
    let image = Bitmap(width: 5, height: 3, pixels: (0..<60).map { UInt8($0 * 97 % 256) })
    func fold(_ index: Int, _ count: Int) -> Int? {
      let wrapped = (index + 100 * count) % (2 * count)
      return switch address {
      case .clampToZero: (0..<count).contains(index) ? index : nil
      case .clampToEdge: index.clamped(to: 0...count - 1)
      case .repeat: wrapped % count
      case .mirroredRepeat: min(wrapped, 2 * count - 1 - wrapped)
      }
    }
    for (coordinates, scale) in [(Sampler.Coordinates.normalized, Affine.scale(x: 5, y: 3)), (.pixels, .identity)] {
      let points = points(in: -2...7, step: 1.013)
      var call = call(.image(0), Sampler(coordinates: coordinates, address: address, isLinear: isLinear), at: points)
      call.arguments.images = [image]
      try expect(call, at: points.map(scale.apply), isLinear: isLinear) { x, y in
        guard let x = fold(x, 5), let y = fold(y, 3) else { return [0, 0, 0, 0] }
        return (0..<4).map { Double(image.pixels[(y * 5 + x) * 4 + $0]) / 255 }
      }
    }
  }

  @Test(arguments: [1, 21], [0.0, 30]) func aLayerIsTransparentOutsideItsSurface(width: Int, degrees: Double) throws {
    let layer = Canvas.noise(PixelRect(columns: -2..<width - 2, rows: 1..<7))
    let (points, map) = (points(in: -3...6, step: 0.5), Affine.scale(x: 2, y: 2).then(.rotation(degrees: degrees)))
    var call = call(.layer, Sampler(coordinates: .points, address: .clampToZero, isLinear: true), at: points)
    call.layer = ShaderLayer(layer.surface, pointsToPixels: map, viewSize: Size(width: 2, height: 2))
    try expect(call, at: points.map(map.apply)) { x, y in
      let isInside = layer.surface.bounds.contains(PixelRect(columns: x..<x + 1, rows: y..<y + 1))
      return isInside ? layer[x, y].map { Double($0) / 16384 } : [0, 0, 0, 0]
    }
  }

  @Test func aTransitionClampsToItsView() throws {
    let (layer, points) = (Canvas.noise(PixelRect(width: 30, height: 12)), points(in: -0.5...1.5, step: 0.05))
    var call = call(.destination, Sampler(coordinates: .normalized, address: .clampToEdge, isLinear: true), at: points)
    let map = Affine(a: 2, b: 0, c: 0, d: 2, tx: 3, ty: 1)
    call.destination = ShaderLayer(layer.surface, pointsToPixels: map, viewSize: Size(width: 10, height: 4))
    #expect(Textures<NativeLanes>(call).size(of: .destination) == [20, 8])
    try expect(call, at: points.map(Affine.scale(x: 10, y: 4).then(map).apply)) { x, y in
      layer[x.clamped(to: 3...22), y.clamped(to: 1...8)].map { Double($0) / 16384 }
    }
  }

  @Test func aDistortionByWholePixelsIsExact() throws {
    let bounds = PixelRect(width: 40, height: 3)
    let (layer, target) = (Canvas.noise(bounds), Canvas(bounds))
    var call = ShaderInvocation(ProgramBuilder.program(.distortion) { b in [b(.add, b(.x), b.float(3)), b(.y)] })
    call.layer = ShaderLayer(layer.surface, pointsToPixels: .identity, viewSize: Size(width: 40, height: 3))
    try ShaderRunner(call).shade(bounds, into: target.surface)
    #expect(target.words == bounds.pixels.map { $0 < 37 ? layer[$0 + 3, $1] : [0, 0, 0, 0] })
  }

  @Test(arguments: [Sampler.Address.clampToZero, .clampToEdge, .repeat, .mirroredRepeat])
  func wildCoordinatesGiveColours(address: Sampler.Address) throws {
    let pairs = Awkward.pairs(of: Awkward.floats).map { $0.map { Double(Float(bitPattern: $0)) } }
    let (points, layer) = (zip(pairs[0], pairs[1]).map(Point.init), Canvas.noise(PixelRect(width: 3, height: 2)))
    for texture in [Texture.layer, .destination, .image(0), .image(1)] {
      var call = call(texture, Sampler(coordinates: .normalized, address: address, isLinear: true), at: points)
      call.layer = ShaderLayer(layer.surface, pointsToPixels: .identity, viewSize: Size(width: 3, height: 0))
      call.arguments.images = [Bitmap(width: 1, height: 1, pixels: [255, 0, 9, 255])]
      let colors = try call.outputs(on: Canvas(PixelRect(width: points.count)))
      #expect(colors.joined().allSatisfy { $0 >= 0 && $0 <= 1 })
    }
  }
}
