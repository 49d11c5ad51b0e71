/// What the checker accepts around the elements, for the manual and the schema.
package enum SceneKeys {
  package static var topLevel: [String] { Checker.topLevelKeys }
  package static var view: [String] { Checker.viewKeys }
  package static var canvas: [ParameterDescriptor] { CanvasSettings.parameters.map(\.descriptor) }
  package static var audioTrack: [ParameterDescriptor] { AudioTrack.parameters }

  /// The top-level keys under which a file defines elements of its own.
  package static var definitions: [(key: String, kind: Declaration.Kind)] {
    Checker.definitionSections.map { ($0.key, $0.kind) }
  }
}
