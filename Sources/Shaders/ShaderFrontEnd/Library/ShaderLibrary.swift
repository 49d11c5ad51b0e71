import FlipbookCore
import FlipbookPlatform
import FlipbookShaderIR

/// The entry points of a set of `.metal` and `.glsl` files. Each file is its own unit; Metal units are linked by
/// prototype or `extern`. Everything is compiled at once, and an error fails only the entry points that reach it.
package final class ShaderLibrary: Sendable {
  /// Those that compile, in the order of the files.
  package let entryPoints: [EntryPoint]
  /// The `vertex`, `fragment` and `kernel` functions that compile, and those that do not.
  package let stages: [StageFunction]
  package let faultyStages: [(name: String, kind: ShaderKind, errors: [Diagnostic])]
  package let diagnostics: [Diagnostic]
  /// Every file that was read from disk, includes too.
  package let inputPaths: [String]
  /// About the first file outside the root. It is among the diagnostics, and concerns every entry point.
  package let refusal: Diagnostic?
  private let faulty: [(name: String, errors: [Diagnostic])]

  /// A folder gives its `.metal` and `.glsl` files, recursively and sorted.
  package convenience init(paths: [String], root: Root = .anywhere) { self.init(SourceStore(paths: paths, root: root)) }

  /// The extension gives the language. Other files are only there to be included.
  package convenience init(sources: [SourceFile]) { self.init(SourceStore(sources: sources)) }

  private init(_ files: SourceStore) {
    let compilation: Compilation
    do {
      compilation = try onDeepStack { Compilation(files) }
    } catch {
      compilation = Compilation(failing: Diagnostic(caught: error))
    }
    entryPoints = compilation.entryPoints
    diagnostics = compilation.diagnostics
    stages = compilation.stages
    faultyStages = compilation.faultyStages
    inputPaths = files.paths
    refusal = files.refusal
    faulty = compilation.faultyEntryPoints
  }

  package var faultyEntryPointNames: [String] { faulty.map(\.name).withoutRepeats }

  /// Why an entry point is absent; empty if there is none of that name, or if it compiled.
  package func errors(ofEntryPointNamed name: String) -> [Diagnostic] {
    faulty.filter { $0.name == name }.flatMap(\.errors).withoutRepeats
  }
}

extension ShaderLibrary {
  /// The one entry point of a Metal source of ours.
  package static func builtIn(_ name: String, as kind: ShaderKind, _ source: String) throws -> ShaderProgram {
    let library = ShaderLibrary(sources: [SourceFile(path: "<built-in \(name)>.metal", text: source)])
    if let error = library.diagnostics.first { throw error }
    return try library.entryPoints[0].program(as: kind)
  }
}
