import FlipbookCore
import FlipbookElements
import FlipbookScene

/// A JSON Schema (draft 7, which editors know best) for scene files.
///
/// A schema cannot compare a name with those that a file defines. So the structure accepts any name where a user's may
/// stand, and the names of each kind are checked apart, in files that define and import none of that kind.
package func sceneSchema() -> JSON {
  let definitions = Definitions()
  let structure = StructureSchema(definitions: definitions).constraint(.custom("scene"))
  let names = Grammar.definitions.map { section in
    Constraint.when(
      .having(oneOf: [section.key, "import"]),
      otherwise: NameSchema(kind: section.kind, definitions: definitions).constraint(.custom("scene")))
  }
  let redefinesABuiltIn = Constraint.anyOf(
    Grammar.definitions.map { section in
      let builtIn = Registry.standard.entries(of: section.kind).map(\.declaration.name)
      return Constraint.anything.with(required: [section.key]).with(properties: [(section.key, .having(oneOf: builtIn))]
      )
    })
  // Such a name takes other parameters, so nothing within is sure to be wrong. Editors still complete from `anyOf`.
  let lenient = Constraint.anyOf([structure, .anything]).with("propertyNames", .oneOf(words: Grammar.keys(of: "scene")))
  let head: [(key: String, value: JSON)] = [
    ("$schema", .string("http://json-schema.org/draft-07/schema#")), ("title", .string("flipbook scene")),
    ("type", .string("object")),
  ]
  let body = Constraint.when(redefinesABuiltIn, then: lenient, otherwise: .allOf([structure] + names))
  return .object(head + body.keywords + [("definitions", definitions.json)])
}

extension Registry {
  func entries(of kind: Declaration.Kind) -> [Entry] { entries.filter { $0.declaration.kind == kind } }
}

extension Registry.Entry {
  var allParameters: [ParameterDescriptor] { ownParameters + declaration.kind.sharedParameters }

  /// What `name: VALUE` sets. A transition's `animation` is never that.
  var firstParameter: ParameterDescriptor? { (declaration.kind == .transition ? ownParameters : allParameters).first }
}
