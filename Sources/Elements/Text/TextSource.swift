import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// The `text` and `file` of a view that takes either.
struct TextSource: Sendable {
  let text: Parameter<String?>
  let file: Parameter<String?>

  init(_ what: String) {
    text = Parameter(
      "text", .optional(.string), stage: .structure, "The \(what), with `${}` holes.", reading: .verbatim)
    file = Parameter(
      "file", .optional(.file), stage: .structure, "In place of `text`. All that is in it is text, `${` too."
    ) { path, assets in
      _ = try assets.texts.file(at: path.text)
    }
  }

  func validate(_ arguments: Arguments) throws(Diagnostic) {
    let hasText = arguments[text] != nil
    guard hasText == (arguments[file] != nil) else { return }
    throw Diagnostic(
      rule: hasText ? "conflicting-keys" : "missing-key", "it needs either `text` or `file`",
      hint: hasText ? "keep one" : "add one")
  }

  func read(_ arguments: Arguments, in context: BuildContext) throws -> String {
    try validate(arguments)
    return try context.blaming(file) {
      try arguments[file].map { try context.sceneContext.assets.texts.file(at: $0).text } ?? arguments[text] ?? ""
    }
  }
}
