import Testing

struct DoctorTests {
  private let workspace: Workspace

  init() throws { workspace = try Workspace(scene: "") }

  /// With its lines unwrapped.
  private func report(_ line: String, status: Int32) throws -> String {
    let outcome = try workspace.run(line)
    #expect(outcome.status == status, "\(outcome.text)\(outcome.errors)")
    return outcome.text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }

  @Test func aMachineThatIsSetUpLacksNothing() throws {
    let text = try report("flipbook doctor", status: 0)
    #expect(
      [
        "ok the processor", "ok emoji", "ok symbols", "ok .mp4", "ok libx264", "ok ffprobe", "ok SVG",
        "note GPU: llvmpipe",
      ]
      .allSatisfy(
        text.contains))
  }

  @Test func theTrialsLeaveNoVideoInTheCache() throws {
    let text = try report(
      "XDG_CACHE_HOME=$PWD/kept flipbook doctor; find kept/flipbook/video -type f | wc -l", status: 0)
    #expect(text.contains("ok .mp4") && text.hasSuffix(" 0"))
  }

  @Test func aBareMachineIsToldWhatToInstall() throws {
    let text = try report("f=$(type -P flipbook); FONTCONFIG_SYSROOT=$PWD PATH=$PWD $f doctor", status: 1)
    for package in ["fonts-inter", "fonts-quicksand", "fonts-noto-cjk", "fonts-noto-color-emoji", "ffmpeg"] {
      #expect(text.contains("install the Debian package `\(package)`"))
    }
    #expect(text.contains("note the compiler") && text.contains("slower interpreter"))
  }

  @Test func anEncoderThatFfmpegLacksIsNamed() throws {
    let script = """
      #!/bin/sh
      case "$*" in
        "") echo "ffmpeg version 9.9 Copyright" >&2 ;;
        *) echo "Unknown encoder 'libx264'" >&2 ;;
      esac
      exit 1
      """
    try workspace.files.write("bin/ffmpeg", script, permissions: 0o755)
    let text = try report("PATH=$PWD/bin:$PATH flipbook doctor", status: 1)
    #expect(["ok ffmpeg: version 9.9", "missing .mp4", "Unknown encoder 'libx264'"].allSatisfy(text.contains))
  }

  @Test func aMachineWithoutAGraphicsDriverLacksNothing() throws {
    let text = try report("__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null flipbook doctor", status: 0)
    #expect(text.contains("so flipbook renders on the processor"))
  }
}
