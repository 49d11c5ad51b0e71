extension Path {
  /// The stretches that `pattern` (lengths on and off in turn) leaves on, starting `phase` into it on each subpath.
  /// A pattern that has no length leaves the path whole.
  package func dashed(_ pattern: [Double], phase: Double) throws(Diagnostic) -> Path {
    let lengths = (pattern.count.isMultiple(of: 2) ? pattern : pattern + pattern).map { max(0, $0) }
    let period = lengths.reduce(0, +)
    guard period > 0, period.isFinite else { return self }
    let contours = measuredContours
    try Self.admit(dashes: Self.dashCount(of: contours, pattern))
    let shift = phase.isFinite ? phase.truncatingRemainder(dividingBy: period) : 0
    var result = Path(fillRule: fillRule)
    for contour in contours {
      var dashes = contour.dashes(lengths, firstAt: shift < 0 ? -shift - period : -shift)
      var wrapped: ClosedRange<Double>?
      if contour.isClosed, dashes.count > 1, dashes[0].lowerBound == 0, dashes.last?.upperBound == contour.length {
        wrapped = dashes.removeFirst()
      }
      for dash in dashes { contour.append(from: dash.lowerBound, to: dash.upperBound, to: &result.segments) }
      // A dash across the start of a closed subpath gets a join there, not two caps.
      if let wrapped { contour.append(from: 0, to: wrapped.upperBound, to: &result.segments, continuing: true) }
    }
    return result
  }

  package func dashCount(_ pattern: [Double]) -> Double { Self.dashCount(of: measuredContours, pattern) }

  package static func admit(dashes count: Double) throws(Diagnostic) {
    guard !(count <= Double(Limit.dashes.most)) else { return }
    throw Limit.dashes.passed(
      by: "the frame", rule: "too-many-dashes", hint: "make the lengths in `dash` longer, or the paths shorter")
  }

  private static func dashCount(of contours: [MeasuredContour], _ pattern: [Double]) -> Double {
    let period = pattern.reduce(0) { $0 + max(0, $1) }
    guard period > 0, period.isFinite else { return 0 }
    return contours.reduce(0) { $0 + $1.length / period + 1 } * Double(pattern.count) / 2
  }
}

extension MeasuredContour {
  fileprivate func dashes(_ lengths: [Double], firstAt origin: Double) -> [ClosedRange<Double>] {
    var dashes = [ClosedRange<Double>]()
    var start = origin
    var index = 0
    while start < length {
      // A dot keeps a sliver of length, which tells its caps which way to face.
      let end = start + max(lengths[index], length * 1e-9)
      if end > 0 { dashes.append(max(0, start)...min(length, end)) }
      start += lengths[index] + lengths[index + 1]
      index = (index + 2) % lengths.count
    }
    return dashes
  }
}
