import FlipbookCore

/// All that a short run of a program had to say.
package struct ProgramOutput: Sendable {
  package let ending: Subprocess.Ending
  package let text: String
  package let complaints: String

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
    text = String(decoding: bytes, as: UTF8.self)
    complaints = process.errorOutput
  }
}
