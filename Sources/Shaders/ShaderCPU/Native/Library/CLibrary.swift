/// The C that every kernel starts with. It needs no header, and mirrors the interpreter operation by operation.
enum CLibrary {
  static let text: String = String(
    decoding: PackageResources.arithmetic_h + PackageResources.pixels_h + PackageResources.sampling_h, as: UTF8.self)
}
