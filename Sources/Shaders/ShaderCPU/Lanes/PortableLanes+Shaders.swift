import FlipbookRaster

extension PortableLanes: ShaderLanes {
  static func ceil(_ a: Floats) -> Floats { a.rounded(.up) }
  static func truncate(_ a: Floats) -> Floats { a.rounded(.towardZero) }
  static func roundToEven(_ a: Floats) -> Floats { a.rounded(.toNearestOrEven) }
  static func lessOrEqual(_ a: Floats, _ b: Floats) -> Ints { lanes { a[$0] <= b[$0] ? -1 : 0 } }
  static func equal(_ a: Floats, _ b: Floats) -> Ints { lanes { a[$0] == b[$0] ? -1 : 0 } }
  static func ints(_ a: Floats) -> Ints { lanes { abs(a[$0]) < 0x1p31 ? Int32(a[$0]) : .min } }
  static func less(_ a: Ints, _ b: Ints) -> Ints { lanes { a[$0] < b[$0] ? -1 : 0 } }
  static func equal(_ a: Ints, _ b: Ints) -> Ints { lanes { a[$0] == b[$0] ? -1 : 0 } }
  static func min(_ a: Ints, _ b: Ints) -> Ints { pointwiseMin(a, b) }
  static func max(_ a: Ints, _ b: Ints) -> Ints { pointwiseMax(a, b) }

  static func quotient(_ a: Ints, _ b: Ints) -> Ints {
    lanes { a[$0].dividedReportingOverflow(by: b[$0]).partialValue }
  }

  static func pairProducts(_ a: Ints, _ b: Ints) -> Ints {
    let lows = ((a &<< 16) &>> 16) &* ((b &<< 16) &>> 16)
    return lows &+ (a &>> 16) &* (b &>> 16)
  }

  static func gather(_ table: UnsafeRawPointer, at offsets: Ints, scale: Int) -> Ints {
    lanes { table.loadUnaligned(fromByteOffset: Int(offsets[$0]) * scale, as: Int32.self) }
  }

  static func overlappingPairs(at address: UnsafeRawPointer) -> Ints { gather(address, at: .ramp, scale: 2) }

  @inline(__always) private static func lanes(_ value: (Int) -> Int32) -> Ints {
    Ints(value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7))
  }
}
