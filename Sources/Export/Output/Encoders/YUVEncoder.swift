import FlipbookCore

/// Planar BT.709 in video range, with one chroma sample at the centre of every 2×2 pixels.
final class YUVEncoder: FrameEncoder {
  private let isEvenSized: Bool
  private let keepsAlpha: Bool
  private let isVectorised: Bool
  /// The planes of the last frame, while frames differ from each other only in parts.
  private var last: EncodedFrame?

  /// With `isEvenSized`, an odd size gains a copy of its last column or row. Alpha is kept in a fourth plane, or else
  /// goes on black. `isVectorised` has no effect on the bytes.
  init(isEvenSized: Bool = true, keepsAlpha: Bool = false, isVectorised: Bool = true) {
    self.isEvenSized = isEvenSized
    self.keepsAlpha = keepsAlpha
    self.isVectorised = isVectorised
  }

  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {
    last = nil
    convert(&frame, areas: [(0..<frame.width, 0..<frame.height)], into: encoded)
  }

  func encode(_ frame: inout Frame, changes: [FrameArea], into encoded: EncodedFrame) {
    // Colours bleed far into clear pixels.
    guard !keepsAlpha else { return encode(&frame, into: encoded) }
    // Transparency that has been flattened may lie outside the changes, and must be reported again.
    let known = last?.loss == nil ? last : nil
    let planes = known ?? last ?? EncodedFrame()
    convert(&frame, areas: known == nil ? [(0..<frame.width, 0..<frame.height)] : changes, into: planes)
    last = planes
    encoded.resize(to: planes.bytes.count)
    encoded.bytes.withUnsafeMutableBytes { target in planes.bytes.withUnsafeBytes(target.copyMemory) }
    encoded.loss = planes.loss
  }

  private func convert(_ frame: inout Frame, areas: [FrameArea], into encoded: EncodedFrame) {
    let width = frame.width
    let height = frame.height
    let across = (width + 1) / 2
    let down = (height + 1) / 2
    let (lumaWidth, lumaHeight) = isEvenSized ? (2 * across, 2 * down) : (width, height)
    let lumaSize = lumaWidth * lumaHeight
    let chromaSize = across * down
    encoded.resize(to: lumaSize * (keepsAlpha ? 2 : 1) + 2 * chromaSize)
    var loss: AlphaLoss?
    let flattened = Pixels.allocate(capacity: 2 * width)
    defer { flattened.deallocate() }
    encoded.bytes.withUnsafeMutableBufferPointer { planes in
      guard let luma = planes.baseAddress else { return }
      if keepsAlpha {
        precondition(lumaSize == width * height, "alpha is never padded")
        frame.changePixels { pixels in
          let alpha = luma + lumaSize + 2 * chromaSize
          for index in 0..<lumaSize { alpha[index] = UInt8(truncatingIfNeeded: pixels[index] >> 24) }
          pixels.bleed(width: width)
        }
      }
      frame.withPixels { pixels in
        for area in areas {
          let span = RowPair.span
          let columns = ((area.columns.lowerBound & -span)..<(area.columns.upperBound + span - 1) & -span).clamped(
            to: 0..<width)
          for y in (area.rows.lowerBound / 2..<(area.rows.upperBound + 1) / 2).clamped(to: 0..<down) {
            var rows = pixels.extracting(2 * y * width..<min(2 * y + 2, height) * width)
            let lowerRow = rows.extracting((rows.count - width)...)
            if !keepsAlpha, !(rows.extracting(columns).isOpaque && lowerRow.extracting(columns).isOpaque) {
              let copy = flattened.extracting(..<flattened.initialize(fromContentsOf: rows))
              copy.flatten()
              rows = UnsafeBufferPointer(copy)
              loss = .flattened
            }
            guard let upper = rows.baseAddress else { return }
            let blue = luma + lumaSize + y * across
            RowPair(
              upper: upper, lower: upper + rows.count - width, upperLuma: luma + 2 * y * lumaWidth,
              lowerLuma: luma + min(2 * y + 1, lumaHeight - 1) * lumaWidth, blue: blue, red: blue + chromaSize
            ).convert(columns, lumaWidth: lumaWidth, index: y, isVectorised: isVectorised)
          }
        }
      }
    }
    encoded.loss = loss
  }
}
