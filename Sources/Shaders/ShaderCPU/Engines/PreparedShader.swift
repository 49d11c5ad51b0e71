import FlipbookCore
import FlipbookPlatform
import FlipbookShaderIR
import Synchronization

/// One program, with the choice of its engine. Both give the same bytes, so the choice is only about time: it is
/// interpreted until that has cost as much as a compile, or sooner if it is seen to be animated.
final class PreparedShader: Sendable {
  private struct State {
    var report: ShaderReport
    var lanes: LaneProgram?
    var bytecode: Bytecode?
    var kernel: NativeKernel?
    /// Set while compiling is still an option that no thread has taken.
    var uncompiled: KernelSource?
    /// In the interpreter's units.
    var work: Int = 0
    /// Why the engine that the user demands cannot run.
    var error: Diagnostic?
  }

  let program: ShaderProgram
  let isAxisAligned: Bool
  private let settings: ShaderEngines.Settings
  private let firstArguments: [UInt32]
  private let state: Mutex<State>

  init(_ call: ShaderInvocation, isAxisAligned: Bool, _ settings: ShaderEngines.Settings) {
    program = call.program
    self.isAxisAligned = isAxisAligned
    self.settings = settings
    firstArguments = call.numbers
    state = Mutex(State(report: ShaderReport(name: call.program.name)))
  }

  var report: ShaderReport { state.withLock { $0.report } }

  var bytecode: Bytecode {
    state.withLock { state in
      let bytecode = state.bytecode ?? Assembler.assemble(prepare(&state))
      state.bytecode = bytecode
      return bytecode
    }
  }

  func count(work: Int) { state.withLock { $0.work += work } }

  /// `nil` while the interpreter should serve. The thread that finds a compile worthwhile waits for it, and the others
  /// go on interpreting.
  func kernel(for call: ShaderInvocation) throws(Diagnostic) -> NativeKernel? {
    var (kernel, error, due): (NativeKernel?, Diagnostic?, KernelSource?)
    state.withLock { state in
      _ = prepare(&state)
      kernel = state.kernel
      error = state.error
      guard let cost = state.uncompiled?.compileCost, state.work >= cost / 16,
        state.work >= cost || call.numbers != firstArguments
      else { return }
      due = state.uncompiled.take()
    }
    if let error { throw error }
    guard let due else { return kernel }
    let (outcome, report) = compile(due)
    kernel = try? outcome.get()
    state.withLock { ($0.kernel, $0.report) = (kernel, report) }
    return kernel
  }

  /// Does its work once. Other threads wait for it.
  private func prepare(_ state: inout State) -> LaneProgram {
    if let lanes = state.lanes { return lanes }
    let lanes = LaneProgram(program, isAxisAligned: isAxisAligned)
    state.lanes = lanes
    let variable = ShaderEngines.variable
    if let choice = settings.choice, !choice.isEmpty, settings.forcedEngine == nil {
      state.error = Diagnostic(
        rule: "usage", "`\(variable)` is `\(choice)`", hint: "set it to `native` or `interpreter`, or leave it out")
    } else if settings.forcedEngine == .interpreter {
      state.report.reason = "`\(variable)` asks for it"
    } else if let clang = settings.clang {
      let source = KernelPrinter.print(lanes, usesPlanes: program.kind.isStage)
      let stored = settings.cache?.bytes(for: clang.key(for: source.text))
      if let stored, let kernel = try? NativeKernel(source, in: LoadedLibrary(stored)) {
        state.kernel = kernel
        state.report.engine = .native
        state.report.reason = "found in the cache"
      } else if settings.forcedEngine == .native {
        let (outcome, report) = compile(source)
        state.report = report
        do { state.kernel = try outcome.get() } catch { state.error = refusal(error) }
      } else {
        state.uncompiled = source
      }
    } else {
      state.report.reason = Diagnostic.noClang.message
      if settings.forcedEngine == .native { state.error = refusal(.noClang) }
    }
    return lanes
  }

  private func compile(_ source: KernelSource) -> (Result<NativeKernel, Diagnostic>, ShaderReport) {
    let start = monotonicSeconds()
    let outcome = Result {
      guard var clang = settings.clang else { throw Diagnostic.noClang }
      if settings.forcedEngine == .native { clang.timeLimit = .infinity }
      let library = try clang.compile(source.text)
      let kernel = try NativeKernel(source, in: LoadedLibrary(library))
      settings.cache?.keep(library, for: clang.key(for: source.text))
      return kernel
    }.mapError { $0 as? Diagnostic ?? Diagnostic(rule: "program-failed", "the compile was interrupted", hint: nil) }
    var report = ShaderReport(name: program.name, compileSeconds: monotonicSeconds() - start)
    switch outcome {
    case .success:
      report.engine = .native
      report.reason = "compiled"
    case .failure(let cause): report.reason = cause.message
    }
    return (outcome, report)
  }

  private func refusal(_ cause: Diagnostic) -> Diagnostic {
    var error = cause
    error.message = "`\(ShaderEngines.variable)` asks for native code, but \(cause.message)"
    return error
  }
}

extension KernelSource {
  /// In the interpreter's units of work, which take about 2 ns: 80 ms, and more for a long program.
  fileprivate var compileCost: Int { 40_000_000 + 1500 * text.utf8.count }
}

extension ShaderInvocation {
  /// When these change from call to call, more frames are likely to follow.
  fileprivate var numbers: [UInt32] {
    arguments.uniforms + [progress.bitPattern]
      + (program.kind.isStage ? arguments.buffers.flatMap { $0.prefix(64) } : [])
  }
}
