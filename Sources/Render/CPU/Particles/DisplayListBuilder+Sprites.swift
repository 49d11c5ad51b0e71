import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  /// The pictures are drawn once, side by side, and every copy samples them.
  mutating func addSprites(_ list: SpriteList, of pictures: [RenderNode], in view: Viewport) throws(Diagnostic) {
    guard let map = view.affine else {
      return try addFlattened(RenderNode.sprites(list, pictures).drawnBounds, in: view) {
        planner, flat throws(Diagnostic) in
        try planner.addSprites(list, of: pictures, in: flat)
      }
    }
    let boxes = pictures.map(\.drawnBounds)
    let size = (width: boxes.reduce(0) { $0 + $1.width }, height: boxes.map(\.height).max() ?? 0)
    let scale = min(map.stretch * list.largestScale, 8192 / size.width, 2048 / size.height)
    guard size.width > 0, scale > 0, scale.isFinite, !list.copies.isEmpty else { return }
    var extent = PixelRect.empty
    var cells: [Sprite.Cell] = []
    for box in boxes {
      // Half a pixel of the clear margin gives a copy soft edges, and the rest keeps its neighbour out of it.
      let own = PixelRect(touching: Affine.scale(x: scale, y: scale).bounds(of: box)).outset(by: 2)
      let shift = SIMD2(extent.maxX - own.minX, -own.minY)
      extent = PixelRect(minX: 0, minY: 0, maxX: extent.maxX + own.width, maxY: max(extent.maxY, own.height))
      cells.append(Sprite.Cell(rect: own.rect.inset(by: 1.5), shift: Point(x: Double(shift.x), y: Double(shift.y))))
    }
    try reserve(extent, bytes: extent.area * 4 + list.copies.count * 2 * MemoryLayout<Sprite>.stride)
    let (sprites, bounds) = Sprite.all(
      of: list, cells: cells, drawnAt: scale, under: map, within: view.visible.blockAligned)
    guard !sprites.isEmpty else { return }
    let start = draws.count
    spaces.append(Space(start: start, extent: extent, toOuter: Homography(.identity)))
    for (picture, cell) in zip(pictures, cells) {
      try add(picture, in: Viewport(Affine.scale(x: scale, y: scale).then(.translation(cell.shift)), visible: extent))
    }
    spaces.removeLast()
    let digest = Digest(of: .sprites) {
      $0.add(list.digest)
      $0.add(view)
      $0.add(scale, 0)
      for box in boxes { $0.add(box) }
    }
    let cloud = ParticleCloud(
      .listed(sprites, digest), picture: Projection(content: takeDraws(from: start), bounds: extent),
      bounds: bounds.blockAligned)
    add(Draw(Fill(shape: Shape(blocksOf: bounds), ink: .particles(cloud))))
  }
}

extension Sprite {
  /// Where one picture lies in the texture.
  fileprivate struct Cell {
    /// Around the picture's origin, in the texture's pixels.
    let rect: Rect
    /// Where that origin is.
    let shift: Point
  }

  /// Those that reach into the window, and the pixels that they touch.
  fileprivate static func all(
    of list: SpriteList, cells: [Cell], drawnAt scale: Double, under map: Affine, within window: PixelRect
  )
    -> (sprites: [Sprite], bounds: PixelRect)
  {
    typealias Pair = SIMD2<Float>
    func pair(_ point: Point) -> Pair { Pair(Float(point.x), Float(point.y)) }
    @inline(__always) func magnitude(_ value: Pair) -> Pair { Pair(abs(value.x), abs(value.y)) }
    @inline(__always) func whole(_ value: Pair) -> SIMD2<Int32> {
      SIMD2(NativeLanes.truncated(value.x), NativeLanes.truncated(value.y))
    }
    let boxes = cells.map {
      (middle: pair($0.rect.center), half: Pair(Float($0.rect.width), Float($0.rect.height)) / 2, shift: pair($0.shift))
    }
    let (perX, perY, corner) = (
      Pair(Float(map.a), Float(map.b)), Pair(Float(map.c), Float(map.d)), Pair(Float(map.tx), Float(map.ty))
    )
    let (least, most) = (pair(window.rect.origin), Pair(Float(window.maxX), Float(window.maxY)))
    let shrink = Float(1 / scale)
    var (top, bottom) = (most, least)
    var sprites = [Sprite]()
    sprites.reserveCapacity(list.copies.count)
    for copy in list.copies {
      let box = boxes[Int(copy.picture)]
      let across = (perX * copy.axes[0] + perY * copy.axes[1]) * shrink
      let down = (perX * copy.axes[2] + perY * copy.axes[3]) * shrink
      let origin = perX * copy.position.x + perY * copy.position.y + corner
      let middle = origin + across * box.middle.x + down * box.middle.y
      let reach = magnitude(across) * box.half.x + magnitude(down) * box.half.y
      var (first, end) = ((middle - reach + 0.5).rounded(.down), (middle + reach + 0.5).rounded(.down))
      first.replace(with: least, where: first .< least)
      end.replace(with: most, where: end .> most)
      let determinant = across.x * down.y - across.y * down.x
      guard first.x < end.x, first.y < end.y, abs(determinant) > 1e-6, copy.opacity > 0 else { continue }
      let (perColumn, perRow) = (Pair(down.y, -across.y) / determinant, Pair(-down.x, across.x) / determinant)
      top.replace(with: first, where: first .< top)
      bottom.replace(with: end, where: end .> bottom)
      sprites.append(
        Sprite(
          low: box.shift + box.middle - box.half, high: box.shift + box.middle + box.half,
          origin: box.shift - perColumn * origin.x - perRow * origin.y, perColumn: perColumn, perRow: perRow,
          opacity: min(copy.opacity, 1) * 16384, sharpness: 0, first: whole(first), end: whole(end)))
    }
    return (sprites, PixelRect(minX: Int(top.x), minY: Int(top.y), maxX: Int(bottom.x), maxY: Int(bottom.y)))
  }
}
