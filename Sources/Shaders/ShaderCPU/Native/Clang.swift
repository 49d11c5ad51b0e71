import FlipbookCore
import FlipbookPlatform

/// The C compiler that makes shaders into native code.
struct Clang: Sendable {
  let program: InstalledProgram
  /// After this many seconds it is better to carry on in the interpreter.
  var timeLimit: Double = 30
  var flags: [String] = Clang.standardFlags

  /// No result may depend on the compiler: no fused multiply-adds and no fast maths.
  private static let standardFlags: [String] =
    [
      "-O1", "-ffp-contract=off", "-fno-math-errno", "-fwrapv", "-fno-strict-aliasing", "-ffreestanding",
      "-fno-stack-protector", "-nostdinc", "-nostdlib",
      "-fPIC", "-shared", "-w", "-fno-crash-diagnostics",
    ] + processorFlags

  #if arch(x86_64)
    private static let processorFlags: [String] = ["-march=native", "-mprefer-vector-width=512"]
  #else
    private static let processorFlags: [String] = []
  #endif

  /// `clang`, or else the one that comes with Swift, or else the newest `clang-NN`.
  static func find(in folders: [String] = InstalledProgram.searchFolders) -> Clang? {
    var besideSwift: InstalledProgram? {
      InstalledProgram(named: "swift", in: folders).flatMap { canonicalPath($0.path) }
        .flatMap { InstalledProgram(at: resolvePath("clang", besideFile: $0)) }
    }
    var numbered: InstalledProgram? {
      (14...40).reversed().lazy.compactMap { InstalledProgram(named: "clang-\($0)", in: folders) }.first
    }
    return (InstalledProgram(named: "clang", in: folders) ?? besideSwift ?? numbered).map { Clang(program: $0) }
  }

  private static let shared: Digest = processorIdentity.reduce(Digest().adding(CLibrary.text)) { $0.adding(Int($1)) }

  /// Covers all that the compiled code depends on.
  func key(for source: String) -> Digest {
    flags.reduce(Self.shared) { $0.adding($1) }.adding(program.identity).adding(source)
  }

  /// Returns a shared library. The source follows `CLibrary.text`.
  func compile(_ source: String) throws -> [UInt8] {
    func failure(_ reason: String) -> Diagnostic {
      Diagnostic(rule: "program-failed", "`\(program.path)` \(reason)", hint: "install clang 14 or later, and a linker")
    }
    return try withTemporaryFolder { folder in
      let input = folder + "/shader.c"
      let output = folder + "/shader.so"
      try writeFile(Array((CLibrary.text + source).utf8), to: input)
      let process = try Subprocess(
        program.path, arguments: flags + [input, "-o", output], environment: ["TMPDIR": folder],
        until: Cancellation(afterSeconds: timeLimit))
      defer { process.stop() }
      guard let ending = try? process.finish() else { throw failure("did not finish in \(timeLimit.plainText) s") }
      guard ending == .exited(status: 0) else {
        let complaints = process.errorOutput.split(separator: "\n")
        let first = complaints.first { $0.split(separator: " ").contains("error:") } ?? complaints.first
        throw failure("\(ending)" + (first.map { ": " + $0.prefix(200) } ?? ""))
      }
      return try readFile(at: output)
    }
  }
}
