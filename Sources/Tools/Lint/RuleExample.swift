/// A small scene, with the files that it reads.
package struct RuleExample: Sendable, ExpressibleByStringInterpolation {
  package enum File: Sendable, ExpressibleByStringInterpolation {
    case text(String)
    case bytes([UInt8])

    /// A PNG of one black pixel.
    static let dot: File = .bytes([
      137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 0, 1, 0, 0, 0, 1, 8, 0, 0, 0, 0, 58, 126, 155,
      85, 0, 0, 0, 10, 73, 68, 65, 84, 120, 156, 99, 96, 0, 0, 0, 2, 0, 1, 72, 175, 164, 113, 0, 0, 0, 0, 73, 69, 78,
      68, 174, 66, 96, 130,
    ])

    package init(stringLiteral text: String) { self = .text(text) }
  }

  /// The canvas of an example that does not mention one.
  package static let canvas: String = "canvas: {width: 320, height: 180, fps: 10, duration: 3s}"

  package let scene: String
  /// By their paths from the scene's folder.
  package let files: [String: File]

  init(_ scene: String, files: [String: File] = [:]) {
    self.scene = scene
    self.files = files
  }

  package init(stringLiteral scene: String) { self.init(scene) }

  /// The text of the scene's file.
  package var source: String { scene + (scene.contains("canvas") ? "\n" : "\n\(Self.canvas)\n") }
}
