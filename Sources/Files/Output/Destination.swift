import FlipbookCore
import FlipbookPlatform

/// Where frames go: the meaning of `-o OUT`.
package enum Destination: Equatable, Sendable {
  /// The path ends in a slash.
  case folder(String)
  case image(String)
  case video(String, VideoFormat)
  case standardOutput
  case null

  /// Touches nothing. `inputPaths` are the files that the output may not replace.
  package init(_ output: String, inputPaths: [String]) throws(UsageError) {
    self = try Self.named(output)
    guard let input = inputPaths.first(where: wouldReplace) else { return }
    throw UsageError(
      "the output `\(output)` would replace `\(input)`, which the render reads", hint: "write somewhere else")
  }

  package func check(ffmpegArguments: [String]) throws(UsageError) {
    if case .video = self { return }
    guard !ffmpegArguments.isEmpty else { return }
    throw UsageError("ffmpeg does not write this output, so `--ffmpeg` would do nothing", hint: "leave it out")
  }

  package func check(isShard: Bool, resumes: Bool) throws(UsageError) {
    if isShard, case .image(let path) = self {
      throw UsageError("`\(path)` is one frame, which shards cannot share", hint: "render a folder or a video")
    }
    guard resumes, self == .standardOutput || self == .null else { return }
    throw UsageError("this output is not stored, so `--resume` has nothing to keep", hint: "leave it out")
  }

  package func encoding(in context: SinkContext) -> FrameEncoding {
    switch self {
    case .folder, .image: .png(context.quality, keepsAlpha: context.isTransparent)
    case .video(_, let format): format.encoding(isTransparent: context.isTransparent)
    case .standardOutput: .rgba
    case .null: .discarded
    }
  }

  /// Whether a run that fails halfway leaves no trace.
  package var canRollBack: Bool {
    switch self {
    case .folder, .standardOutput: false
    case .image, .video, .null: true
    }
  }

  /// The sound, if this output can carry it. It is not asked for if nobody would expect to hear it.
  package func carried(_ sound: () throws -> SoundFeed?, context: SinkContext) throws -> SoundFeed? {
    if case .video(_, let format) = self, format.audioCodec != nil { return try sound() }
    if let name = nameIfItMoves, context.frameCount > 1, try sound() != nil {
      context.report(
        Diagnostic(
          .note, rule: "sound-lost", "\(name) cannot carry the scene's sound",
          hint: "write an `.mp4`, `.webm` or `.mov` to hear it"))
    }
    return nil
  }

  private var nameIfItMoves: String? {
    switch self {
    case .folder: "a folder of frames"
    case .video(_, let format): "`.\(format.fileExtension)`"
    case .standardOutput: "raw RGBA"
    case .image, .null: nil
    }
  }

  package func open(_ context: SinkContext, sound: () throws -> SoundFeed? = { nil }) throws -> any FrameSink {
    let feed = try carried(sound, context: context)
    return switch self {
    case .folder(let path): try FolderSink(folder: path, context: context)
    case .image(let path): ImageSink(file: try PendingFile(replacing: path, followingLink: true))
    case .video(let path, let format) where format.feed == .twoPasses:
      try GIFSink(path: path, format: format, context: context)
    case .video(let path, let format): try VideoSink(path: path, format: format, context: context, sound: feed)
    case .standardOutput: StreamSink(stream: .standardOutput, cancellation: context.cancellation)
    case .null: NullSink()
    }
  }

  private static func named(_ output: String) throws(UsageError) -> Destination {
    let formats = (VideoFormat.fileExtensions + ["png"]).map { "`.\($0)`" }.joined(separator: ", ")
    let choices = "name a folder, a file (\(formats)), `-` for raw RGBA on standard output, or `null`"
    switch output {
    case "": throw UsageError("the output has no name", hint: choices)
    case "null": return .null
    case "-":
      guard OutputStream.standardOutput.isTerminal else { return .standardOutput }
      throw UsageError("raw frames would flood this terminal", hint: "pipe `-o -` into a program or a file")
    default: break
    }
    if output.hasSuffix("/") { return .folder(output) }

    let parts = fileName(of: output).lowercased().split(separator: ".", omittingEmptySubsequences: false)
    let fileExtension = parts.dropFirst().last.map(String.init) ?? ""
    let format = VideoFormat.all.first { $0.fileExtension == fileExtension }
    let file = fileExtension == "png" ? Destination.image(output) : format.map { .video(output, $0) }
    switch (file, fileKind(at: output)) {
    case (.some, .folder):
      throw UsageError(
        "`\(output)` is a folder", hint: "choose another name, or write `\(output)/` to put frames in it")
    case (let file?, _): return file
    case (nil, .folder): return .folder(output + "/")
    case _ where otherFormats.contains(fileExtension):
      throw UsageError("flipbook does not write `.\(fileExtension)` files", hint: choices)
    case (nil, .some): throw UsageError("`\(output)` exists and is not a folder", hint: choices)
    case (nil, nil): return .folder(output + "/")
    }
  }

  /// Whoever asks for one of these wants a file, and would be surprised by a folder of that name.
  private static let otherFormats: Set<String> = [
    "3gp", "aac", "avi", "avif", "bmp", "dpx", "exr", "flac", "flv", "gifv", "h264", "h265", "heic", "heif", "hevc",
    "html", "ico", "jpeg", "jpg", "json", "jxl", "lottie", "m2ts", "m3u8", "m4a", "m4v", "mkv", "mp3", "mpeg", "mpg",
    "mts", "mxf", "ogg", "ogv", "pam", "pdf", "ppm", "psd", "qoi", "qt", "raw", "rgb", "rgba", "svg", "tar", "tga",
    "tif", "tiff", "ts", "wav", "wmv", "y4m", "yaml", "yml", "yuv", "zip",
  ]

  private func wouldReplace(_ input: String) -> Bool {
    switch self {
    case .image(let path), .video(let path, _): isSameFile(path, input)
    case .folder(let folder):
      [input, canonicalPath(input) ?? input].map(fileName(of:)).contains { name in
        (FolderSink.number(ofFrameNamed: name) != nil || name == FrameManifest.fileName)
          && isSameFile(folder + name, input)
      }
    case .standardOutput, .null: false
    }
  }
}
