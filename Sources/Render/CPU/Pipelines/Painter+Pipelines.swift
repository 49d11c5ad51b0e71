import FlipbookCore
import FlipbookRaster
import FlipbookShaderCPU
import FlipbookShaderIR
import Synchronization

/// A pipeline on its way to being a texture. What one step sets, all threads read after it.
private final class PipelineJob {
  struct Pass {
    let pass: PipelinePass
    let call: ShaderInvocation
    let triangles: [ScreenTriangle]
    let bins: TriangleBins
  }

  let sharedJob: SharedJob = SharedJob()
  /// Whether the cache had it.
  let isFound: Bool
  var texture: Texture?
  /// The targets that are finished.
  let pictures: Mutex<[Bitmap]> = Mutex([])
  /// Of the target that is being drawn.
  var passes: Result<[Pass], Diagnostic> = .success([])
  var pixels: UnsafeMutablePointer<SIMD4<UInt8>>?

  init(found: Texture?) {
    texture = found
    isFound = found != nil
  }
}

extension Painter {
  func texture(of plan: PipelinePlan) -> Texture? {
    if let texture = projections[ObjectIdentifier(plan)] { return texture }
    guard error == nil else { return nil }
    let key = paintState.key(for: plan.digest)
    let job = paintState.job(for: plan) { PipelineJob(found: cache.find(key)) }
    if !job.isFound { draw(plan, job, key: key) }
    projections[ObjectIdentifier(plan)] = job.texture
    return job.texture
  }

  private func draw(_ plan: PipelinePlan, _ job: PipelineJob, key: Digest) {
    let bounds = plan.bounds
    var sharedJob = job.sharedJob
    for (index, target) in plan.targets.enumerated() {
      let pictures = job.pictures.withLock { $0 }
      let images = target.passes.map { pass in
        [pass.vertex, pass.fragment].map { self.images(of: $0, in: plan) { pictures[$0] } }
      }
      sharedJob.step(pieces: 1) { _ in
        job.pixels = job.pixels ?? keptMemory(byteCount: 4 * bounds.area).assumingMemoryBound(to: SIMD4<UInt8>.self)
        do throws(Diagnostic) {
          job.passes = .success(try prepare(target.passes, of: plan, images: images))
        } catch {
          job.passes = .failure(error)
          self.error = self.error ?? error
        }
      }
      var painters: [PassPainter<L>] = []
      let tile = SampleTile<L>(in: keptMemory(byteCount: SampleTile<L>.byteCount))
      let side = SampleTile<L>.side
      sharedJob.step(pieces: (bounds.height + side - 1) / side) { row in
        guard error == nil, case .success(let passes) = job.passes, let pixels = job.pixels else { return }
        if painters.isEmpty {
          let memory = keptMemory(byteCount: PassPainter<L>.byteCount)
          painters = passes.map { PassPainter($0.pass, $0.call, triangles: $0.triangles, onto: tile, in: memory) }
        }
        do throws(Diagnostic) {
          try draw(passes, with: &painters, row: row, onto: tile, clear: target.clear.pixel, to: pixels, bounds: bounds)
        } catch {
          self.error = error
        }
      }
      sharedJob.step(pieces: 1) { _ in
        let bytes = Array(UnsafeRawBufferPointer(start: job.pixels, count: 4 * bounds.area))
        job.passes = .success([])
        guard index == plan.targets.count - 1 else {
          let picture = Bitmap(width: bounds.width, height: bounds.height, pixels: bytes)
          return job.pictures.withLock { $0.append(picture) }
        }
        let texture = Texture(Texture.Level(width: bounds.width, height: bounds.height, pixels: bytes))
        job.texture = texture
        if cache.admits(key, byteCount: texture.byteCount) { cache.keep(texture, for: key) }
      }
    }
  }

  private func prepare(_ passes: [PipelinePass], of plan: PipelinePlan, images: [[[Bitmap]]]) throws(Diagnostic)
    -> [PipelineJob.Pass]
  {
    var prepared: [PipelineJob.Pass] = []
    for (pass, images) in zip(passes, images) {
      let geometry = try PassGeometry(pass, of: plan, images: images[0])
      var arguments = plan.arguments(of: pass.fragment, geometry: geometry)
      arguments.images = images[1]
      prepared.append(
        PipelineJob.Pass(
          pass: pass, call: ShaderInvocation(pass.fragment.program, arguments: arguments, position: .identity),
          triangles: geometry.triangles,
          bins: TriangleBins(geometry.triangles, in: plan.bounds, shift: SampleTile<L>.shift)))
    }
    return prepared
  }

  private func draw(
    _ passes: [PipelineJob.Pass], with painters: inout [PassPainter<L>], row: Int, onto tile: SampleTile<L>,
    clear: SIMD4<Int16>, to pixels: UnsafeMutablePointer<SIMD4<UInt8>>, bounds: PixelRect
  ) throws(Diagnostic) {
    let side = SampleTile<L>.side
    let hasDepth = passes.contains { $0.pass.depthTest != .none }
    let bare = SampleTile<L>.bytes(ofSum: SIMD4(truncatingIfNeeded: clear) &<< 4)
    for column in 0..<(bounds.width + side - 1) / side {
      let area = PixelRect(columns: column * side..<(column + 1) * side, rows: row * side..<(row + 1) * side)
        .intersection(bounds)
      let first = pixels + area.minY * bounds.width + area.minX
      guard passes.contains(where: { !$0.bins[column, row].isEmpty }) else {
        for y in 0..<area.height { (first + y * bounds.width).update(repeating: bare, count: area.width) }
        continue
      }
      tile.clear(to: clear, withDepth: hasDepth)
      for index in passes.indices { try painters[index].draw(passes[index].bins[column, row], in: area) }
      tile.resolve(columns: area.width, rows: area.height, to: first, width: bounds.width)
    }
  }
}
