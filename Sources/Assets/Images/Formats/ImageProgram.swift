import FlipbookCore
import FlipbookPlatform

extension ImageFile {
  /// Runs a program on a private copy of the file, and returns what it prints. `source` is its Debian package.
  func output(of program: String, from source: String, arguments: (_ path: String) -> [String]) throws(Diagnostic)
    -> [UInt8]
  {
    do {
      let run = try ProgramOutput(
        of: program, from: source, reading: bytes, until: .bySignalOnly, arguments: arguments)
      guard !run.succeeded else { return run.bytes }
      throw failure("\(program) \(run.summary)", hint: run.ending.hint ?? "export it again, or as PNG")
    } catch let error as Diagnostic {
      throw error
    } catch {
      throw failure("reading it was interrupted", hint: "run it again")
    }
  }
}
