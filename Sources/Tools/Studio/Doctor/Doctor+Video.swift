import FlipbookCore
import FlipbookDriver
import FlipbookJobs
import FlipbookOutput
import FlipbookPlatform

extension Doctor {
  /// A colour that a wrong matrix or range moves by tens of levels.
  private static let trialColor: [UInt8] = [0x00, 0xC0, 0x40]

  /// Writes a tiny file in each format, which tries its encoder with the very options that a render gives it. Those
  /// that hold YUV are then played as clips.
  static func video() throws -> [Checkup] {
    let program = version(of: "ffmpeg", neededBy: "video files, clips and sound")
    let programs = [program, version(of: "ffprobe", neededBy: "clips and sound")]
    guard program.verdict == .ok else { return programs }
    // A trial that came from the cache would try nothing.
    var options = RenderOptions(jobs: 1)
    options.cache = nil
    return try programs + [x264]
      + withTemporaryFolder { folder in
        VideoFormat.fileExtensions.map { format in
          var checkup = Checkup.of("." + format) {
            try compiled(showing: "color: '#00c040'", in: folder)
              .renderJob(to: "\(folder)/trial.\(format)", options: options, cancellation: Cancellation())
              .run()
            guard ["mp4", "webm", "mov"].contains(format), programs[1].verdict == .ok else {
              return "a trial file was written"
            }
            try requireTrialColor(of: compiled(showing: "video: trial.\(format)", in: folder))
            return "a trial file was written, and plays in the right colour"
          }
          if checkup.hint != nil { checkup.hint = "install a full build of ffmpeg 5.1 or later, such as Debian's" }
          return checkup
        }
      }
  }

  private static var x264: Checkup {
    Checkup.of("libx264") {
      _ = try LoadedLibrary(.x264)
      return "installed"
    }
    .optional(otherwise: "ffmpeg encodes each .mp4, more slowly")
  }

  private static func compiled(showing view: String, in folder: String) throws -> CompiledScene {
    let text = "canvas: {width: 64, height: 64, fps: 10, duration: 0.2s}\nbody: {\(view)}"
    let (compiled, diagnostics) = try CompiledScene.load(SourceFile(path: folder + "/trial.yaml", text: text))
    guard let compiled else { throw diagnostics[0] }
    return compiled
  }

  private static func requireTrialColor(of compiled: CompiledScene) throws {
    let color = Array(try compiled.frame(at: .zero).pixels.prefix(3))
    guard zip(color, trialColor).contains(where: { abs(Int($0) - Int($1)) > 4 }) else { return }
    throw Diagnostic(rule: "encoder-failed", "the colour \(trialColor) comes back as \(color)", hint: "")
  }

  private static func version(of program: String, neededBy users: String) -> Checkup {
    Checkup.of(program) {
      do {
        // Without arguments, it introduces itself on standard error.
        let process = try Subprocess(program, arguments: [], until: Cancellation())
        _ = try process.finish()
        return process.errorOutput.prefix { !$0.isNewline }.split(separator: " ").dropFirst().prefix(2)
          .joined(separator: " ")
      } catch var error as Diagnostic {
        error.hint = "install the Debian package `ffmpeg`; only \(users) need it"
        throw error
      }
    }
  }
}
