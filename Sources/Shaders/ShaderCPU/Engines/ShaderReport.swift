/// How a shader has been run in this process.
package struct ShaderReport: Hashable, Sendable {
  package enum Engine: String, Sendable {
    case interpreter, native
  }

  /// The entry point's.
  package let name: String
  /// The one in use now. Native code takes over from the interpreter.
  package var engine: Engine = .interpreter
  /// In words for people, such as "no clang was found".
  package var reason: String = "too little work to repay a compile"
  /// The wall time spent on the compiler, even if that failed.
  package var compileSeconds: Double = 0
}
