internal import FlipbookCore
internal import FlipbookDriver
internal import FlipbookJobs
internal import FlipbookPlatform

extension Movie {
  /// How to render, as opposed to what and where.
  public struct RenderOptions: Hashable, Sendable {
    /// Which frames, counted from 0; `nil` for all.
    public var frames: ClosedRange<Int>?
    /// How much time to spend on the output.
    public var quality: Quality
    /// From 1 to 1024; `nil` for one a core. The output does not depend on it.
    public var threads: Int?
    /// Further arguments for ffmpeg, such as `["-crf", "20"]`. They follow ours, and so override them.
    public var ffmpegArguments: [String]
    /// Replaces a folder's frames even if flipbook did not write them, or they were changed since, as `--force` does.
    public var force: Bool

    /// The defaults are those of `flipbook render`.
    public init(
      frames: ClosedRange<Int>? = nil, quality: Quality = .standard, threads: Int? = nil,
      ffmpegArguments: [String] = [], force: Bool = false
    ) {
      self.frames = frames
      self.quality = quality
      self.threads = threads
      self.ffmpegArguments = ffmpegArguments
      self.force = force
    }

    fileprivate func checked() throws -> FlipbookJobs.RenderOptions {
      if let threads, !(1...1024).contains(threads) {
        throw UsageError("`threads` is \(threads)", hint: "give a number from 1 to 1024")
      }
      var options = FlipbookJobs.RenderOptions(
        selection: frames.map { .frames($0) } ?? .all, jobs: threads, quality: quality.level,
        ffmpegArguments: try ffmpegArguments.map { try $0.checked(as: "an argument for ffmpeg") })
      options.replacesForeignFrames = force
      return options
    }
  }

  /// For more time, a lossy format gets a better picture, and a lossless one a smaller file.
  public struct Quality: Hashable, Sendable {
    /// The quickest.
    public static let draft: Quality = Quality(level: .draft)
    /// The default.
    public static let standard: Quality = Quality(level: .standard)
    /// The slowest.
    public static let best: Quality = Quality(level: .best)

    fileprivate let level: FlipbookCore.Quality
  }

  /// How far a render has come.
  public struct Progress: Hashable, Sendable {
    /// The frames that have been written.
    public let completed: Int
    /// The frames that will have been, at the end.
    public let total: Int
  }

  /// Writes the scene to files, as `flipbook render` does.
  ///
  /// A video or picture takes its name only when it is whole, so a render that fails or is cancelled leaves an earlier
  /// file as it was. So it does a folder's earlier frames, while a new folder keeps the whole frames that were written.
  ///
  /// - Parameters:
  ///   - path: A folder for PNG frames, or a `.png`, `.mp4`, `.webm`, `.mov`, `.gif`, `.webp` or `.apng` file.
  ///   - options: Which frames, and how.
  ///   - progress: Is called in order, on a thread of the render's.
  public func render(
    to path: String, options: RenderOptions = RenderOptions(),
    progress: (@Sendable (Progress) -> Void)? = nil
  ) async throws {
    try await withScene { [self] scene, cancellation in
      // On the command line these two mean standard output and no output.
      let output = try ["-", "null"].contains(path) ? "./" + path : path.checked(as: "the output's path")
      try scene.renderJob(to: output, options: options.checked(), cancellation: cancellation).run(
        onProgress: { if $0.stage == .rendering { progress?(Progress(completed: $0.completed, total: $0.total)) } },
        onDiagnostic: keep)
    }
  }
}
