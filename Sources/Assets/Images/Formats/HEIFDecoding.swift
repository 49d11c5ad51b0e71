import CImages
import FlipbookCore
import FlipbookPlatform

/// The main picture of a HEIC or AVIF file. libheif joins its tiles, and turns and crops it as the file says.
func decodeHEIF(_ file: ImageFile) throws(Diagnostic) -> Bitmap {
  let library = try LoadedLibrary(.heif)
  func check(_ outcome: heif_error) throws(Diagnostic) {
    guard outcome.code != heif_error_Ok else { return }
    let message = String(cString: outcome.message)
    guard outcome.code == heif_error_Unsupported_feature || outcome.subcode == heif_suberror_Unsupported_codec else {
      throw file.damage(message)
    }
    throw file.failure(
      "this libheif cannot decode it (\(message))", hint: "install libheif's plugins, or export it as PNG or JPEG")
  }
  let create: HEIFCreate = try library.function("heif_context_alloc")
  let destroy: HEIFDestroy = try library.function("heif_context_free")
  let read: HEIFRead = try library.function("heif_context_read_from_memory")
  let getPrimary: HEIFGetPrimary = try library.function("heif_context_get_primary_image_handle")
  let releaseHandle: HEIFReleaseHandle = try library.function("heif_image_handle_release")
  let decode: HEIFDecode = try library.function("heif_decode_image")
  let releaseImage: HEIFReleaseImage = try library.function("heif_image_release")
  let getPlane: HEIFGetPlane = try library.function("heif_image_get_plane_readonly")
  let context = create()
  defer { destroy(context) }
  var (handle, image): (OpaquePointer?, OpaquePointer?)
  try check(read(context, file.bytes, file.bytes.count, nil))
  try check(getPrimary(context, &handle))
  defer { releaseHandle(handle) }
  func number(_ name: String) throws(Diagnostic) -> Int {
    Int((try library.function("heif_image_handle_" + name) as HEIFGetNumber)(handle))
  }
  func side(_ name: String) throws(Diagnostic) -> Int {
    Int((try library.function("heif_image_get_" + name) as HEIFGetSide)(image, heif_channel_interleaved))
  }
  try file.checkSize(width: number("get_width"), height: number("get_height"))
  try check(decode(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, nil))
  defer { releaseImage(image) }

  var stride: Int32 = 0
  let width = try side("width")
  let height = try side("height")
  try file.checkSize(width: width, height: height)
  guard let plane = getPlane(image, heif_channel_interleaved, &stride) else { throw file.damage("it has no pixels") }
  var grid = PixelGrid(width: width, height: height)
  for row in 0..<height {
    grid.bytes.replaceSubrange(
      4 * width * row..<4 * width * (row + 1),
      with: UnsafeBufferPointer(start: plane + row * Int(stride), count: 4 * width))
  }
  if try number("is_premultiplied_alpha") != 0 { grid.unpremultiply() }
  try colorTransform(of: handle, library)?.convert(&grid)
  grid.premultiply()
  return grid.bitmap(turned: Orientation())
}

private func colorTransform(of handle: OpaquePointer?, _ library: LoadedLibrary) throws(Diagnostic) -> (
  any ColorTransform
)? {
  let getSize: HEIFGetProfileSize = try library.function("heif_image_handle_get_raw_color_profile_size")
  let getProfile: HEIFGetProfile = try library.function("heif_image_handle_get_raw_color_profile")
  let getCodes: HEIFGetCodes = try library.function("heif_image_handle_get_nclx_color_profile")
  let freeCodes: HEIFFreeCodes = try library.function("heif_nclx_color_profile_free")
  var profile = [UInt8](repeating: 0, count: getSize(handle))
  if !profile.isEmpty, getProfile(handle, &profile).code == heif_error_Ok {
    return try ColorProfile.reading(profile, for: .rgb)
  }
  var codes: UnsafeMutablePointer<heif_color_profile_nclx>?
  guard getCodes(handle, &codes).code == heif_error_Ok, let codes else { return nil }
  defer { freeCodes(codes) }
  return ColorConverter.forCodes(
    primaries: Int(codes.pointee.color_primaries.rawValue),
    transfer: Int(codes.pointee.transfer_characteristics.rawValue))
}
