import CGL
import FlipbookCore

/// A picture on the device. What it holds at first is unknown.
package final class GPUTexture {
  /// Named as in a shader's `layout`.
  package enum Format: Sendable, CaseIterable {
    case r8, r16, r32ui, rgba8, rgba16, rgba16f, rgba32f

    package var bytesPerPixel: Int { layout.bytes }

    fileprivate var layout: (stored: Int32, channels: Int32, type: Int32, bytes: Int) {
      switch self {
      case .r8: (GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1)
      case .r16: (GL_R16, GL_RED, GL_UNSIGNED_SHORT, 2)
      case .r32ui: (GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4)
      case .rgba8: (GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4)
      case .rgba16: (GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8)
      case .rgba16f: (GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8)
      case .rgba32f: (GL_RGBA32F, GL_RGBA, GL_FLOAT, 16)
      }
    }
  }

  package let width: Int
  package let height: Int
  package let format: Format
  private var handle: GLuint = 0
  private let context: GPUContext

  package init(width: Int, height: Int, _ format: Format, in context: GPUContext) throws(Diagnostic) {
    let limit = context.limit(GL_MAX_TEXTURE_SIZE)
    guard min(width, height) > 0, max(width, height) <= limit else {
      try context.check()
      throw .gpuFailure("\(context.name) holds pictures of 1 to \(limit) pixels a side, not \(width) × \(height)")
    }
    (self.width, self.height, self.format, self.context) = (width, height, format, context)
    let gl = context.gl
    gl.createTextures(GLenum(GL_TEXTURE_2D), 1, &handle)
    gl.textureStorage2D(handle, 1, GLenum(format.layout.stored), GLsizei(width), GLsizei(height))
    for key in [GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER] {
      gl.textureParameteri(handle, GLenum(key), format == .r32ui ? GL_NEAREST : GL_LINEAR)
    }
    for key in [GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T] { gl.textureParameteri(handle, GLenum(key), GL_CLAMP_TO_EDGE) }
    try context.check()
  }

  deinit {
    if context.isCurrent { context.gl.deleteTextures(1, [handle]) }
  }

  /// In bytes.
  package var size: Int { width * height * format.bytesPerPixel }

  /// All of it, with no gaps between rows.
  package func write(_ pixels: [some BitwiseCopyable]) {
    pixels.withUnsafeBytes { bytes in
      precondition(bytes.count >= size)
      let (channels, type) = (GLenum(format.layout.channels), GLenum(format.layout.type))
      context.gl.textureSubImage2D(handle, 0, 0, 0, GLsizei(width), GLsizei(height), channels, type, bytes.baseAddress)
    }
  }

  /// Queues a copy of all of it, with no gaps between rows.
  package func copy(to buffer: GPUBuffer) {
    let (gl, layout) = (context.gl, format.layout)
    gl.bindBuffer(GLenum(GL_PIXEL_PACK_BUFFER), buffer.handle)
    gl.getTextureImage(handle, 0, GLenum(layout.channels), GLenum(layout.type), GLsizei(clamping: buffer.size), nil)
    gl.bindBuffer(GLenum(GL_PIXEL_PACK_BUFFER), 0)
  }

  package func bindImage(at binding: UInt32) {
    context.gl.bindImageTexture(binding, handle, 0, 0, 0, GLenum(GL_READ_WRITE), GLenum(format.layout.stored))
  }

  /// Sampling is linear, and clamped to the edge.
  package func bindSampler(at binding: UInt32) { context.gl.bindTextureUnit(binding, handle) }
}
