import CGL
import FlipbookCore
import FlipbookPlatform

/// Something that runs OpenGL: a graphics card, or a driver that does its work on the processor.
package struct GPUDevice: @unchecked Sendable {
  /// As far as it is known without starting the driver. A context has the exact one.
  package let name: String
  package let isSoftware: Bool
  let handle: EGLDeviceEXT

  /// Loads no driver, so a machine without a graphics card pays nothing to learn that.
  package static var mayHaveHardware: Bool { !files().isEmpty }

  /// The files through which drivers reach graphics cards.
  package static func files(in devices: String = "/dev") -> [String] {
    var found: [String] = []
    for (folder, prefix) in [(devices, "nvidia"), (devices + "/dri", "renderD")] {
      // A machine without the folder has no such device.
      try? forEachName(inFolder: folder) { name in
        if name.hasPrefix(prefix), Int(name.dropFirst(prefix.count)) != nil { found.append(folder + "/" + name) }
      }
    }
    return found.sorted()
  }

  /// Hardware comes first. Throws if there is none of either kind.
  package static func all() throws(Diagnostic) -> [GPUDevice] {
    let egl = try EGL.shared.get()
    var handles: [EGLDeviceEXT?] = Array(repeating: nil, count: 64)
    var count: EGLint = 0
    guard egl.queryDevicesEXT(EGLint(handles.count), &handles, &count) != 0, count > 0 else {
      throw .noGPU("EGL finds no device")
    }
    let devices = handles.prefix(Int(count)).compactMap(\.self).map { GPUDevice($0, egl) }
    return devices.filter { !$0.isSoftware } + devices.filter(\.isSoftware)
  }

  private init(_ handle: EGLDeviceEXT, _ egl: EGL) {
    func text(_ key: EGLint) -> String? { egl.queryDeviceStringEXT(handle, key).map { String(cString: $0) } }
    let extensions = text(EGL_EXTENSIONS)?.split(separator: " ") ?? []
    self.handle = handle
    isSoftware = extensions.contains("EGL_MESA_device_software")
    let renderer = extensions.contains("EGL_EXT_device_query_name") ? text(EGL_RENDERER_EXT) : nil
    let file = extensions.contains("EGL_EXT_device_drm") ? text(EGL_DRM_DEVICE_FILE_EXT) : nil
    name = renderer ?? file ?? (isSoftware ? "Mesa's software device" : "a graphics card")
  }
}
