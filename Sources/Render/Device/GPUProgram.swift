import CGL
import FlipbookCore

/// A compute shader, compiled.
package final class GPUProgram {
  private let context: GPUContext
  private let handle: GLuint

  package init(compute source: String, in context: GPUContext) throws(Diagnostic) {
    let gl = context.gl
    self.context = context
    handle = source.withCString { gl.createShaderProgramv(GLenum(GL_COMPUTE_SHADER), 1, [$0]) }
    try context.check()
    var isLinked: GLint = 0
    gl.getProgramiv(handle, GLenum(GL_LINK_STATUS), &isLinked)
    guard isLinked != 0 else { throw .gpuFailure("\(context.name) cannot compile a shader: \(log)") }
  }

  deinit {
    if context.isCurrent { context.gl.deleteProgram(handle) }
  }

  /// Sets the `ivec4` uniform that has this `layout(location)`.
  package func set(_ location: Int32, _ value: SIMD4<Int32>) {
    context.gl.programUniform4i(handle, location, value.x, value.y, value.z, value.w)
  }

  /// The counts are of work groups.
  package func dispatch(_ x: Int, _ y: Int = 1, _ z: Int = 1) {
    context.gl.useProgram(handle)
    context.gl.dispatchCompute(GLuint(clamping: x), GLuint(clamping: y), GLuint(clamping: z))
  }

  private var log: String {
    var bytes: [GLchar] = Array(repeating: 0, count: 2000)
    var count: GLsizei = 0
    context.gl.getProgramInfoLog(handle, GLsizei(bytes.count), &count, &bytes)
    let text = String(decoding: bytes.prefix(Int(count)).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    return text.split(separator: "\n").joined(separator: "; ")
  }
}
