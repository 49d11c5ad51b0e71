internal import FlipbookCore
internal import FlipbookPlatform
internal import FlipbookScene
internal import FlipbookSyntax

extension Movie {
  /// Where a scene's YAML comes from.
  public struct Source: Hashable, Sendable {
    private let path: String
    private let text: String?

    /// A file, which is read when the scene is loaded or linted.
    public static func file(_ path: String) -> Source { Source(path: path, text: nil) }

    /// YAML in memory, treated as if it were the file at `path`, which need not exist. Diagnostics name that path, and
    /// the images, fonts and imports of the scene are looked for beside it.
    public static func text(_ yaml: String, path: String = "scene.yaml") -> Source { Source(path: path, text: yaml) }

    func read(with options: SceneOptions) throws -> SourceFile {
      let path = try path.checked(as: "the scene's path")
      return try text.map { try SourceFile.decode(Array($0.utf8), path: path) }
        ?? SourceFile.load(path, root: options.root)
    }
  }
}
