import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookTerminal

/// The one picture that `sheet` and `curve` write.
enum PictureOutput {
  static let type: OptionType<String> = OptionType(expected: "a name that ends in `.png`", completion: .files) {
    $0.lowercased().hasSuffix(".png") ? $0 : nil
  }

  static func write(_ frame: Frame, to path: String, sparing inputPaths: [String] = []) throws {
    _ = try Destination(path, inputPaths: inputPaths)
    try writeFile(encodePNG(frame), to: path)
    try OutputStream.standardError.write("wrote \(path)\n")
  }
}
