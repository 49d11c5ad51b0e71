import CImages
import CText
import FlipbookCore
import FlipbookPlatform

/// An SVG as librsvg holds it, for use on one thread. Read from memory, it can reach no other file and no network.
final class SVGDocument {
  private let file: ImageFile
  private let library: LoadedLibrary
  private let handle: UnsafeMutableRawPointer

  init(_ file: ImageFile) throws(Diagnostic) {
    let library = try LoadedLibrary(.svg)
    let open: SVGOpen = try library.function("rsvg_handle_new_from_data")
    let setDPI: SVGSetDPI = try library.function("rsvg_handle_set_dpi")
    var error: UnsafeMutablePointer<GError>?
    guard let handle = withUnsafeMutablePointer(to: &error, { open(file.bytes, file.bytes.count, $0) }) else {
      throw file.damage(Self.message(taking: error))
    }
    setDPI(handle, 96)
    self.file = file
    self.library = library
    self.handle = handle
  }

  deinit { g_object_unref(handle) }

  /// Its `width` and `height`. The `viewBox` stands in for those that it lacks, and else a browser's 300 × 150.
  func naturalSize() throws(Diagnostic) -> Size {
    let getSize: SVGGetSize = try library.function("rsvg_handle_get_intrinsic_size_in_pixels")
    var across = 0.0
    var down = 0.0
    if getSize(handle, &across, &down) != 0 { return Size(width: across, height: down) }
    let (width, height, viewBox) = try dimensions()
    guard let box = viewBox else { return Size(width: width ?? 300, height: height ?? 150) }
    let scale = width.map { $0 / box.width } ?? height.map { $0 / box.height } ?? 1
    return Size(width: box.width * scale, height: box.height * scale)
  }

  private func dimensions() throws(Diagnostic) -> (width: Double?, height: Double?, viewBox: Size?) {
    let getDimensions: SVGGetDimensions = try library.function("rsvg_handle_get_intrinsic_dimensions")
    var width = SVGLength()
    var height = SVGLength()
    var box = SVGRectangle()
    var hasBox = Int32(0)
    getDimensions(handle, nil, &width, nil, &height, &hasBox, &box)
    let isUsable = hasBox != 0 && box.width > 0 && box.height > 0
    return (width.pixels, height.pixels, isUsable ? Size(width: box.width, height: box.height) : nil)
  }

  /// Lays it out at the size `natural`, stretches that to `whole`, and draws the pixels in `window`.
  func draw(_ window: Rect, natural: Size, stretchedTo whole: Size) throws(Diagnostic) -> Bitmap {
    // The part of the scale that is given to the surface is hidden from librsvg. Outlines stay sharp, while filters and
    // masks, for which it allocates the whole picture, get fewer pixels.
    // Pango squares the scale that it sees, and fails where a font then passes 65,535 pixels. This keeps a font as
    // large as the picture below that. Only text that the file's own transforms enlarge needs further tries.
    let units = try dimensions().viewBox ?? natural
    let forText =
      max(whole.width / units.width, whole.height / units.height) * max(units.width, units.height).squareRoot()
    var hidden = max(1, max(whole.width, whole.height) / 4096, forText / 255).rounded(.up)
    while true {
      do { return try draw(window, natural: natural, stretchedTo: whole, hiddenScale: hidden) } catch {
        guard error.message.split(separator: " ").last == "FreetypeError)", hidden < 1000 else { throw error }
        hidden *= 2
      }
    }
  }

  private func draw(_ window: Rect, natural: Size, stretchedTo whole: Size, hiddenScale: Double) throws(Diagnostic)
    -> Bitmap
  {
    let createSurface: CairoCreateSurface = try library.function("cairo_image_surface_create_for_data")
    let destroySurface: CairoDestroySurface = try library.function("cairo_surface_destroy")
    let scaleSurface: CairoScaleSurface = try library.function("cairo_surface_set_device_scale")
    let create: CairoCreate = try library.function("cairo_create")
    let destroy: CairoDestroy = try library.function("cairo_destroy")
    let translate: CairoTranslate = try library.function("cairo_translate")
    let scale: CairoScale = try library.function("cairo_scale")
    let render: SVGRender = try library.function("rsvg_handle_render_document")
    let width = Int(saturating: window.width)
    let height = Int(saturating: window.height)
    try file.checkSize(width: width, height: height)
    var grid = PixelGrid(width: width, height: height)
    var viewport = SVGRectangle(x: 0, y: 0, width: natural.width, height: natural.height)
    var error: UnsafeMutablePointer<GError>?
    let isDrawn = grid.bytes.withUnsafeMutableBufferPointer { bytes in
      let surface = createSurface(bytes.baseAddress, CAIRO_FORMAT_ARGB32, Int32(width), Int32(height), Int32(width * 4))
      scaleSurface(surface, hiddenScale, hiddenScale)
      let context = create(surface)
      defer {
        destroy(context)
        destroySurface(surface)
      }
      scale(context, 1 / hiddenScale, 1 / hiddenScale)
      translate(context, -window.minX, -window.minY)
      scale(context, whole.width / natural.width, whole.height / natural.height)
      return withUnsafeMutablePointer(to: &error) { render(handle, context, &viewport, $0) != 0 }
    }
    guard isDrawn else {
      throw file.failure("it cannot be drawn (\(Self.message(taking: error)))", hint: "simplify it, or export a PNG")
    }
    grid.swapRedAndBlue()
    return grid.bitmap(turned: Orientation())
  }

  private static func message(taking error: UnsafeMutablePointer<GError>?) -> String {
    guard let error else { return "librsvg gives no reason" }
    defer { g_error_free(error) }
    return String(cString: error.pointee.message).split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }
}

extension SVGLength {
  /// `nil` for a percentage. The units are %, px, em, ex, in, cm, mm, pt and pc.
  fileprivate var pixels: Double? {
    let factors: [Double] = [0, 1, 12, 6, 96, 96 / 2.54, 96 / 25.4, 96 / 72, 16]
    return (1..<factors.count).contains(Int(unit)) ? length * factors[Int(unit)] : nil
  }
}
