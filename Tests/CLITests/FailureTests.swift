import Testing

struct FailureTests {
  private static let sound: String = """
    canvas: {width: 320, height: 180, fps: 10, duration: 1s}
    body: {angularGradient: {colors: [red, blue, green], angle: time * 360}}
    """

  /// Runs `line` beside earlier outputs, and checks that it fails and leaves every file as it was.
  private func failure(of line: String, scene: String = sound) throws -> String {
    let space = try Workspace(scene: scene)
    for name in ["old.png", "old.mp4", "old/frame_00000.png"] { try space.files.write(name, "earlier") }
    let survey = "find . -path ./bin -prune -o -type f -exec cksum {} + -o -print | sort"
    let before = try space.succeed(survey).text
    let outcome = try space.run(line)
    #expect(outcome.status == 1, "\(outcome.errors)")
    #expect(outcome.bytes.isEmpty)
    #expect(try space.succeed(survey).text == before)
    return outcome.errors
  }

  @Test(arguments: ["old", "new/folder", "old.png", "old.mp4", "-"])
  func aFaultySceneIsShownAndTouchesNoOutput(output: String) throws {
    let errors = try failure(
      of: "flipbook render scene.yaml -o \(output)", scene: "canvas: {width: 8, height: 8}\nbody: {color: bleu}")
    #expect(
      errors == """
        scene.yaml:2:15: error: unknown name `bleu` [unknown-name]
          2 | body: {color: bleu}
            |               ^~~~
          hint: did you mean `blue`?

        """)
  }

  @Test(arguments: ["old", "new/folder", "old.mp4", "new/video.mp4", "-"])
  func aFaultInTheLastFrameTouchesNoOutput(output: String) throws {
    let errors = try failure(
      of: "flipbook render scene.yaml -o \(output)",
      scene: "canvas: {width: 8, height: 8, duration: 1s}\nbody:\n  text: ${range(29)[frame]}")
    #expect(errors.contains("scene.yaml:3:11: error: a list of 29 has no item at index 29 (at 0.967 s)"))
  }

  @Test func aMissingEncoderIsNamed() throws {
    let errors = try failure(
      of: "tool=$(command -v flipbook); FLIPBOOK_H264=ffmpeg PATH=/nowhere \"$tool\" render scene.yaml -o old.mp4")
    #expect(errors.contains("apt install ffmpeg"))
  }

  @Test(arguments: ["", "cat >/dev/null;"])
  func aDyingEncoderIsQuoted(reading: String) throws {
    let errors = try failure(
      of: """
        mkdir bin && printf '#!/bin/sh\\n\(reading) echo Out of cheese >&2; exit 3\\n' >bin/ffmpeg && chmod +x bin/ffmpeg
        FLIPBOOK_H264=ffmpeg PATH=$PWD/bin:$PATH flipbook render scene.yaml -o old.mp4
        """)
    #expect(errors.contains("status 3") && errors.contains("Out of cheese"))
  }

  /// A limit on the size of files fails a write halfway, as a full disk does.
  @Test(arguments: ["old", "old.png", "old.mp4"])
  func aFailedWriteLeavesNoHalfFile(output: String) throws {
    let errors = try failure(
      of: "ulimit -f 1; flipbook render scene.yaml --force -o \(output)")
    #expect(errors.contains("cannot write"))
  }

  @Test func aFullDiskIsNamed() throws {
    #expect(try failure(of: "flipbook render scene.yaml -o - >/dev/full").contains("No space left on device"))
  }

  @Test(arguments: [
    "", "rendr", "render scene.yaml", "render scene.yaml -o a.jpg", "render scene.yaml -o a.png --time 2",
    "render scene.yaml -o a.png --time soon", "render scene.yaml -o a --frames 5..10",
    "render scene.yaml -o a --set a=1",
    "render scene.yaml -o a --time 0 --frames 0..1", "lint", "lint scene.yaml --format xml",
  ])
  func wrongUsageExitsWithTwo(arguments: String) throws {
    let space = try Workspace(scene: Self.sound)
    let outcome = try space.run("flipbook " + arguments)
    #expect(outcome.status == 2 && outcome.bytes.isEmpty && !outcome.errors.isEmpty)
    #expect(try space.files.names() == ["scene.yaml"])
  }

  @Test func anInterruptedRunExitsWith130() throws {
    let space = try Workspace(scene: Self.sound)
    // The frames do not fit in the pipe, so the run is under way, and cannot end, once its first byte has been read.
    let outcome = try space.run(
      """
      set -m; mkfifo pipe
      flipbook render scene.yaml -o - >pipe &
      exec 3<pipe; head -c 1 <&3; kill -INT $!; cat <&3 >/dev/null; wait $!
      """)
    #expect(outcome.status == 130)
  }
}
