import Foundation
import Testing

private let scene: String = "canvas: {width: 8, height: 8}\nbody: {color: red}\n"

@Suite struct CommandTests {
  @Test func endsOnCtrlC() throws {
    let outcome = try Workspace(scene: scene).run(
      """
      set -m; mkfifo said; flipbook preview scene.yaml --port 0 >said &
      head -n 1 said; kill -INT $!; wait $!
      """)
    #expect(outcome.status == 130 && outcome.errors.hasPrefix("interrupted\n"))
    #expect(outcome.text.hasPrefix("Previewing at http://127.0.0.1:"))
  }

  @Test func refusesAParamThatTheSceneLacks() throws {
    let outcome = try Workspace(scene: scene).run("flipbook preview scene.yaml --port 0 --set a=1")
    #expect(outcome.status == 2 && outcome.errors.contains("no such param"))
  }

  @Test func otherCommandsDoNotLoadTheServer() throws {
    let libraries = try Workspace(scene: scene).succeed("ldd \"$(command -v flipbook)\"").text
    #expect(libraries.contains("libc.so") && !libraries.contains("microhttpd"))
  }

  @Test func thePageWorksInChromium() throws {
    let script = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/Browser/test_page.py"
    try Workspace(scene: "").succeed("python3 -B '\(script)'")
  }
}
