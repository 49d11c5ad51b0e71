import CISAL

/// A zlib stream from ISA-L, at its fastest level that still builds Huffman tables for the data.
final class Deflater {
  private static let workspaceSize: Int = Int(deflate_workspace_size())
  private static let streamSize: Int = Int(deflate_stream_size())
  private static let outputSize: Int = 1 << 18

  private let stream: UnsafeMutablePointer<isal_zstream> =
    UnsafeMutableRawPointer.allocate(byteCount: streamSize, alignment: 64).assumingMemoryBound(to: isal_zstream.self)
  private let workspace: UnsafeMutablePointer<UInt8> = .allocate(capacity: workspaceSize)
  private let output: UnsafeMutablePointer<UInt8> = .allocate(capacity: outputSize)

  deinit {
    stream.deallocate()
    workspace.deallocate()
    output.deallocate()
  }

  func begin() {
    // Cleared, so that nothing left by one stream can change the bytes of the next.
    UnsafeMutableRawPointer(stream).initializeMemory(as: UInt8.self, repeating: 0, count: Self.streamSize)
    workspace.initialize(repeating: 0, count: Self.workspaceSize)
    isal_deflate_init(stream)
    stream.pointee.level = 1
    stream.pointee.level_buf = workspace
    stream.pointee.level_buf_size = UInt32(Self.workspaceSize)
    stream.pointee.gzip_flag = UInt16(IGZIP_ZLIB)
    emptyOutput()
  }

  /// Hands the compressed bytes to `emit` in pieces of at most 256 KB.
  func compress(_ input: UnsafeMutableBufferPointer<UInt8>, isLast: Bool, emit: (UnsafeBufferPointer<UInt8>) -> Void) {
    stream.pointee.next_in = input.baseAddress
    stream.pointee.avail_in = UInt32(input.count)
    stream.pointee.end_of_stream = isLast ? 1 : 0
    var isFull: Bool
    repeat {
      let status = isal_deflate(stream)
      precondition(status == COMP_OK, "ISA-L refused its settings")
      isFull = stream.pointee.avail_out == 0
      let count = Self.outputSize - Int(stream.pointee.avail_out)
      if isFull || (isLast && count > 0) {
        emit(UnsafeBufferPointer(start: output, count: count))
        emptyOutput()
      }
    } while isFull || stream.pointee.avail_in > 0
  }

  private func emptyOutput() {
    stream.pointee.next_out = output
    stream.pointee.avail_out = UInt32(Self.outputSize)
  }
}

/// The CRC-32 of PNG and gzip.
func checksum(of bytes: ArraySlice<UInt8>) -> UInt32 {
  bytes.withUnsafeBufferPointer { crc32_gzip_refl(0, $0.baseAddress, UInt64($0.count)) }
}
