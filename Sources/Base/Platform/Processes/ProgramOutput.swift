import FlipbookCore

/// All that a short run of a program had to say.
package struct ProgramOutput: Sendable {
  package let ending: Subprocess.Ending
  package let bytes: [UInt8]
  package let complaints: String

  package var text: String { String(decoding: bytes, as: UTF8.self) }
  package var succeeded: Bool { ending == .exited(status: 0) }

  package init(
    of program: String, _ arguments: [String], patience: Double = Subprocess.usualPatience,
    until cancellation: Cancellation
  ) throws {
    let process = try Subprocess(
      program, arguments: arguments, flow: .fromProgram, patience: patience, until: cancellation)
    var bytes: [UInt8] = []
    while case let more = try process.read(count: 1 << 16), !more.isEmpty { bytes += more }
    ending = try process.finish()
    self.bytes = bytes
    complaints = process.errorOutput
  }

  /// Runs it on a private file that holds `input`. `source` is its Debian package.
  package init(
    of program: String, from source: String, reading input: [UInt8], until cancellation: Cancellation,
    arguments: (_ path: String) -> [String]
  ) throws {
    do {
      self = try withTemporaryFolder { folder in
        let copy = try OutputStream(appendingTo: folder + "/input")
        try copy.write(input)
        try copy.close()
        return try ProgramOutput(of: program, arguments(folder + "/input"), until: cancellation)
      }
    } catch var error as Diagnostic {
      if error.rule == "missing-program" { error.hint = "install the Debian package `\(source)`" }
      throw error
    }
  }

  /// How it ended, with its first complaint.
  package var summary: String {
    "\(ending)" + (complaints.split(whereSeparator: \.isNewline).first.map { " (\($0.trimmed))" } ?? "")
  }
}
