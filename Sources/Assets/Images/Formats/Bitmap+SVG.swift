import CImages
import CText
import FlipbookCore
import FlipbookPlatform

extension Bitmap {
  /// By librsvg, which can reach no file and no network from memory. `path` is for errors.
  package convenience init(drawingSVG markup: String, at size: Size, for path: String) throws(Diagnostic) {
    let library = try LoadedLibrary(.svg)
    let open: SVGOpen = try library.function("rsvg_handle_new_with_flags")
    let write: SVGWrite = try library.function("rsvg_handle_write")
    let close: SVGClose = try library.function("rsvg_handle_close")
    let render: SVGRender = try library.function("rsvg_handle_render_document")
    let createSurface: CairoCreateSurface = try library.function("cairo_image_surface_create_for_data")
    let destroySurface: CairoDestroySurface = try library.function("cairo_surface_destroy")
    let create: CairoCreate = try library.function("cairo_create")
    let destroy: CairoDestroy = try library.function("cairo_destroy")
    let allowsLongValues: Int32 = 1
    let handle = open(allowsLongValues)
    defer { g_object_unref(handle) }
    let (width, height) = (Int32(size.width), Int32(size.height))
    var grid = PixelGrid(width: Int(width), height: Int(height))
    var viewport = SVGRectangle(x: 0, y: 0, width: size.width, height: size.height)
    var error: UnsafeMutablePointer<GError>?
    grid.bytes.withUnsafeMutableBufferPointer { bytes in
      let surface = createSurface(bytes.baseAddress, CAIRO_FORMAT_ARGB32, width, height, width * 4)
      let context = create(surface)
      _ = withUnsafeMutablePointer(to: &error) {
        write(handle, markup, markup.utf8.count, $0) != 0 && close(handle, $0) != 0
          && render(handle, context, &viewport, $0) != 0
      }
      destroy(context)
      destroySurface(surface)
    }
    if let error {
      defer { g_error_free(error) }
      throw ImageFile(path: path, bytes: []).failure(
        "a filter cannot be run (\(String(cString: error.pointee.message).trimmed))",
        hint: "simplify it, or export a PNG")
    }
    grid.swapRedAndBlue()
    self.init(width: grid.width, height: grid.height, pixels: grid.bytes)
  }

  package convenience init(_ frame: Frame) {
    let grid = PixelGrid(width: frame.width, height: frame.height, premultiplying: frame.pixels)
    self.init(width: grid.width, height: grid.height, pixels: grid.bytes)
  }
}
