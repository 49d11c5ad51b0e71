import FlipbookAssets
import FlipbookCore
import FlipbookLocale
import FlipbookNotation
import FlipbookPlatform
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
      ("Libraries", libraries + [pdfPrograms] + notations), ("Shaders", [compiler]),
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
    (InstalledLibrary.all + [.icu]).map { library in
      Checkup.of(library.purpose) {
        _ = try LoadedLibrary(library)
        return "installed"
      }
    }
  }

  private static var pdfPrograms: Checkup {
    Checkup.of("PDF pages") {
      for name in ["pdfinfo", "pdftocairo"]
      where InstalledProgram(named: name, in: InstalledProgram.searchFolders) == nil {
        throw Diagnostic(
          rule: "missing-program", "there is no `\(name)`", hint: "install the Debian package `poppler-utils`")
      }
      return "installed"
    }
  }

  private static var notations: [Checkup] {
    let trials: [(String, () throws -> Void)] = [
      ("the colours of code", { _ = try SourceLanguage(named: "swift").kinds(in: "let") }),
      ("LaTeX", { _ = try Formula("x", isDisplay: true, fonts: FontLibrary()) { _ in nil } }),
      ("diagrams", { _ = try GraphLayout.of(Graph(direction: .down, spacing: (1, 1), groupPadding: 0)) }),
    ]
    return trials.map { subject, trial in
      Checkup.of(subject) {
        try trial()
        return "installed"
      }
    }
  }

  private static var compiler: Checkup {
    Checkup.of("the compiler") {
      try ShaderEngines.shared.checkCompiler()
      return "\(ShaderEngines.shared.compilerPath ?? "clang") made native code of a trial shader"
    }
    .optional(otherwise: "shaders run in the slower interpreter")
  }
}
