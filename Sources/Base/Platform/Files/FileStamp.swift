import FlipbookCore

extension stat {
  /// The change time, unlike the modification time, cannot be set back.
  var stamp: Digest {
    Digest().adding(bits: UInt64(st_dev)).adding(bits: UInt64(st_ino)).adding(Int(st_size)).adding(st_ctim.tv_sec)
      .adding(st_ctim.tv_nsec)
  }
}

/// What stays the same for as long as the file does. `nil` if it changed just now, since a further change within one
/// tick of the file system's clock would not show.
package func settledStamp(ofFile path: String) -> Digest? {
  fileStatus(path).flatMap { time(nil) - $0.st_ctim.tv_sec > 2 ? $0.stamp : nil }
}
