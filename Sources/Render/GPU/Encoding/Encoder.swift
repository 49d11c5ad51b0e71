import FlipbookCPU
import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// Turns one plan into passes. A pass is a kernel run on every pixel of one surface.
final class Encoder {
  private struct Pass {
    let kernel: Kernel
    let record: Record
    let target: DeviceSurface
  }

  /// Words of spent surfaces, beyond which it pays to wait for their readers and use the memory again.
  private static var mostSpent: Int { 32 << 20 }

  let words: WordBuffer
  let listBuilder: GPUDisplayListBuilder
  let shaders: ShaderKernels
  let tiler: ShapeTiler
  /// Such a device runs both sides of every branch, so each pass gets a kernel that knows its own commands alone.
  let isSoftware: Bool
  /// How gradients are dithered, as the kernels number it.
  let dither: Int32
  /// A surface without pixels.
  let nothing: DeviceSurface
  /// Glass and shadows paint draws again, and what those read is made once.
  var layers: [ObjectIdentifier: DeviceSurface] = [:]
  var ramps: [ObjectIdentifier: Record] = [:]
  var halves: [Record: DeviceSurface] = [:]
  var imageSurfaces: [Digest: DeviceSurface] = [:]
  var images: [Job.Image] = []
  /// Those that the frame runs, in the order that their errors count in.
  var functions: [(program: ShaderProgram, error: (UInt32) -> Diagnostic?)] = []
  private var passes: [Pass] = []
  private var heap: RangeAllocator = RangeAllocator(0..<Int.max)
  private var spent: [Range<Int>] = []
  /// No new pass has this level or a lower one.
  private var floor: Int = 0

  init(
    words: WordBuffer, listBuilder: GPUDisplayListBuilder, shaders: ShaderKernels, isOnOpaque: Bool, isSoftware: Bool
  ) {
    words.truncate(to: 1)
    self.words = words
    self.listBuilder = listBuilder
    self.shaders = shaders
    self.isSoftware = isSoftware
    tiler = ShapeTiler(words: words)
    dither = isOnOpaque ? 1 : 2
    nothing = DeviceSurface(.empty, .deep, at: 0, in: words)
  }

  func job(for plan: DisplayList) throws(Diagnostic) -> Job {
    // The status and the frame come first in the heap, so that one copy reads both back.
    _ = allocate(words: Status.wordCount + plan.canvas.area)
    let commands = CommandLists(over: plan.canvas)
    try add(plan.draws, to: commands)
    let record = try finish(commands)
    var frame = DeviceSurface(plan.canvas, .frame, at: Status.wordCount, in: words)
    frame.level = max(commands.level, floor) + 1
    passes.append(Pass(kernel: painter(for: commands), record: record, target: frame))
    let batches = batches()
    try words.checkRoom()
    return Job(batches: batches, images: images, layerWords: heap.peak, frameWords: plan.canvas.area)
  }

  /// Makes a surface with a kernel that reads no other of a higher level than `level`.
  func schedule(
    _ kernel: Kernel, record: Record, over bounds: PixelRect, as format: DeviceSurface.Format = .deep, after level: Int
  ) -> DeviceSurface {
    let memory = allocate(words: bounds.area * format.wordsPerPixel)
    var target = DeviceSurface(bounds, format, at: memory.lowerBound, in: words)
    target.memory = memory
    target.level = max(level, floor) + 1
    passes.append(Pass(kernel: kernel, record: record, target: target))
    return target
  }

  /// Memory for the next pass that is scheduled.
  func allocate(words count: Int) -> Range<Int> { heap.take(count) ?? 0..<0 }

  /// Says that all passes that read the surface are scheduled.
  func retire(_ surface: DeviceSurface) {
    spent.append(surface.memory)
    guard spent.reduce(0, { $0 + $1.count }) > Self.mostSpent else { return }
    for memory in spent { heap.giveBack(memory) }
    spent = []
    floor = passes.reduce(floor) { max($0, $1.target.level) }
  }

  /// The passes of one level wait for none of each other, so all that share a kernel are one batch.
  private func batches() -> [Job.Batch] {
    func rank(_ pass: Pass) -> (Int, UInt64, UInt64) {
      (pass.target.level, pass.kernel.digest.low, pass.kernel.digest.high)
    }
    var batches: [Job.Batch] = []
    for pass in passes.sorted(by: { rank($0) < rank($1) }) {
      if batches.last?.level != pass.target.level || batches.last?.kernel.digest != pass.kernel.digest {
        batches.append(Job.Batch(kernel: pass.kernel, level: pass.target.level, table: words.next))
      }
      words.add(int: batches[batches.count - 1].tileCount)
      words.add(pass.target.record)
      words.add(pass.record)
      batches[batches.count - 1].passCount += 1
      batches[batches.count - 1].tileCount += TileGrid(over: pass.target.bounds).count
    }
    return batches
  }
}
