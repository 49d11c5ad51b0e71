import FlipbookCore
import Foundation
import Testing

@testable import FlipbookPlatform

struct ProcessTests {
  private let megabytes: [UInt8] = Array(repeating: 65, count: 4 << 20)

  private func shell(_ script: String, until cancellation: Cancellation = Cancellation()) throws -> Subprocess {
    try Subprocess("sh", arguments: ["-c", script], until: cancellation)
  }

  @Test func aTalkativeProgramDoesNotDeadlock() throws {
    let child = try shell("head -c 1000000 /dev/zero >&2; wc -c >&2; exit 3")
    #expect(try child.write(megabytes))
    #expect(try child.finish() == .exited(status: 3))
    #expect(child.errorOutput.hasSuffix("\u{0}4194304\n"))
    #expect(child.errorOutput.utf8.count == 16384)
  }

  @Test func aProgramThatDiesEndsTheWriteButNotUs() throws {
    let child = try shell("kill -9 $$")
    #expect(try !child.write(megabytes))
    #expect(try child.finish() == .killed(signal: 9))
  }

  @Test func argumentsAreNotExpanded() throws {
    let child = try Subprocess("sh", arguments: ["-c", "printf %s \"$0\" >&2", "$HOME; *"], until: Cancellation())
    #expect(try child.finish() == .exited(status: 0))
    #expect(child.errorOutput == "$HOME; *")
  }

  @Test func aMissingProgramIsNamed() {
    let error = #expect(throws: Diagnostic.self) {
      try Subprocess("flipbook-nonesuch", arguments: [], until: Cancellation())
    }
    #expect(error?.rule == "missing-program")
  }

  @Test func aSignalCancelsAWriteToAStalledProgram() async {
    await #expect(processExitsWith: .success) {
      let script = "head -c 1 >/dev/null; kill -TERM $PPID; sleep 600"
      let child = try Subprocess("sh", arguments: ["-c", script], until: .catchingSignals())
      #expect(throws: Interrupted.self) { try child.write(Array(repeating: 0, count: 4 << 20)) }
      child.stop()
      #expect(waitpid(-1, nil, WNOHANG) == -1, "no child is left")
    }
  }

  @Test func theDeepStackHoldsDeepRecursion() throws {
    func descend(_ depth: Int) -> Int {
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1000) { _ in depth == 0 ? 0 : descend(depth - 1) + 1 }
    }
    #expect(try onDeepStack { descend(20_000) } == 20_000)
    #expect(throws: Interrupted.self) { try onDeepStack { throw Interrupted() } }
  }
}
