import FlipbookCore
import FlipbookRaster
import FlipbookShaderCPU
import FlipbookShaderIR

/// Draws one pass into a tile, on one thread. Fragments wait in order, whatever their triangle, until they fill a batch.
struct PassPainter<L: Lanes> {
  @inline(__always) private static var batch: Int { 1024 }
  static var byteCount: Int { batch * (32 + 4) + LanePlanes.byteCount(stride: batch, outputs: 5) }

  private let pass: PipelinePass
  private let runner: ShaderRunner
  private let tile: SampleTile<L>
  private let triangles: [ScreenTriangle]
  private let masks: UnsafeMutablePointer<Words>
  private let pixels: UnsafeMutablePointer<Int32>
  private let planes: LanePlanes
  /// Depth is tested before shading, unless the shader has a say in whether it is written.
  private let testsEarly: Bool
  private let testsLate: Bool
  private let passesEqual: Bool
  private var count: Int = 0

  init(
    _ pass: PipelinePass, _ call: ShaderInvocation, triangles: [ScreenTriangle], onto tile: SampleTile<L>,
    in memory: UnsafeMutableRawPointer
  ) {
    self.pass = pass
    runner = ShaderRunner(call)
    self.tile = tile
    self.triangles = triangles
    masks = memory.assumingMemoryBound(to: Words.self)
    pixels = (memory + Self.batch * 32).assumingMemoryBound(to: Int32.self)
    planes = LanePlanes(stride: Self.batch, in: memory + Self.batch * 36)
    testsLate = pass.depthTest != .none && pass.mayDiscard && pass.writesDepth
    testsEarly = pass.depthTest != .none
    passesEqual = pass.depthTest == .lessEqual
  }

  /// `area` starts at the tile's corner.
  mutating func draw(_ indices: ArraySlice<UInt32>, in area: PixelRect) throws(Diagnostic) {
    for index in indices {
      let part = triangles[Int(index)].bounds.intersection(area)
      if count + part.area > Self.batch { try flush() }
      collect(Int(index), in: part)
    }
    try flush()
  }

  @inline(never) private mutating func collect(_ index: Int, in part: PixelRect) {
    let triangle = triangles[index]
    let planes = planes
    let tile = tile
    let masks = masks
    let pixels = pixels
    let columns = ScreenTriangle.sampleColumns
    let rows = ScreenTriangle.sampleRows
    @inline(__always) func offsets(_ edge: Int) -> SIMD16<Int32> {
      columns &* triangle.across[edge] &+ rows &* triangle.down[edge]
    }
    let offsets = (offsets(0), offsets(1), offsets(2))
    // The least and the most that a sample adds to each edge's value at its pixel's corner.
    let across = SIMD4<Int64>(truncatingIfNeeded: triangle.across)
    let down = SIMD4<Int64>(truncatingIfNeeded: triangle.down)
    let step = across &* 16
    let rowStep = down &* 16
    let least = ((across & (across &>> 63)) &+ (down & (down &>> 63))) &* 15
    let most = (across &+ down) &* 15 &- least
    let depths = SampleDepths(triangle)
    let tests = testsEarly
    let orEqual = passesEqual
    let writes = pass.writesDepth && !testsLate
    let last = SampleTile<L>.side - 1
    var count = count
    for y in part.rows {
      var values = triangle.start &+ step &* Int64(part.minX - Int(triangle.box.x))
      values &+= rowStep &* Int64(y - Int(triangle.box.y))
      var hasBegun = false
      for x in part.columns {
        defer { values &+= step }
        let best = values &+ most
        let worst = values &+ least
        if best.x | best.y | best.z < 0 {
          if hasBegun { break }
          continue
        }
        hasBegun = true
        var covered = Words(repeating: -1)
        if worst.x | worst.y | worst.z < 0 {
          @inline(__always) func near(_ value: Int64) -> Int32 { Int32(truncatingIfNeeded: min(value, 1 << 30)) }
          let signs =
            ~((offsets.0 &+ near(values.x)) | (offsets.1 &+ near(values.y)) | (offsets.2 &+ near(values.z))) &>> 31
          covered = L.narrow(signs.lowHalf, signs.highHalf)
        }
        let pixel = (y & last) &<< SampleTile<L>.shift | x & last
        if tests { covered = tile.test(depths.at(x, y), at: pixel, covered: covered, orEqual: orEqual, writes: writes) }
        if L.isZero(covered) { continue }
        masks[count] = covered
        pixels[count] = Int32(truncatingIfNeeded: pixel)
        planes.inputs[count] = Float(x) + 0.5
        planes.inputs[Self.batch &+ count] = Float(y) + 0.5
        planes.inputs[2 &* Self.batch &+ count] = Float(index)
        count &+= 1
      }
    }
    self.count = count
  }

  @inline(never) private mutating func flush() throws(Diagnostic) {
    let count = count
    let tile = tile
    let masks = masks
    let pixels = pixels
    let batch = Self.batch
    self.count = 0
    try runner.run(planes, count: count)
    let inputs = planes.inputs
    let outputs = planes.outputs
    let blend = pass.blend
    let mayDiscard = pass.mayDiscard
    let kept = Verdict.kept
    for first in stride(from: 0, to: count, by: 8) {
      @inline(__always) func channel(_ plane: Int) -> Floats {
        L.clamp(UnsafeRawPointer(outputs + (plane &* batch &+ first)).load(as: Floats.self), 0, 1)
      }
      let alpha = L.rounded(channel(3) * 16384)
      var factor = Floats(repeating: 16384)
      var rest = 16384 &- alpha
      switch blend {
      case .none: rest = .zero
      case .alpha: factor *= channel(3)
      case .premultiplied: break
      case .add: rest = Ints(repeating: 16384)
      }
      let red = L.rounded(channel(0) * factor)
      let green = L.rounded(channel(1) * factor)
      let blue = L.rounded(channel(2) * factor)
      for lane in 0..<min(8, count &- first) {
        let place = first &+ lane
        let pixel = Int(pixels[place])
        var covered = masks[place]
        if mayDiscard, case let verdict = outputs[4 &* batch &+ place], verdict != kept {
          if verdict > kept { throw pass.strayWrite(verdict: verdict) }
          continue
        }
        if testsLate {
          let depth = SampleDepths(triangles[Int(inputs[2 * batch + place])]).at(
            Int(inputs[place]), Int(inputs[batch + place]))
          covered = tile.test(depth, at: pixel, covered: covered, orEqual: passesEqual, writes: true)
        }
        let color = SIMD4<Int16>(truncatingIfNeeded: SIMD4(red[lane], green[lane], blue[lane], alpha[lane]))
        tile.blend(color, keeping: Int16(truncatingIfNeeded: rest[lane]), at: pixel, covered: covered)
      }
    }
  }
}

/// A triangle's depth at the samples of any pixel.
private struct SampleDepths {
  private let plane: SIMD3<Float>
  private let corner: SIMD2<Int>
  private let offsets: SIMD16<Float>

  @inline(__always) init(_ triangle: ScreenTriangle) {
    plane = triangle.depth
    corner = SIMD2(Int(triangle.box.x), Int(triangle.box.y))
    let columns = SIMD16<Float>(ScreenTriangle.sampleColumns)
    let rows = SIMD16<Float>(ScreenTriangle.sampleRows)
    offsets = (columns * plane.y + rows * plane.z) * 0.0625
  }

  @inline(__always) func at(_ x: Int, _ y: Int) -> (Floats, Floats) {
    let depths = offsets + (plane.x + (plane.y * Float(x &- corner.x) + plane.z * Float(y &- corner.y)))
    return (depths.lowHalf, depths.highHalf)
  }
}
