import CGL
import FlipbookCore

/// Memory that shaders read and write as a storage block. What it holds at first is unknown.
package final class GPUBuffer {
  package enum Use: Sendable {
    /// On the device. `write` and `read` copy.
    case device
    /// Written through `memory`, while no queued command reads that part.
    case upload
    /// Read through `memory`, after a barrier and a fence.
    case readBack
  }

  /// In bytes.
  package let size: Int
  /// Valid for as long as the buffer is. Empty for one on the device.
  package private(set) var memory: UnsafeMutableRawBufferPointer = UnsafeMutableRawBufferPointer(start: nil, count: 0)
  private(set) var handle: GLuint = 0
  private let context: GPUContext

  package init(bytes: Int, _ use: Use = .device, in context: GPUContext) throws(Diagnostic) {
    // OpenGL has no empty buffers.
    self.context = context
    size = max(bytes, 4)
    let gl = context.gl
    let access = (use == .upload ? GL_MAP_WRITE_BIT : GL_MAP_READ_BIT) | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT
    let flags = GL_DYNAMIC_STORAGE_BIT | (use == .device ? 0 : access) | (use == .readBack ? GL_CLIENT_STORAGE_BIT : 0)
    gl.createBuffers(1, &handle)
    gl.namedBufferStorage(handle, size, nil, GLbitfield(flags))
    try context.check()
    guard use != .device else { return }
    guard let start = gl.mapNamedBufferRange(handle, 0, size, GLbitfield(access)) else {
      throw .gpuMemory(context.name)
    }
    memory = UnsafeMutableRawBufferPointer(start: start, count: size)
  }

  package convenience init<Value: BitwiseCopyable>(_ values: [Value], in context: GPUContext) throws(Diagnostic) {
    try self.init(bytes: values.count * MemoryLayout<Value>.stride, in: context)
    write(values)
  }

  deinit {
    if context.isCurrent { context.gl.deleteBuffers(1, [handle]) }
  }

  /// Offsets and ranges are in bytes.
  package func write(_ values: [some BitwiseCopyable], at offset: Int = 0) {
    values.withUnsafeBytes { context.gl.namedBufferSubData(handle, offset, $0.count, $0.baseAddress) }
  }

  /// Waits for all queued commands.
  package func read<Value: BitwiseCopyable>(count: Int, at offset: Int = 0) throws(Diagnostic) -> [Value] {
    context.barrier()
    let values = [Value](unsafeUninitializedCapacity: count) { values, filled in
      context.gl.getNamedBufferSubData(handle, offset, count * MemoryLayout<Value>.stride, values.baseAddress)
      filled = count
    }
    try context.check()
    return values
  }

  package func copy(_ range: Range<Int>? = nil, to target: GPUBuffer, at offset: Int = 0) {
    context.gl.copyNamedBufferSubData(handle, target.handle, range?.lowerBound ?? 0, offset, range?.count ?? size)
  }

  package func bind(at binding: UInt32) {
    context.gl.bindBufferRange(GLenum(GL_SHADER_STORAGE_BUFFER), binding, handle, 0, size)
  }
}
