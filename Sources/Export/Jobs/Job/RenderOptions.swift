import FlipbookCore
import FlipbookOutput
import FlipbookPlatform

/// How to render, as opposed to what and where.
package struct RenderOptions: Sendable {
  package var selection: FrameSelection
  /// One a core by default.
  package var jobs: Int?
  package var quality: Quality
  /// They follow ours, and so override them.
  package var ffmpegArguments: [String]
  /// `nil` for the processor.
  package var backend: BackendChoice?
  /// Without it no manifest is written, and the next two must be left as they are.
  package var origin: JobSource?
  /// A share of the selection.
  package var shard: Shard?
  package var resumes: Bool = false
  /// Whether a folder's frames may be replaced although flipbook did not write them, or they were changed since.
  package var replacesForeignFrames: Bool = false
  /// Whether the job may change how the whole process frees memory, which a library must not.
  package var ownsProcess: Bool = false
  /// For the segments of video, and its sound.
  package var cache: DiskCache? = .video
  /// The rows of a batch share these.
  package var inputs: InputVersions = InputVersions()

  var ffmpegInputs: [String] { FurtherArguments.inputPaths(in: ffmpegArguments) }

  package init(
    selection: FrameSelection = .all, jobs: Int? = nil, quality: Quality = .standard, ffmpegArguments: [String] = [],
    backend: BackendChoice? = nil
  ) {
    self.selection = selection
    self.jobs = jobs
    self.quality = quality
    self.ffmpegArguments = ffmpegArguments
    self.backend = backend
  }
}
