import FlipbookCore
import FlipbookPlatform
import FlipbookRaster
import FlipbookShaderIR

/// A kernel's compiled function.
struct NativeKernel: Sendable {
  typealias Function =
    @convention(c) @Sendable (_ area: UnsafeRawPointer, _ words: UnsafeRawPointer, _ scratch: UnsafeMutableRawPointer)
    ->
    Int32

  let source: KernelSource
  let function: Function
  /// Keeps the function loaded.
  private let library: LoadedLibrary

  init(_ source: KernelSource, in library: LoadedLibrary) throws(Diagnostic) {
    guard let address = library.address(of: source.name) else {
      throw Diagnostic(rule: "unloadable-code", "the compiled code lacks its function", hint: "check the C compiler")
    }
    self.source = source
    function = unsafeBitCast(address, to: Function.self)
    self.library = library
  }
}

/// Runs a compiled kernel for one call.
final class NativeMachine {
  private let call: ShaderInvocation
  private let kernel: NativeKernel
  private var words: [UInt32] = []
  /// With the places in `words` for their addresses, which hold only while they are borrowed.
  private var images: [(pixels: [UInt8], place: Int)] = []
  private let scratch: UnsafeMutableRawPointer

  init(_ call: ShaderInvocation, _ kernel: NativeKernel) {
    self.call = call
    self.kernel = kernel
    scratch = .allocate(byteCount: 64 * kernel.source.scratchVectors, alignment: 64)
    let textures = Textures<NativeLanes>(call)
    let end = kernel.source.parameters.reduce(0) { $0 + $1.wordCount }
    var buffers: [UInt32] = []
    for parameter in kernel.source.parameters {
      switch parameter {
      case .word(let operation):
        words.append(call.bits(of: operation))
      case .buffer(let index):
        let table = call.table(buffer: index)
        words += [end + buffers.count, table.count].map(UInt32.init(clamping:))
        buffers += table
      case .picture(let texture, let sampler):
        let place = words.count
        words += repeatElement(0, count: parameter.wordCount)
        switch textures.reader(texture, sampler) {
        case .transparent: break
        case .layer(let reader): words.replaceSubrange(place..., with: reader.pictureWords)
        case .image(let image, _):
          words[place + 2] = UInt32(image.readableSize.x)
          words[place + 3] = UInt32(image.readableSize.y)
          images.append((image.pixels, place))
        }
      }
    }
    words += buffers
  }

  deinit { scratch.deallocate() }

  /// Both surfaces must cover the area, and it must not be empty.
  func shade(_ area: PixelRect, from source: Surface, into target: Surface) throws(Diagnostic) {
    let map = call.position
    var fields = [map.a, map.c, map.tx, map.b, map.d, map.ty].map { Int(truncatingIfNeeded: $0.bitPattern) }
    fields += [area.minX, area.minY, area.width, area.height]
    for surface in [source, target] {
      let row = surface[area.minY]
      let first = surface[area.minY].address(area.minX)
      fields += [Int(bitPattern: first), row.address(area.minX, plane: 1) - first, surface.rowStride]
    }
    try run(fields)
  }

  func run(_ planes: LanePlanes, count: Int) throws(Diagnostic) {
    let inputs = Int(bitPattern: planes.inputs)
    let outputs = Int(bitPattern: planes.outputs)
    let stride = 2 * planes.stride
    try run([0, 0, 0, 0, 0, 0, 0, 0, count, 1, inputs, stride, 0, outputs, stride, 0])
  }

  private func run(_ area: [Int]) throws(Diagnostic) {
    let error = Int(run(area, borrowing: images[...]))
    if error > 0 { throw .outOfFuel(in: call.program, loop: kernel.source.loops[error - 1]) }
  }

  private func run(_ area: [Int], borrowing images: ArraySlice<(pixels: [UInt8], place: Int)>) -> Int32 {
    guard let (pixels, place) = images.first else { return kernel.function(area, words, scratch) }
    return pixels.withUnsafeBytes { bytes in
      words.replaceSubrange(place..<place + 2, with: bytes.baseAddress?.words ?? [0, 0])
      return run(area, borrowing: images.dropFirst())
    }
  }
}

extension UnsafeRawPointer {
  /// The address as C finds it in two words.
  var words: [UInt32] { [0, 32].map { UInt32(truncatingIfNeeded: Int(bitPattern: self) >> $0) } }
}
