import FlipbookCore
import FlipbookPlatform
import FlipbookRaster
import FlipbookShaderIR
import Foundation
import Testing

@testable import FlipbookShaderCPU

/// Which engine runs, and what happens when clang or the cache lets us down.
@Suite struct EngineTests {
  private let scratch: Scratch
  private let program: ShaderProgram = ProgramBuilder.program { b in [b.define(.uniform(.float, index: 0))] }

  init() throws { scratch = try Scratch() }

  private func engines(_ choice: String? = nil, clang: Clang? = .find()) -> ShaderEngines {
    let cache = DiskCache(folder: scratch.path("cache"), byteLimit: 1 << 20)
    return ShaderEngines(ShaderEngines.Settings(choice: choice, clang: clang, cache: cache))
  }

  private func fakeClang(_ script: String) throws -> Clang {
    try scratch.write("bin/clang", "#!/bin/sh\n" + script, permissions: 0o755)
    return try #require(Clang.find(in: [scratch.path("bin")]))
  }

  /// Shades a pixel after pretending to have interpreted for so long, and checks it.
  @discardableResult
  private func run(_ engines: ShaderEngines, red: Float = 0.5, after milliseconds: Int = 0) throws -> ShaderReport {
    let (call, canvas) = (ShaderInvocation(program, uniforms: [red.bitPattern]), Canvas(PixelRect(width: 1)))
    engines.shader(for: call).count(work: milliseconds * 500_000)
    try ShaderRunner(call, engines: engines).shade(canvas.surface.bounds, into: canvas.surface)
    #expect(canvas[0, 0] == [Int(red * 16384), 0, 0, 0])
    return try #require(engines.reports.first)
  }

  @Test func aStillIsInterpretedAndAnAnimationIsCompiledOnce() throws {
    let first = engines()
    #expect(try run(first, after: 40).engine == .interpreter)
    let compiled = try run(first, red: 0.25)
    #expect(compiled.engine == .native && compiled.compileSeconds > 0)
    #expect(try run(first, red: 1, after: 500) == compiled)
    #expect(try run(engines()) == ShaderReport(name: "test", engine: .native, reason: "found in the cache"))
    #expect(try run(engines("interpreter"), after: 500).engine == .interpreter)
  }

  @Test func interpretingCountsTowardsACompile() throws {
    let slow = ProgramBuilder.program { b in
      b.loop(b(.intAdd, b.column, b.int(60_000)))
      return []
    }
    let (engines, canvas) = (self.engines(clang: try fakeClang("exit 1")), Canvas(PixelRect(width: 128)))
    let runner = ShaderRunner(ShaderInvocation(slow), engines: engines)
    var rows = 0
    while rows < 200, engines.reports[0].compileSeconds == 0 {
      try runner.shade(canvas.surface.bounds, into: canvas.surface)
      rows += 1
    }
    #expect((5..<200).contains(rows))
  }

  @Test func aDamagedEntryIsCompiledAgain() throws {
    try run(engines("native"))
    let entry = try "cache/" + scratch.names(in: "cache").joined()
    try Data(scratch.bytes(entry).prefix(999)).write(to: URL(filePath: scratch.path(entry)))
    #expect(try run(engines("native")).reason == "compiled")
    #expect(try run(engines("native")).reason == "found in the cache")
  }

  @Test(arguments: [
    ("echo 'ld: error: no room' >&2; exit 1", "exited with status 1: ld: error: no room"),
    ("exit 0", "cannot read"), ("for last; do :; done; echo nonsense >\"$last\"", "cannot load compiled code"),
  ])
  func theInterpreterServesWhenClangFails(script: String, reason: String) throws {
    let clang = try fakeClang("echo \"$TMPDIR\" >>\(scratch.path("runs")); touch \"$TMPDIR/part.o\"\n" + script)
    let engines = self.engines(clang: clang)
    try run(engines, after: 500)
    let report = try run(engines, after: 500)
    #expect(report.engine == .interpreter && report.reason.contains(reason), "\(report)")
    let folders = try scratch.text("runs").split(separator: "\n")
    #expect(folders.map { fileKind(at: String($0)) } == [nil])
    #expect(fileKind(at: scratch.path("cache")) == nil)
  }

  @Test func aClangThatHangsIsStopped() throws {
    var clang = try fakeClang("exec sleep 1000")
    clang.timeLimit = 0.1
    #expect(try run(engines(clang: clang), after: 500).reason.hasSuffix("did not finish in 0.1 s"))
  }

  @Test func withoutClangOnlyADemandForNativeCodeFails() throws {
    #expect(try run(engines(clang: nil), after: 500).reason == "no clang was found")
    for (choice, rule) in [("native", "missing-program"), ("nativ", "usage")] {
      let error = #expect(throws: Diagnostic.self) { try run(engines(choice, clang: nil)) }
      #expect(error?.rule == rule)
    }
    #expect(throws: Diagnostic.noClang) { try engines(clang: nil).checkCompiler() }
    try engines().checkCompiler()
  }

  @Test func clangIsFoundByNameThenBesideSwiftThenByNumber() throws {
    func found() -> String? { Clang.find(in: [scratch.path("bin")]).map { fileName(of: $0.program.path) } }
    try scratch.write("bin/clang", "", permissions: 0o644)
    #expect(found() == nil)
    for name in ["clang-15", "clang-19"] { try scratch.write("bin/" + name, "", permissions: 0o755) }
    #expect(found() == "clang-19")
    for name in ["swift", "clang"] { try scratch.write("toolchain/" + name, "", permissions: 0o755) }
    try FileManager.default.createSymbolicLink(
      atPath: scratch.path("bin/swift"), withDestinationPath: "../toolchain/swift")
    #expect(found() == "clang")
  }

  @Test func theKeyFollowsTheSourceTheFlagsAndTheCompiler() throws {
    let clang = try fakeClang("")
    var flagged = clang
    flagged.flags.append("-O1")
    let keys = [clang.key(for: "a"), clang.key(for: "b"), flagged.key(for: "a"), try fakeClang("exit").key(for: "a")]
    #expect(Set(keys).count == 4)
  }
}
