extension GLSLFunction {
  /// The helpers that printed functions call. A shader has them once, before those functions.
  package static let library: String = String(decoding: PackageResources.library_glsl, as: UTF8.self)
}
