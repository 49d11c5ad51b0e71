import FlipbookCPU
import FlipbookCore
import FlipbookRaster

/// A filter along one axis: pixel i is made of those from (i << `halvings`) + `first` on.
private struct Filter {
  let isDown: Bool
  var halvings: Int = 0
  let first: Int
  let taps: [Double]

  init(convolving axis: BlurAxis, isDown: Bool) {
    self.isDown = isDown
    first = axis.firstTap
    taps = axis.taps
  }

  /// All of an axis's halvings at once, each of which weights four pixels 1, 3, 3, 1.
  init(reducing axis: BlurAxis, isDown: Bool) {
    self.isDown = isDown
    halvings = axis.halvings
    first = 1 - 1 << axis.halvings
    taps = (0..<axis.halvings).reduce([1]) { taps, level in
      var wider = [Double](repeating: 0, count: taps.count + 3 << level)
      for (step, weight) in [0.125, 0.375, 0.375, 0.125].enumerated() {
        for index in taps.indices { wider[index + step << level] += taps[index] * weight }
      }
      return wider
    }
  }
}

extension Encoder {
  /// The finished layer, still on the grid that was convolved.
  func blurred(_ layer: BlurLayer) throws(Diagnostic) -> DeviceSurface {
    try once(for: layer) { () throws(Diagnostic) in
      let x = layer.blur.x
      let y = layer.blur.y
      var surface = try painted(layer.content, over: layer.source)
      for (axis, isDown) in [(y, true), (x, false)] where axis.halvings > 0 {
        let bounds = (0..<axis.halvings).reduce(surface.bounds) { bounds, _ in
          bounds.halved(across: !isDown, down: isDown)
        }
        surface = apply(Filter(reducing: axis, isDown: isDown), to: surface, over: bounds)
      }
      let grid = PixelRect(
        columns: x.coarse(layer.bounds.columns, level: x.doublings),
        rows: y.coarse(layer.bounds.rows, level: y.doublings)
      )
      let tall = PixelRect(columns: surface.bounds.columns, rows: grid.rows)
      surface = apply(Filter(convolving: y, isDown: true), to: surface, over: tall)
      return apply(Filter(convolving: x, isDown: false), to: surface, over: grid, frost: frost(of: layer))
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
  private func apply(_ filter: Filter, to source: DeviceSurface, over bounds: PixelRect, frost: Record = 0)
    -> DeviceSurface
  {
    let record = words.record {
      $0.add(source.record)
      $0.add(!filter.isDown)
      $0.add(filter.isDown)
      $0.add(int: filter.halvings)
      $0.add(int: filter.first)
      $0.add(frost)
      $0.add(int: filter.taps.count)
      $0.add(floats: filter.taps)
    }
    defer { retire(source) }
    return schedule(.convolve, record: record, over: bounds, after: source.level)
  }
}
