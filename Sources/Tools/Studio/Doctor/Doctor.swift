import FlipbookCore
import FlipbookMedia
import FlipbookMovie
import FlipbookOutput
import FlipbookPlatform
import FlipbookRendering
import FlipbookShaderCPU

/// Tries out what flipbook needs from the machine. Call it on a deep stack.
package enum Doctor {
  package static func examine() throws -> [(heading: String, checkups: [Checkup])] {
    let processor = Checkup.of("the processor") {
      try requireSupportedProcessor()
      let gigabytes = (Double(Machine.memoryLimit) / 0x1p30).printed(as: "%.1f")
      return "supported, with \(Machine.coreCount) of its cores and \(gigabytes) GB of memory for us"
    }
    // The code that the other trials run needs that processor.
    guard processor.verdict == .ok else { return [("Machine", [processor] + graphics())] }
    return [
      ("Machine", [processor] + graphics()), ("Fonts and symbols", try fonts() + [symbols]), ("Video", try video()),
      ("Libraries", libraries), ("Shaders", [compiler]),
    ]
  }

  private static func fonts() throws -> [Checkup] {
    let library = try FontLibrary()
    let designs = Font.Design.allCases.map { design in
      Checkup.of("the \(design) design") {
        try library.check(.label(12, design: design))
        return "installed"
      }
    }
    let scripts = [
      ("emoji", "🦊", "fonts-noto-color-emoji"), ("Chinese, Japanese and Korean", "漢あ한", "fonts-noto-cjk"),
      ("Arabic, Hebrew, Devanagari and Thai", "عאकก", "fonts-noto-core"),
    ]
    return designs
      + scripts.map { subject, sample, package in
        Checkup.of(subject) {
          let request = TextRequest(spans: [TextRequest.Span(text: sample, font: .label(12))])
          let shaped = library.shape(request)
          // On a machine without any font, nothing is shaped and so nothing is missed.
          guard shaped.missing.isEmpty, shaped.lines[0].width > 0 else {
            throw Diagnostic(rule: "missing-font", "no font draws it", hint: "install the Debian package `\(package)`")
          }
          return "installed"
        }
      }
  }

  private static var symbols: Checkup {
    Checkup.of("symbols") {
      _ = try SymbolLibrary().symbol(named: "star.fill")
      return "installed"
    }
  }

  private static var libraries: [Checkup] {
    InstalledLibrary.all.map { library in
      Checkup.of(library.purpose) {
        _ = try LoadedLibrary(library)
        return "installed"
      }
    }
  }

  private static func version(of program: String, neededBy users: String) -> Checkup {
    Checkup.of(program) {
      do {
        // Without arguments, it introduces itself on standard error.
        let process = try Subprocess(program, arguments: [], until: Cancellation())
        _ = try process.finish()
        return process.errorOutput.prefix { !$0.isNewline }.split(separator: " ").dropFirst().prefix(2)
          .joined(separator: " ")
      } catch var fault as Diagnostic {
        fault.hint = "install the Debian package `ffmpeg`; only \(users) need it"
        throw fault
      }
    }
  }

  /// Writes a tiny file in each format, which tries its encoder with the very options that a render gives it.
  private static func video() throws -> [Checkup] {
    let program = version(of: "ffmpeg", neededBy: "video files, clips and sound")
    let programs = [program, version(of: "ffprobe", neededBy: "clips and sound")]
    let scene = SourceFile(
      path: "", text: "canvas: {width: 64, height: 64, fps: 10, duration: 0.2s}\nbody: {color: teal}")
    guard program.verdict == .ok, let movie = try Movie.load(scene).movie else { return programs }
    return try programs
      + withTemporaryFolder { folder in
        VideoFormat.fileExtensions.map { format in
          var checkup = Checkup.of("." + format) {
            let path = "\(folder)/trial.\(format)"
            try movie.renderJob(to: path, options: RenderOptions(jobs: 1), cancellation: Cancellation()).run()
            return "a trial file was written"
          }
          if checkup.hint != nil { checkup.hint = "install an ffmpeg that has this encoder, such as Debian's" }
          return checkup
        }
      }
  }

  private static var compiler: Checkup {
    let trial = Checkup.of("the compiler") {
      try ShaderEngines.shared.checkCompiler()
      return "\(ShaderEngines.shared.compilerPath ?? "clang") made native code of a trial shader"
    }
    guard trial.verdict == .missing else { return trial }
    return Checkup(
      verdict: .note, finding: trial.finding + ", so shaders run in the slower interpreter", hint: trial.hint)
  }
}
