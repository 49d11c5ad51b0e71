import FlipbookCore

/// One step of a GIF, an APNG or an animated WebP: a patch that is put on what earlier steps have left.
struct AnimationFrame: Sendable {
  /// What becomes of the patch's area once it has been shown.
  enum Disposal {
    case keep, clear, restore
  }

  let x: Int
  let y: Int
  let width: Int
  let height: Int
  /// In seconds, as the file states it.
  let delay: Double
  /// Whether it goes over what is there, instead of replacing it.
  let blends: Bool
  let disposal: Disposal
  /// Gives premultiplied pixels.
  let decode: @Sendable () throws(Diagnostic) -> PixelGrid

  /// Browsers show a frame of 10 ms or less for 100 ms, and files are made to look right in them.
  var duration: Double { delay < 0.0105 ? 0.1 : delay }

  /// Whether nothing from before it shows, in it or after it.
  func startsAfresh(width: Int, height: Int) -> Bool {
    x == 0 && y == 0 && self.width >= width && self.height >= height && !blends && disposal != .restore
  }

  func draw(on canvas: inout PixelGrid) throws(Diagnostic) { put(try decode(), on: &canvas, blending: blends) }

  /// Turns the canvas that it finds into the one that the next frame finds.
  func pass(over canvas: inout PixelGrid) throws(Diagnostic) {
    switch disposal {
    case .keep: try draw(on: &canvas)
    case .clear: put(PixelGrid(width: width, height: height), on: &canvas, blending: false)
    case .restore: break
    }
  }

  private func put(_ patch: PixelGrid, on canvas: inout PixelGrid, blending: Bool) {
    let columns = min(width, canvas.width - x)
    let rows = min(height, canvas.height - y)
    let rowLength = canvas.width
    guard columns > 0, rows > 0 else { return }
    patch.bytes.withUnsafeBytes { raw in
      let source = raw.assumingMemoryBound(to: UInt32.self)
      canvas.withPixels { target in
        for row in 0..<rows {
          let from = row * width
          let to = (y + row) * rowLength + x
          for column in 0..<columns {
            let pixel = source[from &+ column]
            let behind = blending ? target[to &+ column].scalingChannels(by: ~pixel >> 24) : 0
            target[to &+ column] = pixel &+ behind
          }
        }
      }
    }
  }
}
