import FlipbookCore

/// The names that a caller may give a scene, with those of its imports. They are known even where the scene is faulty.
package struct SceneInterface: Sendable {
  /// `nil` if the file is no scene at all.
  package let params: [String]?
  /// The first is the default.
  package let canvases: [String]
  /// What went wrong in reading the files, so that names may be missing.
  package let errors: [Diagnostic]

  /// Reads the scene and its imports, and checks no values or views.
  package init(of file: SourceFile, registry: Registry, options: SceneOptions) {
    let checker = Checker(for: file, registry: registry, options: options)
    params = checker.attempt {
      let root = try checker.read(file)
      _ = try checker.topLevel(of: root)
      checker.addDefinitions(of: root, importedBy: [])
      return checker.paramNames(besides: checker.stateNames(of: root))
    }
    canvases = checker.canvasNames
    errors = checker.diagnostics.filter { $0.severity == .error }
  }
}
