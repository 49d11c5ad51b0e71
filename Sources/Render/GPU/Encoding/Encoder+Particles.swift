import FlipbookCPU
import FlipbookCore
import FlipbookRaster

extension Encoder {
  func dust(of cloud: ParticleCloud) throws(Diagnostic) -> DeviceSurface {
    try once(for: cloud) { () throws(Diagnostic) in
      let picture = try texture(of: cloud.picture)
      let stride = MemoryLayout<Sprite>.stride / 4
      try words.checkRoom(for: cloud.cellCount * stride)
      // Sprites are aligned to pairs of words.
      _ = words.extend(by: words.count & 1)
      let first = words.next
      let room = UnsafeMutableRawPointer(words.extend(by: cloud.cellCount * stride))
      let count = try listBuilder.sprites(of: cloud, into: room.assumingMemoryBound(to: Sprite.self))
      words.truncate(to: Int(first) + count * stride)
      let table = try TileGrid(over: cloud.bounds).list(count, from: first, stride: stride, in: words) {
        let sprite = UnsafeRawPointer(words.start + Int(first)).assumingMemoryBound(to: Sprite.self) + $0
        let first = sprite.pointee.first
        let end = sprite.pointee.end
        return PixelRect(minX: Int(first.x), minY: Int(first.y), maxX: Int(end.x), maxY: Int(end.y))
      }
      let map = cloud.toTexture
      let record = words.record {
        $0.add(table)
        $0.add(picture.record)
        $0.add(floats: [map.a, map.b, map.c, map.d, map.tx, map.ty])
      }
      return schedule(.dust, record: record, over: cloud.bounds, after: picture.level)
    }
  }
}
