import CGL
import FlipbookCore

/// A place in the queue of commands. Making one sends those before it on their way.
package final class GPUFence {
  private let context: GPUContext
  private let handle: GLsync?

  package init(in context: GPUContext) {
    self.context = context
    handle = context.gl.fenceSync(GLenum(GL_SYNC_GPU_COMMANDS_COMPLETE), 0)
    context.gl.flush()
  }

  deinit {
    if context.isCurrent { context.gl.deleteSync(handle) }
  }

  /// Returns when the commands before it are done, and throws if any has failed.
  package func wait() throws(Diagnostic) {
    let nanoseconds: GLuint64 = 100_000_000
    var state: GLenum
    repeat {
      state = context.gl.clientWaitSync(handle, 0, nanoseconds)
      try context.check()
    } while state == GLenum(GL_TIMEOUT_EXPIRED)
    if state == GLenum(GL_WAIT_FAILED) { throw .gpuLost(context.name) }
  }
}
