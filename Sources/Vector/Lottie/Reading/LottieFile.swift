import FlipbookAssets
import FlipbookCore
import FlipbookPlatform

/// A `.json` or a `.lottie` file, and the pictures that it names.
final class LottieFile {
  let path: String
  let library: DrawingLibrary
  /// The other files that have been read.
  private(set) var paths: [String] = []
  private let name: String?
  private let bytes: [UInt8]
  private var unpackedBytes: Int = 0

  init(path: String, name: String?, _ library: DrawingLibrary) throws {
    (self.path, self.name, self.library) = (path, name, library)
    bytes = try readFile(at: path, limit: Limit.dataBytes.most)
  }

  func failure(_ reason: String, hint: String = "export it again with Bodymovin or LottieFiles") -> Diagnostic {
    Diagnostic(rule: "unreadable-image", "cannot read the animation `\(path)`: \(reason)", hint: hint)
  }

  func animation() throws -> LottieAnimation {
    let digest = Digest().adding(bytes: bytes).adding(name ?? "")
    guard bytes.starts(with: "PK".utf8) else {
      guard name == nil else { throw failure("it holds one animation", hint: "remove `animation`") }
      return try LottieReader(self, archive: nil, json(of: bytes)).animation(digest: digest)
    }
    let animation = try ZipArchive.open(bytes) { archive in
      guard let manifest = try entry(among: ["manifest.json"], in: archive).map(json) else {
        throw failure("the archive has no `manifest.json`", hint: "unpack it, and name the `.json` file inside")
      }
      let names = manifest["animations"].items.compactMap { $0["id"].string }
      let chosen =
        name ?? manifest["initial"]["animation"].string ?? manifest["activeAnimationId"].string ?? names.first ?? ""
      guard let text = try entry(among: ["a/\(chosen).json", "animations/\(chosen).json"], in: archive) else {
        throw failure(
          "it has no animation `\(chosen.prefix(60))`",
          hint: spellingHint(for: chosen, in: names, otherwise: "export it again"))
      }
      let reader = LottieReader(self, archive: archive, try json(of: text))
      if let theme = manifest["animations"].items.first(where: { $0["id"].string == chosen })?["initialTheme"].string {
        reader.omit("themes", "the theme `\(theme.prefix(60))`", remedy: "give its values as `slots`")
      }
      return try reader.animation(digest: digest)
    }
    guard let animation else { throw failure("the archive is damaged or cut short", hint: "export or copy it again") }
    return animation
  }

  /// `nil` for one that is missing, or on the network.
  func picture(folder: String, name: String, in archive: ZipArchive?) throws -> LoadedImage? {
    if let data = [UInt8](dataURL: name) { return try library.images.picture(of: data, named: path) }
    guard !(folder + name).contains("://") else { return nil }
    guard let archive else {
      let file = try library.root.resolve(String(folder.drop { $0 == "/" }) + name, besideFile: path)
      paths.append(file)
      return fileKind(at: file) == nil ? nil : try library.images.picture(at: file)
    }
    let last = name.split(separator: "/").last ?? ""
    guard
      let data = try entry(
        among: [String((folder + name).drop { $0 == "/" }), "i/\(last)", "images/\(last)"], in: archive)
    else { return nil }
    return try library.images.picture(of: data, named: "\(path): \(last.prefix(60))")
  }

  private func entry(among names: [String], in archive: ZipArchive) throws -> [UInt8]? {
    for name in names {
      var content: [UInt8] = []
      let isWhole = try archive.read(name) { piece in
        unpackedBytes += piece.count
        guard unpackedBytes <= Limit.dataBytes.most else {
          throw Limit.dataBytes.passed(by: "the unpacked `\(path)`", hint: "scale its pictures down")
        }
        content += piece
      }
      if isWhole { return content }
    }
    return nil
  }

  private func json(of bytes: [UInt8]) throws -> JSON {
    if bytes.starts(with: [0x1F, 0x8B]) {
      throw failure("it holds gzip data", hint: "unpack it, as with `zcat FILE > animation.json`")
    }
    let text = Array(try SourceFile.decode(bytes, path: path).text.utf8)
    do { return try JSON(parsing: text, path: path) } catch let error as JSONReader.SyntaxError {
      let line = text.prefix(error.offset).count { $0 == UInt8(ascii: "\n") } + 1
      throw failure("it is not JSON, or is cut short (line \(line): \(error.reason))", hint: "export or copy it again")
    }
  }
}
