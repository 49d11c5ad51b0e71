import FlipbookCore
import FlipbookDriver
import FlipbookElements
import FlipbookScene
import FlipbookSyntax

/// Work that several rules share. It is done when the first of them asks.
protocol Analysis {
  init(of subject: LintContext) throws
}

/// The file that rules look at.
package final class LintContext {
  let file: SourceFile
  /// `nil` if the file is not YAML.
  let root: Node?
  let options: SceneOptions
  /// `nil` if the scene has an error, in the file or in any frame, or if the file holds only definitions.
  let compiled: CompiledScene?
  /// Set if its frames have been looked at already.
  var sampled: SampledFrames?
  private(set) lazy var source: SourceText = SourceText(file)
  /// Known even when the scene is faulty.
  private(set) lazy var exemptions: [Exemption] =
    scene?.exemptions
    ?? (file.text.contains(Exemption.key) ? Scene.exemptions(in: file, registry: .standard, options: options) : [])
  private var analyses: [ObjectIdentifier: Result<any Analysis, any Error>] = [:]

  init(_ file: SourceFile, options: SceneOptions, compiled: CompiledScene?) {
    self.file = file
    self.options = options
    self.compiled = compiled
    root = YAMLReader.read(file).root
  }

  var scene: Scene? { compiled?.scene }

  func analysis<Kind: Analysis>(_ kind: Kind.Type) throws -> Kind {
    let result = analyses[ObjectIdentifier(kind)] ?? Result { try Kind(of: self) }
    analyses[ObjectIdentifier(kind)] = result
    return try result.get() as? Kind ?? Kind(of: self)
  }
}
