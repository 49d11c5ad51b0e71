/// A small scene, with the files that it reads.
package struct RuleExample: Sendable, ExpressibleByStringInterpolation {
  package enum File: Sendable, ExpressibleByStringInterpolation {
    case text(String)
    case bytes([UInt8])

    package init(stringLiteral text: String) { self = .text(text) }
  }

  /// The canvas of an example that does not mention one.
  package static let canvas: String = "canvas: {width: 320, height: 180, fps: 10, duration: 3s}"

  package let scene: String
  /// By their paths from the scene's folder.
  package let files: [String: File]

  init(_ scene: String, files: [String: File] = [:]) { (self.scene, self.files) = (scene, files) }

  package init(stringLiteral scene: String) { self.init(scene) }

  /// The text of the scene's file.
  package var source: String { scene + (scene.contains("canvas") ? "\n" : "\n\(Self.canvas)\n") }
}
