import FlipbookCore

extension Scene {
  /// The errors of a file that holds only definitions, for `import`; `nil` for any other file.
  package static func checkLibrary(_ file: SourceFile, registry: Registry, options: SceneOptions) -> [Diagnostic]? {
    let checker = Checker(for: file, registry: registry, options: options)
    return checker.attempt { try checker.checkLibrary(in: file) } == true ? checker.diagnostics : nil
  }

  /// What a file silences, as far as that can be made out, however faulty the file is.
  package static func exemptions(in file: SourceFile, registry: Registry, options: SceneOptions) -> [Exemption] {
    let checker = Checker(for: file, registry: registry, options: options)
    checker.attempt { try checker.scene(in: file) }
    return checker.exemptions
  }

  /// A faulty scene without its faulty views, to search for more errors, never to draw. A value that fails in a frame
  /// goes to `log`, and the frame carries on.
  package static func salvage(_ file: SourceFile, registry: Registry, options: SceneOptions, log: ErrorLog) -> Scene? {
    let checker = Checker(for: file, registry: registry, options: options)
    checker.errorLog = log
    return checker.attempt { try checker.scene(in: file) }
  }
}
