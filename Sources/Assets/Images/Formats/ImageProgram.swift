import FlipbookCore
import FlipbookPlatform

extension ImageFile {
  /// Runs a program on a private copy of the file, and returns what it prints. `source` is its Debian package.
  func output(of program: String, from source: String, arguments: (_ path: String) -> [String]) throws(Diagnostic)
    -> [UInt8]
  {
    do {
      return try withTemporaryFolder { folder in
        let copy = try OutputStream(appendingTo: folder + "/image")
        try copy.write(bytes)
        try copy.close()
        let process = try Subprocess(
          program, arguments: arguments(folder + "/image"), flow: .fromProgram, until: Cancellation.bySignalOnly)
        var printed: [UInt8] = []
        while case let more = try process.read(count: 1 << 20), !more.isEmpty { printed += more }
        let ending = try process.finish()
        guard ending != .exited(status: 0) else { return printed }
        let words = process.takeErrorLines().first ?? ""
        throw failure(
          "\(program) \(ending)" + (words.isEmpty ? "" : " (\(words))"),
          hint: ending.hint ?? "export it again, or as PNG")
      }
    } catch var error as Diagnostic {
      if error.rule == "missing-program" { error.hint = "install the Debian package `\(source)`" }
      throw error
    } catch {
      throw failure("reading it was interrupted", hint: "run it again")
    }
  }
}
