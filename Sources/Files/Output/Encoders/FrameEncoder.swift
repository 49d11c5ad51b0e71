import FlipbookCore

/// The bytes of a frame as a sink takes them. One thread owns it at a time, and its storage serves frame after frame.
package final class EncodedFrame: @unchecked Sendable {
  package internal(set) var bytes: [UInt8] = []
  /// Whether transparent pixels were put on black.
  var wasFlattened: Bool = false

  package init() {}

  func resize(to count: Int) {
    if bytes.count != count { bytes = [UInt8](repeating: 0, count: count) }
  }
}

/// The part of writing a frame that can run on any core. Each worker thread has its own.
package protocol FrameEncoder {
  /// May leave anything in the pixels of `frame`.
  func encode(_ frame: inout Frame, into encoded: EncodedFrame)
}

package enum FrameEncoding: Sendable {
  case png, rgba, yuv420
  /// No bytes at all.
  case discarded

  package func makeEncoder() -> any FrameEncoder {
    switch self {
    case .png: PNGEncoder()
    case .rgba: RGBAEncoder()
    case .yuv420: YUVEncoder()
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

private struct DiscardingEncoder: FrameEncoder {
  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {}
}
