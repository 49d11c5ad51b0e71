import FlipbookCore
import Synchronization

/// A compute shader that makes the pixels of a pass.
final class Kernel: Sendable {
  static let convolve: Kernel = Kernel(files: PackageResources.convolve_glsl)
  static let halve: Kernel = Kernel(files: PackageResources.halve_glsl)
  static let pyramid: Kernel = Kernel(files: PackageResources.pyramid_glsl)
  static let mesh: Kernel = Kernel(files: PackageResources.mesh_glsl)
  static let dust: Kernel = Kernel(files: PackageResources.particles_glsl)

  /// One for each set of commands that has been asked for.
  private static let painters: Mutex<[PaintCommand.Set: Kernel]> = Mutex([:])

  let source: String
  let digest: Digest
  /// A driver resets a device that one dispatch keeps busy for seconds.
  let tilesAtOnce: Int

  /// The parts follow those that all kernels share. Every device takes 65,535 work groups.
  init(parts: [[UInt8]], tilesAtOnce: Int = 65535) {
    let shared = [PackageResources.common_glsl, PackageResources.color_glsl, PackageResources.coverage_glsl]
    let bytes = Array(([Array("#version 450".utf8)] + shared + parts).joined(separator: [UInt8(ascii: "\n")]))
    source = String(decoding: bytes, as: UTF8.self)
    digest = Digest().adding(bytes: bytes)
    self.tilesAtOnce = tilesAtOnce
  }

  private convenience init(files: [UInt8]...) { self.init(parts: files) }

  static func paint(knowing commands: PaintCommand.Set) -> Kernel {
    painters.withLock { painters in
      if let known = painters[commands] { return known }
      let kernel = Kernel(
        files: Array("const int knownCommands = \(commands.rawValue);".utf8), PackageResources.blend_glsl,
        PackageResources.inks_glsl, PackageResources.paint_glsl)
      painters[commands] = kernel
      return kernel
    }
  }
}
