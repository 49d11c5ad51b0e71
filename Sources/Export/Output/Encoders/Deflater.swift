import CISAL
import CZlib

/// Makes raw deflate blocks that end on a whole byte and refer to nothing before them, so that pieces can be joined.
final class Deflater {
  private static let workspaceSize: Int = Int(deflate_workspace_size())
  private static let streamSize: Int = Int(deflate_stream_size())
  private static let outputSize: Int = 1 << 17

  private let stream: UnsafeMutablePointer<isal_zstream> =
    UnsafeMutableRawPointer.allocate(byteCount: streamSize, alignment: 64).assumingMemoryBound(to: isal_zstream.self)
  private let workspace: UnsafeMutablePointer<UInt8> = .allocate(capacity: workspaceSize)
  private let output: UnsafeMutablePointer<UInt8> = .allocate(capacity: outputSize)

  deinit {
    stream.deallocate()
    workspace.deallocate()
    output.deallocate()
  }

  /// By ISA-L, at its fastest level that still builds Huffman tables for the data. `input` is not empty.
  func compressQuickly(_ input: UnsafeMutableBufferPointer<UInt8>) -> [UInt8] {
    // Cleared, so that nothing left by one piece can change the bytes of the next.
    UnsafeMutableRawPointer(stream).initializeMemory(as: UInt8.self, repeating: 0, count: Self.streamSize)
    workspace.initialize(repeating: 0, count: Self.workspaceSize)
    isal_deflate_init(stream)
    stream.pointee.level = 1
    stream.pointee.flush = UInt16(SYNC_FLUSH)
    stream.pointee.level_buf = workspace
    stream.pointee.level_buf_size = UInt32(Self.workspaceSize)
    // With no history, the output of ISA-L 2.30 depends on the address of the stream, about once in 4,000 addresses.
    // So the first byte goes in a stored block of its own, and is the history of the rest.
    var blocks: [UInt8] = [0, 1, 0, 0xFE, 0xFF, input[0]]
    isal_deflate_set_dict(stream, input.baseAddress, 1)
    stream.pointee.next_in = input.baseAddress?.successor()
    stream.pointee.avail_in = UInt32(input.count - 1)
    repeat {
      stream.pointee.next_out = output
      stream.pointee.avail_out = UInt32(Self.outputSize)
      let status = isal_deflate(stream)
      precondition(status == COMP_OK, "ISA-L refused its settings")
      blocks += UnsafeBufferPointer(start: output, count: Self.outputSize - Int(stream.pointee.avail_out))
    } while stream.pointee.avail_out == 0 || stream.pointee.avail_in > 0
    return blocks
  }

  /// By zlib at its best, which takes a hundred times as long.
  func compressTightly(_ input: UnsafeMutableBufferPointer<UInt8>) -> [UInt8] {
    var state = z_stream()
    var blocks = [UInt8]()
    withUnsafeMutablePointer(to: &state) { stream in
      let status = deflateInit2_(
        stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY, ZLIB_VERSION,
        Int32(MemoryLayout<z_stream>.size))
      precondition(status == Z_OK, "zlib refused its settings")
      defer { deflateEnd(stream) }
      (stream.pointee.next_in, stream.pointee.avail_in) = (input.baseAddress, uInt(input.count))
      repeat {
        (stream.pointee.next_out, stream.pointee.avail_out) = (output, uInt(Self.outputSize))
        deflate(stream, Z_SYNC_FLUSH)
        blocks += UnsafeBufferPointer(start: output, count: Self.outputSize - Int(stream.pointee.avail_out))
      } while stream.pointee.avail_out == 0
    }
    return blocks
  }
}

/// The checksum that ends a zlib stream, which can be made in pieces too.
struct Adler32: Sendable {
  private(set) var value: UInt32 = 1
  private var count: Int = 0

  init() {}

  init(of bytes: UnsafeMutableBufferPointer<UInt8>) {
    value = isal_adler32(1, bytes.baseAddress, UInt64(bytes.count))
    count = bytes.count
  }

  mutating func append(_ next: Adler32) {
    value = UInt32(adler32_combine(uLong(value), uLong(next.value), next.count))
    count += next.count
  }
}

/// The CRC-32 of PNG and gzip.
func checksum(of bytes: ArraySlice<UInt8>, after earlier: UInt32 = 0) -> UInt32 {
  bytes.withUnsafeBufferPointer { crc32_gzip_refl(earlier, $0.baseAddress, UInt64($0.count)) }
}
