import CImages
import FlipbookCore
import FlipbookPlatform

/// Converts from an ICC profile's colours to sRGB, through Little CMS, whose transforms threads may share.
final class ColorProfile: @unchecked Sendable {
  enum Model: String {
    case rgb = "RGB "
    case grey = "GRAY"
    case cmyk = "CMYK"
  }

  private let model: Model
  private let transform: cmsHTRANSFORM
  private let apply: ColorApplyTransform
  private let delete: ColorDeleteTransform

  /// `nil` if there is nothing to convert: the profile is sRGB, or is left over from pixels of another model.
  static func reading(_ bytes: [UInt8]?, for pixels: Model, in file: ImageFile) throws(Diagnostic) -> ColorProfile? {
    guard let bytes else { return nil }
    guard bytes[...].has("acsp", at: 36) else { throw damage(in: file) }
    guard let model = Model(rawValue: bytes[16..<20].text), model == pixels || (model, pixels) == (.rgb, .grey) else {
      return nil
    }
    let profile = try ColorProfile(bytes, model: model, in: file)
    return profile.isSRGB ? nil : profile
  }

  static func damage(in file: ImageFile) -> Diagnostic {
    file.failure("its colour profile is damaged", hint: "export it again, in sRGB or without a profile")
  }

  private init(_ bytes: [UInt8], model: Model, in file: ImageFile) throws(Diagnostic) {
    let library = try LoadedLibrary(.color)
    let open: ColorOpenProfile = try library.function("cmsOpenProfileFromMem")
    let createSRGB: ColorCreateSRGB = try library.function("cmsCreate_sRGBProfile")
    let close: ColorCloseProfile = try library.function("cmsCloseProfile")
    let create: ColorCreateTransform = try library.function("cmsCreateTransform")
    apply = try library.function("cmsDoTransform")
    delete = try library.function("cmsDeleteTransform")
    guard let source = open(bytes, UInt32(bytes.count)) else { throw Self.damage(in: file) }
    let target = createSRGB()
    defer { for profile in [source, target] { _ = close(profile) } }
    let layout = model == .rgb ? ColorLayoutRGBA : model == .grey ? ColorLayoutGrey : ColorLayoutInvertedCMYK
    // Optimised, greys would be interpolated from 33 levels.
    let flags = UInt32(model == .grey ? cmsFLAGS_NOOPTIMIZE : 0)
    guard let transform = create(source, layout, target, ColorLayoutRGBA, UInt32(INTENT_PERCEPTUAL), flags) else {
      throw Self.damage(in: file)
    }
    (self.model, self.transform) = (model, transform)
  }

  deinit { delete(transform) }

  /// Alpha must be straight, and is left as it is. Inks, which are inverted, become opaque colours.
  func convert(_ grid: inout PixelGrid) {
    switch model {
    case .rgb: grid.withPixels(run)
    case .cmyk:
      grid.withPixels { pixels in
        run(pixels)
        for index in pixels.indices { pixels[index] |= 0xFF00_0000 }
      }
    case .grey:
      let levels = converted((0..<256).map { UInt32($0) })
      grid.withPixels { pixels in
        for index in pixels.indices { pixels[index] = pixels[index] & 0xFF00_0000 | levels[Int(pixels[index] & 255)] }
      }
    }
  }

  /// Most profiles are one of the many spellings of sRGB, and converting would only add time and rounding.
  private var isSRGB: Bool {
    guard model == .rgb else { return false }
    let levels: [UInt32] = [0, 10, 40, 90, 150, 210, 255]
    var probes: [UInt32] = []
    for red in levels { for green in levels { for blue in levels { probes.append(red | green << 8 | blue << 16) } } }
    return zip(probes, converted(probes)).allSatisfy { before, after in
      [0, 8, 16].allSatisfy { (shift: UInt32) in abs(Int(before >> shift & 255) - Int(after >> shift & 255)) <= 1 }
    }
  }

  private func converted(_ pixels: [UInt32]) -> [UInt32] {
    var copy = pixels
    copy.withUnsafeMutableBufferPointer { run($0) }
    return copy
  }

  private func run(_ pixels: UnsafeMutableBufferPointer<UInt32>) {
    apply(transform, pixels.baseAddress, pixels.baseAddress, UInt32(pixels.count))
  }
}
