import FlipbookCore
import FlipbookPlatform
import FlipbookScene
import FlipbookShaderFrontEnd
import FlipbookSyntax

/// The files that a list of paths stands for. A folder gives all below it that is not hidden, sorted by name.
package struct Selection {
  /// Scenes, and files of definitions.
  package private(set) var scenes: [String] = []
  /// YAML files in the folders that are neither.
  package private(set) var passedOver: [String] = []
  /// Folders that cannot be listed or hold nothing to check, and links that leave the root.
  package private(set) var errors: [Diagnostic] = []
  private var namedShaders: [String] = []
  private var foldersWithShaders: [String] = []
  private var visited: Set<String> = []
  private let root: Root

  package init(paths: [String], root: Root = .project) {
    self.root = root
    for path in paths where admits(path, under: root) {
      if fileKind(at: path) == .folder {
        add(folder: path)
      } else if path.namesShader {
        namedShaders.append(path)
      } else if isNew(path) {
        scenes.append(path)
      }
    }
  }

  /// The shaders that were named are linked with one another, and so are those below one folder.
  package var shaderFindings: [Diagnostic] {
    // A folder may hold the shaders of unrelated scenes, which are free to use the same names.
    ShaderLibrary(paths: namedShaders, root: root).diagnostics
      + foldersWithShaders.flatMap { ShaderLibrary(paths: [$0], root: root).diagnostics }.filter {
        $0.rule != "shader-duplicate"
      }
  }

  private mutating func add(folder: String) {
    guard isNew(folder) else { return }
    let files = files(below: folder, under: root.around(folder))
    let found = files.filter { $0.namesYAML || $0.hasSuffix(".json") }.filter(Self.looksLikeScene)
    scenes += found.filter { isNew($0) }
    passedOver += Set(files.filter(\.namesYAML)).subtracting(found).sorted()
    if files.contains(where: \.namesShader) {
      foldersWithShaders.append(folder)
    } else if found.isEmpty {
      errors.append(
        Diagnostic(
          rule: "unreadable-file", "there is no scene or shader in `\(folder)`",
          hint: "a scene is a .yaml, .yml or .json file with `canvas` and `body`"))
    }
  }

  private mutating func files(below folder: String, under root: Root) -> [String] {
    var names: [String] = []
    do { try forEachName(inFolder: folder) { names.append($0) } } catch { errors.append(error) }
    return names.filter { !$0.hasPrefix(".") && $0 != "node_modules" }.sorted().flatMap { name -> [String] in
      let path = folder + (folder.hasSuffix("/") ? "" : "/") + name
      guard admits(path, under: root) else { return [] }
      guard fileKind(at: path) == .folder else { return [path] }
      return isNew(path) ? files(below: path, under: root) : []
    }
  }

  private mutating func admits(_ path: String, under root: Root) -> Bool {
    do { try root.admit(path) } catch {
      errors.append(error)
      return false
    }
    return true
  }

  /// Links may lead to one file twice, or round in a circle.
  private mutating func isNew(_ path: String) -> Bool { visited.insert(canonicalPath(path) ?? path).inserted }

  /// Goes by the top-level keys. YAML that cannot be read counts as a scene, so that the failure is reported.
  private static func looksLikeScene(_ path: String) -> Bool {
    guard let file = try? SourceFile.load(path) else { return path.namesYAML }
    return looksLikeScene(file)
  }

  package static func looksLikeScene(_ file: SourceFile) -> Bool {
    guard file.path.namesYAML || file.text.contains("\"canvas\"") || file.text.contains("\"flipbook\"") else {
      return false
    }
    let keys = YAMLReader.read(file).root.map { $0.entries?.map(\.key) ?? [] } ?? keysOfBrokenFile(file)
    return keys.contains("flipbook")
      || (!keys.isEmpty && 2 * keys.count(where: Grammar.keys(of: "scene").contains) >= keys.count)
  }

  private static func keysOfBrokenFile(_ file: SourceFile) -> [String] {
    guard file.text.first(where: { !$0.isWhitespace }) != "{" else {
      return ["canvas", "body"].filter { file.text.contains($0) }
    }
    return file.text.split(separator: "\n").filter { $0.first?.isLetter == true }.map {
      String($0.prefix { $0 != ":" })
    }
  }
}

extension String {
  var namesShader: Bool { hasSuffix(".metal") || hasSuffix(".glsl") }
  fileprivate var namesYAML: Bool { lowercased().hasSuffix(".yaml") || lowercased().hasSuffix(".yml") }
}
