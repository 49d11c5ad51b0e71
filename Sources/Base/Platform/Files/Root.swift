import FlipbookCore

/// The folder that holds all the files which a scene may read. A name in a scene becomes a path only through `resolve`.
///
/// A path is followed one name at a time and refused at its first step outside, so nothing outside is even looked at.
/// Paths are bytes here, as they are to the system: a link may hold a name that is not UTF-8.
package struct Root: Sendable {
  private typealias Place = [ArraySlice<UInt8>]

  package static let anywhere: Root = Root()
  /// The default, which `around` turns into the project of each scene.
  package static let project: Root = Root(isDefault: true)
  private static let fontFolders: [String] =
    ["/usr/share/fonts/", "/usr/local/share/fonts/"]
    + (environmentVariable("HOME").map { [$0 + "/.fonts/", $0 + "/.local/share/fonts/"] } ?? [])
  /// As many as Linux follows.
  private static let mostLinks: Int = 40

  /// As the user wrote it, or else absolute.
  package private(set) var name: String = ""
  /// Files that may be read wherever they are, spelt as the user typed them.
  package var allowed: Set<String> = []
  /// Whether the user has named no root.
  package private(set) var isDefault: Bool = false
  /// `nil` for no confinement.
  private var place: Place?
  /// The folders and links that lead to it, which a path may pass through.
  private var approach: Set<Place> = []

  private init(isDefault: Bool = false) { self.isDefault = isDefault }

  /// `nil` if there is no such folder.
  package init?(_ folder: String) {
    guard fileKind(at: folder) == .folder, confine(to: folder) else { return nil }
    name = folder
  }

  /// The root for a file or folder that the user names. By default that is the top of the git work tree that holds it,
  /// or else its own folder.
  package func around(_ path: String) -> Root {
    guard isDefault, place == nil else { return self }
    var root = self
    root.allowed.insert(path)
    let folder = fileKind(at: path) == .folder ? path : resolvePath("./", besideFile: path)
    // Where the folder cannot be found, nothing is inside it.
    if !root.confine(to: folder) { root.place = [[0]] }
    let own = root.place ?? []
    let top = own.indices.reversed().map { Array(own[...$0]) }.first { place in
      let git = Self.path(of: place) + "/.git"
      // In a linked work tree or a submodule, `.git` is a file.
      return [git, git + "/HEAD"].contains { fileStatus($0).map { $0.st_mode & S_IFMT } == S_IFREG }
    }
    root.place = top ?? own
    root.name = Self.path(of: top ?? own)
    return root
  }

  private mutating func confine(to folder: String) -> Bool {
    var steps: Set<Place> = []
    place = Self.follow(folder) { step, _ in
      steps.insert(step)
      return true
    }
    guard let place else { return false }
    approach = steps.union(place.indices.map { Array(place[...$0]) })
    return true
  }

  private static func path(of place: Place) -> String {
    "/" + String(decoding: Array(place.joined(separator: [slash])), as: UTF8.self)
  }

  /// The path of what `file` calls `name`.
  package func resolve(_ name: String, besideFile file: String) throws(Diagnostic) -> String {
    guard !name.utf8.contains(0) else {
      throw Diagnostic(rule: "unreadable-file", "a file's name cannot hold a NUL character", hint: "remove it")
    }
    let path = resolvePath(name, besideFile: file)
    guard let place, !allowed.contains(name), !Self.isInFontFolder(name) else { return path }
    // The way to `file` was chosen by the user, or has been checked.
    let folder = path.utf8.count > name.utf8.count ? resolvePath("./", besideFile: file) : "./"
    let end = Self.follow(folder) { _, _ in true }.flatMap { Self.follow(name, from: $0) { step, _ in isOpen(step) } }
    guard end?.starts(with: place) == true else { throw refusal(of: name) }
    return path
  }

  /// Allows a path that the user names, or a file in such a folder. It may be anywhere, but no link inside may lead out.
  package func admit(_ path: String) throws(Diagnostic) {
    guard let place, !allowed.contains(path) else { return }
    var isSteered = false
    let end = Self.follow(path) { step, links in
      isSteered = links.contains { $0.starts(with: place) }
      return !isSteered || isOpen(step)
    }
    guard let end, !isSteered || end.starts(with: place) else { throw refusal(of: path) }
  }

  private static func isInFontFolder(_ name: String) -> Bool {
    fontFolders.contains { name.utf8.starts(with: $0.utf8) }
      && !name.utf8.split(separator: slash).contains { $0.elementsEqual("..".utf8) }
  }

  private func isOpen(_ step: Place) -> Bool { step.starts(with: place ?? []) || approach.contains(step) }

  private func refusal(of path: String) -> Diagnostic {
    readFailure(
      path, "it leads outside the root folder `\(name)`",
      hint: "put the file itself in that folder, or name a wider one with `--root`")
  }

  /// Where the system would arrive; `nil` if a step is not allowed, or if that cannot be told.
  /// `allows` is also told the links that have been followed.
  private static func follow(_ path: String, from start: Place? = nil, allows: (Place, _ links: [Place]) -> Bool)
    -> Place?
  {
    var place = start ?? []
    var links = [Place]()
    var ahead: Place = []
    func enter(_ path: [UInt8]) {
      if path.first == slash { place = [] }
      ahead += path.split(separator: slash).reversed()
    }
    enter(Array(path.utf8))
    if start == nil, path.utf8.first != slash {
      guard let working = getcwd(nil, 0) else { return nil }
      defer { free(working) }
      place = Array(UnsafeRawBufferPointer(start: working, count: strlen(working))).split(separator: slash)
    }
    while let name = ahead.popLast() {
      if name == [dot, dot] {
        _ = place.popLast()
      } else if name != [dot] {
        let step = place + [name]
        guard allows(step, links) else { return nil }
        var target = [CChar](repeating: 0, count: Int(PATH_MAX))
        let stepPath = step.flatMap { [slash] + $0 }.map(CChar.init(bitPattern:)) + [0]
        let length = readlink(stepPath, &target, target.count)
        if length >= 0 {
          links.append(step)
          guard links.count <= mostLinks else { return nil }
          enter(target[..<length].map(UInt8.init(bitPattern:)))
        } else {
          // Above all, a place whose path is too long for us may still be reached by the system, through links.
          guard [EINVAL, ENOENT, ENOTDIR].contains(errno) else { return nil }
          place = step
        }
      }
    }
    return allows(place, links) ? place : nil
  }
}

private let slash: UInt8 = UInt8(ascii: "/")
private let dot: UInt8 = UInt8(ascii: ".")
