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

  @Test func thePageCannotSetAFileOutsideTheRoot() throws {
    let space = try Workspace(scene: "")
    try space.files.write("in/scene.yaml", "canvas: {width: 8, height: 8}\nparams: {a: a.svg}\nbody: {image: '${a}'}")
    let outcome = try space.run(
      #"""
      mkfifo said; flipbook preview in/scene.yaml --port 0 >said &
      read -r port secret <<<"$(head -n 1 said | sed -E 's|.*:([0-9]+)/(\w+)/.*|\1 \2|')"; exec 3<>"/dev/tcp/127.0.0.1/$port"
      printf 'GET /%s/scene?set.a=../a.svg HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n' "$secret" >&3; cat <&3; kill $!; wait
      """#)
    #expect(outcome.text.contains("outside the root"), "\(outcome.text) \(outcome.errors)")
  }

  @Test func otherCommandsDoNotLoadTheServer() throws {
    let libraries = try Workspace(scene: scene).succeed("ldd \"$(command -v flipbook)\"").text
    #expect(libraries.contains("libc.so") && !libraries.contains("microhttpd"))
  }

  @Test(arguments: ["test_page.py", "test_video.py"]) func thePageAndAVideoWorkInChromium(name: String) throws {
    let script = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/Browser/" + name
    try Workspace(scene: "").succeed("python3 -B '\(script)'")
  }
}
