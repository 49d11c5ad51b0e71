import CGL
import FlipbookCore

/// An OpenGL 4.5 context. It, and all that was made in it, may be used only on the thread that made it.
///
/// Commands are queued and do not throw. Before trusting what they made, wait for a `GPUFence` or call `check`.
package final class GPUContext {
  /// The driver's name for the device.
  package let name: String
  /// Also where Mesa has no driver for a card, and stands in for it.
  package let isSoftware: Bool
  let gl: GL
  private let egl: EGL
  private let display: EGLDisplay
  private let handle: EGLContext
  /// OpenGL reports each only once.
  private var error: Diagnostic?

  package init(_ device: GPUDevice) throws(Diagnostic) {
    let egl = try EGL.shared.get()
    let gl = try GL(egl.find)
    // All contexts of a device share its display, which therefore stays open.
    guard let display = egl.getPlatformDisplayEXT(EGLenum(EGL_PLATFORM_DEVICE_EXT), device.handle, nil),
      egl.initialize(display, nil, nil) != 0, egl.bindAPI(EGLenum(EGL_OPENGL_API)) != 0
    else { throw egl.failure(to: "start \(device.name)") }
    let attributes = [
      EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE,
    ]
    guard let handle = egl.createContext(display, nil, nil, attributes) else {
      throw egl.failure(to: "start OpenGL 4.5 on \(device.name)")
    }
    guard egl.makeCurrent(display, nil, nil, handle) != 0 else {
      defer { _ = egl.destroyContext(display, handle) }
      throw egl.failure(to: "use \(device.name) without a window")
    }
    let name = gl.getString(GLenum(GL_RENDERER)).map { String(cString: $0) } ?? device.name
    self.egl = egl
    self.gl = gl
    self.display = display
    self.handle = handle
    self.name = name
    isSoftware = device.isSoftware || name.split { !$0.isLetter }.contains { $0 == "llvmpipe" || $0 == "softpipe" }
  }

  deinit {
    if isCurrent { _ = egl.makeCurrent(display, nil, nil, nil) }
    _ = egl.destroyContext(display, handle)
  }

  /// What is dropped while its context is not current stays until the context goes.
  var isCurrent: Bool { egl.getCurrentContext() == handle }

  /// Later commands see all that earlier shaders wrote.
  package func barrier() { gl.memoryBarrier(GLbitfield.max) }

  /// Throws if any command so far has failed. Its state is then unknown, so it goes on throwing.
  package func check() throws(Diagnostic) {
    if error == nil {
      let isLost = gl.getGraphicsResetStatus() != GLenum(GL_NO_ERROR)
      error = Self.error(isLost ? GLenum(GL_CONTEXT_LOST) : gl.getError(), on: name)
    }
    if let error { throw error }
  }

  static func error(_ error: GLenum, on device: String) -> Diagnostic? {
    switch Int32(truncatingIfNeeded: error) {
    case GL_NO_ERROR: nil
    case GL_CONTEXT_LOST: .gpuLost(device)
    case GL_OUT_OF_MEMORY: .gpuMemory(device)
    default: .gpuFailure("\(device) refused a command: OpenGL error 0x\(String(error, radix: 16))")
    }
  }

  /// The most bytes that a shader can reach in one buffer. llvmpipe states 128 MB, but reaches any that it can make.
  package var storageLimit: Int {
    name.hasPrefix("llvmpipe") ? Int(Int32.max) : limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
  }

  private func limit(_ key: Int32) -> Int {
    var value: GLint = 0
    gl.getIntegerv(GLenum(key), &value)
    return Int(value)
  }
}
