import CImages
import FlipbookCore
import FlipbookPlatform

/// Turns a picture's colours into sRGB's.
protocol ColorTransform: Sendable {
  /// Alpha must be straight, and is left as it is.
  func convert(_ grid: inout PixelGrid)
}

extension ColorConverter: ColorTransform {
  /// For the numbers that ITU-T H.273 gives to primaries and transfer functions; `nil` where a clip would keep its values.
  static func forCodes(primaries: Int, transfer: Int) -> ColorConverter? {
    let curve = [8: Transfer.linear, 2: .sRGB, 13: .sRGB, 16: .pq, 18: .hlg][transfer] ?? .video
    let gamut = [9: Primaries.bt2020, 11: .cinemaP3, 12: .displayP3][primaries] ?? .sRGB
    return gamut == .sRGB && (curve == .sRGB || curve == .video) ? nil : ColorConverter(from: gamut, curve)
  }

  func convert(_ grid: inout PixelGrid) {
    grid.withPixels { pixels in
      convert(pixels) { SIMD4<Float>(SIMD4<UInt32>(repeating: pixels[$0]) &>> [0, 8, 16, 24] & 255) / 255 }
    }
  }
}

/// Converts from an ICC profile's colours to sRGB, through Little CMS, whose transforms threads may share.
final class ColorProfile: ColorTransform, @unchecked Sendable {
  enum Model: String {
    case rgb = "RGB "
    case grey = "GRAY"
    case cmyk = "CMYK"
  }

  private let model: Model
  private let transform: cmsHTRANSFORM
  private let apply: ColorApplyTransform
  private let delete: ColorDeleteTransform

  /// `nil` if there is nothing to convert: the profile is sRGB, is left over from pixels of another model, or is damaged,
  /// in which case viewers too show the pixels as they are.
  static func reading(_ bytes: [UInt8]?, for pixels: Model) throws(Diagnostic) -> ColorProfile? {
    guard let bytes, bytes[...].has("acsp", at: 36), let model = Model(rawValue: bytes[16..<20].text),
      model == pixels || (model, pixels) == (.rgb, .grey), let profile = try ColorProfile(bytes, model: model)
    else { return nil }
    return profile.isSRGB ? nil : profile
  }

  private init?(_ bytes: [UInt8], model: Model) throws(Diagnostic) {
    let library = try LoadedLibrary(.color)
    let open: ColorOpenProfile = try library.function("cmsOpenProfileFromMem")
    let createSRGB: ColorCreateSRGB = try library.function("cmsCreate_sRGBProfile")
    let close: ColorCloseProfile = try library.function("cmsCloseProfile")
    let create: ColorCreateTransform = try library.function("cmsCreateTransform")
    apply = try library.function("cmsDoTransform")
    delete = try library.function("cmsDeleteTransform")
    guard let source = open(bytes, UInt32(bytes.count)) else { return nil }
    let target = createSRGB()
    defer { for profile in [source, target] { _ = close(profile) } }
    let layout = model == .rgb ? ColorLayoutRGBA : model == .grey ? ColorLayoutGrey : ColorLayoutInvertedCMYK
    // Optimised, greys would be interpolated from 33 levels.
    let flags = UInt32(model == .grey ? cmsFLAGS_NOOPTIMIZE : 0)
    guard let transform = create(source, layout, target, ColorLayoutRGBA, UInt32(INTENT_PERCEPTUAL), flags) else {
      return nil
    }
    self.model = model
    self.transform = transform
  }

  deinit { delete(transform) }

  /// Inks, which are inverted, become opaque colours.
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
