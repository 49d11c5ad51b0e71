import FlipbookCore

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

  package init(
    selection: FrameSelection = .all, jobs: Int? = nil, quality: Quality = .standard, ffmpegArguments: [String] = [],
    backend: BackendChoice? = nil
  ) {
    (self.selection, self.jobs, self.quality, self.ffmpegArguments) = (selection, jobs, quality, ffmpegArguments)
    self.backend = backend
  }
}
