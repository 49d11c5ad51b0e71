import FlipbookCPU
import FlipbookCore
import FlipbookRaster

extension Encoder {
  func shaded(_ mesh: MeshTriangles, over bounds: PixelRect) throws(Diagnostic) -> DeviceSurface {
    try once(for: mesh) { () throws(Diagnostic) in
      let vertices = words.next
      let quads = mesh.quads
      for vertex in mesh.vertices {
        words.add(bits: SIMD2<Float>(vertex.point))
        words.add(bits: vertex.color)
      }
      let first = words.next
      for quad in quads { words.add(bits: quad.corners &* 6 &+ vertices) }
      let table = try TileGrid(over: bounds).list(quads.count, from: first, stride: 4, in: words) {
        let box = SIMD4<Double>(quads[$0].bounds).clamped(lowerBound: .one * -1e9, upperBound: .one * 1e9)
        return PixelRect(touching: Rect(minX: box.x, minY: box.y, maxX: box.z, maxY: box.w))
      }
      return schedule(.mesh, record: table, over: bounds, after: 0)
    }
  }
}
