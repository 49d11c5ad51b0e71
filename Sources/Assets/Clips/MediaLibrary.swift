import FlipbookCore

/// The clips and sounds that a scene plays. Any thread may ask for any part of them.
package final class MediaLibrary: Sendable {
  private let files: Memo<MediaFile>
  private let readers: ClipReaders = ClipReaders()
  let spool: SoundSpool = SoundSpool()

  /// The files that `earlier` has looked at are not read again.
  package init(after earlier: MediaLibrary? = nil) { files = Memo(after: earlier?.files) }

  package var loadedPaths: [String] { files.names }

  package func clip(at path: String) throws(Diagnostic) -> (file: MediaFile, video: VideoStream) {
    let file = try file(at: path)
    guard let video = file.video else { throw .unreadableMedia(path, "it has no video", hint: "list it under `audio`") }
    return (file, video)
  }

  package func track(at path: String) throws(Diagnostic) -> (file: MediaFile, sound: SoundStream) {
    let file = try file(at: path)
    guard let sound = file.sound else {
      throw .unreadableMedia(path, "it has no sound", hint: "export it with its sound, or remove this track")
    }
    return (file, sound)
  }

  package func duration(ofFile path: String) throws(Diagnostic) -> Double {
    let file = try file(at: path)
    if let length = file.length(loops: false) { return length }
    return try track(at: path).sound.duration
  }

  /// Returns a frame of a clip. `viewer` tells apart the views that play it. `share` is the part of
  /// the clip's width and height that the picture takes, which is less than all if the clip has changed its shape.
  package func picture(_ index: Int, of path: String, isHalved: Bool, for viewer: Digest) throws -> (
    bitmap: Bitmap, share: Size
  ) {
    let (file, video) = try clip(at: path)
    let frame = try readers.frame(index, of: file, video, for: viewer)
    let widening = frame.aspectRatio.map { $0 * video.size.height / video.size.width } ?? 1
    return (frame.bitmap(isHalved: isHalved), Size(width: min(1, widening), height: min(1, 1 / widening)))
  }

  private func file(at path: String) throws(Diagnostic) -> MediaFile {
    try files.value(for: path) { () throws(Diagnostic) in
      do { return try MediaFile(path: path) } catch { throw error as? Diagnostic ?? .interruptedMedia(path) }
    }
  }
}

extension Diagnostic {
  static func interruptedMedia(_ path: String) -> Diagnostic {
    unreadableMedia(path, "reading it was interrupted", hint: "run it again")
  }
}

extension VideoStream {
  /// The index of the frame that shows at a time of its own, where it is played no further than `end`.
  package func frame(at position: Double, before end: Double) -> Int { timing.frame(at: position, before: end) }
}
