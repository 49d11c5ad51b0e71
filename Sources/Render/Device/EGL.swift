import CGL
import FlipbookCore
import FlipbookPlatform

/// The functions of EGL, which finds devices and makes contexts without a display.
struct EGL: @unchecked Sendable {
  static let shared: Result<EGL, Diagnostic> = Result { () throws(Diagnostic) in try EGL() }

  let find: EntryPoints
  let getError: PFNEGLGETERRORPROC
  let queryDevicesEXT: PFNEGLQUERYDEVICESEXTPROC
  let queryDeviceStringEXT: PFNEGLQUERYDEVICESTRINGEXTPROC
  let getPlatformDisplayEXT: PFNEGLGETPLATFORMDISPLAYEXTPROC
  let initialize: PFNEGLINITIALIZEPROC
  let bindAPI: PFNEGLBINDAPIPROC
  let createContext: PFNEGLCREATECONTEXTPROC
  let destroyContext: PFNEGLDESTROYCONTEXTPROC
  let makeCurrent: PFNEGLMAKECURRENTPROC
  let getCurrentContext: PFNEGLGETCURRENTCONTEXTPROC

  private init() throws(Diagnostic) {
    find = EntryPoints(address: try LoadedLibrary(.egl).function("eglGetProcAddress"))
    getError = try find.function("eglGetError")
    queryDevicesEXT = try find.function("eglQueryDevicesEXT")
    queryDeviceStringEXT = try find.function("eglQueryDeviceStringEXT")
    getPlatformDisplayEXT = try find.function("eglGetPlatformDisplayEXT")
    initialize = try find.function("eglInitialize")
    bindAPI = try find.function("eglBindAPI")
    createContext = try find.function("eglCreateContext")
    destroyContext = try find.function("eglDestroyContext")
    makeCurrent = try find.function("eglMakeCurrent")
    getCurrentContext = try find.function("eglGetCurrentContext")
  }

  /// For the call that has just failed on this thread.
  func failure(to action: String) -> Diagnostic {
    .noGPU("cannot \(action): EGL error 0x\(String(getError(), radix: 16))")
  }
}

struct EntryPoints {
  let address: PFNEGLGETPROCADDRESSPROC

  /// `Function` must be the C function's type.
  func function<Function>(_ name: String) throws(Diagnostic) -> Function {
    guard let function = address(name) else { throw .noGPU("no graphics driver offers `\(name)`") }
    return unsafeBitCast(function, to: Function.self)
  }
}
