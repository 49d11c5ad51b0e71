import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene

/// Finds all that is wrong with a file. It recurses deeply, so call it on a deep stack.
package struct Linter: Sendable {
  package static let allRules: [any Rule] = RuleTopic.all.rules
  private static let rulesByName: [String: any Rule] = Dictionary(allRules.map { ($0.declaration.name, $0) }) { $1 }

  private let rules: [any Rule]
  private let options: SceneOptions

  /// What `render` would report is found whatever the `rules`.
  package init(rules: [any Rule] = allRules, options: SceneOptions = SceneOptions()) {
    self.rules = rules
    self.options = options
  }

  package static func rule(named name: String) -> (any Rule)? { rulesByName[name] }

  /// The findings of `truncated-text` for a movie that has been drawn. They cost nothing unless it truncated any.
  package static func truncations(in compiled: CompiledScene, of file: SourceFile) -> [Diagnostic] {
    guard compiled.evaluator.sceneContext.hasTruncatedText.load(ordering: .relaxed) else { return [] }
    let subject = LintContext(file, options: SceneOptions(), compiled: compiled)
    return ((try? TruncatedText().check(subject)) ?? []).filter { finding in
      !subject.exemptions.contains { $0.covers(finding) }
    }
  }

  /// Returns a file's findings in source order. Throws if the options do not suit the scene.
  package func findings(at path: String) throws(UsageError) -> [Diagnostic] {
    guard !path.namesShader else { return try CompiledScene.lint(path, options: options) }
    let file: SourceFile
    do { file = try SourceFile.load(path, root: options.root) } catch { return [error] }
    return try findings(in: file)
  }

  /// Checks each of the scene's `canvases`, unless the options name one.
  package func findings(in file: SourceFile) throws(UsageError) -> [Diagnostic] {
    let (first, known) = try findings(in: file, options: options)
    guard options.canvas == nil else { return first }
    let canvases = known ?? CompiledScene.interface(of: file, options: options).canvases
    guard canvases.count > 1 else { return first }
    let others = try canvases.dropFirst().map { canvas throws(UsageError) in
      var own = options
      own.canvas = canvas
      return try findings(in: file, options: own).findings
    }
    return ([first] + others).merged(each: "canvas") { $0.naming(canvases: $1.map { canvases[$0] }) }
  }

  /// What shows without laying out a frame, for an editor. Its `assets` make the next check quicker.
  package func firstFindings(in file: SourceFile) throws(UsageError) -> (findings: [Diagnostic], assets: Assets?) {
    let (compiled, diagnostics) = try CompiledScene.load(file, options: options)
    let findings =
      (compiled == nil ? Scene.checkLibrary(file, registry: .standard, options: options) : nil) ?? diagnostics
    guard !findings.isEmpty else { return ([], compiled?.assets) }
    return (Self.reportable(findings, in: LintContext(file, options: options, compiled: compiled)), compiled?.assets)
  }

  /// For one canvas. Returns the names of all too, if the scene has no error.
  private func findings(in file: SourceFile, options: SceneOptions) throws(UsageError)
    -> (findings: [Diagnostic], canvases: [String]?)
  {
    var sampled: SampledFrames?
    // Frames that the rules for pictures look at need not be laid out a second time for their errors.
    let (compiled, diagnostics) = try CompiledScene.examine(file, options: options) { compiled in
      sampled = rules.contains { $0 is any PictureRule } ? try? SampledFrames(compiled) : nil
      return sampled?.error == nil ? Set(sampled?.frames ?? []) : []
    }
    let subject = LintContext(file, options: options, compiled: compiled)
    subject.sampled = compiled == nil ? nil : sampled
    let findings = rules.flatMap { rule in
      do { return try rule.check(subject) } catch { return [Diagnostic(error)] }
    }
    return (Self.reportable(diagnostics + findings, in: subject), compiled?.scene.canvasNames)
  }

  /// Leaves out what is silenced, and adds fixes.
  private static func reportable(_ findings: [Diagnostic], in subject: LintContext) -> [Diagnostic] {
    let kept = findings.filter { finding in !subject.exemptions.contains { $0.covers(finding) } }
      .map { finding in
        guard finding.span?.file.path == subject.file.path, let rule = Self.rule(named: finding.rule) else {
          return finding
        }
        var fixable = finding
        fixable.fix = rule.fix(for: finding, in: subject)
        return fixable
      }
    return kept.withoutRepeats.inSourceOrder
  }
}
