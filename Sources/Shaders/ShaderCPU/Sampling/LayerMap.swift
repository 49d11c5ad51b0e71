import FlipbookCore
import FlipbookShaderIR

/// Where a view lies on the pixels of its layer.
package struct LayerPlacement {
  /// From the view's points to the coordinates in which the layer's bounds are given.
  let pointsToPixels: Affine
  /// In points. Normalized coordinates span it, and clamping and repeating happen at its edges.
  let viewSize: Size

  package init(pointsToPixels: Affine, viewSize: Size) {
    self.pointsToPixels = pointsToPixels
    self.viewSize = viewSize
  }

  /// The view's size in pixels of the layer.
  var pixelSize: Size {
    let map = pointsToPixels
    return Size(width: viewSize.width * hypot(map.a, map.b), height: viewSize.height * hypot(map.c, map.d))
  }

  /// The size that a shader is told.
  package var textureSize: SIMD2<Int> {
    SIMD2(Int(saturating: pixelSize.width.rounded()), Int(saturating: pixelSize.height.rounded()))
      .clamped(lowerBound: .zero, upperBound: SIMD2(repeating: Int(Int32.max)))
  }
}

/// How a sampler's coordinates land on a layer.
package struct LayerMap {
  /// The view's size in the sampler's coordinates, and half a pixel in them.
  let extent: SIMD2<Float>
  let margin: SIMD2<Float>
  /// From the sampler's coordinates to pixels from the centre of pixel (0, 0): factors of x and y, and a constant.
  let toColumn: SIMD3<Float>
  let toRow: SIMD3<Float>

  package init(_ layer: LayerPlacement, _ coordinates: Sampler.Coordinates) {
    let size: Size =
      switch coordinates {
      case .points: layer.viewSize
      case .normalized: Size(width: 1, height: 1)
      case .pixels: layer.pixelSize
      }
    extent = SIMD2(Float(size.width), Float(size.height))
    margin = 0.5 * extent / SIMD2(Float(layer.pixelSize.width), Float(layer.pixelSize.height))
    let toPoints = Affine.scale(x: layer.viewSize.width / size.width, y: layer.viewSize.height / size.height)
    let map = coordinates == .points ? layer.pointsToPixels : toPoints.then(layer.pointsToPixels)
    toColumn = SIMD3(Float(map.a), Float(map.c), Float(map.tx - 0.5))
    toRow = SIMD3(Float(map.b), Float(map.d), Float(map.ty - 0.5))
  }

  /// As compiled kernels read them.
  package var numbers: [Float] {
    [extent.x, extent.y, margin.x, margin.y, toColumn.x, toColumn.y, toColumn.z, toRow.x, toRow.y, toRow.z]
  }
}
