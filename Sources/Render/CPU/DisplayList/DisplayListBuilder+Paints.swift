import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  mutating func fill(_ shape: Shape?, with paint: Paint, in view: Viewport) throws(Diagnostic) {
    guard let shape else { return }
    switch paint {
    case .color(let color): if color.alpha > 0 { add(Draw(Fill(shape: shape, ink: .color(color)))) }
    case .gradient(let gradient):
      guard let last = gradient.stops.last else { return }
      guard gradient.stops.contains(where: { $0.color != last.color }),
        let ink = GradientInk(gradient, view: view, area: shape.bounds, cache: cache, wantsLines: storesPixels)
      else { return try fill(shape, with: .color(last.color), in: view) }
      gradientCount += 1
      add(Draw(Fill(shape: shape, ink: .gradient(ink))))
    case .mesh(let mesh): fill(shape, with: mesh, in: view)
    case .backdrop(let backdrop): try addGlass(shape, backdrop, in: view)
    case .shader(let call): try addStyle(call, in: shape, view: view)
    }
  }

  mutating func addImage(_ bitmap: Bitmap, _ rect: Rect, in view: Viewport) {
    let placement = Affine.scale(x: rect.width / Double(bitmap.width), y: rect.height / Double(bitmap.height))
      .then(.translation(rect.origin))
    guard let toBitmap = Homography(placement).then(view.toPixels).inverse, let shape = shape(of: Path(rect), in: view)
    else { return }
    let texture = cache.passing(Digest(of: .texture) { $0.add(bitmap.digest) }) { Texture(bitmap) }
    let opacity = cache.value(for: Digest(of: .opacity) { $0.add(bitmap.digest) }) { BitmapOpacity(bitmap) }
    let image = ImageInk(bitmap: bitmap, texture: texture, isOpaque: opacity.isFull)
    add(Draw(Fill(shape: shape, ink: .image(image, toBitmap))))
  }

  private mutating func fill(_ shape: Shape, with mesh: MeshGradient, in whole: Viewport) {
    var view = whole
    view.visible = shape.bounds
    let digest = Digest(of: .mesh) {
      $0.add(.mesh(mesh))
      $0.add(view)
    }
    guard let triangles = cache.reused(digest, make: { MeshTriangles(mesh, view: view, digest: digest) }) else {
      return
    }
    let rim = self.shape(.rim, rule: .nonZero, in: view) {
      $0.add(digest)
    } trace: { polygons in
      polygons.add(triangles.rim)
      polygons.close()
    }
    guard let rim else { return }
    gradientCount += 1
    let start = draws.count
    add(Draw(Fill(shape: shape, ink: .mesh(triangles))))
    addClipped(takeDraws(from: start), to: rim)
  }
}

/// Apart from the texture, which may be too large for the budget.
private final class BitmapOpacity: Cacheable {
  let isFull: Bool
  var byteCount: Int { 0 }

  init(_ bitmap: Bitmap) { isFull = bitmap.isOpaque }
}
