import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookTerminal

/// The one picture that `sheet` and `curve` write.
enum PictureOutput {
  static let type: OptionType<String> = OptionType(expected: "a name that ends in `.png`", completion: .files) {
    $0.lowercased().hasSuffix(".png") ? $0 : nil
  }

  /// Only a name that the user gave is followed if it is a link: the fallback could be one that came with the scene.
  static func write(_ frame: Frame, to given: String?, or fallback: String, sparing inputPaths: [String] = []) throws {
    let path = given ?? fallback
    _ = try Destination(path, inputPaths: inputPaths)
    try writeFile(encodePNG(frame), to: path, followingLink: given != nil)
    try OutputStream.standardError.write("wrote \(path)\n")
  }
}
