import FlipbookCore
import FlipbookPlatform

/// What only the caller of a job knows of where its frames come from.
package struct JobSource: Sendable {
  let scenePath: String
  let arguments: [String]
  let settings: [String: [String]]
  let stamps: InputStamps
  /// Whether an output that is one file gets a manifest too. Folders and shards always do.
  package let recordsFiles: Bool

  /// `arguments` are the options with which `flipbook render` makes the same again.
  package init(
    scenePath: String, arguments: [String], settings: [String: [String]], stamps: InputStamps, recordsFiles: Bool
  ) {
    self.scenePath = scenePath
    self.arguments = arguments
    self.settings = settings
    self.stamps = stamps
    self.recordsFiles = recordsFiles
  }

  /// A path from the working folder as one by way of the scene's, which is how manifests name files.
  package func besideScene(_ path: String) -> String {
    guard !path.hasPrefix("/") else { return path }
    return resolvePath(
      relativePath(to: path, fromFolder: resolvePath(".", besideFile: scenePath)), besideFile: scenePath)
  }
}

/// All that decides a job's bytes. It writes that into manifests, and judges those of earlier runs.
package final class RenderInputs {
  private let origin: JobSource
  private let loadedPaths: () -> [String]
  private var own: Manifest
  private var namedInputs: [String] = []

  var frames: Range<Int> { own.frames }
  package var stamps: InputStamps { origin.stamps }

  /// `namedPaths` are known from the scene alone, while `loadedPaths` grow as frames are laid out.
  package init(
    _ origin: JobSource, frames: Range<Int>, context: SinkContext, settings: [String: [String]], namedPaths: [String],
    loadedPaths: @escaping () -> [String]
  ) throws {
    self.origin = origin
    self.loadedPaths = loadedPaths
    own = Manifest(arguments: origin.arguments, frames: frames)
    for (key, words) in [origin.settings, context.settings, settings].joined() where !words.isEmpty {
      own.settings[key] = words
    }
    own.settings["scene"] = try origin.stamps.stamp(ofFileAt: origin.scenePath)?.words
    try note(namedPaths)
    namedInputs = own.inputs.keys.sorted()
  }

  /// Records the files that frames have read. Call it now and then, so that a file that is edited during a long run is recorded as it was loaded.
  package func noteLoadedFiles() throws { try note(loadedPaths()) }

  /// It has no products yet. Makes the folder that it is for.
  func manifest(inFolder folder: String, shard: Shard?) throws -> Manifest {
    try noteLoadedFiles()
    try makeFolders(folder)
    var manifest = own
    manifest.scene = relativePath(to: origin.scenePath, fromFolder: folder)
    manifest.shard = shard
    return manifest
  }

  /// Why the frames of an earlier run are not those of this one, to complete "it was rendered ...".
  func mismatch(to earlier: Manifest) throws -> String? {
    if let difference = earlier.difference(from: own) { return difference }
    if let new = namedInputs.first(where: { earlier.inputs[$0] == nil }) { return "without `\(new)`" }
    return try origin.stamps.changed(among: earlier.inputs, besideFile: origin.scenePath)
      .map(Manifest.difference(inInput:))
  }

  /// Whether that manifest vouches for this very job or shard, and all that it lists in `folder` is still whole.
  func isDone(accordingTo path: String, shard: Shard?, productsIn folder: String, context: SinkContext) throws -> Bool {
    guard let earlier = try Manifest(at: path), earlier.isFinished, earlier.shard == shard else { return false }
    if let reason = try mismatch(to: earlier) ?? (earlier.frames == frames ? nil : "for other frames") {
      context.report(.notResumed(reason))
      return false
    }
    return try earlier.damagedProduct(inFolder: folder, until: context.cancellation) == nil
  }

  /// Writes the manifest of finished files.
  func record(_ names: [String], in folder: String, shard: Shard?, at path: String, context: SinkContext) throws {
    var manifest = try manifest(inFolder: resolvePath("./", besideFile: path), shard: shard)
    for name in names {
      manifest.products[name] = try FileChecksum(ofFileAt: folder + name, until: context.cancellation)
    }
    manifest.isFinished = true
    try manifest.write(to: path)
  }

  private func note(_ paths: [String]) throws {
    let folder = resolvePath("", besideFile: origin.scenePath).utf8
    for path in paths where path != origin.scenePath {
      let name =
        path.utf8.starts(with: folder) ? String(decoding: path.utf8.dropFirst(folder.count), as: UTF8.self) : path
      if own.inputs[name] == nil { own.inputs[name] = try origin.stamps.stamp(ofFileAt: path) }
    }
  }
}

/// For an output that is one file.
extension RenderInputs {
  package func isDone(file path: String, context: SinkContext) throws -> Bool {
    try isDone(
      accordingTo: Self.manifestPath(ofFile: path), shard: nil, productsIn: resolvePath("", besideFile: path),
      context: context)
  }

  package func record(file path: String, context: SinkContext) throws {
    try record(
      [fileName(of: path)], in: resolvePath("", besideFile: path), shard: nil, at: Self.manifestPath(ofFile: path),
      context: context)
  }

  private static func manifestPath(ofFile path: String) -> String {
    resolvePath(Manifest.folderName + fileName(of: path), besideFile: path)
  }
}

extension Diagnostic {
  static func notResumed(_ reason: String) -> Diagnostic {
    Diagnostic(.note, rule: "not-resumed", "earlier output is not kept, since it was rendered \(reason)", hint: nil)
  }
}
