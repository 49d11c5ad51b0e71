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

  /// Tells whether the commands before it got done in that time, and throws if any has failed.
  package func wait(seconds: Double) throws(Diagnostic) -> Bool {
    let state = context.gl.clientWaitSync(handle, 0, GLuint64(seconds * 1e9))
    try context.check()
    if state == GLenum(GL_WAIT_FAILED) { throw .gpuLost(context.name) }
    return state != GLenum(GL_TIMEOUT_EXPIRED)
  }
}
