import FlipbookCPU
import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Encoder {
  /// Its address is filled in when the frame is run.
  func surface(of bitmap: Bitmap) -> DeviceSurface {
    guard !bitmap.pixels.isEmpty else { return nothing }
    if let known = imageSurfaces[bitmap.digest] { return known }
    let bounds = PixelRect(minX: 0, minY: 0, maxX: bitmap.width, maxY: bitmap.height)
    let surface = DeviceSurface(bounds, .bytes, at: 0, in: words)
    images.append(Job.Image(bitmap: bitmap, record: surface.record))
    imageSurfaces[bitmap.digest] = surface
    return surface
  }

  func texture(of projection: Projection) throws(Diagnostic) -> DeviceSurface {
    try once(for: projection) { () throws(Diagnostic) in
      try painted(projection.content, over: projection.bounds, as: .bytes)
    }
  }

  /// The texture, halved `index` times or until one pixel is left.
  func level(_ index: Int, of texture: DeviceSurface) -> DeviceSurface {
    guard index > 0, texture.bounds.area > 1 else { return texture }
    let bounds = PixelRect(
      minX: 0, minY: 0, maxX: (texture.bounds.width + 1) / 2, maxY: (texture.bounds.height + 1) / 2)
    let half =
      halves[texture.record] ?? schedule(.halve, record: texture.record, over: bounds, as: .bytes, after: texture.level)
    halves[texture.record] = half
    return level(index - 1, of: half)
  }

  /// `map` takes pixels to the texture's, counted from its top left.
  func add(_ fill: Fill, with texture: DeviceSurface, through map: Homography, to commands: CommandLists)
    throws(Diagnostic)
  {
    guard !texture.bounds.isEmpty else { return }
    func ink(_ derivative: Affine, near area: PixelRect) -> Record {
      textureInk(texture, through: map, near: area, Footprint(derivative), opacity: fill.opacity, for: commands)
    }
    let runs = try tiler.runs(of: fill.shape)
    if let affine = map.affine {
      return commands.add(ink(affine, near: fill.shape.bounds), in: runs, hides: fill.hides)
    }
    let (width, height) = Footprint.cell
    var last: (cell: PixelRect, ink: Record) = (.empty, 0)
    commands.add(in: runs, hides: fill.hides) { column, row in
      let left = column * TileGrid.side & -width
      let top = row * TileGrid.side & -height
      let cell = PixelRect(minX: left, minY: top, maxX: left + width, maxY: top + height)
      if cell != last.cell { last = (cell, ink(map.derivative(at: cell.rect.center), near: cell)) }
      return last.ink
    }
  }

  private func textureInk(
    _ texture: DeviceSurface, through map: Homography, near area: PixelRect, _ footprint: Footprint, opacity: Double,
    for commands: CommandLists
  ) -> Record {
    let share = footprint.coarseShare
    let fine = level(footprint.fine.level, of: texture)
    let coarse = share > 0 ? level(1, of: fine) : fine
    commands.read(coarse)
    return record(.texture, opacity: opacity) {
      $0.add(map, near: area)
      $0.add(int: share > 0 ? 2 : 1)
      $0.add(footprint.fine, on: fine, share: 1 - share)
      if share > 0 { $0.add(footprint.coarse, on: coarse, share: share) }
    }
  }
}

extension WordBuffer {
  fileprivate func add(_ grid: Footprint.Grid, on level: DeviceSurface, share: Double) {
    add(level.record)
    add(float: 1 / Double(1 << grid.level))
    add(float: share / Double(grid.columns * grid.rows))
    add(int: grid.columns)
    add(int: grid.rows)
    add(bits: SIMD2<Float>(grid.columnStep))
    add(bits: SIMD2<Float>(grid.rowStep))
  }
}
