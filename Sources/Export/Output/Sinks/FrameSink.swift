import FlipbookCore
import FlipbookPlatform

/// An output that is being written, from one thread. A run ends in `finish` or, if anything throws, in `abandon`.
package protocol Sink {
  var intake: Intake { get }
  func finish() throws
  /// Leaves no temporary file and no child process.
  func abandon()
}

/// What a sink takes.
package enum Intake {
  case frames(any FrameSink)
  case segments(SegmentedVideo)
}

/// Takes encoded frames in order.
package protocol FrameSink: Sink {
  func write(_ frame: EncodedFrame, number: Int) throws
}

extension FrameSink {
  package var intake: Intake { .frames(self) }
}

/// What a sink knows of the run before the first frame. Only the run's own thread may call its `report`.
package struct SinkContext: @unchecked Sendable {
  var width: Int
  var height: Int
  var frameRate: Fraction
  var frameCount: Int
  package var firstFrame: Int = 0
  /// Every frame of the scene is coming, so a frame of an earlier run beyond the last of them is stale.
  var isWholeScene: Bool
  /// Whether the canvas lets anything through.
  var isTransparent: Bool
  var quality: Quality
  var ffmpegArguments: [String]
  var cancellation: Cancellation
  var report: (Diagnostic) -> Void
  package var replacesForeignFrames: Bool = false
  /// A path, or a name to look for in `PATH`.
  var ffmpeg: String = "ffmpeg"

  var frames: Range<Int> { firstFrame..<firstFrame + frameCount }
  var evenSize: (width: Int, height: Int) { (width + width % 2, height + height % 2) }

  package init(
    width: Int, height: Int, frameRate: Fraction, frameCount: Int, isWholeScene: Bool, isTransparent: Bool,
    quality: Quality, ffmpegArguments: [String], cancellation: Cancellation, report: @escaping (Diagnostic) -> Void
  ) {
    self.width = width
    self.height = height
    self.frameRate = frameRate
    self.frameCount = frameCount
    self.isTransparent = isTransparent
    self.quality = quality
    self.ffmpegArguments = ffmpegArguments
    self.isWholeScene = isWholeScene
    self.cancellation = cancellation
    self.report = report
  }
}

struct ImageSink: FrameSink {
  let file: PendingFile

  func write(_ frame: EncodedFrame, number: Int) throws { try file.write(frame.bytes) }
  func finish() throws { try file.commit() }
  func abandon() { file.discard() }
}

struct StreamSink: FrameSink {
  let stream: OutputStream
  let cancellation: Cancellation

  func write(_ frame: EncodedFrame, number: Int) throws { try stream.write(frame.bytes, until: cancellation) }
  func finish() {}
  func abandon() {}
}

struct NullSink: FrameSink {
  func write(_ frame: EncodedFrame, number: Int) {}
  func finish() {}
  func abandon() {}
}
