import FlipbookCore
import FlipbookPlatform
import Synchronization

/// What tells one content of a file from another: its size and CRC-32.
struct FileChecksum: Hashable, Sendable {
  var size: Int = 0
  var checksum: UInt32 = 0

  var words: [String] { [String(size), String(checksum, radix: 16)] }
}

extension FileChecksum {
  init(of bytes: [UInt8]) { self.init(size: bytes.count, checksum: FlipbookOutput.checksum(of: bytes[...])) }

  init?(size: String, checksum: String) {
    guard let size = Int(size), let checksum = UInt32(checksum, radix: 16) else { return nil }
    self.init(size: size, checksum: checksum)
  }

  /// `nil` if there is no such file.
  init?(ofFileAt path: String, until cancellation: Cancellation) throws {
    guard case .regular = fileKind(at: path) else { return nil }
    var stamp = FileChecksum()
    try forEachPiece(ofFileAt: path) { piece in
      try cancellation.check()
      stamp.size += piece.count
      stamp.checksum = FlipbookOutput.checksum(of: piece[...], after: stamp.checksum)
    }
    self = stamp
  }
}

func forEachPiece(ofFileAt path: String, _ visit: ([UInt8]) throws -> Void) throws {
  let file = try OpenFile(reading: path)
  let size = file.size
  let step = 1 << 20
  for start in stride(from: 0, to: size, by: step) { try visit(try file.bytes(in: start..<min(start + step, size))) }
}

/// The stamps of a scene's files. Each is read once, however many frames, shards and rows use it.
package final class InputStamps: Sendable {
  private let known: Mutex<[String: FileChecksum?]> = Mutex([:])
  private let cancellation: Cancellation

  package init(until cancellation: Cancellation) { self.cancellation = cancellation }

  func stamp(ofFileAt path: String) throws -> FileChecksum? {
    if let stamp = known.withLock({ $0[path] }) { return stamp }
    let stamp = try FileChecksum(ofFileAt: path, until: cancellation)
    known.withLock { $0[path] = .some(stamp) }
    return stamp
  }

  /// The first of `inputs` that is no longer as it was.
  func changed(among inputs: [String: FileChecksum], besideFile scene: String) throws -> String? {
    try inputs.keys.sorted().first { try stamp(ofFileAt: resolvePath($0, besideFile: scene)) != inputs[$0] }
  }
}
