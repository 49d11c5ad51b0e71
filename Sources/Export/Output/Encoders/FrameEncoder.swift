import FlipbookCore

/// The bytes of a frame as a sink takes them. One thread fills it at a time, and its storage serves frame after frame.
package final class EncodedFrame: @unchecked Sendable {
  package internal(set) var bytes: [UInt8] = []
  var loss: AlphaLoss?

  package init() {}

  func resize(to count: Int) {
    if bytes.count != count { bytes = [UInt8](repeating: 0, count: count) }
  }
}

/// The part of writing a frame that can run on any core. Each worker thread has its own.
package protocol FrameEncoder {
  /// May leave anything in the pixels of `frame`.
  func encode(_ frame: inout Frame, into encoded: EncodedFrame)
  /// Gives the same bytes, knowing that the frame differs only in `changes` from the last that it was given.
  func encode(_ frame: inout Frame, changes: [FrameArea], into encoded: EncodedFrame)
}

extension FrameEncoder {
  package func encode(_ frame: inout Frame, changes: [FrameArea], into encoded: EncodedFrame) {
    encode(&frame, into: encoded)
  }
}

package enum FrameEncoding: Sendable {
  case png(Quality, keepsAlpha: Bool)
  case rgba
  case yuv420(isEvenSized: Bool, keepsAlpha: Bool)
  /// A PNG with no more transparency than a GIF can hold.
  case cutOut(keepsAlpha: Bool)
  /// No bytes at all.
  case discarded

  /// `threads` may share the work on one frame.
  package func makeEncoder(threads: Int = 1) -> any FrameEncoder {
    switch self {
    case .png(let quality, let keepsAlpha): PNGEncoder(quality: quality, keepsAlpha: keepsAlpha, threads: threads)
    case .rgba: RGBAEncoder()
    case .yuv420(let isEvenSized, let keepsAlpha): YUVEncoder(isEvenSized: isEvenSized, keepsAlpha: keepsAlpha)
    case .cutOut(let keepsAlpha): CutOutEncoder(keepsAlpha: keepsAlpha, png: PNGEncoder(keepsAlpha: keepsAlpha))
    case .discarded: DiscardingEncoder()
    }
  }
}

private struct RGBAEncoder: FrameEncoder {
  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {
    encoded.resize(to: frame.pixels.count)
    swap(&frame.pixels, &encoded.bytes)
  }
}

private struct CutOutEncoder: FrameEncoder {
  let keepsAlpha: Bool
  let png: PNGEncoder

  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {
    if keepsAlpha {
      encoded.loss = frame.changePixels { $0.cutOut() }
      // ffmpeg leaves a wholly opaque frame standing, and it would show through all the clear frames after it.
      if frame.withPixels(\.isOpaque) { frame.changePixels { $0[$0.count - 1] = 0 } }
    } else {
      encoded.loss = frame.withPixels(\.isOpaque) ? nil : .flattened
      if encoded.loss != nil { frame.changePixels { $0.flatten() } }
    }
    png.encode(&frame, into: encoded)
  }
}

private struct DiscardingEncoder: FrameEncoder {
  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {}
}
