import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree
import FlipbookShaderCPU

/// The runners of one shaded area, with the layer that they read.
struct ReadyShader {
  let runner: ShaderRunner
  var layer: Surface?
  /// Made when a pixel of the rim first needs it.
  var rimRunner: ShaderRunner?
}

extension Painter {
  func paint(_ area: ShadedArea, onto target: Surface, in region: PixelRect) {
    guard error == nil else { return }
    let ready = readyShader(area)
    if area.shape.interior.contains(region) {
      // A slice's result is laid while it is still in the nearest caches. Content would pay for being cut up.
      let slices = if case .color = area.source { [region] } else { region.slices(width: 256) }
      for slice in slices where error == nil { paintInterior(area, with: ready.runner, onto: target, in: slice) }
      return
    }
    let (shares, buffer) = pool.takeSurface(region, planes: 1)
    defer { pool.giveBack(buffer) }
    withScratch(region) { result in
      var content = ready.layer
      if case .color(let draws) = area.source {
        paint(draws, onto: result, in: region, clearing: true)
        content = result
      }
      let covered = measure(area.shape, around: content, into: shares)
      guard !covered.isEmpty else { return }
      if case .color = area.source { fillRim(of: result, in: region, shares: shares) }
      do throws(Diagnostic) {
        try ready.runner.shade(covered, into: result)
        if let layer = ready.layer, case .layer(_, let rim?) = area.source {
          for piece in Rim<L>.pieces(of: shares, in: covered) {
            try rimRunner(area, reading: layer, within: rim).shade(piece, into: result)
          }
        }
      } catch {
        self.error = error
        return
      }
      lay(result, of: area, onto: target, in: covered.blockAligned) { x, y in Words(at: shares[y].address(x)) }
    }
  }

  /// Where the shape covers every pixel, there is nothing to measure and no rim.
  private func paintInterior(_ area: ShadedArea, with runner: ShaderRunner, onto target: Surface, in region: PixelRect)
  {
    withScratch(region) { result in
      if case .color(let draws) = area.source { paint(draws, onto: result, in: region, clearing: true) }
      do throws(Diagnostic) {
        try runner.shade(region, into: result)
        lay(result, of: area, onto: target, in: region) { _, _ in .unit }
      } catch {
        self.error = error
      }
    }
  }

  /// Writes each pixel's share of the result, and returns the bounds of those that have any.
  private func measure(_ shape: Shape, around content: Surface?, into shares: Surface) -> PixelRect {
    let region = shares.bounds
    region.forEachBlock { x, y in Words.unit.store(at: shares[y].address(x)) }
    if shape.interior.contains(region) { return region }
    let coverage = rasterizer.coverage(of: shape, in: region.intersection(shape.bounds), lanes: L.self)
    defer { pool.giveBack(coverage.buffer) }
    let drawn = content?.bounds ?? .empty
    coverage.forEachOpenBlock(in: region) { x, y, covered in
      var block = Block<L>.clear
      if let content, drawn.overlaps(PixelRect(minX: x, minY: y, maxX: x + 1, maxY: y + 1)) {
        block = content[y].load(x)
      }
      Rim<L>.share(coverage: covered, content: block).store(at: shares[y].address(x))
    }
    return region.rows.reduce(.empty) { bounds, y in
      let row = shares[y].address(0)
      var left = region.minX
      var right = region.maxX
      while left < right, L.isZero(Words(at: row + left)) { left += 16 }
      while left < right, L.isZero(Words(at: row + (right - 16))) { right -= 16 }
      while left < right, row[left] == 0 { left += 1 }
      while left < right, row[right - 1] == 0 { right -= 1 }
      return bounds.union(PixelRect(minX: left, minY: y, maxX: right, maxY: y + 1))
    }
  }

  private func fillRim(of surface: Surface, in region: PixelRect, shares: Surface) {
    region.forEachBlock { x, y in
      let share = Words(at: shares[y].address(x))
      if !L.isZero(share & 16383) { surface[y].store(Rim<L>.filled(surface[y].load(x), share: share), at: x) }
    }
  }

  /// A shader's colour may exceed its alpha, and then it adds light, up to white.
  @inline(__always)
  private func lay(
    _ result: Surface, of area: ShadedArea, onto target: Surface, in region: PixelRect, share: (Int, Int) -> Words
  ) {
    var dither: Dither<L>?
    if case .nothing = area.source { dither = Dither(isOnOpaque: isOnOpaque) }
    for y in region.rows {
      let source = result[y]
      let row = target[y]
      dither?.start(row: y)
      for x in stride(from: region.minX, to: region.maxX, by: 16) {
        let share = share(x, y)
        let isWhole = L.isZero(share ^ .unit)
        var block: Block<L> = source.load(x)
        if !isWhole { block = block.scaled(by: share) }
        if let dither { block = dither.apply(to: block) }
        if block.isOpaque, isWhole {
          row.store(block.limited, at: x)
          continue
        }
        let below: Block<L> = row.load(x)
        let laid = block.over(below).limited
        row.store(isWhole ? laid : below.replaced(with: laid, where: (.zero &- share) &>> 15), at: x)
      }
    }
  }

  private func readyShader(_ area: ShadedArea) -> ReadyShader {
    if let ready = shaders[ObjectIdentifier(area)] { return ready }
    let ready: ReadyShader
    switch area.source {
    case .nothing, .color: ready = ReadyShader(runner: ShaderRunner(area.invocation(reading: nil)))
    case .layer(let layer, _):
      let surface = painted(layer)
      ready = ReadyShader(runner: ShaderRunner(area.invocation(reading: surface)), layer: surface)
    case .transition(let old, let new, let progress):
      // Lookups clamp to the edge, so a rim left as it is would be smeared over the picture.
      let from = painted(old, fillingRimOf: area.shape)
      let to = painted(new, fillingRimOf: area.shape)
      let size = area.call.bounds.size
      var call = area.invocation(reading: from)
      call.destination = area.cpuLayer(to)
      call.progress = Float(progress)
      call.ratio = Float(size.width / size.height)
      ready = ReadyShader(runner: ShaderRunner(call))
    }
    shaders[ObjectIdentifier(area)] = ready
    return ready
  }

  /// Only the rim reads a layer whose own rim is filled. The inside must find the content's true, soft edge.
  private func rimRunner(_ area: ShadedArea, reading layer: Surface, within rim: Shape) -> ShaderRunner {
    if let runner = shaders[ObjectIdentifier(area)]?.rimRunner { return runner }
    let copy = keptSurface(layer.bounds)
    layer.bounds.forEachBlock { x, y in copy[y].store(layer[y].load(x) as Block<L>, at: x) }
    fillRim(of: copy, within: rim)
    let runner = ShaderRunner(area.invocation(reading: copy))
    shaders[ObjectIdentifier(area)]?.rimRunner = runner
    return runner
  }

  func fillRim(of layer: Surface, within shape: Shape) {
    for band in bands(of: layer.bounds) where !shape.interior.contains(band) {
      let (shares, buffer) = pool.takeSurface(band, planes: 1)
      if !measure(shape, around: layer, into: shares).isEmpty { fillRim(of: layer, in: band, shares: shares) }
      pool.giveBack(buffer)
    }
  }
}

extension ShadedArea {
  fileprivate func invocation(reading layer: Surface?) -> ShaderInvocation {
    var invocation = ShaderInvocation(call.program, arguments: call.arguments, position: toPosition)
    invocation.layer = layer.map(cpuLayer)
    return invocation
  }

  fileprivate func cpuLayer(_ surface: Surface) -> ShaderLayer {
    ShaderLayer(surface, pointsToPixels: toPixels, viewSize: call.bounds.size)
  }
}
