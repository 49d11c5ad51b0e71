import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// A texture in the form in which a stage samples it.
private final class StageImage: Cacheable {
  let bitmap: Bitmap
  var byteCount: Int { bitmap.pixels.count }

  init(_ bitmap: Bitmap) { self.bitmap = bitmap }
}

private final class StageImageJob {
  let sharedJob: SharedJob = SharedJob()
  let isFound: Bool
  var image: StageImage?

  init(found: StageImage?) {
    image = found
    isFound = found != nil
  }
}

extension Painter {
  /// `picture` gives one of the pipeline's earlier targets.
  func images(of call: StageCall?, in plan: PipelinePlan, picture: (Int) -> Bitmap) -> [Bitmap] {
    (call?.textures ?? []).map { source, isPyramid in
      let pyramid = plan.pyramid(of: source, isPyramid: isPyramid)
      switch source {
      case .target(let index): return picture(index)
      case .image(let bitmap):
        guard isPyramid else { return bitmap }
        let key = Digest(of: .pyramid) { $0.add(bitmap.digest) }
        return cache.value(for: key) { StageImage(Texture(bitmap).bitmap(laidOutAs: pyramid)) }.bitmap
      case .view(let index):
        return image(of: plan.view(index, isPyramid: isPyramid), as: pyramid, isPyramid: isPyramid)
      }
    }
  }

  private func image(of view: PipelinePlan.View, as pyramid: Pyramid, isPyramid: Bool) -> Bitmap {
    let key = paintState.key(for: Digest(of: isPyramid ? .pyramid : .stageImage) { $0.add(view.picture.digest) })
    let job = paintState.job(for: view) { StageImageJob(found: cache.find(key)) }
    if !job.isFound, let texture = texture(of: view.picture) {
      var sharedJob = job.sharedJob
      sharedJob.step(pieces: 1) { _ in
        let image = StageImage(isPyramid ? texture.bitmap(laidOutAs: pyramid) : texture.bitmap(width: pyramid.width))
        job.image = image
        if cache.admits(key, byteCount: image.byteCount) { cache.keep(image, for: key) }
      }
    }
    return job.image?.bitmap ?? .nothing
  }
}

extension Bitmap {
  /// Stands in for a texture in a frame that has failed.
  static var nothing: Bitmap { Bitmap(width: 0, height: 0, pixels: []) }
}

extension Texture {
  /// A level doubles a single column, which `width` undoes.
  func bitmap(width: Int) -> Bitmap {
    let whole = level(0)
    let pixels = width == whole.width ? whole.pixels : (0..<4 * whole.height).map { whole.pixels[$0 / 4 * 8 + $0 % 4] }
    return Bitmap(width: width, height: whole.height, pixels: pixels)
  }

  fileprivate func bitmap(laidOutAs pyramid: Pyramid) -> Bitmap {
    let whole = pyramid.size
    var pixels = [UInt8](repeating: 0, count: 4 * whole.x * whole.y)
    pixels.withUnsafeMutableBytes { bytes in
      guard let target = bytes.baseAddress?.assumingMemoryBound(to: UInt32.self) else { return }
      for index in pyramid.levels {
        let level = level(index)
        let size = pyramid.size(of: index)
        let origin = pyramid.origin(of: index)
        level.pixels.withUnsafeBytes { bytes in
          guard let source = bytes.baseAddress?.assumingMemoryBound(to: UInt32.self) else { return }
          for y in -1...size.y {
            let from = source + (y + size.y) % size.y * level.width
            let to = target + (origin.y + y) * whole.x + origin.x
            to.update(from: from, count: size.x)
            to[-1] = from[size.x - 1]
            to[size.x] = from[0]
          }
        }
      }
    }
    return Bitmap(width: whole.x, height: whole.y, pixels: pixels)
  }
}
