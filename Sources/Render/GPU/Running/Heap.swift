import FlipbookCore
import FlipbookDevice
import Synchronization

/// The one buffer that holds all pixels: the frame's layers first, and then images, which stay from frame to frame.
final class Heap {
  /// Which images the heap holds, for other threads to ask. The answer may be out of date when their frame runs.
  final class Catalogue: Sendable {
    fileprivate let places: Mutex<[Digest: Range<Int>]> = Mutex([:])

    func holds(_ bitmap: Bitmap) -> Bool { places.withLock { $0[bitmap.digest] != nil } }
  }

  private let context: GPUContext
  private let catalogue: Catalogue
  /// These are all in words.
  private let limit: Int
  private let imageBudget: Int
  private var layerRoom: Int = 0
  private var imageRoom: Int = 0
  private var gaps: RangeAllocator = RangeAllocator(0..<0)
  private var buffer: GPUBuffer?

  init(in context: GPUContext, catalogue: Catalogue, limit: Int, imageBudget: Int) {
    self.context = context
    self.catalogue = catalogue
    self.limit = limit
    self.imageBudget = imageBudget
  }

  /// The buffer, with room for the job's layers and all of its images. `found` gets the address of each of those.
  func prepare(for job: Job, upload: GPUBuffer, found: (Job.Image, Int) -> Void) throws(Diagnostic) -> GPUBuffer {
    let buffer = try buffer(layers: job.layerWords, images: job.images.reduce(0) { $0 + $1.wordCount })
    for (image, place) in zip(job.images, place(job.images)) {
      found(image, place.address)
      guard place.isNew else { continue }
      if let start = image.stagedAt {
        upload.copy(start..<start + image.bitmap.pixels.count, to: buffer, at: place.address * 4)
      } else {
        buffer.write(image.bitmap.pixels, at: place.address * 4)
      }
    }
    return buffer
  }

  private func buffer(layers: Int, images: Int) throws(Diagnostic) -> GPUBuffer {
    if let buffer, layers <= layerRoom, images <= imageRoom { return buffer }
    guard layers + images <= limit else {
      throw .tooLarge("layers and images", bytes: (layers + images) * 4, limit: limit * 4)
    }
    buffer = nil
    // A layer that grows from frame to frame must not cost a new buffer each time.
    let spare = (limit - layers - images) / 2
    layerRoom = RangeAllocator.rounded(layers + min(max(layerRoom - layers, layers / 2), spare / 2))
    imageRoom = images + (images + imageRoom == 0 ? 0 : min(max(imageBudget - images, 0), spare))
    dropAllImages()
    let larger = try GPUBuffer(bytes: (layerRoom + imageRoom) * 4, in: context)
    buffer = larger
    return larger
  }

  /// When room runs out, the images of other frames go. If the gaps that they leave are too small, all go.
  private func place(_ images: [Job.Image]) -> [(address: Int, isNew: Bool)] {
    var places = catalogue.places.withLock { $0 }
    var new = Set<Digest>()
    func fit() -> Bool {
      for image in images where places[image.bitmap.digest] == nil {
        guard let place = gaps.take(image.wordCount) else { return false }
        places[image.bitmap.digest] = place
        new.insert(image.bitmap.digest)
      }
      return true
    }
    var kept = Set(images.map(\.bitmap.digest))
    while !fit() {
      for (digest, place) in places where !kept.contains(digest) {
        gaps.giveBack(place)
        places[digest] = nil
      }
      kept = []
    }
    catalogue.places.withLock { $0 = places }
    return images.compactMap { image in
      places[image.bitmap.digest].map { ($0.lowerBound, new.contains(image.bitmap.digest)) }
    }
  }

  private func dropAllImages() {
    catalogue.places.withLock { $0 = [:] }
    gaps = RangeAllocator(layerRoom..<layerRoom + imageRoom)
  }
}

extension Job.Image {
  fileprivate var wordCount: Int { RangeAllocator.rounded(bitmap.pixels.count / 4) }
}
