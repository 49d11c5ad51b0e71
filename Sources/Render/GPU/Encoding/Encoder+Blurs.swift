import FlipbookCPU
import FlipbookCore
import FlipbookRaster

/// One run of the `convolve` kernel.
private enum BlurStage {
  case halve(across: Bool, down: Bool)
  case convolve(BlurAxis, isDown: Bool)
}

extension Encoder {
  /// The finished layer, still on the grid that was convolved.
  func blurred(_ layer: BlurLayer) throws(Diagnostic) -> DeviceSurface {
    try once(for: layer) { () throws(Diagnostic) in
      let x = layer.blur.x
      let y = layer.blur.y
      var surface = try painted(layer.content, over: layer.source)
      for level in 0..<max(x.halvings, y.halvings) {
        let across = level < x.halvings
        let down = level < y.halvings
        let bounds = surface.bounds.halved(across: across, down: down)
        surface = apply(.halve(across: across, down: down), to: surface, over: bounds)
      }
      let grid = PixelRect(
        columns: x.coarse(layer.bounds.columns, level: x.doublings),
        rows: y.coarse(layer.bounds.rows, level: y.doublings)
      )
      let tall = PixelRect(columns: surface.bounds.columns, rows: grid.rows)
      surface = apply(.convolve(y, isDown: true), to: surface, over: tall)
      return apply(.convolve(x, isDown: false), to: surface, over: grid, frost: frost(of: layer))
    }
  }

  private func frost(of layer: BlurLayer) -> Record {
    guard case .glass(let matrix, let tint) = layer.finish else { return 0 }
    return words.record {
      $0.add(bits: tint.pixel)
      $0.add(matrix)
    }
  }

  /// Nothing else may read the source.
  private func apply(_ stage: BlurStage, to source: DeviceSurface, over bounds: PixelRect, frost: Record = 0)
    -> DeviceSurface
  {
    let (across, down, axis): (Bool, Bool, BlurAxis?) =
      switch stage {
      case .halve(let across, let down): (across, down, nil)
      case .convolve(let axis, let isDown): (!isDown, isDown, axis)
      }
    let weights = axis?.weights ?? []
    let record = words.record {
      $0.add(source.record)
      $0.add(across)
      $0.add(down)
      $0.add(int: axis?.firstTap ?? 0)
      $0.add(frost)
      $0.add(int: weights.count)
      for weight in weights { $0.add(int: Int(weight)) }
    }
    defer { retire(source) }
    return schedule(.convolve, record: record, over: bounds, after: source.level)
  }
}
