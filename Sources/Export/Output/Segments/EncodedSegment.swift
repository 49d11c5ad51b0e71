/// A run of frames that has been encoded on its own, and joins to any other by copying.
package struct EncodedSegment: Sendable {
  /// An `H264Stream`, or a file that ffmpeg has written.
  let content: [UInt8]
  /// The first of its frames whose transparency was put on black, counted from its own start.
  let firstFlattened: Int?
}

/// As it is kept in the cache.
extension EncodedSegment {
  package var bytes: [UInt8] { ((firstFlattened ?? -1) + 1).bigEndian32 + content }

  package init(bytes: [UInt8]) {
    let number = Int(bigEndian: bytes.prefix(4))
    self.init(content: Array(bytes.dropFirst(4)), firstFlattened: number == 0 ? nil : number - 1)
  }
}
