import FlipbookCore
import FlipbookPlatform
import FlipbookShaderIR
import Synchronization

/// Keeps each program in the forms that can be run, for all threads.
package final class ShaderEngines: Sendable {
  struct Settings: Sendable {
    /// The value of `FLIPBOOK_SHADERS`.
    var choice: String?
    var clang: Clang?
    var cache: DiskCache?

    var forcedEngine: ShaderReport.Engine? { choice.flatMap(ShaderReport.Engine.init) }
  }

  /// Two programs that compute the same still report errors at their own lines.
  private struct Key: Hashable {
    let program: ObjectIdentifier
    let isAxisAligned: Bool
  }

  static let variable: String = "FLIPBOOK_SHADERS"
  package static let shared: ShaderEngines = ShaderEngines(
    Settings(
      choice: environmentVariable(variable), clang: .find(), cache: .shaders))

  private let settings: Settings
  private let shaders: LRUCache<Key, PreparedShader> = LRUCache(budget: 256)
  /// Threads that reach a shader together prepare it once.
  private let preparing: Mutex<Void> = Mutex(())

  init(_ settings: Settings) { self.settings = settings }

  /// For the last 256 shaders that have run, by name. One that ran both upright and turned counts as two.
  package var reports: [ShaderReport] {
    shaders.values.map(\.report).sorted { ($0.name, $0.reason) < ($1.name, $1.reason) }
  }

  /// The C compiler that would be used; `nil` if none was found.
  package var compilerPath: String? { settings.clang?.program.path }

  /// Compiles and loads a small shader, and throws the reason if that fails.
  package func checkCompiler() throws {
    let zero = Register(0)
    let program = ShaderProgram(
      name: "check", kind: .style, variables: [], body: [.define(zero, .constant(.float, bits: 0))],
      outputs: [zero, zero, zero, zero])
    guard let clang = settings.clang else { throw Diagnostic.noClang }
    let source = KernelPrinter.print(LaneProgram(program, isAxisAligned: true))
    _ = try NativeKernel(source, in: LoadedLibrary(clang.compile(source.text)))
  }

  func shader(for call: ShaderInvocation) -> PreparedShader {
    let key = Key(program: ObjectIdentifier(call.program), isAxisAligned: call.isAxisAligned)
    return preparing.withLock { _ in
      shaders.value(for: key) { PreparedShader(call, isAxisAligned: key.isAxisAligned, settings) }
    }
  }
}

extension Diagnostic {
  static let noClang: Diagnostic = Diagnostic(
    rule: "missing-program", "no clang was found", hint: "install clang 14 or later, and put it in `PATH`")
}
