import FlipbookAssets
import FlipbookCPU
import FlipbookCore
import FlipbookPlatform
import FlipbookRenderTree

/// A rectangle with a grid of pixels over it, for what cannot stay outlines: tiles, textures and the sources of filters.
struct PixelWindow {
  private static let longestSide: Double = 4096
  private static let bitmaps: LRUCache<Digest, Bitmap> = LRUCache(budget: 128 << 20)

  let rect: Rect
  let size: Size

  init(_ rect: Rect, width: Double, height: Double, longestSide: Double = Self.longestSide) {
    func side(_ length: Double) -> Double { length > 1 ? min(length.rounded(.up), longestSide) : 1 }
    (self.rect, size) = (rect, Size(width: side(width), height: side(height)))
  }

  /// Where the map is upright, its pixels are the picture's own, and it ends some way outside the picture.
  init?(around region: Rect, under map: Affine, near picture: Size) {
    let isUpright = map.b == 0 && map.c == 0
    let scaling = isUpright ? map : .scale(x: map.axisScales.width, y: map.axisScales.height)
    var area = scaling.bounds(of: region)
    if isUpright {
      area = area.intersection(Rect(origin: .zero, size: picture).inset(by: -max(picture.width, picture.height) / 2))
    }
    guard !area.isEmpty, let back = scaling.inverse else { return nil }
    area = Rect(
      minX: area.minX.rounded(.down), minY: area.minY.rounded(.down), maxX: area.maxX.rounded(.up),
      maxY: area.maxY.rounded(.up))
    self.init(back.bounds(of: area), width: area.width, height: area.height)
  }

  var toPixels: Affine {
    Affine.translation(-rect.origin).then(.scale(x: size.width / rect.width, y: size.height / rect.height))
  }

  func frame(of node: RenderNode) throws -> Frame {
    try requireSupportedProcessor()
    var frame = Frame(width: Int(size.width), height: Int(size.height))
    let picture = Picture(
      width: frame.width, height: frame.height, background: .clear, root: node.transformed(by: toPixels))
    try Composer(cacheBudget: 0, timesViews: false).render(picture, into: &frame)
    return frame
  }

  func bitmap(of node: RenderNode) throws -> Bitmap { try bitmap(for: node.digest) { Bitmap(try frame(of: node)) } }

  /// `digest` stands for all else that decides its pixels.
  func bitmap(for digest: Digest, make: () throws -> Bitmap) throws -> Bitmap {
    let key = [rect.minX, rect.minY, rect.width, rect.height, size.width, size.height].reduce(digest) { $0.adding($1) }
    return try Self.bitmaps.value(for: key, cost: \.pixels.count, make: make)
  }
}
