import FlipbookCore
import FlipbookPlatform

/// Where frames go: the meaning of `-o OUT`.
package enum Destination: Equatable, Sendable {
  /// The path ends in a slash.
  case folder(String)
  case image(String)
  case video(String, VideoFormat)
  /// The mix alone, as WAV.
  case sound(String)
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
    if isShard || resumes, case .sound(let path) = self {
      throw UsageError("`\(path)` is mixed in one run", hint: "leave out `--shard` and `--resume`")
    }
    guard resumes, self == .standardOutput || self == .null else { return }
    throw UsageError("this output is not stored, so `--resume` has nothing to keep", hint: "leave it out")
  }

  package func encoding(in context: SinkContext) -> FrameEncoding {
    switch self {
    case .folder, .image: .png(context.quality, keepsAlpha: context.isTransparent)
    case .video(_, let format): format.encoding(isTransparent: context.isTransparent)
    case .standardOutput: .rgba
    case .sound, .null: .discarded
    }
  }

  /// Whether a run that fails halfway leaves no trace.
  package var canRollBack: Bool {
    switch self {
    case .folder, .standardOutput: false
    case .image, .video, .sound, .null: true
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

  /// Whether it is there to show motion.
  package var moves: Bool { nameIfItMoves != nil }

  private var nameIfItMoves: String? {
    switch self {
    case .folder: "a folder of frames"
    case .video(_, let format): "`.\(format.fileExtension)`"
    case .standardOutput: "raw RGBA"
    case .image, .sound, .null: nil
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
    case .sound, .null: NullSink()
    }
  }

  private static func named(_ output: String) throws(UsageError) -> Destination {
    let formats = (VideoFormat.fileExtensions + ["png", "wav"]).map { "`.\($0)`" }.joined(separator: ", ")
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

    let ending = fileExtension(of: output)
    switch (file(named: output), fileKind(at: output)) {
    case (.some, .folder):
      throw UsageError(
        "`\(output)` is a folder", hint: "choose another name, or write `\(output)/` to put frames in it")
    case (let file?, _): return file
    case (nil, .folder): return .folder(output + "/")
    case _ where looksLikeFormat(ending):
      throw UsageError(
        "flipbook does not write `.\(ending)` files", hint: choices + "\nfor a folder of that name, end it with `/`")
    case (nil, .some): throw UsageError("`\(output)` exists and is not a folder", hint: choices)
    case (nil, nil): return .folder(output + "/")
    }
  }

  /// Returns the kind of file; `nil` unless the name ends as a format that flipbook writes does.
  package static func file(named path: String) -> Destination? {
    let ending = fileExtension(of: path)
    if ending == "wav" { return .sound(path) }
    return ending == "png"
      ? .image(path) : VideoFormat.all.first { $0.fileExtension == ending }.map { .video(path, $0) }
  }

  private static func fileExtension(of path: String) -> String {
    let parts = fileName(of: path).lowercased().split(separator: ".", omittingEmptySubsequences: false)
    return parts.dropFirst().last.map(String.init) ?? ""
  }

  /// Whoever asks for `film.mp5` wants a file, and a later release may write that format. `take.2` is a folder.
  private static func looksLikeFormat(_ ending: String) -> Bool {
    ending.count <= 6 && ending.contains(where: \.isLetter) && ending.allSatisfy { $0.isLetter || $0.isNumber }
  }

  /// The canonical paths of the outputs that would replace a file: itself, and its folder if it is named as a frame.
  package static func outputs(thatWouldReplace input: String) -> [String] {
    guard let file = canonicalPath(input) else { return [] }
    let frames = [input, file].filter { FolderSink.number(ofFrameNamed: fileName(of: $0)) != nil }
    return [file] + frames.compactMap { canonicalPath(resolvePath(".", besideFile: $0)) }
  }

  private func wouldReplace(_ input: String) -> Bool {
    switch self {
    case .image(let path), .video(let path, _), .sound(let path): isSameFile(path, input)
    case .folder(let folder):
      [input, canonicalPath(input) ?? input].map(fileName(of:)).contains { name in
        (FolderSink.number(ofFrameNamed: name) != nil || name == FrameManifest.fileName)
          && isSameFile(folder + name, input)
      }
    case .standardOutput, .null: false
    }
  }
}
