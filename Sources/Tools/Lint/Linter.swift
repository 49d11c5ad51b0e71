import Flipbook
import FlipbookCore
import FlipbookPlatform
import FlipbookScene

/// Finds all that is wrong with a file. It recurses deeply, so call it on a deep stack.
package struct Linter: Sendable {
  package static let allRules: [any Rule] = fileRules + timelineRules + pictureRules

  private let rules: [any Rule]
  private let options: SceneOptions

  /// What `render` would report is found whatever the `rules`.
  package init(rules: [any Rule] = allRules, options: SceneOptions = SceneOptions()) {
    (self.rules, self.options) = (rules, options)
  }

  package static func rule(named name: String) -> (any Rule)? { allRules.first { $0.declaration.name == name } }

  /// In source order. Throws if the options do not suit the scene.
  package func findings(at path: String) throws(UsageError) -> [Diagnostic] {
    guard !path.hasSuffix(".metal"), !path.hasSuffix(".glsl") else { return try Movie.lint(path) }
    let file: SourceFile
    do { file = try SourceFile.load(path) } catch { return [error] }
    return try findings(in: file)
  }

  package func findings(in file: SourceFile) throws(UsageError) -> [Diagnostic] {
    let (movie, faults) = try Movie.examine(file, options: options)
    let subject = Subject(file, options: options, movie: movie, faults: faults)
    let exemptions = movie?.performance.setting.scene.exemptions ?? []
    let findings = rules.flatMap { rule in
      do { return try rule.check(subject) } catch { return [Diagnostic(error)] }
    }
    var seen: Set<Diagnostic> = []
    return (faults + findings)
      .filter { finding in !exemptions.contains { $0.covers(finding) } && seen.insert(finding).inserted }.inSourceOrder
  }
}
