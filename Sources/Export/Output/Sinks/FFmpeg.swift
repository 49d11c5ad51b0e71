import FlipbookCore
import FlipbookPlatform

/// One run of ffmpeg, which writes a temporary file.
struct FFmpeg {
  /// The output, as the user knows it.
  private let name: String
  private let temporaryPath: String
  private let context: SinkContext
  private let process: Subprocess

  init(_ arguments: [String], writing file: PendingFile, for name: String, context: SinkContext) throws(Diagnostic) {
    self.name = name
    temporaryPath = file.temporaryPath
    self.context = context
    do {
      // Without -xerror, ffmpeg exits 0 when its last write fails. `file:` keeps a name from being read as a protocol.
      process = try Subprocess(
        context.ffmpeg, arguments: ["-v", "error", "-xerror", "-y"] + arguments + ["file:" + file.temporaryPath],
        until: context.cancellation)
    } catch var failure {
      failure.hint = "video needs ffmpeg (`apt install ffmpeg`); a folder of PNG frames does not"
      throw failure
    }
  }

  func write(_ bytes: [UInt8]) throws {
    guard try !process.write(bytes) else { return }
    let ending = try process.finish()
    throw failure("\(ending) before it had all the frames", hint: ending.hint)
  }

  func finish() throws {
    let ending = try process.finish()
    guard ending == .exited(status: 0) else { throw failure(ending.description, hint: ending.hint) }
    guard case .regular(size: 1...) = fileKind(at: temporaryPath) else { throw failure("wrote nothing") }
    guard !complaints.isEmpty else { return }
    context.report(
      Diagnostic(.warning, rule: "encoder-message", "ffmpeg finished, but complained" + complaints, hint: nil))
  }

  func stop() { process.stop() }

  /// Its last words, a line each, with the output under the name that the user knows.
  private var complaints: String {
    process.errorOutput.split(whereSeparator: \.isNewline).suffix(12).map { line in
      "\n" + line.split(separator: "file:" + temporaryPath, omittingEmptySubsequences: false).joined(separator: name)
    }.joined()
  }

  private func failure(_ event: String, hint: String? = nil) -> Diagnostic {
    let suspects = context.ffmpegArguments.isEmpty ? "" : "the arguments of `--ffmpeg`, "
    return Diagnostic(
      rule: "encoder-failed", "cannot write `\(name)`: ffmpeg \(event)" + complaints,
      hint: hint
        ?? "check \(suspects)the free disk space and memory, and that `ffmpeg -encoders` lists what this format needs")
  }
}

extension SinkContext {
  /// Stands for the installed ffmpeg in the keys of the cache.
  var ffmpegIdentity: Digest {
    InstalledProgram(named: ffmpeg, in: InstalledProgram.searchFolders)?.identity ?? Digest()
  }
}
