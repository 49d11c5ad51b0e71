import Foundation
import Testing

/// How a run of a shell line ended.
struct Outcome {
  let status: Int32
  let bytes: [UInt8]
  let errors: String

  var text: String { String(decoding: bytes, as: UTF8.self) }
}

/// A folder in which shell lines run, with the built `flipbook` on their path.
struct Workspace {
  let files: Scratch
  private let streams: Scratch

  /// The scene is written to `scene.yaml`.
  init(scene: String) throws {
    (files, streams) = (try Scratch(), try Scratch())
    try files.write("scene.yaml", scene)
  }

  func run(_ line: String) throws -> Outcome {
    let products = URL(fileURLWithPath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent()
    let shell = Process()
    // A child would otherwise inherit the blocked signals of the thread that runs the test.
    shell.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    shell.arguments = [
      "--default-signal", "bash", "-c",
      "cd \"$1\" && PATH=$2:$PATH && export XDG_CACHE_HOME=$3/cache\n"
        + "exec </dev/null >\"$3/out\" 2>\"$3/errors\"\n" + line, "bash", files.root,
      products.path, streams.root,
    ]
    try shell.run()
    shell.waitUntilExit()
    return Outcome(status: shell.terminationStatus, bytes: try streams.bytes("out"), errors: try streams.text("errors"))
  }

  @discardableResult
  func succeed(_ line: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> Outcome {
    let outcome = try run(line)
    try #require(outcome.status == 0, "\(line): \(outcome.errors)", sourceLocation: sourceLocation)
    return outcome
  }

  /// The straight-alpha pixels of a picture or a video, as ffmpeg decodes them.
  func pixels(of name: String) throws -> [[UInt8]] {
    let bytes = try succeed("ffmpeg -v error -i \(name) -f rawvideo -pix_fmt rgba -").bytes
    return stride(from: 0, to: bytes.count, by: 4).map { Array(bytes[$0..<$0 + 4]) }
  }
}
