import FlipbookCore
import FlipbookPlatform

/// Finds, reads and splits each file of a library once, however many units include it.
final class SourceStore {
  /// The files that are compiled, in order.
  private(set) var roots: [SourceFile] = []
  private(set) var errors: [Diagnostic] = []
  /// Every file that was read from disk.
  private(set) var paths: [String] = []
  private(set) var refusal: Diagnostic?
  private var root: Root = .anywhere
  /// Shaders that the user names together may be of different projects.
  private var rootsOfFiles: [ObjectIdentifier: Root] = [:]
  private var embedded: [SourceFile] = []
  private var byCanonicalPath: [String: SourceFile] = [:]
  private var lexers: [ObjectIdentifier: (file: SourceFile, lexer: ShaderLexer)] = [:]
  /// Like Xcode, an include finds a header by its name alone anywhere in the project.
  private var neighbours: [String] = []
  private var visitedFolders: Set<String> = []

  init(sources: [SourceFile]) {
    embedded = sources
    roots = sources.filter { Dialect(path: $0.path) != nil }
  }

  init(paths: [String], root: Root) {
    for path in paths {
      self.root = root.around(path)
      add(path, isNamed: true)
    }
  }

  func lexed(_ file: SourceFile) -> ShaderLexer {
    if let known = lexers[ObjectIdentifier(file)] { return known.lexer }
    let lexer = ShaderLexer(file)
    lexers[ObjectIdentifier(file)] = (file, lexer)
    return lexer
  }

  func find(_ header: IncludedHeader) throws -> SourceFile? {
    let beside: String
    let root = rootsOfFiles[ObjectIdentifier(header.span.file)] ?? root
    do { beside = try root.resolve(header.path, besideFile: header.span.file.path) } catch {
      throw refusing(error.located(at: header.span))
    }
    let name = fileName(of: header.path)
    guard embedded.isEmpty else {
      return embedded.first { $0.path == beside } ?? embedded.first { fileName(of: $0.path) == name }
    }
    guard let path = fileKind(at: beside) != nil ? beside : nearest(named: name, to: beside) else { return nil }
    do {
      return try load(path, under: root)
    } catch {
      throw error.located(at: header.span)
    }
  }

  private func refusing(_ error: Diagnostic) -> Diagnostic {
    refusal = refusal ?? error
    return error
  }

  private func nearest(named name: String, to path: String) -> String? {
    func sharedLength(_ other: String) -> Int { zip(path.utf8, other.utf8).prefix { $0 == $1 }.count }
    return neighbours.filter { fileName(of: $0) == name }.max { sharedLength($0) < sharedLength($1) }
  }

  private func add(_ path: String, isNamed: Bool) {
    do throws(Diagnostic) {
      do throws(Diagnostic) { try root.admit(path) } catch { throw refusing(error) }
      if fileKind(at: path) == .folder {
        guard visitedFolders.insert(canonicalPath(path) ?? path).inserted else { return }
        var names: [String] = []
        try forEachName(inFolder: path) { if !$0.hasPrefix(".") { names.append($0) } }
        for name in names.sorted() { add(path + (path.hasSuffix("/") ? "" : "/") + name, isNamed: false) }
        return
      }
      neighbours.append(path)
      if Dialect(path: path) != nil {
        let file = try load(path, under: root)
        if !roots.contains(where: { $0 === file }) { roots.append(file) }
      } else if isNamed, !(try load(path, under: root)).path.hasSuffix(".h") {
        throw Diagnostic(
          rule: "shader-include", "`\(path)` is not a shader", hint: "name a `.metal` or `.glsl` file, or a folder")
      }
    } catch {
      errors.append(error)
    }
  }

  private func load(_ path: String, under root: Root) throws(Diagnostic) -> SourceFile {
    let key = canonicalPath(path) ?? path
    if let file = byCanonicalPath[key] { return file }
    let bytes = try readFile(at: path, limit: Limit.sourceBytes.most)
    paths.append(path)
    let file = try SourceFile.decode(bytes, path: path)
    byCanonicalPath[key] = file
    rootsOfFiles[ObjectIdentifier(file)] = root
    return file
  }
}
