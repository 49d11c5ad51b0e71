import FlipbookCore
import FlipbookPlatform

/// Says what some output was made from. It names files by relative paths, so a project may move.
struct Manifest: Equatable {
  /// Holds the manifests of a folder's frames, and of the files beside it.
  static let folderName: String = ".flipbook/"

  /// As seen from the manifest's folder. It and `arguments` are for the command that makes the output again.
  var scene: String = ""
  var arguments: [String] = []
  var shard: Shard?
  /// Of the whole job, not of the shard.
  var frames: Range<Int> = 0..<0
  /// All but files that decides the bytes, and the stamp of the scene's own file.
  var settings: [String: [String]] = [:]
  /// The other files that were read, as seen from the scene's folder.
  var inputs: [String: FileChecksum] = [:]
  /// What was written, by name.
  var products: [String: FileChecksum] = [:]
  var isFinished: Bool = false

  /// Completes "it was rendered ..."; `nil` if nothing that both know of differs.
  func difference(from wanted: Manifest) -> String? {
    let keys = Set(settings.keys).union(wanted.settings.keys).filter { settings[$0] != wanted.settings[$0] }
    if keys.contains("scene") { return "from another scene, or another version of it" }
    if let input = inputs.filter({ wanted.inputs[$0.key, default: $0.value] != $0.value }).keys.min() {
      return Self.difference(inInput: input)
    }
    // These come first, since the size, rate and length may only follow from them.
    let causes = ["release", "backend", "row", "canvas-name", "set"]
    guard let key = causes.first(where: keys.contains) ?? keys.min() else { return nil }
    let values = [self, wanted].map { $0.settings[key].map { "`\($0.joined(separator: " "))`" } ?? "none" }
    let contrast = values.joined(separator: ", not ")
    return switch key {
    case "release": "by another release of flipbook: \(contrast)"
    case "backend": "on another back end: \(contrast)"
    case "encoder": "with another H.264 encoder, since only one of the two runs had libx264"
    case "canvas-name": "for another canvas: \(contrast)"
    case "row": "from another row of data"
    default: "with other options: its \(key) is \(contrast)"
    }
  }

  static func difference(inInput name: String) -> String { "from another version of `\(name)`" }

  /// The first of its products that is missing from that folder, or is not as it was written.
  func damagedProduct(inFolder folder: String, until cancellation: Cancellation) throws -> String? {
    try products.keys.sorted().first { try FileChecksum(ofFileAt: folder + $0, until: cancellation) != products[$0] }
  }
}

extension SinkContext {
  /// What a merge must know to finish the job.
  var settings: [String: [String]] {
    [
      "size": [String(width), String(height)], "fps": [String(frameRate.numerator), String(frameRate.denominator)],
      "canvas": [isTransparent ? "clear" : "opaque"], "quality": [quality.rawValue], "ffmpeg": ffmpegArguments,
    ]
  }

  init?(_ manifest: Manifest, cancellation: Cancellation, report: @escaping (Diagnostic) -> Void) {
    func numbers(_ key: String, upTo limit: Int) -> [Int] {
      manifest.settings[key]?.compactMap { Int($0) }.filter { (1...limit).contains($0) } ?? []
    }
    let size = numbers("size", upTo: 1 << 16)
    let rate = numbers("fps", upTo: 1 << 36)
    guard size.count == 2, rate.count == 2,
      let quality = manifest.settings["quality"]?.first.flatMap(Quality.init(rawValue:))
    else { return nil }
    self.init(
      width: size[0], height: size[1], frameRate: Fraction(rate[0], over: rate[1]), frameCount: manifest.frames.count,
      isWholeScene: manifest.settings["length"] == [String(manifest.frames.count)],
      isTransparent: manifest.settings["canvas"] == ["clear"], quality: quality,
      ffmpegArguments: manifest.settings["ffmpeg"] ?? [], cancellation: cancellation, report: report)
    firstFrame = manifest.frames.lowerBound
  }
}
