import FlipbookCore

/// Planar BT.709 in video range, with one chroma sample at the centre of every 2×2 pixels.
struct YUVEncoder: FrameEncoder {
  /// An odd size gains a copy of its last column or row.
  var isEvenSized: Bool = true
  /// In a fourth plane. Otherwise transparency goes on black.
  var keepsAlpha: Bool = false
  /// Has no effect on the bytes.
  var isVectorised: Bool = true

  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {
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
        for y in 0..<down {
          var rows = pixels.extracting(2 * y * width..<min(2 * y + 2, height) * width)
          if !keepsAlpha, !rows.isOpaque {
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
          ).convert(width: width, lumaWidth: lumaWidth, index: y, isVectorised: isVectorised)
        }
      }
    }
    encoded.loss = loss
  }
}
